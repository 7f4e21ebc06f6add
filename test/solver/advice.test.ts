import fc from 'fast-check';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { hint } from '../../src/index.ts';
import { Adviser } from '../../src/solver/adviser.ts';
import { isGuess } from '../../src/solver/conclusions.ts';
import { bruteOdds, bruteWinChances } from '../helpers/brute-force.ts';
import { dealt, gameOf, play } from '../helpers/games.ts';
import { clearWhere, smallPositions } from '../helpers/positions.ts';

function adviceOn(game, strategy) {
  const advice = new Adviser(game.position(), strategy).advise();
  return { ...advice, cell: advice.row * game.position().cols + advice.col };
}

const reasonOn = (game) => hint(game.view()).reason;

test.each([
  ['.x.', ['clear 0 0'], 'Mark 0,1. The 1 at 0,0 touches only 1 hidden cell, so 0,1 is a bomb.'],
  [
    '.x..x',
    ['clear 0,0 0,2', 'mark 0 1'],
    'Clear 0,3. The 1 at 0,2 already has its bomb at 0,1, so 0,3 is safe.',
  ],
  [
    'x..x./.....',
    ['clear 1,0 1,1'],
    'Clear 0,2. The 1 at 1,0 needs 1 bomb in A. The 1 at 1,1 gets its bomb from A, so 0,2 is safe.',
  ],
  ['.x..', ['clear 0 0', 'mark 0 1'], 'Clear 0,2. The board has no bombs left, so 0,2 is safe.'],
  ['.x..x', ['clear 0,0 0,2', 'mark 0 3'], /^Unmark 0,3: that mark is wrong. The 1 at 0,0 touches/],
  ['.x', ['clear 0 0', 'mark 0 1'], /^Finish: every bomb is marked/],
  ['x..', ['clear 0 1'], /^Clear 0,\d, a guess with a bomb chance of 50%/],
  ['...x', [], /^Clear 0,0, a guess with a bomb chance of 25%/],
])('on %s after %j the reason teaches', (board, lines, reason) => {
  expect(reasonOn(play(gameOf(board), ...lines))).toMatch(reason);
});

test.each(['open', 'safe'])('a first clear under %s is known to be protected', (firstClear) => {
  const game = dealt('expert', 1, { firstClear });
  expect([adviceOn(game).bombChance, reasonOn(game)]).toEqual([
    0,
    expect.stringMatching(/protected/),
  ]);
});

test('advice states the true risk, and guesses only where no cell is proved safe', () => {
  fc.assert(
    fc.property(smallPositions(14), fc.constantFrom('best', 'safest'), (game, strategy) => {
      const { action, cell, bombChance } = adviceOn(game, strategy);
      fc.pre(action !== 'finish');
      const odds = bruteOdds(game.position());
      const { playerGrid } = game.position();
      const lowest = Math.min(...odds.filter((_, at) => playerGrid[at] > 8));
      expect(bombChance).toBeCloseTo(odds[cell], 9);
      if (action === 'mark') expect(odds[cell]).toBe(1);
      else if (lowest === 0 || strategy === 'safest') expect(bombChance).toBeCloseTo(lowest, 9);
    }),
    { numRuns: 1500 },
  );
});

test('the endgame search wins as often as a plain exhaustive one', () => {
  const guesses = smallPositions(10).filter(
    (game) => game.position().clearedCount > 0 && isGuess(adviceOn(game)),
  );
  fc.assert(
    fc.property(guesses, (game) => {
      const { cell, basis } = adviceOn(game);
      const winChances = bruteWinChances(game.position());
      expect(basis.method).toBe('endgame');
      expect(basis.winChance).toBeCloseTo(Math.max(...winChances), 9);
      expect(winChances[cell]).toBeCloseTo(Math.max(...winChances), 9);
    }),
    { numRuns: 400 },
  );
});

test('a 50/50 that nothing can settle is taken before safer guesses', () => {
  // The pair at the left edge is walled in by bombs, and the rest of the board is wide open.
  const rows = ['x.x', '..x', '...', '...'].map((start) => `${start}..${'.x...'.repeat(5)}`);
  const game = play(gameOf(rows.join('/')), 'clear 3 0', 'clear 1,0 1,1');
  const advice = autoplay(game, { noGuess: true }).nextGuess;
  expect([advice.row, advice.col, advice.bombChance]).toEqual([
    0,
    expect.toBeOneOf([0, 1]),
    expect.closeTo(0.5, 9),
  ]);
});

test('past the work bound, a guess says that its risk is an estimate', () => {
  const game = clearWhere(
    gameOf(`${'x.'.repeat(40)}/${'.'.repeat(80)}/`.repeat(40)),
    (row, col) => row % 2 && col % 2 && col < 78 && row < 78,
  );
  expect(reasonOn(game)).toMatch(/a guess with an estimated bomb chance/);
});

test.each([
  ['.x..x', ['clear 0,0 0,2', 'mark 0 1'], ['0,2']],
  ['x..x./.....', ['clear 1,0 1,1'], ['1,0', '1,1']],
  ['.x..x', ['clear 0,0 0,2', 'mark 0 3'], ['0,0', '0,2']],
  ['x..', ['clear 0 1'], []],
])('on %s after %j the proof uses %j', (board, lines, clues) => {
  const { because } = hint(play(gameOf(board), ...lines).view());
  expect(because.map(({ row, col }) => `${row},${col}`)).toEqual(clues);
});

test('on a small board the first clear is the best one', () => {
  const fresh = (rows, cols, bombs) => dealt({ rows, cols, bombs, firstClear: 'any' }, 1);
  expect(adviceOn(fresh(4, 4, 4))).toMatchObject({
    row: 0,
    col: 1,
    basis: { winChance: expect.closeTo(961 / 1820, 9) },
  });
  for (const size of [
    [1, 6, 2],
    [2, 4, 2],
    [3, 3, 2],
    [3, 3, 6],
    [4, 2, 3],
  ]) {
    const game = fresh(...size);
    const winChances = bruteWinChances(game.position());
    expect(winChances[adviceOn(game).cell]).toBeCloseTo(Math.max(...winChances), 9);
  }
});
