import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeSave, parseSave } from '../../src/index.ts';
import { boardsWithMoves, gameOf, gridOf, play, refusalOf } from '../helpers/games.ts';
import { Model } from '../helpers/model.ts';

test.each([
  ['in memory', (game) => game],
  ['through a save after every move', (game) => parseSave(makeSave(game))],
])('the engine agrees with a plain model, %s', (_, pass) => {
  const statuses = new Set();
  const agrees = ([board, lines]) => {
    const model = new Model(board);
    let game = gameOf(board);
    for (const line of lines) {
      assert.equal(refusalOf(() => play(game, line)) === undefined, model.apply(line));
      game = pass(game);
      const { status, turn, remainingBombs, cursor } = game.view();
      assert.deepEqual(
        [gridOf(game), status, turn, remainingBombs, [cursor.row, cursor.col]],
        [model.shown, model.status, model.past.length, model.remaining, model.cursor],
      );
      statuses.add(status);
    }
  };
  fc.assert(fc.property(boardsWithMoves(), agrees), { numRuns: 500 });
  expect(statuses).toEqual(new Set(['playing', 'won', 'lost']));
});
