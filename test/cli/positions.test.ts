import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hint, odds } from '../../src/index.ts';
import { allLayouts, bruteOdds } from '../helpers/brute-force.ts';
import { cliOn, newCli } from '../helpers/cli.ts';
import { refusalOf } from '../helpers/games.ts';
import { lattice } from '../helpers/positions.ts';

const ask = (words, input) =>
  newCli().json(`${words} --position -`, { input: input.replaceAll('/', '\n') });

test.each([
  ['01oo/01oo/01oo', '--bombs 2'],
  ['01HH\r/01FH\r/01HH\r/', '--mines 2'],
  ['4x3x2/01??/01!?/01??', ''],
  ['Stuck on Monday/3 4/0,1,#,#/0,1,*,#/0,1,#,#/0 0', '--bombs 2'],
  ['. 1 X X/. 1 X X/. 1 X X', '--bombs 2'],
  ['_1--/_1--/_1--', '--bombs 2 --blank _'],
  ['01../01../01..', '--bombs 2'],
  ['_1oo/_1xo/_1oo', '--bombs 2'],
  ['-1../-1../-1..', '--bombs 2 --hidden . --blank -'],
  ['~1../~1../~1..', '--bombs 2 --hidden . --blank ~'],
  ['* 1 x x/* 1 x x/* 1 x x', '--bombs 2 --hidden x --blank *'],
  ['01**/01**/01**', '--bombs 2'],
  ['01🟦U/01🟦U/01🟦U', '--bombs 2 --hidden u🟦'],
  ['0 1 -1 ?/0 1 -1 ?/0 1 -1 ?', '--bombs 2 --hidden -1 --hidden ?'],
  ['01oo/01oo/01oo', '--bombs 2 --edges top,bottom --edges left --edges right'],
  ['{"playerGrid":[" 1oo"," 1oo"," 1oo"],"bombs":2}', ''],
  ['[" 1oo"," 1oo"," 1oo"]', '--bombs 2'],
])('the position %j with "%s" has its odds', async (input, words) => {
  const { odds } = await ask(`odds ${words}`, input);
  expect(odds).toEqual([0, 1, 0].map((chance) => [null, null, chance, expect.closeTo(1 / 3, 9)]));
});

test('what show prints needs no --bombs, with colour, the menu and marks', async () => {
  const cli = await cliOn('...x/..x./....', 'clear 0,0', 'mark 1 2');
  const expected = (await cli.json('odds')).odds;
  for (const words of ['', '--color always', '--no-menu', '-f markdown', '-f emoji']) {
    const { out: input, code } = await cli(`show ${words}`);
    expect(code).toBe(0);
    const read = await newCli().json('odds --position -', { input });
    expect(read).toMatchObject({ bombs: 2, odds: expected });
  }
});

test('the grid as it was read is on standard error, only where no board shows it', async () => {
  const input = 'Help me\n1,o\n1,o\n1,o';
  const told = /The position is 3x2:\n1o\n1o\n1o\n/;
  expect((await ask('hint --bombs 1', input)).message).not.toMatch(told);
  for (const words of ['odds 0,1', 'odds 0,1 -f markdown']) {
    const { out, err } = await newCli()(`${words} --bombs 1 --position -`, { input });
    expect(err).toMatch(told);
    expect(out).not.toMatch(/position/);
  }
});

test('a .mine file of five columns is not taken for one row more', async () => {
  expect(await ask('odds', '5x1x1/01HHH')).toMatchObject({ rows: 1, bombs: 1 });
});

