import fc from 'fast-check';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { explain, hint, odds } from '../../src/index.ts';
import { exportAs } from '../../src/session/exports.ts';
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
    autoplay(game, { steps, noGuess: true });
    const [top, left] = [Math.min(corner[0], 9 - rows), Math.min(corner[1], 9 - cols)];
    const cut = (lines) =>
      lines.slice(top, top + rows).map((line) => line.slice(left, left + cols));
    const isEdge = { top: !top, bottom: top + rows === 9, left: !left, right: left + cols === 9 };
    const grid = hasMarks ? gridOf(game) : gridOf(game).replaceAll('M', 'o');
    const part = { playerGrid: cut(grid.split('/')), edges: named.filter((side) => isEdge[side]) };
    return { part, answer: cut(exportAs(game, 'board').split('\n')) };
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
      for (const { reason } of proof) expect(reason).not.toMatch(/-[02-9]|undefined|NaN/);
      if (proof.some(({ reason }) => reason.includes('-1'))) seen.add('beyond');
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
    expect(best.bombChance).toBe(chances[best.row][best.col]);
    // The solver made these marks, so they are right.
    expect(best.action).not.toBe('unmark');
    const believed = best.assumes?.bombChance ?? best.bombChance;
    if (believed % 1 === 0) expect(answer[best.row][best.col] === 'x').toBe(believed === 1);
    if (best.bombChance % 1 === 0) checkProof(best);
    if (best.assumes?.bombChance === 0) seen.add('safe by marks');
    seen.add(best.bombChance % 1 === 0 ? best.action : 'guess');
  };
  fc.assert(fc.property(fc.noBias(windows), check), { numRuns: RUNS });
  expect(seen).toEqual(new Set(['clear', 'mark', 'guess', 'beyond', 'safe by marks']));
});

/** Tries every layout of the cells beside numbers that has `bombs`. Returns undefined if none fits. */
function bruteChances({ playerGrid }, bombs = []) {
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
    if (bombs.includes(open[at])) return asBomb;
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

test('a hint uses the marks as brute force does, whether they are right or wrong', () => {
  const row = fc.string({
    unit: fc.constantFrom(...'ooooMMM11222334'),
    minLength: 3,
    maxLength: 3,
  });
  const parts = fc.record({
    playerGrid: fc.array(row, { minLength: 2, maxLength: 3 }),
    edges: fc.subarray(SIDES, { minLength: 2 }),
  });
  const seen = new Set();
  const check = (part) => {
    const { view, moved } = widened(part);
    const cellOf = (place) => moved(place).row * view.playerGrid[0].length + moved(place).col;
    const given = (marks) => bruteChances(view, marks.map(cellOf));
    const [hidden, marks] = [placesOf(part, 'o'), placesOf(part, 'M')];
    const alone = given([]);
    const isBomb = (chance) => chance > 1 - 1e-9;
    if (!alone || hidden.length === 0) return;
    const believed = given(marks) ?? alone;
    const lowest = Math.min(...hidden.map((place) => believed[cellOf(place)]));
    const best = hint(part);
    const cell = cellOf(best);
    expect(best.bombChance).toBeCloseTo(alone[cell], 9);
    if ([...hidden, ...marks].some((place) => alone[cellOf(place)] === 0)) {
      expect([best.bombChance, best.assumes]).toEqual([0, undefined]);
      return void seen.add(best.action);
    }
    expect(part.playerGrid[best.row][best.col]).toBe('o');
    expect(best.reason.includes('No layout fits the marks')).toBe(!given(marks));
    if (lowest > 0 && hidden.some((place) => isBomb(alone[cellOf(place)]))) {
      expect(best).toMatchObject({ action: 'mark', bombChance: 1 });
      return void seen.add('mark');
    }
    expect(best.proof).toEqual([]);
    expect(best.assumes?.bombChance ?? best.bombChance).toBeCloseTo(lowest, 9);
    expect(best.action).toBe(isBomb(lowest) ? 'mark' : 'clear');
    if (!best.assumes) return void seen.add(given(marks) ? 'guess' : 'guess past wrong marks');
    expect(given(best.assumes.marks)[cell]).toBeCloseTo(lowest, 9);
    seen.add(lowest === 0 ? 'safe by marks' : 'guess by marks');
    for (const mark of lowest === 0 ? best.assumes.marks : []) {
      expect(best.reason).toContain(`${mark.row},${mark.col}`);
      expect(given(best.assumes.marks.filter((other) => other !== mark))[cell]).toBeGreaterThan(0);
    }
  };
  fc.assert(fc.property(fc.noBias(parts), check), { numRuns: 10 * RUNS });
  expect([...seen].sort()).toEqual([
    'clear',
    'guess',
    'guess by marks',
    'guess past wrong marks',
    'mark',
    'safe by marks',
    'unmark',
  ]);
});

test('a cell that the marks make safe is named, with the marks and the argument', async () => {
  const { hint, message } = await ask('hint', 'M232/222M/ooo2');
  expect(hint).toMatchObject({ action: 'clear', row: 2, col: 0, proof: [], because: [] });
  expect(hint.assumes).toEqual({ marks: [{ row: 0, col: 0 }], bombChance: 0 });
  expect(message).toMatch(/safe if the mark at 0,0 is right.*so 2,0 is safe\. A is 2,1 and 2,2/);
});

test.each([
  ['  A B C/1 1 2 1/2 ? ? ?', /1,1 is in row 2, column B/],
  ['Row 1: 1 2 1/Row 2: ? ? ?', /1,1 is in row 2\./],
  ['  0 1 2/0 1 2 1/1 ? ? ?', /^(?!.*labels)/],
])('a hint on %j names its cell by labels that are not ours', async (input, words) => {
  expect((await ask('hint', input)).message).toMatch(words);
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
    message: expect.stringMatching(/one unseen cell in five.*beyond the top, left and right/),
  });
  const { hint, message } = await ask('hint --edges TOP,left,right', '121/ooo');
  expect(hint).toMatchObject({ action: 'clear', row: 1, col: 1, bombChance: 0 });
  expect(message).not.toMatch(/beyond/);
});

