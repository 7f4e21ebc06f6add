import fc from 'fast-check';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/autoplay/auto.ts';
import { copyGame } from '../../src/engine/game.ts';
import { makeSave, parseSave } from '../../src/formats/save.ts';
import { dealt, gridOf, play } from '../helpers/games.js';
import { smallPositions } from '../helpers/positions.js';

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
    const stepped = copyGame(game);
    autoplay(game);
    while (stepped.status === 'playing') autoplay(stepped, { steps: 1 });
    expect(stepped.moves).toEqual(game.moves);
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
  const game = dealt({ rows: 300, cols: 300, bombs: 15_000 }, 1, { noGuess: true, start: 0 });
  expect([autoplay(game).guesses, game.status]).toEqual([0, 'won']);
});
