import { expect, test } from 'vitest';
import { makeSave, parseSave } from '../../src/index.ts';
import { exportAs } from '../../src/session/exports.ts';
import { bombsOf, dealt, gameOf, gridOf, play, refusalOf } from '../helpers/games.ts';

test('undo takes back a losing move', () => {
  const game = play(gameOf('.x.'), 'clear 0 0', 'clear 0 1', 'undo');
  expect([game.status, gridOf(game)]).toEqual(['playing', '1oo']);
});

test('undo leaves the bombs where a first clear moved them', () => {
  const game = play(gameOf('xx..../xx....', 'open'), 'clear 0 0');
  const moved = bombsOf(game);
  const undone = play(parseSave(makeSave(game)), 'undo');
  expect([bombsOf(undone), gridOf(undone)]).toEqual([moved, 'oooooo/oooooo']);
});

test('undo leaves a start cell, which is no move', () => {
  const game = dealt('beginner', 1, { noGuess: true, start: { row: 4, col: 4 } });
  const atStart = gridOf(game);
  expect(gridOf(play(game, 'finish', 'undo'))).toBe(atStart);
  expect(refusalOf(() => play(game, 'undo')).code).toBe('nothing-to-undo');
});

test.each([[[]], [['clear 0 2']], [['clear 9 9']], [['dance']], [['clear 0 0', 'clear 0 0']]])(
  'with the moves %j, which do not lead to the grid, only undo and export are refused',
  (moves) => {
    const game = parseSave(
      JSON.stringify({ version: 1, answerGrid: ['.x.'], playerGrid: ['1oo'], moves }),
    );
    expect(refusalOf(() => play(game, 'undo')).code).toBe('history-mismatch');
    expect(refusalOf(() => exportAs(game, 'moves')).code).toBe('history-mismatch');
    expect(play(game, 'clear 0 2', 'mark 0 1', 'finish').status).toBe('won');
  },
);

test('moves that go on after a loss do not lead to the grid', () => {
  const moves = ['clear 0 1', 'clear 0 0'];
  const save = { version: 1, answerGrid: ['.x.'], playerGrid: ['1oo'], status: 'lost', moves };
  expect(refusalOf(() => parseSave(JSON.stringify(save)).undo()).code).toBe('history-mismatch');
});
