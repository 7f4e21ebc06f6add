import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { isSolvable } from '../helpers/brute-force.ts';
import { bombsOf, dealt, positionIn, secretIn } from '../helpers/games.ts';

const noGuess = (rows, cols, bombs, start, seed) =>
  dealt(
    {
      rows,
      cols,
      bombs,
      start: { row: Math.floor(start / cols), col: start % cols },
      noGuess: true,
    },
    seed,
  );

test.each([
  [9, 9, 10, 40, 50],
  [9, 9, 35, 0, 50],
  [9, 9, 60, 40, 50],
  [3, 3, 8, 4, 1],
  [1, 20, 4, 10, 20],
  [2, 30, 12, 59, 20],
  [16, 30, 99, 255, 30],
  [16, 30, 170, 255, 30],
  [16, 30, 240, 255, 5],
  [40, 40, 350, 820, 2],
])('%ix%i with %i bombs from cell %i needs no guess', (rows, cols, bombs, start, seeds) => {
  for (let seed = 0; seed < seeds; seed++) {
    const game = noGuess(rows, cols, bombs, start, seed);
    expect([
      positionIn(game).bombs,
      positionIn(game).playerGrid[start] <= 8,
      isSolvable(secretIn(game), start),
    ]).toEqual([bombs, true, true]);
    autoplay(game, { noGuess: true });
    expect(game.status).toBe('won');
  }
});

test('the checker does turn down ordinary boards', () => {
  const verdicts = [0, 1, 2, 3, 4]
    .map((seed) => dealt('expert', seed))
    .map((game) => isSolvable(secretIn(game), secretIn(game).answerGrid.indexOf(0)));
  expect(verdicts).toContain(false);
});

test('a seed gives the board that it gave in every release', () => {
  const digest = (game) => createHash('sha256').update(bombsOf(game)).digest('hex').slice(0, 16);
  expect(bombsOf(noGuess(5, 8, 12, 20, 42))).toMatchInlineSnapshot(
    `"..x.x.x./..x...x./......../x.....x./x...xxxx"`,
  );
  expect(digest(noGuess(16, 30, 99, 255, 42))).toMatchInlineSnapshot(`"b5abea907af2cf3b"`);
  expect(digest(noGuess(16, 30, 260, 0, 42))).toMatchInlineSnapshot(`"d3c2889f2d4b917c"`);
  expect(digest(noGuess(100, 100, 2000, 5050, 42))).toMatchInlineSnapshot(`"5cd310158e0fdf0b"`);
});
