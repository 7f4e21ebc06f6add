import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explain, hint, odds } from '../../src/index.ts';
import { neighbourLists } from '../helpers/brute-force.ts';
import { newCli } from '../helpers/cli.ts';
import { dealt, gridOf, refusalOf } from '../helpers/games.ts';
import { faultsOf, placesOf, verdictOn } from '../helpers/proof-checker.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 300);
const SIDES = ['top', 'bottom', 'left', 'right'];
const ask = (words, input) =>
  newCli().json(`${words} --position -`, { input: input.replaceAll('/', '\n') });

/** Returns a part with a line of hidden cells on each open side, and a way to find its cells there. */
function widened({ playerGrid, edges }) {
  const [top, bottom, left, right] = SIDES.map((side) => (edges.includes(side) ? 0 : 1));
  const middle = playerGrid.map((row) => 'o'.repeat(left) + row + 'o'.repeat(right));
  const line = 'o'.repeat(middle[0].length);
  return {
    view: { playerGrid: [...Array(top).fill(line), ...middle, ...Array(bottom).fill(line)] },
    moved: ({ row, col }) => ({ row: row + top, col: col + left }),
  };
}

/** Windows on games in progress, with some of their true edges, and the bombs that lie in them. */
const windows = fc
  .record({
    seed: fc.nat(),
    steps: fc.integer({ min: 1, max: 50 }),
    rows: fc.integer({ min: 2, max: 7 }),
    cols: fc.integer({ min: 2, max: 7 }),
    corner: fc.tuple(fc.nat(9), fc.nat(9)),
    named: fc.subarray(SIDES),
    hasMarks: fc.boolean(),
  })
  .map(({ seed, steps, rows, cols, corner, named, hasMarks }) => {
    const game = dealt({ rows: 9, cols: 9, bombs: 15 }, seed);
    game.auto({ steps, noGuess: true });
    const [top, left] = [Math.min(corner[0], 9 - rows), Math.min(corner[1], 9 - cols)];
    const cut = (lines) =>
      lines.slice(top, top + rows).map((line) => line.slice(left, left + cols));
    const isEdge = { top: !top, bottom: top + rows === 9, left: !left, right: left + cols === 9 };
    const grid = hasMarks ? gridOf(game) : gridOf(game).replaceAll('M', 'o');
    const part = { playerGrid: cut(grid.split('/')), edges: named.filter((side) => isEdge[side]) };
    return { part, answer: cut(game.export('board').split('\n')) };
  })
  .filter(({ part }) => part.playerGrid.join().includes('o'));

test('in a window on a game, just the forced cells are proved, truly and with sound proofs', () => {
  const seen = new Set();
  const check = ({ part, answer }) => {
    const { view, moved } = widened(part);
    const chances = odds(part).odds;
    const marks = placesOf(part, 'M').filter(({ row, col }) => chances[row][col] === 1);
    const checkProof = ({ proof, action, row, col }) => {
      const steps = proof.map((step) => ({
        ...step,
        groups: step.groups.map(({ name, cells }) => ({ name, cells: cells.map(moved) })),
        ...Object.fromEntries(
          ['numbers', 'safe', 'bombs'].map((key) => [key, step[key].map(moved)]),
        ),
      }));
      expect(
        faultsOf(view, steps, moved({ row, col }), action === 'mark', marks.map(moved), moved),
      ).toEqual([]);
      for (const { reason } of proof) expect(reason).not.toMatch(/-\d|undefined|NaN/);
      if (proof.some(({ reason }) => reason.includes('beyond the'))) seen.add('beyond');
    };
    for (const place of [...placesOf(part, 'o'), ...placesOf(part, 'M')]) {
      const chance = chances[place.row][place.col];
      const verdict = verdictOn(view, moved(place));
      expect({ 0: false, 1: true }[chance]).toBe(verdict);
      if (verdict === undefined) continue;
      expect(answer[place.row][place.col] === 'x').toBe(verdict);
      checkProof(explain(part, place.row, place.col));
    }
    const best = hint(part);
    const lowest = Math.min(...chances.flat().filter((chance) => chance !== null));
    expect(best.bombChance).toBe(chances[best.row][best.col]);
    if (best.action !== 'mark' || lowest === 0) expect(best.bombChance).toBeCloseTo(lowest, 8);
    if (best.bombChance % 1 === 0) checkProof(best);
    seen.add(best.bombChance % 1 === 0 ? best.action : 'guess');
  };
  fc.assert(fc.property(fc.noBias(windows), check), { numRuns: RUNS });
  expect(seen).toEqual(new Set(['clear', 'mark', 'guess', 'beyond']));
});

