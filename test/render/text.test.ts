import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { text } from '../../src/render/text/layout.ts';
import { themeOf } from '../../src/render/text/theme.ts';
import { cliOn, newCli } from '../helpers/cli.ts';
import { dealt } from '../helpers/games.ts';

const widest = (text) => Math.max(...text.split('\n').map(({ length }) => length));

test('a game under way has its menu beside it', async () => {
  const cli = await cliOn('...x/..../x...', 'clear 0 0', 'mark 2 0');
  expect(`\n${(await cli('show')).out}`).toMatchInlineSnapshot(`
    "
         0  1  2  3
       +------------+   minesweeper clear ROW COL # or the cursor
     0 |       1  o |   minesweeper mark ROW COL  # a bomb is here
     1 | 1  1  1  o |   minesweeper hint          # best next move
     2 |[M] o  o  o |   minesweeper move right    # left, up, down
       +------------+   minesweeper reset         # new bombs
                        minesweeper --help        # all commands
                        # finish wins once no o is left

    Bombs remaining: 1
    Turn 2. The game is on. Last move: mark 2 0.
    "
  `);
});

test('a lost game tells apart the bomb that went off, other bombs, and right and wrong marks', async () => {
  const cli = await cliOn('...x/..../x..x', 'clear 0 0', 'mark 2,0 2,1');
  expect(`\n${(await cli('clear 0 3 --no-menu')).out}`).toMatchInlineSnapshot(`
    "
         0  1  2  3
       +------------+
     0 |       1 [X]|
     1 | 1  1  2  o |
     2 | M  !  o  x |
       +------------+
    X went off  x bomb  M right mark  ! wrong mark

    Bombs remaining: 1
    Turn 4. Boom! There was a bomb at 0,3.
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
       +-:---------:---------:---------:---------:---------:---------+
     0 |(1)? o o o o o o o o o o o o o o o o o o o o o o o o o o o o | 0
       +-:---------:---------:---------:---------:---------:---------+
    ? the hint  ( ) its proof

    Bombs remaining: 1
    Turn 1. Mark 0,1. The 1 at 0,0 touches only 1 hidden cell, so 0,1 is a bomb.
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
    expect(widest(out.replace(/^Turn .*/m, ''))).toBeLessThanOrEqual(80);
    expect(widest((await cli(look, { env: { COLUMNS: '80' } })).out)).toBeLessThanOrEqual(80);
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

test('each digit has its own colour, legible on white, on black and on common dark themes', async () => {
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
    // Nord's background, #2e3440, is lighter than Dracula's and Solarized Dark's.
    expect((light + 0.05) / (0.0341 + 0.05)).toBeGreaterThan(3);
  }
});

test.each(['beginner', 'intermediate', 'expert'])(
  'every view of %s fits 80x24, with its menu',
  async (preset) => {
    const cli = newCli();
    await cli(`new ${preset} --seed 4 --first-clear any`);
    const terminal = { kind: 'terminal', rows: 24, env: { NO_COLOR: '1' } };
    for (const words of [
      'hint',
      'reset --same --first-clear open',
      'auto --no-guess',
      'hint',
      'odds',
      'mark 0 0',
      'finish',
      'reset',
      'clear 5 5',
      'hint',
      'odds',
      'auto',
    ]) {
      const { code, out } = await cli(words, terminal);
      if (code === 1) continue;
      const { rows } = await cli.json('show');
      expect([
        out.split('\n').length <= 24,
        widest(out) <= 80,
        out.match(/^ ?\d+ \|/gm).length,
        // A hint has the line of its own command in place of the menu.
        out.includes(words === 'hint' ? '\n  minesweeper ' : '--help'),
      ]).toEqual([true, true, rows, true]);
    }
  },
);

test('the longest hint fits too, and a pipe is not cut to a height', () => {
  const message = `Unmark 15,29 to clear it, a guess with a bomb chance of 33.3%. Nothing is proved. 14,29 is less risky, at 22.2%, but no other guess wins the game more often. With the best play, you win 66.7% of the time.`;
  const report = {
    kind: 'hint',
    view: { ...dealt('expert', 1).view(), turn: 400 },
    headline: message,
    argument: [],
    hint: {
      action: 'unmark',
      row: 15,
      col: 29,
      because: [],
      proof: [],
      move: 'mark --unset 15 29',
    },
  };
  const options = { theme: themeOf(), width: 80, menu: true, saveWord: 'saves/other.json' };
  const heightOf = (more) => text.render(report, { ...options, ...more }).split('\n').length;
  expect([heightOf({ height: 24 }) <= 24, heightOf() > 30]).toEqual([true, true]);
});

test.each([
  [[], 'mark --rest'],
  [['mark --rest'], 'finish'],
])('once every safe cell is clear, after %j both menus lead with "%s"', async (commands, next) => {
  const cli = await cliOn('.x.', 'clear 0,0 0,2', ...commands);
  expect(/minesweeper (.*?) +#/.exec((await cli('show')).out)[1]).toBe(next);
  expect((await cli('show --no-color', { kind: 'terminal', rows: 7 })).out).toContain(
    `\nminesweeper ${next} / reset`,
  );
});

test('in a pipe a message stays on one line, unless $COLUMNS is set', async () => {
  const cli = await cliOn('x..', 'clear 0,1 0,0');
  expect((await cli('review')).out).toMatch(/^Bad luck: .{80,} safer\.\n/);
  expect(widest((await cli('review', { env: { COLUMNS: '50' } })).out)).toBeLessThanOrEqual(50);
});

test('on a terminal a review shows its board, where both fit', async () => {
  const cli = await cliOn('x..', 'clear 0,1 0,0');
  const reviewOn = async (rows) => (await cli('review --no-color', { kind: 'terminal', rows })).out;
  expect(await reviewOn(24)).toMatch(/\[X\] 1 .*went off\n\nBad luck/s);
  expect(await reviewOn(10)).toMatch(/^Bad luck/);
});
