import fc from 'fast-check';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { explain, hint, odds, review } from '../../src/index.ts';
import { newCli } from '../helpers/cli.ts';
import { dealt, gameOf, play, refusalOf, secretIn } from '../helpers/games.ts';
import { clearWhere, smallPositions } from '../helpers/positions.ts';
import { faultsOf, placesOf, verdictOn } from '../helpers/proof-checker.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 150);
const nameOf = ({ row, col }) => `${row},${col}`;
const rightMarksIn = (view) => placesOf(view, 'M').filter((mark) => verdictOn(view, mark));

/** Checks a hint's proof, and that its other fields agree with that. */
function expectProved(view, answer, rightMarks = rightMarksIn(view)) {
  const { proof, because, bombChance, reason } = answer;
  const faults = faultsOf(view, proof, answer, bombChance === 1, rightMarks);
  const numbers = [...new Set(proof.flatMap((step) => step.numbers.map(nameOf)))];
  if (String(because.map(nameOf)) !== String(numbers)) faults.push('"because" differs.');
  if (/undefined|NaN| {2}|\B-\d/.test(reason)) faults.push('The words are broken.');
  expect(faults, `${view.playerGrid.join('\n')}\n${reason}`).toEqual([]);
}

function expectEveryCellExplained(view) {
  const rightMarks = rightMarksIn(view);
  const chances = odds(view).odds;
  for (const place of [...placesOf(view, 'o'), ...placesOf(view, 'M')]) {
    const { row, col } = place;
    const answer = explain(view, row, col);
    const verdict = verdictOn(view, place);
    const clearing = view.playerGrid[row][col] === 'M' ? 'unmark' : 'clear';
    expect([answer.action, answer.bombChance, answer.proof.length > 0]).toEqual([
      verdict ? 'mark' : clearing,
      verdict === undefined ? chances[row][col] : Number(verdict),
      verdict !== undefined,
    ]);
    if (verdict !== undefined) expectProved(view, answer, rightMarks);
  }
}

