import fc from 'fast-check';
import { expect, test } from 'vitest';
import { viewOf } from '../../src/engine/view.ts';
import { makeSave, parseSave } from '../../src/formats/save.ts';
import { boardsWithMoves, gameOf, gridOf, play, refusalOf } from '../helpers/games.js';
import { Model } from '../helpers/model.js';

test.each([
  ['in memory', (game) => game],
  ['through a save after every move', (game) => parseSave(makeSave(game))],
])('the engine agrees with a plain model, %s', (_, pass) => {
  const statuses = new Set();
  const agrees = ([board, lines]) => {
    const model = new Model(board);
    let game = gameOf(board);
    for (const line of lines) {
      expect(refusalOf(() => play(game, line)) === undefined).toBe(model.apply(line));
      game = pass(game);
      const { status, turn, remainingBombs, cursor, cols } = viewOf(game);
      expect([
        gridOf(game),
        status,
        turn,
        remainingBombs,
        [Math.floor(cursor / cols), cursor % cols],
      ]).toEqual([model.shown, model.status, model.past.length, model.remaining, model.cursor]);
      statuses.add(status);
    }
  };
  fc.assert(fc.property(boardsWithMoves(), agrees), { numRuns: 500 });
  expect(statuses).toEqual(new Set(['playing', 'won', 'lost']));
});