test.each([
  ['121/ooo', /beyond the top, so this counts row -1 too\.$/],
  ['1o/2o/1o', /beyond the left, so this counts column -1 too\.$/],
  ['ooo/121', /beyond the bottom, so this counts row 2 too\.$/],
  ['111/ooo', /also beyond the top, left and right\./],
  ['ooo/o1o/ooo', undefined],
  ['01o/01o/02o/01o', undefined],
])('on %s, the sides are named once if they matter: %s', async (input, words) => {
  const { message } = await ask('hint', input);
  expect(message.match(/beyond/g) ?? []).toHaveLength(words ? 1 : 0);
  if (words) expect(message).toMatch(words);
});

test("a part's proof is as short as a whole board's, with its letters in the frame", async () => {
  const print = async (words, options) =>
    (await newCli()(`hint --position - ${words}`, { input: '121\nooo', ...options })).out;
  const proofWords = (out) =>
    out
      .match(/(?<=^(?: {2}- |Step \d: )).*/gm)
      .join(' ')
      .split(' ');
  const [part, whole] = [await print(''), await print('--edges all')];
  expect(part).toContain('+~B~~B~~A~+');
  expect(proofWords(part).length).toBeLessThanOrEqual(proofWords(whole).length + 5);
  const small = { kind: 'terminal', rows: 8, env: { NO_COLOR: '1' } };
  expect(await print('', small)).toContain('+~B~~B~~A~+');
});

test('a printed hint on a part reads back as that part, whatever letters its frame has', async () => {
  let lettered = 0;
  const check = async ({ part }) => {
    const input = part.playerGrid.join('\n').replaceAll(' ', '0');
    const edges = part.edges.length > 0 ? `--edges ${part.edges.join()}` : '';
    const { out } = await newCli()(`hint --position - ${edges}`, { input });
    if (/[A-Z]~|~[A-Z]|\d [A-Z][ (]/.test(out.split('Bombs')[0])) lettered++;
    const readBack = await newCli().json(`odds --position - ${edges}`, { input: out });
    expect(readBack.playerGrid).toEqual(input.replaceAll('0', ' ').split('\n'));
  };
  await fc.assert(fc.asyncProperty(fc.noBias(windows), check), { numRuns: RUNS });
  expect(lettered).toBeGreaterThan(0);
});

test.each([
  ['011/01o/01o', '', true],
  ['011/01o/01o', '--edges all', false],
  ['1o/oo', '', false],
  ['4o/oo', '', false],
  ['1M/oo', '', false],
  ['1ooo1', '--edges top,bottom,left', false],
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
  expect((await ask('hint', '1M')).error.message).toMatch(/No cell of this grid is left/);
  expect((await ask('hint --edges all', 'M1M')).error.message).toMatch(/No layout fits the marks/);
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
