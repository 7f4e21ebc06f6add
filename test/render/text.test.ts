import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { cliOn, newCli } from '../helpers/cli.ts';

const widest = (text) => Math.max(...text.split('\n').map(({ length }) => length));

test('a game under way has its menu beside it', async () => {
  const cli = await cliOn('...x/..../x...', 'clear 0 0', 'mark 2 0');
  expect(`\n${(await cli('show')).out}`).toMatchInlineSnapshot(`
    "
         0  1  2  3
       +------------+   minesweeper move right # left, up, down
     0 |       1  o |   minesweeper clear      # at the cursor
     1 | 1  1  1  o |   minesweeper clear 1 3  # row, column
     2 |[M] o  o  o |   minesweeper mark       # a bomb is here
       +------------+   minesweeper hint       # best next move
                        minesweeper finish     # when no o is left
                        minesweeper reset      # new bombs
                        minesweeper --help     # all commands

    Bombs remaining: 1
    Turn 2. The game is on.
    "
  `);
});

test('a lost game tells a wrong mark from a bomb', async () => {
  const cli = await cliOn('...x/..../x...', 'clear 0 0', 'mark 2 1');
  expect(`\n${(await cli('clear 0 3 --no-menu')).out}`).toMatchInlineSnapshot(`
    "
         0  1  2  3
       +------------+
     0 |       1 [x]|
     1 | 1  1  1    |
     2 | x  M       |
       +------------+
    x bomb  M wrong mark: no bomb there

    Bombs remaining: 1
    Turn 3. Boom! There was a bomb at 0,3.
    *** YOU LOST ***
    "
  `);
});

test('a heat map reads without colour', async () => {
  const cli = await cliOn('..x....x', 'clear 0,1 0,3');
  expect(`\n${(await cli('odds --no-menu')).out}`).toMatchInlineSnapshot(`
    "
          0   1   2   3   4   5   6   7
       +---------------------------------+
     0 | 25%  1  75%[ 1 ]25% 25% 25% 25% |
       +---------------------------------+
    . safe  x bomb

    Bombs remaining: 2
    Turn 2. No cell is proved safe. The lowest bomb chance is 25%, at 0,0.
    "
  `);
});

test('a hint points at its cell, and gives the command', async () => {
  const cli = await cliOn(`.x${'.'.repeat(28)}`, 'clear 0 0');
  expect(`\n${(await cli('hint --no-menu')).out}`).toMatchInlineSnapshot(`
    "
                             1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2
         0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9
       +-------------------------------------------------------------+
     0 |[1]? o o o o o o o o o o o o o o o o o o o o o o o o o o o o |
       +-------------------------------------------------------------+
    ? the cell of the hint

    Bombs remaining: 1
    Turn 1. Mark 0,1: the 1 at 0,0 touches only 1 cell that could hold a bomb.
      minesweeper mark --set 0 1
    "
  `);
});

test.each([
  '',
  '--preset expert',
  '--preset intermediate',
  '--rows 1 --cols 9',
  '--rows 120 --cols 24',
])('new %s is ASCII within 80 columns, and the same with colour', async (settings) => {
  const cli = newCli();
  await cli(`new --seed 1 ${settings}`);
  for (const [move, look] of [
    ['clear 0 0', 'show'],
    ['move s', 'hint'],
    ['move d', 'odds'],
    ['finish', 'show'],
  ]) {
    await cli(move);
    const [{ out }, coloured] = [await cli(look), (await cli(`${look} --color always`)).out];
    expect(out).toMatch(/^[\n -~]+$/);
    expect(out).not.toMatch(/ \n/);
    expect(widest(out)).toBeLessThanOrEqual(80);
    expect([coloured === out, stripVTControlCharacters(coloured)]).toEqual([false, out]);
  }
});

test('the menu goes below where the terminal is too narrow', async () => {
  const cli = newCli();
  const { out } = await cli('new', { kind: 'terminal', columns: 50, env: { NO_COLOR: '1' } });
  expect([widest(out) <= 50, out]).toEqual([true, expect.stringMatching(/^minesweeper clear/m)]);
});

test('a wide board comes in panels on a terminal, and in whole rows in a pipe', async () => {
  const cli = newCli();
  const inPipe = (await cli('new --rows 2 --cols 105 --no-menu')).out;
  const onTerminal = (await cli('show --no-menu --no-color', { kind: 'terminal' })).out;
  const secondRows = (text) => text.match(/^ 1 \|.*/gm).map((line) => line.match(/o/g).length);
  expect([secondRows(inPipe), secondRows(onTerminal)]).toEqual([[105], [30, 30, 30, 15]]);
  expect(widest(onTerminal)).toBeLessThanOrEqual(80);
});

test('every style is closed on its own line', async () => {
  const cli = await cliOn('...x/..../x...', 'clear 0 0', 'mark 2 1');
  for (const words of ['odds', 'hint', 'finish']) {
    for (const line of (await cli(`${words} --color always`)).out.split('\n')) {
      const count = (code) => line.split(`\x1b[${code}`).length;
      expect([count('1m'), count('38;'), count('48;')]).toEqual([
        count('22m'),
        count('39m'),
        count('49m'),
      ]);
    }
  }
});

test('each digit has its own colour, legible on white and on black', async () => {
  const rows = [
    'x...x...xx..xxx.xxx.xxx.xxx.xxx',
    '....x...x...x...x.x.x.x.x.x.x.x',
    '....................x...xx..xxx',
  ];
  const cli = await cliOn(rows.join('/'), 'clear 1,1 1,5 1,9 1,13 1,17 1,21 1,25 1,29');
  const { out } = await cli('show --color always');
  const colours = new Map(
    [...out.matchAll(/\[1m.\[38;5;(\d+)m(\d)/g)].map(([, code, digit]) => [digit, code - 16]),
  );
  expect([[...colours.keys()].join(''), new Set(colours.values()).size]).toEqual(['12345678', 8]);
  for (const cube of colours.values()) {
    const linear = (step) => (step === 0 ? 0 : (((55 + 40 * step) / 255 + 0.055) / 1.055) ** 2.4);
    const light =
      0.2126 * linear(Math.floor(cube / 36)) +
      0.7152 * linear(Math.floor(cube / 6) % 6) +
      0.0722 * linear(cube % 6);
    expect(Math.min(1.05 / (light + 0.05), (light + 0.05) / 0.05)).toBeGreaterThan(3.5);
  }
});
