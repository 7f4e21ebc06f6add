import { describe, expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { hint, makeSave, parseSave, review } from '../../src/index.ts';
import { newCli } from '../helpers/cli.ts';
import { bombsOf, dealt, gameOf, KEY, play, refusalOf } from '../helpers/games.ts';

const SEAL = { seal: true, key: KEY };
const OTHER_KEY = KEY.toUpperCase();
const withKey = (key = KEY) => ({ env: { MINESWEEPER_KEY: key } });

async function sealedCli(board, ...commands) {
  const cli = newCli();
  await cli('new --seal --seed my-seed --board -', {
    ...withKey(),
    input: board.replaceAll('/', '\n'),
  });
  for (const words of commands) await cli(words, withKey());
  return cli;
}

test('a seed and a key give the game that they gave in every release', () => {
  const game = play(dealt({ rows: 4, cols: 6, bombs: 9 }, 42, SEAL), 'clear 1 1');
  expect(bombsOf(game)).toMatchInlineSnapshot(`"...x../...xxx/.....x/.xx.xx"`);
});

test('the board depends on the seed, the key and the settings, after a reset too', () => {
  const next = (game) => game.reset() && game;
  const variants = () =>
    [{}, SEAL, { seal: true, key: OTHER_KEY }].map((more) => dealt('expert', 'a', more));
  const boards = [...variants(), ...variants().map(next), dealt('expert', 'b', SEAL)].map(bombsOf);
  expect([
    new Set(boards).size,
    bombsOf(dealt('expert', 'a', { seal: true, key: ` ${KEY}\n` })),
  ]).toEqual([7, boards[1]]);
  const denser = bombsOf(dealt('expert', 'a', { ...SEAL, bombs: 100 }));
  expect(
    [...denser].filter((symbol, at) => symbol === 'x' && boards[1][at] === 'x').length,
  ).toBeLessThan(40);
});

test('two games that look alike have saves that differ only in what is random', () => {
  const saves = ['.../..x', '..x/...', '..x/...'].map((board) =>
    makeSave(play(gameOf(board, 'any', SEAL), 'clear 0 0')),
  );
  const blanked = saves.map((save) =>
    save.replace(/(?<="(nonce|secret|tag)": ")[^"]+/g, (text) => '-'.repeat(text.length)),
  );
  expect([
    new Set(blanked).size,
    new Set(saves.map((save) => JSON.parse(save).sealed.nonce)).size,
  ]).toEqual([1, 3]);
  expect(saves[0]).not.toMatch(/answerGrid|"seed/);
  expect(saves[0]).toContain('"version": 2,\n  "playerGrid": [\n    " 1o",\n    " 1o"\n  ]');
});

describe('an edit', () => {
  const options = { ...SEAL, noGuess: true, autoFinish: true };
  const saveAfter = (...lines) =>
    JSON.parse(
      makeSave(play(dealt({ rows: 5, cols: 5, bombs: 6 }, 1, options), 'mark 0 0', ...lines)),
    );

  /** The value with one thing changed, for each thing in it. */
  function* edits(value) {
    if (typeof value === 'number') yield value - 1;
    else if (typeof value === 'boolean') yield !value;
    else if (typeof value === 'string') {
      yield { playing: 'lost', lost: 'playing', open: 'any' }[value] ??
        `${value[0] === 'o' ? 'M' : 'o'}${value.slice(1)}`;
      yield `${value}!`;
    } else {
      for (const [name, inner] of Object.entries(value)) {
        for (const edited of edits(inner))
          yield Object.assign(structuredClone(value), { [name]: edited });
      }
      if (Array.isArray(value)) yield value.slice(1);
    }
  }

  test.each([[[]], [['finish']]])(
    'of any field of ours is refused, with nothing said of the bombs (%#)',
    (lines) => {
      const save = saveAfter(...lines);
      const added = [
        { seed: 'x' },
        { seedDrawn: true },
        { answerGrid: Array(5).fill('x....') },
        { autoFinish: undefined },
        { start: undefined },
      ];
      const doctored = [...edits(save), ...added.map((fields) => ({ ...save, ...fields }))];
      expect(doctored.length).toBeGreaterThan(35);
      for (const text of doctored.map((fields) => JSON.stringify(fields))) {
        const error = refusalOf(() => makeSave(parseSave(text, { key: KEY })));
        if (lines.length > 0 && JSON.parse(text).version === 1) continue;
        expect(error?.code).toBeOneOf(['save-invalid', 'key-wrong']);
        expect(error.message).not.toMatch(/agree/);
      }
    },
  );

  test("of a user's own field, or of the layout, is free", () => {
    const text = JSON.stringify({ note: 'mine', ...saveAfter() }, null, '\t');
    expect(JSON.parse(makeSave(parseSave(text, { key: KEY }))).note).toBe('mine');
  });

  test('that makes the grid impossible gets no hint without the key', async () => {
    const cli = await sealedCli('.../..x', 'clear 0 0');
    cli.file('game.json', cli.saved().replace(' 1o', ' 8o'));
    expect((await cli.json('hint')).error.code).toBe('bad-position');
  });
});

test.each([
  ['', 'key-missing', /openssl rand/],
  ['hunter2', 'key-missing', /too short.*openssl rand/],
  [OTHER_KEY, 'key-wrong', /another key/],
])('with the key %j the game can be looked at, and no more', async (key, code, message) => {
  const cli = await sealedCli('.../..x', 'clear 0 0');
  const before = cli.saved();
  for (const words of [
    'show',
    'status',
    'hint',
    'odds',
    'review',
    'export --as moves',
    'new --resume',
  ]) {
    expect(await cli(words, withKey(key))).toEqual(await cli(words, withKey()));
  }
  for (const input of ['show', 'hint', 'odds', 'review'])
    expect(await cli('run', { ...withKey(key), input })).toEqual(await cli(input, withKey()));
  for (const words of [
    'move d',
    'clear 0 2',
    'finish',
    'reset',
    'auto',
    'run',
    'new',
    'export --as board',
    'new --resume --seed a',
  ]) {
    const result = await cli(`${words} --json`, withKey(key));
    expect([result.code, JSON.parse(result.out).error]).toEqual([
      3,
      { code, message: expect.stringMatching(message) },
    ]);
    expect(result.err).not.toContain(key || KEY);
  }
  expect([cli.saved(), (await cli('new --force', withKey(key))).code]).toEqual([before, 0]);
});

test('an ended game shows its bombs without the key, and its reset is sealed again', async () => {
  const cli = await sealedCli('.x.', 'clear 0 1');
  expect(await cli.json('show')).toMatchObject({ playerGrid: [' x '], seed: 'my-seed' });
  expect([(await cli('export --as board')).out, (await cli('reset')).code]).toEqual(['.x.\n', 3]);
  for (const words of ['undo', 'reset --same'])
    expect((await cli.json(words, withKey())).error.code).toBe('sealed');
  expect((await cli('show')).out).not.toMatch(/undo|--same/);
  await cli('reset', withKey());
  expect(Object.keys(JSON.parse(cli.saved()))).toEqual([
    'version',
    'playerGrid',
    'cursor',
    'status',
    'firstClear',
    'moves',
    'sealed',
  ]);
});

test.each([
  'clear 0 2\nmark 0 2\njump',
  'clear 0 2\nundo',
  'clear 0 2\nclear 9 9',
  'clear 0 2; odds 9 9',
  'clear 0 2; hint; show',
  'clear 0 2; reset',
  'reset --same; clear 0 2',
])('the script %j is no free look', async (input) => {
  const [safe, bomb] = [await sealedCli('.../..x'), await sealedCli('..x/...')];
  const results = [
    await safe('run', { ...withKey(), input }),
    await bomb('run', { ...withKey(), input }),
  ];
  expect([results[0].code > 0, results[0]]).toEqual([true, results[1]]);
});

test.each([
  ['run', 'clear 1,2; mark 1,2', /Line 1, part 2: 1,2 is already clear/, ['clear 1 2']],
  ['run', 'clear 1,2\nhint 1,2', /Line 2: 1,2 is already clear/, ['clear 1 2']],
  [
    'run --trace',
    'clear 1,2\nmark 0,2 1,2',
    /Line 2: 1,2 is already clear/,
    ['clear 1 2', 'mark 0 2'],
  ],
  ['run', 'mark 1 1; chord 0 0 1 0; chord 2 1', /part 3: The 2 at 2,1/, expect.any(Array)],
])('%s of %j ends at the refusal, and keeps the clear', async (words, input, note, moves) => {
  const cli = await sealedCli('..x/.x./..x', 'clear 0 0');
  const { code, err } = await cli(`${words} -f grid`, { ...withKey(), input });
  expect([code, err]).toEqual([6, expect.stringMatching(note)]);
  expect(JSON.parse(cli.saved()).moves.slice(1)).toEqual(moves);
});

test.each([
  ...['text', 'grid', 'cells', 'markdown', 'emoji', 'svg', 'json'].map((name) => `-f ${name}`),
  '--quiet',
  '--quiet --json',
  '--trace --json',
  '--fail-on-loss',
  '--save -',
  '--save - --quiet',
])('with %s, a script that stops exits with 6, and says why once', async (flags) => {
  const cli = await sealedCli('..x/.x./..x', 'clear 0 0');
  const script = cli.file('script', 'clear 1,2\nmark 1,2\nclear 2,0');
  const { code, out, err } = await cli(`run ${script} ${flags}`, {
    ...withKey(),
    input: cli.saved(),
  });
  expect([code, err]).toEqual([
    6,
    expect.stringMatching(/^minesweeper: Line 2: 1,2 is already.*\n$/),
  ]);
  expect(JSON.parse(flags.includes('--save') ? out : cli.saved()).moves).toHaveLength(2);
  if (/json/.test(flags) && !/quiet/.test(flags))
    expect(JSON.parse(out.trim().split('\n').at(-1))).toMatchObject({
      ok: false,
      error: { code: 'cell-cleared' },
      turn: 2,
    });
});

test('a list of cells ends at a refusal in the same way', async () => {
  const cli = await sealedCli('..x/.x./..x', 'clear 0 0', 'mark 1 1');
  expect(await cli.json('chord 0,0 0,1 1,0', withKey())).toMatchObject({
    ok: false,
    error: { code: 'cannot-chord', message: expect.stringMatching(/^The 2 at 0,1/) },
    lastMove: 'chord 0 0',
    message: expect.stringMatching(/^Played "chord 0 0". The 2 at 0,1 has 1 mark/),
  });
});

test.each([
  ['clear 1,2; mark 0,0', 'cell-cleared'],
  ['clear 1,2; hint 0,0', 'cell-cleared'],
  ['clear 1,2; chord 0,0', 'cannot-chord'],
  ['clear 1,2; move 2 2; mark; clear 2,0 2,2', 'cell-marked'],
  ['clear 1,2; mark 0,2 1,1 2,2 2,0', 'no-marks-left'],
])('%j is refused before it is played, with its true cause', async (input, code) => {
  const cli = await sealedCli('..x/.x./..x', 'clear 0 0');
  const before = cli.saved();
  expect((await cli.json('run', { ...withKey(), input })).error.code).toBe(code);
  expect(cli.saved()).toBe(before);
});

test('a review and a hint are the same with the key and without', () => {
  for (let seed = 0; seed < 10; seed++) {
    const game = dealt('beginner', seed, { ...SEAL, bombs: 16 });
    autoplay(game, { steps: 15 });
    const locked = parseSave(makeSave(game), { key: '' });
    expect([review(locked), locked.view()]).toEqual([review(game), game.view()]);
    if (game.status === 'playing') expect(hint(locked.view())).toEqual(hint(game.view()));
  }
});

test("a reset that uncovered the next board's start is not taken back", () => {
  const game = dealt('beginner', 1, { ...SEAL, noGuess: true });
  autoplay(game);
  expect(play(game, 'reset; chord 4 4').view()).toMatchObject({ status: 'playing', turn: 0 });
});

test.each(['hint', 'odds', 'review', 'show'])(
  'a loss before a closing %s is saved',
  async (look) => {
    const cli = await sealedCli('..x/...');
    expect((await cli('run', { ...withKey(), input: `clear 0 2; ${look}` })).code).toBe(0);
    expect((await cli('status')).out).toBe('lost\n');
  },
);