/** Tries every layout of the cells beside numbers. Returns undefined if none fits. */
function bruteChances({ playerGrid }) {
  const symbols = [...playerGrid.join('')];
  const around = neighbourLists({ rows: playerGrid.length, cols: playerGrid[0].length });
  const numbers = symbols.flatMap((symbol, cell) => (/\d/.test(symbol) ? cell : []));
  const open = [...new Set(numbers.flatMap((cell) => around[cell]))].filter(
    (cell) => !numbers.includes(cell),
  );
  const [layout, bombWeights] = [symbols.map(() => 0), symbols.map(() => 0)];
  const excess = (cell) => around[cell].filter((near) => layout[near]).length - symbols[cell];
  const weigh = (at, weight) => {
    if (numbers.some((cell) => excess(cell) > 0)) return 0;
    if (at === open.length) return numbers.every((cell) => excess(cell) === 0) ? weight : 0;
    layout[open[at]] = 1;
    const asBomb = weigh(at + 1, weight * 0.2);
    bombWeights[open[at]] += asBomb;
    layout[open[at]] = 0;
    return asBomb + weigh(at + 1, weight * 0.8);
  };
  const total = weigh(0, 1);
  if (total === 0) return undefined;
  return symbols.map((_, cell) => (open.includes(cell) ? bombWeights[cell] / total : 0.2));
}

test('the chances and the refusals are those of brute force, on any small grid', () => {
  const row = fc.string({
    unit: fc.constantFrom(...'oooooM011122234'),
    minLength: 3,
    maxLength: 3,
  });
  const parts = fc.record({
    playerGrid: fc.array(row, { minLength: 1, maxLength: 2 }),
    edges: fc.subarray(SIDES),
  });
  const seen = new Set();
  const check = (part) => {
    const { view, moved } = widened(part);
    const expected = bruteChances(view);
    seen.add(expected === undefined);
    expect(refusalOf(() => odds(part))?.code).toBe(expected ? undefined : 'bad-position');
    if (!expected) return;
    const found = odds(part);
    expect(found.exact).toBe(false);
    for (const place of [...placesOf(part, 'o'), ...placesOf(part, 'M')]) {
      const { row, col } = moved(place);
      const chance = expected[row * view.playerGrid[0].length + col];
      expect(found.odds[place.row][place.col]).toBeCloseTo(chance, 9);
    }
  };
  fc.assert(fc.property(fc.noBias(parts), check), { numRuns: RUNS / 2 });
  expect(seen.size).toBe(2);
});

test('with no count, the JSON has none, and the message says what is assumed', async () => {
  expect(await ask('odds', '121/ooo')).toMatchObject({
    bombs: null,
    remainingBombs: null,
    safeCellsLeft: null,
    exact: false,
    odds: [
      [null, null, null],
      [0.5, 0, 0.5],
    ].map((row) => row.map((chance) => (chance ? expect.closeTo(chance, 9) : chance))),
    message: expect.stringMatching(/beyond every side.*one unseen cell in five/),
  });
  const { hint, message } = await ask('hint --edges TOP,left,right', '121/ooo');
  expect(hint).toMatchObject({ action: 'clear', row: 1, col: 1, bombChance: 0 });
  expect(message).toMatch(/beyond the bottom\./);
});

test.each([
  ['011/01o/01o', '', true],
  ['011/01o/01o', '--edges all', false],
  ['1o/oo', '', false],
  ['4o/oo', '', false],
  ['1M', '', false],
])('on %s with "%s", advice to name all edges is %s', async (input, words, isGiven) => {
  for (const command of ['hint', 'odds'])
    expect((await ask(`${command} ${words}`, input)).message.includes('--edges all')).toBe(isGiven);
});

test.each(['1 2 3/o o o', '1,2,3/o,o,o', '1 o/2 o/3 o', '12345/ooooo'])(
  'beside an open side, the numbers of %j are cells',
  async (input) => {
    expect((await ask('odds', input)).playerGrid.join('/')).toBe(input.replace(/[ ,]/g, ''));
  },
);

test('a hint never names a cell beyond the grid', async () => {
  expect((await ask('hint', '01/01')).error.message).toMatch(/No cell of this grid is left/);
  expect((await ask('hint --edges all', '1M/11')).hint.action).toBe('finish');
  expect((await ask('hint 2 0', '1o/oo')).error.code).toBe('off-board');
});

test('each format says that the count is unknown, and what it prints is read back as a part', async () => {
  const input = '121\nooo';
  const run = async (words) => (await newCli()(`${words} --position -`, { input })).out;
  expect(await run('hint --edges top,left')).toMatch(/\+-+\+\n 0 \|.*~\n 1 \|.*~\n +\+~+\+/);
  expect(await run('odds -f svg')).toMatch(/Bombs remaining: unknown/);
  for (const format of ['text', 'markdown', 'emoji', 'json']) {
    const again = await newCli().json('odds --position -', {
      input: await run(`hint -f ${format}`),
    });
    expect(again).toMatchObject({ bombs: null, playerGrid: ['121', 'ooo'] });
  }
});