test('on small positions with right and wrong marks, every cell is explained truly and shortly', () => {
  const property = fc.property(smallPositions(24), (game) => {
    const [view, best] = [game.view(), hint(game.view())];
    expectEveryCellExplained(view);
    if (best.proof.length > 0) expectProved(view, best);
    const areMarksRight = rightMarksIn(view).length === placesOf(view, 'M').length;
    if (areMarksRight) expect(best.proof.length).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { numRuns: RUNS });
});

test.each(['right', 'wrong', 'no'])('so is every cell of dense games with %s marks', (marks) => {
  for (let seed = 0; seed < RUNS / 15; seed++) {
    const game = dealt({ rows: 7, cols: 7, bombs: 12 }, seed);
    autoplay(game, { steps: 4 + ((seed * 7) % 25) });
    if (game.status !== 'playing') continue;
    const view = game.view();
    const playerGrid = view.playerGrid.map((line, row) =>
      line.replace(
        /[oM]/g,
        (symbol, col) =>
          ({ right: symbol, wrong: (row * 7 + col) % 5 ? 'o' : 'M', no: 'o' })[marks],
      ),
    );
    expectEveryCellExplained({ ...view, playerGrid });
  }
});

const difficulty = ({ reason, because }) => because.length + (reason.includes('Suppose') ? 100 : 0);

test('the hard hints of expert games are one sound step, and the simplest', () => {
  let hardHints = 0;
  for (let seed = 0; seed < RUNS / 7; seed++) {
    const game = dealt('expert', `r${seed}`);
    autoplay(game, {
      explain: true,
      afterMove({ move, reason: { steps } }) {
        if (!steps?.some(({ rules }) => rules.length > 2 || !rules.at(-1).clue)) return;
        const before = game.clone();
        before.undo();
        const view = before.view();
        const answer = hint(view);
        // The solver made every mark, so each is right.
        expectProved(view, answer, placesOf(view, 'M'));
        expect([answer.proof.length, answer.reason]).toEqual([
          1,
          expect.not.stringMatching(/cannot all be met|those cells/),
        ]);
        const asked = explain(view, move.row, move.col);
        if (asked.proof.length === 1)
          expect(difficulty(answer)).toBeLessThanOrEqual(difficulty(asked));
        hardHints++;
      },
    });
  }
  expect(hardHints).toBeGreaterThan(20);
});

test.each([
  [{}, 'u1', 'clear 5 5; mark 2 8', 0, ['3,6', '3,7']],
  ['expert', 'r1', '', 11, ['3,1', '4,1', '4,2']],
  ['intermediate', 'u3', 'clear 8 8', 0, ['7,7', '8,7']],
])('a hint on %j of seed %s names few numbers', (size, seed, script, steps, numbers) => {
  const game = play(dealt(size, seed), script);
  if (steps) autoplay(game, { steps });
  expect(hint(game.view()).because.map(nameOf).sort()).toEqual(numbers);
});

test.each([
  [
    'x12',
    314,
    'Clear 4,25. The 1 at 0,24 allows at most 1 bomb in A. The 2 at 1,26 needs 2 bombs and gets at most 1 from A, so B holds at least 1. The 3 at 3,26 gets its last bomb from B, so 4,25 is safe.',
  ],
  [
    'x25',
    161,
    'Clear 10,5. The 3 at 10,9 allows at most 1 more bomb in A. The 3 at 11,7 needs 3 bombs and gets at most 1 from A, so B holds at least 2. The 2 at 11,6 gets its 2 bombs from B, so 10,5 is safe.',
  ],
  [
    'r32',
    6,
    "Clear 7,0. Suppose that 7,0 is a bomb. Then the 1 at 6,0 already has its bomb at 7,0, so A would be safe. The 1 at 7,1 already has its bomb at 7,0, so 6,2 would be safe. The 2 at 5,1 needs 2 bombs, but only 4,0 is left. That can't be, so 7,0 is safe.",
  ],
  [
    'r38',
    292,
    'Clear 12,25. The 4 at 11,27 needs 1 more bomb in A. The 2 at 14,24 needs 1 more bomb in B. The 1 at 14,27 needs 1 bomb in C. That makes 1 + 1 + 1 = 3 bombs, and the board has only 3 bombs left, so 12,25 is safe.',
  ],
])('expert game %s at turn %i gets its argument', (seed, steps, reason) => {
  const game = dealt('expert', seed);
  autoplay(game, { steps });
  expect(hint(game.view()).reason).toBe(reason);
});

test.each([
  ['1M2/2Mo/1Mo', 3, [0, 1], /^The mark at 0,1 is right\. Marks aside, the 1 at 2,0 allows/],
  ['1M2/2Mo/1Mo', 3, [2, 1], /^The mark at 2,1 is right\. Marks aside, the 1 at 0,0 allows/],
  ['M1M1o', 2, [0, 2], /The board has 2 bombs in all/],
  ['1o1oo/M3ooM/MM1oo', 5, [1, 3], /Marks aside, .* The 3 at 1,1 needs 3 bombs/],
  [
    '0oo1oo2/ooMooMo/ooooMo2/ooooo1o/oooo10o',
    5,
    [2, 0],
    /Marks aside, the 1 at 0,3 needs 1 bomb among A and 1,2.* That makes( \d \+)+ \d = 5 bombs/,
  ],
])('on %s with %i bombs, the proof of %j fits the marks', (grid, bombs, [row, col], words) => {
  const view = { playerGrid: grid.split('/'), bombs };
  expect(explain(view, row, col).reason).toMatch(words);
  expectEveryCellExplained(view);
});

test('a proof from the count of thousands of numbers is one sum', () => {
  const playerGrid = Array.from(
    { length: 301 },
    (_, row) => `${(row % 3 === 1 ? 'o1o' : 'ooo').repeat(100)}o`,
  );
  expect(hint({ playerGrid, bombs: 10_000 }).reason).toBe(
    'Clear 0,300. Among the circled numbers, 10000 need 1 bomb each. They share no hidden cell, so they need 10000 bombs in all. The board has only 10000 bombs left and none to spare, so 0,300 is safe.',
  );
});

test('past the bound on work, a proof stays longer and is still true', () => {
  // Only the count proves the cell behind the wall, and it needs every bomb to be found first.
  const rows = Array.from({ length: 60 }, (_, row) => (row % 3 === 1 ? '.x.' : '...').repeat(333));
  const board = [...rows, 'x'.repeat(999), '.'.repeat(999)];
  const game = clearWhere(gameOf(board.join('/')), (row) => row < 60);
  const { proof } = explain(game.view(), 61, 0);
  const symbolsAt = (kind) =>
    proof.flatMap((step) => step[kind]).map(({ row, col }) => board[row][col]);
  expect([symbolsAt('bombs').join(''), symbolsAt('safe')]).toEqual([
    'x'.repeat(20 * 333 + 999),
    ['.'],
  ]);
  expect(proof.at(-1)).toMatchObject({ usesCount: true, numbers: [] });
});

test('a fatal mistake comes with the proof that it missed, from what the player saw', () => {
  const grades = new Set();
  for (let seed = 0; seed < RUNS / 3; seed++) {
    const game = dealt({ rows: 6, cols: 6, bombs: 8 }, seed);
    autoplay(game, { steps: 1 + (seed % 9) });
    const view = game.view();
    const { answerGrid } = secretIn(game);
    const bomb = placesOf(view, 'o').find(({ row, col }) => answerGrid[row * 6 + col]);
    if (game.status !== 'playing' || !bomb) continue;
    game.clear(bomb.row, bomb.col);
    const { clears, proof } = review(game);
    const { grade } = clears.at(-1);
    grades.add(grade);
    expect(proof !== undefined).toBe(grade !== 'guess');
    if (!proof) continue;
    const place = grade === 'blunder' ? bomb : proof.at(-1).safe[0];
    expect(faultsOf(view, proof, place, grade === 'blunder', rightMarksIn(view))).toEqual([]);
  }
  expect(grades).toEqual(new Set(['guess', 'needless', 'blunder']));
});

test('on a pasted position, hint names a safe cell whenever there is one', async () => {
  const cli = newCli();
  const property = fc.asyncProperty(smallPositions(24), async (game) => {
    const view = game.view();
    const answer = (await cli.json('hint --position -', { input: JSON.stringify(view) })).hint;
    const hidden = [...placesOf(view, 'o'), ...placesOf(view, 'M')];
    const hasSafe = hidden.some((place) => verdictOn(view, place) === false);
    expect(answer.bombChance === 0 && answer.action !== 'finish').toBe(hasSafe);
    if (answer.proof.length > 0) expectProved(view, answer);
  });
  await fc.assert(property, { numRuns: RUNS / 2 });
});

test('explain refuses a cell that is clear, off the board or no number', () => {
  const view = play(gameOf('.x.'), 'clear 0 0').view();
  const codes = [
    [0, 0],
    [1, 0],
    ['0', 1],
  ].map((cell) => refusalOf(() => explain(view, ...cell)).code);
  expect(codes).toEqual(['cell-cleared', 'off-board', 'usage']);
});