test.each([
  ['8oo', '--bombs 2', 'bad-position', /the 8 at 0,0 has too few hidden cells/],
  ['1o/oo', '--bombs 2', 'bad-position', /no room for 2 bombs/],
  ['1oo1', '--bombs 1', 'bad-position', /need more than 1 bomb/],
  ['0o1', '--bombs 1', 'bad-position', /at 0,\d can't be met along with/],
  ['1o/oq', '--bombs 1', 'bad-position', /Line 2: "o" and "q" would both mean hidden/],
  ['1o/oo/ooo', '--bombs 1', 'bad-position', /Line 3: Expected 2 cells/],
  ['1 2/o o', '--bombs 1', 'bad-position', /size or the first row/],
  ['.1~/.1~', '--bombs 1 --hidden .', 'bad-position', /"." and "~" would both mean hidden/],
  [
    '_8./_1.',
    '--bombs 1',
    'bad-position',
    /"_" and "." would not fit .*--hidden, --blank or --marked/,
  ],
  ['{"ok":false}', '', 'bad-position', /"playerGrid" is missing/],
  ['80o', '', 'bad-position', /the 8 at 0,0 has too few hidden cells/],
  ['4oo', '--edges top,left', 'bad-position', /the 4 at 0,0 has too few hidden cells/],
  ['1o', '--bombs 1 --edges top', 'usage', /--edges must name all sides/],
  ['2x1x1/1o', '--edges top', 'usage', /--edges must name all sides/],
  ['1x', '--hidden x --marked X', 'usage', /--hidden and --marked both name "x"/],
  ['1o', '--edges top,up', 'usage', /--edges takes all, top, bottom, left or right, not "up"/],
  ['1 2 3 4 5/o o o o o', '', 'bad-position', /Line 1: Its numbers may be labels or cells/],
])('the position %j with "%s" is refused', async (input, words, code, message) => {
  for (const command of ['hint', 'odds']) {
    expect(await ask(`${command} ${words}`, input)).toEqual({
      ok: false,
      error: { code, message: expect.stringMatching(message) },
    });
  }
});

test('odds and refusals agree with plain enumeration, on any small grid', () => {
  const seen = new Set();
  const cell = fc.constantFrom(...'oooooooooM0111122234');
  const grids = fc
    .tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 5 }))
    .chain(([rows, cols]) =>
      fc.array(fc.string({ unit: cell, minLength: cols, maxLength: cols }), {
        minLength: rows,
        maxLength: rows,
      }),
    );
  const agrees = (playerGrid, bombs) => {
    const values = [...playerGrid.join('')].map((symbol) =>
      /\d/.test(symbol) ? Number(symbol) : 9,
    );
    const plain = {
      rows: playerGrid.length,
      cols: playerGrid[0].length,
      playerGrid: values,
      bombs,
    };
    const refusal = refusalOf(() => odds({ playerGrid, bombs }));
    seen.add(refusal?.message.replace(/.*: (the \w+ at \S+ )?(.{9}).*/, '$2'));
    expect(refusal?.code).toBe(allLayouts(plain).length === 0 ? 'bad-position' : undefined);
    if (refusal) return;
    const expected = bruteOdds(plain);
    expect(odds({ playerGrid, bombs }).odds.flat()).toEqual(
      expected.map((chance, at) => (values[at] < 9 ? null : expect.closeTo(chance, 9))),
    );
    const { action, row, col, bombChance } = hint({ playerGrid, bombs });
    if (action !== 'finish') expect(bombChance).toBeCloseTo(expected[row * plain.cols + col], 9);
  };
  fc.assert(fc.property(fc.noBias(grids), fc.integer({ min: 0, max: 5 }), agrees), {
    numRuns: 2000,
  });
  expect(seen.size).toBeGreaterThanOrEqual(5);
});

test('our own grid and json come back as the same position, in every format, with no save', async () => {
  const cli = await cliOn('x..x./...../..x..', 'clear 1,0 1,1', 'mark 0 0', 'move 0 0');
  const elsewhere = newCli();
  const { hint } = await cli.json('hint');
  for (const [source, words] of [
    ['show -f grid', '--bombs 3'],
    ['odds --json', ''],
  ]) {
    const input = (await cli(source)).out;
    expect((await elsewhere.json(`hint --position - ${words}`, { input })).hint).toEqual(hint);
    for (const format of ['text', 'grid', 'cells', 'markdown', 'svg']) {
      const { code, out } = await elsewhere(`hint --position - ${words} -f ${format}`, { input });
      expect([code, out]).toEqual([0, expect.not.stringMatching(/minesweeper |Turn/)]);
    }
  }
  expect(readdirSync(elsewhere.folder)).toEqual([]);
});

test('a position that is too hard to count says so, and that it may be impossible', async () => {
  const { exact, message } = await ask('odds', JSON.stringify(lattice(200)));
  expect([exact, message]).toEqual([
    false,
    expect.stringMatching(/estimates.*could not be settled/),
  ]);
});
