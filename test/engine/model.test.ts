import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeSave, parseSave } from '../../src/index.ts';
import { boardsWithMoves, gameOf, gridOf, play, refusalOf } from '../helpers/games.ts';
import { Model } from '../helpers/model.ts';

function stateOf(game) {
  const { status, turn, remainingBombs, cursor } = game.view();
  return [gridOf(game), status, turn, remainingBombs, [cursor.row, cursor.col]];
}

test('the engine agrees with a plain model, in memory and through a save after every move', () => {
  const statuses = new Set();
  const agrees = ([board, lines]) => {
    const model = new Model(board);
    const games = [gameOf(board), gameOf(board)];
    for (const line of lines) {
      const isAllowed = model.apply(line);
      for (const game of games) assert.equal(!refusalOf(() => play(game, line)), isAllowed);
      games[1] = parseSave(makeSave(games[1]));
      const expected = [
        model.shown,
        model.status,
        model.past.length,
        model.remaining,
        model.cursor,
      ];
      for (const game of games) assert.deepEqual(stateOf(game), expected);
      const { moves, undoneMoves } = JSON.parse(makeSave(games[1]));
      assert.deepEqual([moves, undoneMoves], [model.made, model.undone[0] && model.undone]);
      statuses.add(model.status);
      if (isAllowed && line === 'redo 2') statuses.add('redone');
    }
  };
  fc.assert(fc.property(boardsWithMoves(), agrees), { numRuns: 500 });
  expect(statuses).toEqual(new Set(['playing', 'won', 'lost', 'redone']));
});
