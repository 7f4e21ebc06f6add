import { expect, test } from 'vitest';
import { makeSave } from '../../src/index.ts';
import { read } from '../helpers/docs.ts';
import { gameOf, play } from '../helpers/games.ts';

test('nothing that a method hands out changes the game', () => {
  const game = play(gameOf('.x./...'), 'clear 0 0');
  const before = makeSave(game);
  game.settings.isSealed = true;
  game.position().playerGrid.fill(0);
  game.history().pop();
  game.view().playerGrid.pop();
  game.clone().clear(0, 1);
  expect(() => Object.assign(game, { status: 'won' })).toThrow(TypeError);
  expect(makeSave(game)).toBe(before);
});

test('a game has no property that leads to its state', () => {
  expect(Reflect.ownKeys(gameOf('.x.'))).toEqual([]);
});

test('the declared type has only the public members', () => {
  const declaration = /class Game \{(.*?)^\}/ms.exec(read('dist/types/game/game.d.ts'))[1];
  expect(declaration.match(/\w+(?=\()/g)).toEqual(
    'status view viewAt moves clear mark unmark chord finish undo redo reset toJSON'.split(' '),
  );
});

test('it hands out the position at any turn', () => {
  const game = play(gameOf('.x.'), 'clear 0 0', 'mark 0 1', 'clear 0 2');
  const grids = [0, 1, 2, 3].map((turn) => [...game.position(turn).playerGrid].join());
  expect(grids).toEqual(['9,9,9', '1,9,9', '1,10,9', '1,10,1']);
});
