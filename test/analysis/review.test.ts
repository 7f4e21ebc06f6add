import fc from 'fast-check';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { hint, parseSave, review } from '../../src/index.ts';
import { bruteOdds, neighbourLists } from '../helpers/brute-force.ts';
import { cliOn } from '../helpers/cli.ts';
import {
  boardsWithMoves,
  dealt,
  gameOf,
  movesOf,
  play,
  playAllowed,
  positionIn,
  refusalOf,
  secretIn,
} from '../helpers/games.ts';

test('it grades each clear, and multiplies the chances', () => {
  const { clears, luck } = review(play(gameOf('.x.../....x'), 'clear 0,0 1,0 0,2 0,3 0,1'));
  const expected = [
    ['guess', 1 / 5],
    ['guess', 1 / 3],
    ['guess', 1 / 6],
    ['sure', 0],
    ['needless', 1 / 2],
  ];
  expect(clears.map(({ grade, bombChance }) => [grade, bombChance])).toEqual(
    expected.map(([grade, chance]) => [grade, expect.closeTo(chance, 9)]),
  );
  expect(luck).toBeCloseTo(2 / 9, 9);
});

test.each([
  ['x.../..../...x', 2],
  ['.x..', 2],
  ['..x../.....', 3],
])('the 3BV of %s is %i, and is told only at the end', (board, threeBV) => {
  const game = gameOf(board);
  expect([review(game), review(play(game, 'finish')).threeBV]).toStrictEqual([
    { clears: [], luck: 1 },
    threeBV,
  ]);
});

test('its grades agree with plain enumeration', () => {
  const grades = new Set();
  const agrees = ([board, lines], lastCell) => {
    const [rows, cols] = [board.split('/').length, board.split('/')[0].length];
    const played = playAllowed(gameOf(board), [
      ...lines,
      `clear ${lastCell % rows} ${(lastCell >> 4) % cols}`,
    ]);
    const game = gameOf(board);
    const expected = movesOf(played).flatMap((line, at) => {
      const [verb, row, col] = line.split(' ').map((word, index) => (index ? Number(word) : word));
      const before = positionIn(game);
      play(game, line);
      if (verb !== 'clear' && verb !== 'chord') return [];
      const chances = bruteOdds(before);
      const cell = row * cols + col;
      const cells =
        verb === 'clear'
          ? [cell]
          : neighbourLists(before)[cell].filter((near) => before.playerGrid[near] === 9);
      const risk = Math.max(...cells.map((near) => chances[near]));
      const hasSafe = chances.some((chance, near) => chance === 0 && before.playerGrid[near] > 8);
      const grade = { 0: 'sure', 1: 'blunder' }[risk] ?? (hasSafe ? 'needless' : 'guess');
      grades.add(grade);
      const clear = { turn: at + 1, row, col, grade, bombChance: expect.closeTo(risk, 9) };
      if (grade !== 'guess') return clear;
      // With every proved bomb marked, the hint is a guess.
      const symbols = Array.from(before.playerGrid, (value, near) =>
        value < 9 ? value : 'oM'[Number(chances[near] === 1)],
      );
      const playerGrid = symbols.join('').match(new RegExp(`.{${cols}}`, 'g'));
      const { bombChance } = hint({ playerGrid, bombs: before.bombs });
      if (1 - risk >= 0.9 * (1 - bombChance) - 1e-9) return clear;
      grades.add('poor');
      return { ...clear, poor: true };
    });
    expect(review(played).clears).toEqual(expected);
  };
  const small = boardsWithMoves(4).filter(([board]) => board.length < 16);
  fc.assert(fc.property(small, fc.nat(), agrees));
  expect(grades.size).toBe(5);
});

test("it finds the solver's guesses, a protected first clear, and no mistake", () => {
  for (let seed = 0; seed < 10; seed++) {
    const game = dealt('expert', seed, { firstClear: 'safe' });
    const { guesses } = autoplay(game);
    const { clears, exact } = review(game);
    expect([clears[0].grade, exact]).toEqual(['sure', undefined]);
    expect(clears.filter(({ grade }) => grade !== 'sure').map(({ grade }) => grade)).toEqual(
      Array(guesses).fill('guess'),
    );
  }
});

test('past its budget it says so, and its estimates are close', () => {
  const game = dealt({ rows: 500, cols: 500, bombs: 75_000 }, 1, { firstClear: 'any' });
  const { answerGrid } = secretIn(game);
  for (let cell = 0; cell < answerGrid.length; cell += 1003)
    if (!answerGrid[cell]) game.clear(Math.floor(cell / 500), cell % 500);
  const { clears, exact } = review(game);
  expect([exact, clears.length]).toEqual([false, game.view().turn]);
  // All but one of these cells touch no number.
  expect(clears.filter(({ bombChance }) => Math.abs(bombChance - 0.3) > 0.01).length).toBe(1);
});

test('it refuses moves that do not lead to the grid', () => {
  const game = parseSave(
    '{"version":1,"answerGrid":[".x."],"playerGrid":["1oo"],"moves":["clear 0 2"]}',
  );
  expect(refusalOf(() => review(game)).code).toBe('history-mismatch');
});

test.each([
  ['x..', ['clear 0,1 0,0'], /^Bad luck: .* 0,0 had a bomb chance of 50%, and no cell was safer/],
  ['.x.', ['clear 0,0 0,1'], /^A mistake: the numbers proved that 0,1 was a bomb/],
  ['x..', ['clear 0 1', 'mark 0 2', 'chord 0 1'], /^Bad luck: .* 0,0 \(by the chord at 0,1\)/],
  ['.x.', ['clear 0 0', 'finish'], /^A mistake: finish came/],
  ['.x.', ['clear 0,0 0,2', 'mark 0 1', 'finish'], /^Won after 1 risk, none of them needless/],
  ['.x.', [], /no clear to grade yet/],
])(
  'the verdict on %s after %j comes first, and nothing is written',
  async (board, commands, verdict) => {
    const cli = await cliOn(board, ...commands);
    const before = cli.saved();
    expect((await cli('review', { env: { COLUMNS: '200' } })).out.split('\n')[0]).toMatch(verdict);
    expect([(await cli('review -f grid')).err.slice('minesweeper: '.length), cli.saved()]).toEqual([
      expect.stringMatching(verdict),
      before,
    ]);
  },
);
