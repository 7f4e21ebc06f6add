import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeSave } from '../../src/index.ts';
import { newCli } from '../helpers/cli.ts';
import { newFolder, ROOT } from '../helpers/folders.ts';
import { gameOf, KEY, playAllowed } from '../helpers/games.ts';

// Two sealed games that look the same, and differ in their bombs, must be refused alike.

const LIMIT = 7000;

/** Builds the command with `LIMIT` in place of its limit on a file's size. */
async function smallCommand() {
  const outfile = join(newFolder(), 'main.cjs');
  const limits = readFileSync(join(ROOT, 'src/limits.ts'), 'utf8');
  const contents = limits.replace(/(MAX_FILE_BYTES = ).*/, `$1${LIMIT};`);
  const setup = (plugin) => plugin.onLoad({ filter: /src.limits\.ts$/ }, () => ({ contents }));
  await build({
    entryPoints: [join(ROOT, 'src/cli/main.ts')],
    bundle: true,
    platform: 'node',
    plugins: [{ name: 'small-limit', setup }],
    outfile,
  });
  return createRequire(import.meta.url)(outfile).main;
}

const SIDE = 4;
const CELLS = Array.from({ length: SIDE * SIDE }, (_, cell) => cell);
const place = (cell) => `${Math.floor(cell / SIDE)},${cell % SIDE}`;

function sealedGame(bombs, lines, options) {
  const cells = CELLS.map((cell) => (bombs.includes(cell) ? 'x' : '.')).join('');
  const board = cells.match(/..../g).join('/');
  return playAllowed(gameOf(board, 'any', { seal: true, key: KEY, ...options }), lines);
}

/** Moves one bomb to the first cell, from `from` on, where the game still looks the same. */
function twinOf(bombs, lines, options, from) {
  const look = JSON.stringify(sealedGame(bombs, lines, options));
  for (const step of CELLS) {
    const cell = (from + step) % CELLS.length;
    if (bombs.includes(cell)) continue;
    // A seed of another length gives a save of another length.
    const twin = sealedGame([cell, ...bombs.slice(1)], lines, {
      ...options,
      seed: 'é'.repeat(200),
    });
    if (JSON.stringify(twin) === look) return twin;
  }
  return undefined;
}

const cell = fc.noBias(fc.nat(CELLS.length - 1));
const cells = fc.array(cell.map(place), { minLength: 1, maxLength: 3 }).map((all) => all.join(' '));
const withCells = (...verbs) =>
  fc.tuple(fc.constantFrom(...verbs), cells).map((parts) => parts.join(' '));
const move = fc.oneof(
  { weight: 12, arbitrary: withCells('clear', 'clear', 'mark', 'mark --set', 'unmark', 'chord') },
  fc.constantFrom('clear', 'mark', 'mark --rest', 'finish', 'undo', 'redo', 'move d', 'clear 9 9'),
  fc.nat(30).map((pairs) => `mark ${'3,3 3,3 '.repeat(pairs)}`.trim()),
);
const look = fc.oneof(
  cell.map((at) => `hint ${place(at)}`),
  withCells('odds'),
  fc.constantFrom('hint', 'hint --nudge', 'odds', 'review', 'show'),
);
const script = fc
  .tuple(
    fc.constantFrom('', '', '', '', '', 'reset', 'reset --same'),
    fc.array(move, { minLength: 1, maxLength: 4 }),
    fc.option(look, { freq: 2, nil: '' }),
  )
  .map((parts) => parts.flat().join('\n'));
const others = [
  'auto',
  'auto --steps 2 --trace',
  'reset',
  'reset --same',
  'new --resume',
  'status',
];
const call = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constantFrom('run', 'run --trace'), script) },
  fc.tuple(fc.oneof(move, look, fc.constantFrom(...others, 'export --as moves'))),
);
const start = fc.record({
  bombs: fc.uniqueArray(cell, { minLength: 2, maxLength: 5 }),
  lines: fc.array(withCells('clear', 'mark'), { maxLength: 2 }),
  options: fc.record({ autoFinish: fc.boolean() }),
  from: cell,
  // A field of the user's brings the save to any size up to the limit.
  padding: fc.noBias(fc.oneof(fc.constant(0), fc.integer({ min: 1000, max: 2200 }), fc.nat(LIMIT))),
});

test('if either of two sealed games that look alike is refused, both are, in the same words', async () => {
  const seen = new Set();
  const cli = newCli(await smallCommand());
  const property = fc.asyncProperty(start, call, async (start, [words, input]) => {
    const { bombs, lines, options, from, padding } = start;
    const games = [sealedGame(bombs, lines, options), twinOf(bombs, lines, options, from)];
    fc.pre(games[1]?.status === 'playing');
    const field = `{\n  "mine": "${'-'.repeat(padding)}",`;
    const saves = games.map((game) => makeSave(game).replace('{', field));
    fc.pre(saves.every((save) => save.length <= LIMIT));
    const refusals = [];
    for (const save of saves) {
      cli.file('game.json', save);
      const { code, out, err } = await cli(words, { input, env: { MINESWEEPER_KEY: KEY } });
      const isSame = cli.saved() === save;
      // A call that stops has paid for what it saw, since its moves are saved.
      if (code === 6)
        expect(JSON.parse(cli.saved()).playerGrid).not.toEqual(JSON.parse(save).playerGrid);
      refusals.push(code === 0 || code === 6 ? undefined : { code, out, err, isSame });
      expect([[0, 1, 2, 3, 6].includes(code), cli.saved().length <= LIMIT]).toEqual([true, true]);
      seen.add(/stopped there|could outgrow|is marked\.|already clear\. Only/.exec(out + err)?.[0]);
    }
    expect(refusals[0]).toEqual(refusals[1]);
    expect(refusals[0]?.isSame ?? true).toBe(true);
  });
  await fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 600) });
  // Each of those outcomes came up, and so did none of them.
  expect(seen.size).toBe(5);
});
