import fc from 'fast-check';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { makeSave, odds, parseSave } from '../../src/index.ts';
import { dealt, gridOf, movesOf, play } from '../helpers/games.ts';
import { scattered, smallPositions } from '../helpers/positions.ts';

test('without guesses it never loses, whatever the marks', () => {
  fc.assert(
    fc.property(smallPositions(30), (game) => {
      const { nextGuess } = autoplay(game, { noGuess: true });
      expect(game.status).toBe(nextGuess ? 'playing' : 'won');
    }),
    { numRuns: 1000 },
  );
  for (let seed = 0; seed < 200; seed++) {
    const game = dealt('expert', seed);
    autoplay(game, { noGuess: true });
    expect(game.status).not.toBe('lost');
  }
});

test('a position gives the same move, however it was reached', () => {
  const agrees = (game) => {
    const stepped = game.clone();
    autoplay(game);
    while (stepped.status === 'playing') autoplay(stepped, { steps: 1 });
    expect(movesOf(stepped)).toEqual(movesOf(game));
  };
  fc.assert(fc.property(smallPositions(30), agrees), { numRuns: 500 });
  for (let seed = 0; seed < 25; seed++) agrees(dealt('expert', seed, { firstClear: 'safe' }));
});

test('its moves can be undone like any others', () => {
  const game = dealt('intermediate', 1);
  const { moves } = autoplay(game);
  expect(gridOf(play(parseSave(makeSave(game)), `undo ${moves}`))).toMatch(/^[o/]+$/);
});

test('it plays a large board to a win', () => {
  const game = dealt({ rows: 300, cols: 300, bombs: 15_000 }, 1, {
    noGuess: true,
    start: { row: 0, col: 0 },
  });
  expect([autoplay(game).guesses, game.status]).toEqual([0, 'won']);
});

test('on scattered numbers and doubtful marks, where it keeps its proofs, they stay true', () => {
  for (const seed of [1, 2, 3]) {
    const game = scattered(seed);
    const { nextGuess } = autoplay(game, { noGuess: true });
    expect(game.status).toBe(nextGuess ? 'playing' : 'won');
    if (nextGuess) expect(odds(game.view()).odds.flat()).not.toContain(0);
  }
});
