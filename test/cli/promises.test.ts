import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Call } from '../../src/cli/call.ts';
import { reportFailure } from '../../src/cli/failure.ts';
import { GameError } from '../../src/errors.ts';
import { cliOn, newCli } from '../helpers/cli.ts';
import { KEY } from '../helpers/games.ts';

// The README's promises, across every feature that writes. The checks read the save and the output
// with code of their own.

const [ROWS, COLS] = [4, 5];
const EMOJI = { '⬜': ' ', '🟦': 'o', '🚩': 'M', '💣': 'x', '💥': 'X', '❌': '!', '❓': '?' };
const TILES = { hidden: 'o', mark: 'M', 'right-mark': 'M', 'wrong-mark': '!', bomb: 'x' };
const lastRows = (out, row) => Array.from(out.matchAll(row), (match) => match[1]).slice(-ROWS);
const fromEmoji = (cell) => EMOJI[cell] ?? (/^\d\ufe0f/.test(cell) ? cell[0] : '%');

/** For each format, the cells of the last board in some output. `%` is a chance. */
const READERS = {
  json: (out) =>
    lastRows(out, /"playerGrid":(\[.*?\])/g)
      .slice(-1)
      .flatMap((rows) => JSON.parse(rows)),
  grid: (out) => lastRows(out, /^([\doMx]+)$/gm),
  cells: (out) => lastRows(out.replace(/^\d+\t\d+\t(.).*\n/gm, '$1'), /([\doMx]{5})/g),
  text: (out) =>
    lastRows(out, /^ \d \|(.*?)\|/gm).map((row) =>
      row.length === 3 * COLS
        ? row.replace(/.(.)./g, '$1')
        : row.slice(0, -1).replace(/..(.)(.)/g, (_, cell, end) => (end === '%' ? end : cell)),
    ),
  markdown: (out) =>
    lastRows(out, /^\| \*\*\d\*\* \| (.*) \|$/gm).map((row) =>
      row.replace(/[()]/g, '').split(' | ').map(fromEmoji),
    ),
  emoji: (out) =>
    lastRows(out, /^((?:\d\ufe0f\u20e3|\p{Emoji_Presentation}){5})$/gmu).map((row) =>
      row.match(/\d..|./gu).map(fromEmoji),
    ),
  svg: (out) =>
    lastRows(out, /^<g transform=".*?">(.*)/gm).map((row) =>
      Array.from(
        row.matchAll(/#tile-(?!proof)([\w-]+)/g),
        ([, name]) =>
          TILES[name] ??
          { exploded: 'X', hint: '?' }[name] ??
          name.replace(/^odds.*/, '%').replace('group-', ''),
      ),
    ),
};

/** The symbols that may stand for a cell of a save. */
function symbolsFor({ status, playerGrid, answerGrid }, row, col, format) {
  const symbol = playerGrid[row][col];
  if (symbol !== 'o' && symbol !== 'M') return symbol === ' ' ? ' 0' : symbol;
  const isForPrograms = ['json', 'grid', 'cells'].includes(format);
  if (status !== 'lost') return isForPrograms ? symbol : { o: 'o?%.xABCDEFGH', M: 'M?!' }[symbol];
  const isBomb = answerGrid[row][col] === 'x';
  if (isForPrograms) return isBomb ? 'x' : { o: format === 'json' ? ' ' : 'o', M: 'M' }[symbol];
  return (isBomb ? { o: 'xX', M: 'M' } : { o: 'o', M: '!' })[symbol];
}

function expectBoardOf(save, out, format) {
  const rows = READERS[format](out);
  expect(rows.map(({ length }) => length)).toEqual(Array(ROWS).fill(COLS));
  const isRight = (cells, row) =>
    [...cells].every((cell, col) => symbolsFor(save, row, col, format).includes(cell));
  expect(rows.every(isRight), `${JSON.stringify(save)}\n${out}`).toBe(true);
  const turn = Array.from(out.matchAll(/(?:Turn |"turn":)(\d+)(?:\. |,"rows")/g)).at(-1)?.[1];
  if (turn !== undefined) expect(Number(turn)).toBe(save.moves.length);
}

const oneOf = fc.constantFrom;
const sometimes = (...words) => oneOf([], [], words);
const cell = fc.tuple(fc.nat(ROWS - 1), fc.nat(COLS - 1)).map(String);
const move = fc.oneof(
  { weight: 3, arbitrary: cell.map((name) => `clear ${name}`) },
  { weight: 2, arbitrary: cell.map((name) => `mark ${name}`) },
  fc.tuple(oneOf('clear', 'mark', 'chord'), cell, cell).map((words) => words.join(' ')),
  oneOf(
    'undo',
    'undo 2',
    'redo',
    'redo 2',
    'finish',
    'move right',
    'mark --rest',
    'clear',
    'clear 9 9',
  ),
);
const script = fc
  .tuple(
    oneOf([], ['reset'], ['reset'], ['reset --same']),
    fc.array(move, { minLength: 1, maxLength: 3 }),
    oneOf(
      [],
      [],
      ['show'],
      ['hint'],
      ['hint 0 0'],
      ['hint --nudge'],
      ['odds'],
      ['odds 0 0'],
      ['odds 9 9'],
      ['review'],
    ),
  )
  .map((parts) => parts.flat().join('; '));
const deal = fc
  .tuple(
    fc.oneof(
      oneOf([]),
      fc.nat(99).map((seed) => [`--seed=${seed}`]),
    ),
    sometimes('--seal'),
    sometimes('--auto-finish'),
    oneOf([], [], ['--no-guess'], ['--logic=easy'], ['--first-clear=any']),
  )
  .map((flags) => ['new', `${ROWS}x${COLS}`, '--bombs=3', ...flags.flat()].join(' '));
const command = fc.oneof(
  { weight: 5, arbitrary: fc.record({ words: oneOf('run', 'run --trace'), script }) },
  { weight: 2, arbitrary: fc.record({ words: move }) },
  fc.record({ words: oneOf('auto', 'auto --trace', 'auto --steps 3 --trace', 'auto --no-guess') }),
  fc.record({
    words: fc.oneof(
      oneOf('reset', 'reset --same', 'restore', 'restore'),
      deal,
      deal.map((words) => `${words} --resume`),
    ),
  }),
);
const call = fc.record({
  command,
  format: oneOf(...Object.keys(READERS)),
  isPiped: oneOf(false, false, true),
  flags: oneOf([], [], [], ['--fail-on-loss'], ['--expect-turn=1'], ['--quiet']),
  key: oneOf(KEY, KEY, KEY, KEY, ''),
});

test('a call that fails changes nothing, and any other keeps a replaced game and prints what it saved', async () => {
  const cli = newCli();
  const seen = new Set();
  const keptPath = `${cli.savePath}.replaced`;
  const kept = () => existsSync(keptPath) && readFileSync(keptPath, 'utf8');
  const property = fc.asyncProperty(
    deal,
    fc.array(call, { minLength: 6 }),
    async (first, calls) => {
      await cli(`${first} --force`, { env: { MINESWEEPER_KEY: KEY } });
      for (const { command, format, isPiped, flags, key } of calls) {
        const { words, script } = command;
        const [before, keptBefore] = [cli.saved(), kept()];
        const args = [...words.split(' '), `--format=${format}`, ...flags];
        if (script) args.push(cli.file('script', script));
        if (isPiped) args.push('--save=-');
        const { code, out, err } = await cli(args, {
          input: before,
          env: { MINESWEEPER_KEY: key },
        });
        if (code !== 6) seen.add(code);
        if (isPiped || ![0, 4, 6].includes(code))
          expect([cli.saved(), kept()]).toEqual([before, keptBefore]);
        else if (words === 'restore') {
          expect([cli.saved(), kept()]).toEqual([keptBefore, before]);
          seen.add(words);
        } else {
          const { status, moves } = JSON.parse(before);
          const isResumed = words.includes('--resume') && cli.saved() === before;
          const isReplaced = /^(new|reset)/.test(script ?? words) && !isResumed;
          const isKept = isReplaced && status === 'playing' && moves.length > 0;
          expect(kept()).toBe(isKept ? before : keptBefore);
        }
        if (![0, 4, 6].includes(code)) {
          expect([1, 2, 3], err).toContain(code);
          expect(out).toMatch(/^(\{"ok":false.*\n)?$/);
          continue;
        }
        if (isPiped) cli.file('game.json', out);
        const save = JSON.parse(cli.saved());
        expect(code === 4).toBe(flags.includes('--fail-on-loss') && save.status === 'lost');
        const printed = isPiped ? err : out;
        const isTraced = words.includes('--trace');
        // A sealed game's script ends at a refusal, and so never comes to its look.
        const isStopped = code === 6;
        expect(err.includes('Play stopped there')).toBe(isStopped);
        const look = isStopped ? undefined : /(show|hint|odds|review).*$/.exec(script)?.[0];
        if (flags.includes('--quiet') || (isPiped && !isTraced && !look)) {
          expect(READERS[format](printed)).toEqual([]);
          continue;
        }
        // These two looks print no board in some formats, so the last board is the trace's, if any.
        const board =
          format === 'cells' ? printed.replace(/^0\t0\t.\t.*\n(?!0\t1\t.\t)/m, '') : printed;
        if (!isTraced && /review|odds \d/.test(look) && READERS[format](board).length === 0)
          continue;
        // The proof that a mistake missed is drawn on the board as the player had it.
        const isBefore =
          format !== 'json' &&
          /board is as it was before/.test(board.replace(/(\s*<.*?>\s*)+/g, ' '));
        if (isBefore && save.moves.at(-1).startsWith('chord')) continue;
        expectBoardOf(
          isBefore ? { ...save, status: 'playing' } : save,
          board.replace(/^minesweeper: .*\n/gm, ''),
          format,
        );
        seen.add(format);
      }
    },
  );
  await fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
  expect(seen).toEqual(new Set([0, 1, 2, 3, 4, 'restore', ...Object.keys(READERS)]));
});

test('every board of a trace that begins with reset is of the saved game', async () => {
  const cli = newCli();
  await cli('new beginner');
  const { out } = await cli('run --trace --json', { input: 'reset; clear 4 4; move up; move up' });
  const grids = out.match(/"playerGrid":\[.*?\]/g).slice(1);
  const { playerGrid } = JSON.parse(cli.saved());
  expect(grids).toEqual(Array(3).fill(`"playerGrid":${JSON.stringify(playerGrid)}`));
});

test('a refusal that came after the write would exit with 5', () => {
  const io = { env: {}, stderr: { write() {}, kind: () => 'pipe' }, buildFolder: '' };
  const fail = (hasSaved) =>
    reportFailure(new GameError('usage', ''), {}, io, { ...new Call(io), hasSaved });
  expect([fail(false), fail(true)]).toEqual([2, 5]);
});

test.each([
  ['new 1x3 --bombs 1', 'finish', 'clear 0 0', 2],
  ['new 1x3 --bombs 1 --seal', 'finish', 'clear 0 0', 1],
  ['new 1x3 --bombs 1 --seal', 'finish', 'hint', 1],
  ['new --game-id 3x1:0,0,u2 --auto-finish', 'show', 'clear 0 0', 1],
  ['new 1x3 --bombs 1', 'mark 0 0', 'clear 0 0', 1],
  ['new 1x3 --bombs 1', 'show', 'mark --rest', 1],
])(
  'after "%s" and "%s", each command that "%s" advises works',
  async (first, second, words, count) => {
    const cli = newCli();
    const env = { MINESWEEPER_KEY: KEY, MINESWEEPER_SAVE: `${cli.folder}/another.json` };
    const play = (words) => cli(`${words} -s ${cli.savePath}`, { env });
    await play(first);
    const menu = (await play(second)).out.match(/(?<=minesweeper )(undo|reset|review).*?(?= +#)/g);
    const advice = (await play(words)).err.match(/(?<="minesweeper )[^"]+/g);
    expect(advice).toHaveLength(count);
    const before = cli.saved();
    for (const line of [...advice, ...menu]) {
      cli.file('game.json', before);
      expect(await cli(line, { env }), line).toMatchObject({ code: 0 });
    }
  },
);

test('a script that was rolled back gets no advice for an ended game', async () => {
  const { err } = await (await cliOn('.x.'))('run', {
    input: 'clear 0,0 0,2; mark 0 1; finish; clear 0 0',
  });
  expect(err).toMatch(/part 4: The game is over: you won\.\n$/);
});
