import { describe, expect, test } from 'vitest';
import { FORMATS } from '../../src/render/render.ts';
import { cliOn, newCli } from '../helpers/cli.ts';

test('grid, cells and json have their released shapes, and are never coloured', async () => {
  const cli = await cliOn('.../..x');
  const out = async (words) => (await cli(`${words} --color always`)).out;
  expect(await out('clear 0 0 --json')).toBe(
    '{"ok":true,"status":"playing","turn":1,"rows":2,"cols":3,"bombs":1,"remainingBombs":1,"cursor":{"row":0,"col":0},"playerGrid":[" 1o"," 1o"],"message":"Cleared 0,0 and 3 more cells.","safeCellsLeft":1,"lastMove":"clear 0 0"}\n',
  );
  expect(await out('show -f grid')).toBe('01o\n01o\n');
  expect(await out('show -f cells')).toBe('0\t0\t0\n0\t1\t1\n0\t2\to\n1\t0\t0\n1\t1\t1\n1\t2\to\n');
  expect(await out('odds -f cells')).toContain('0\t1\t1\t-\n0\t2\to\t0.500000000\n');
  expect(await cli.json('odds')).toMatchObject({
    odds: [
      [null, null, 0.5],
      [null, null, 0.5],
    ],
    exact: true,
  });
  expect((await cli.json('hint')).hint).toEqual({
    action: 'clear',
    row: 0,
    col: 2,
    bombChance: 0.5,
    reason: expect.any(String),
    because: [],
    move: 'clear 0 2',
    proof: [],
  });
});

test('no format tells two boards apart, or shows the seed, while the game is on', async () => {
  const [first, second] = [newCli(), newCli()];
  await first('new --board - --seed secret', { input: '...\n..x' });
  await second('new --board - --seed hidden', { input: '..x\n...' });
  for (const words of ['clear 0 0', 'hint', 'odds', 'review']) {
    for (const format of FORMATS) {
      expect(await first(`${words} -f ${format}`)).toEqual(await second(`${words} -f ${format}`));
    }
  }
  expect((await first.json('finish')).seed).toBe('secret');
});

test.each([
  ['x.../..../...x', ['clear 1 1', 'mark 0 1', 'chord 1 1'], { exploded: [{ row: 0, col: 0 }] }],
  [
    'x.x/...',
    ['clear 1 1', 'mark 1,0 1,2', 'chord 1 1'],
    {
      exploded: [
        { row: 0, col: 0 },
        { row: 0, col: 2 },
      ],
    },
  ],
  [
    'x.x',
    ['mark 0 0', 'clear 0 2', 'move a'],
    { playerGrid: ['x x'], playedGrid: ['Moo'], exploded: [{ row: 0, col: 2 }] },
  ],
  ['x.x', ['finish'], { exploded: [] }],
])('the JSON of %s after %j explains the loss', async (board, commands, fields) => {
  expect(await (await cliOn(board, ...commands)).json('show')).toMatchObject(fields);
});

test('svg is one picture that refers only to itself, with a tile for each kind of cell', async () => {
  const cli = await cliOn('...x/..../x..x', 'clear 0 0', 'mark 2,0 2,1');
  const tilesIn = async (words) => {
    const { out } = await cli(`${words} -f svg`);
    const used = [...new Set(out.match(/(?<=href=")[^"]*/g))].sort();
    expect([out, used]).toEqual([
      expect.stringMatching(/^<svg xmlns=[^&]*<\/svg>\n$/),
      out
        .match(/(?<= id=")[^"]*/g)
        .map((id) => `#${id}`)
        .sort(),
    ]);
    return used.map((link) => link.slice('#tile-'.length));
  };
  expect(await tilesIn('hint')).toEqual(expect.arrayContaining(['wrong-mark', 'proof', 'mark']));
  expect(await tilesIn('hint 0 3')).toContain('hint');
  expect(await tilesIn('odds')).toContain('odds-50');
  expect(await tilesIn('clear 0 3')).toEqual([
    '0',
    '1',
    '2',
    'bomb',
    'exploded',
    'hidden',
    'right-mark',
    'wrong-mark',
  ]);
});

describe('markdown', () => {
  test('is a labelled table, with a link on each hidden cell', async () => {
    const cli = await cliOn('.../..x', 'clear 0 0', 'mark 1 2');
    const { out } = await cli(
      'show -f markdown --link https://example.com/?t={turn}&c={row},{col}',
    );
    expect(`\n${out}`).toMatchInlineSnapshot(`
      "
      |  | 0 | 1 | 2 |
      | --: | :-: | :-: | :-: |
      | **0** | ⬜ | 1️⃣ | [🟦](https://example.com/?t=2&c=0,2) |
      | **1** | ⬜ | 1️⃣ | 🚩 |

      Size: 2 rows, 3 columns

      Bombs remaining: 0

      Turn 2. The game is on. Last move: mark 1 2.

      "
    `);
  });

  test('tells apart the bombs and the marks of a lost game', async () => {
    const cli = await cliOn('.xxx', 'mark 0,0 0,1');
    expect((await cli('clear 0 2 -f markdown')).out).toMatch(
      /\| ❌ \| 🚩 \| 💥 \| 💣 \|\n\n💥 went off, 💣 bomb, 🚩 right mark, ❌ wrong mark\n.*YOU LOST/s,
    );
  });

  test.each([[[]], [['--link', `https://example.com/${'é'.repeat(900)}{row}`]]])(
    'of a huge board stays within 1 MiB (%#)',
    async (link) => {
      const cli = newCli();
      await cli('new --rows 1000 --cols 1000 --bombs 400000 -q');
      await cli('move 999 999 -q');
      const { bytes, out } = await cli(['show', '-f', 'markdown', ...link]);
      expect(bytes.length).toBeLessThanOrEqual(1024 * 1024);
      expect(out).toMatch(/shows only rows \d+ to 999 and columns \d+ to 999/);
    },
  );
});

test("emoji is a line a row, and then Markdown's text", async () => {
  const cli = await cliOn('.../..x', 'clear 0 0', 'mark 0 2');
  for (const [words, rows] of [
    ['show', '⬜1️⃣🚩\n⬜1️⃣🟦'],
    ['odds', '⬜1️⃣🚩\n⬜1️⃣🟧'],
    ['finish', '⬜1️⃣❌\n⬜1️⃣💣'],
  ]) {
    await cli(words);
    const look = words === 'odds' ? words : 'show';
    const text = (await cli(`${look} -f markdown`)).out.replace(/^(\|.*\n)+/, '');
    expect((await cli(`${look} -f emoji`)).out).toBe(`${rows}\n${text}`);
  }
});

test.each([
  ['text', / M {3}1 \[ ! \].*! wrong mark/s],
  ['markdown', /🚩 \| 1️⃣ \| ❌.*❌ wrong mark/s],
  ['svg', /tile-mark.*tile-wrong-mark/s],
])('odds in %s keep the marks in sight, and show which is wrong', async (format, pattern) => {
  const cli = await cliOn('.x..x', 'clear 0,0 0,2', 'mark 0,1 0,3');
  expect((await cli(`odds -f ${format}`)).out).toMatch(pattern);
});
