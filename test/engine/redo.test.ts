import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { makeSave, parseSave } from '../../src/index.ts';
import { cliOn } from '../helpers/cli.ts';
import { dealt, gameOf, KEY, play, refusalOf } from '../helpers/games.ts';

// model.test.ts checks undo and redo as a property, against a plain model of a history.

const withField = (game, field) => makeSave(game).replace(/\n}\n$/, `,\n  ${field}\n}\n`);

test('undo and redo of a whole game give the same save, from a protected first clear to a win', () => {
  for (const autoFinish of [false, true]) {
    const game = dealt('beginner', 'redo', { autoFinish });
    autoplay(game);
    const { turn, status } = game.view();
    const { cursor: _, ...saved } = JSON.parse(makeSave(game));
    game.undo(turn);
    const loaded = parseSave(makeSave(game));
    expect(loaded.redo(turn).moves).toHaveLength(turn);
    expect(JSON.parse(makeSave(loaded))).toEqual({ ...saved, cursor: expect.anything() });
    expect(status).toBe('won');
  }
});

test.each([
  ['move right', 0],
  ['clear 0 0', 0],
  ['mark --unset 0 1', 0],
  ['hint', 0],
  ['mark 0 3', 1],
  ['auto --steps 1', 1],
  ['reset --same', 1],
  ['reset', 1],
])('after undo and "%s", redo exits with %i', async (words, code) => {
  const cli = await cliOn('.x..x', 'clear 0 0', 'clear 0 2', 'undo', words);
  expect('undoneMoves' in JSON.parse(cli.saved())).toBe(code === 0);
  const { out, code: actual } = await cli('redo --json');
  expect([actual, JSON.parse(out).error?.code]).toEqual([
    code,
    code ? 'nothing-to-redo' : undefined,
  ]);
});

test('a redone loss loses, and a script skips what follows', async () => {
  const cli = await cliOn('.x.', 'clear 0 1', 'undo');
  const { code, out } = await cli('run --fail-on-loss', { input: 'redo; mark 0 0' });
  expect([code, out]).toEqual([4, expect.stringMatching(/Made "clear 0 1" again.*Skipped 1 line/)]);
});

test.each(['clear 0 0', 'clear 9 9', 'mark 0 0', 'chord 0 3'])(
  'an edited "%s" among the undone moves is refused, and nothing changes',
  (move) => {
    const edited = withField(
      play(gameOf('.x..x'), 'clear 0 0'),
      `"undoneMoves": ["clear 0 2", "${move}"]`,
    );
    const game = parseSave(edited);
    const before = makeSave(game);
    expect(() => game.redo(2)).toThrow(/"undoneMoves" in this save/);
    expect(makeSave(game)).toBe(before);
  },
);

test.each(['3', '"mine"', '[1, 2]', '["clear 0 0", "my note"]', '{ "a": null }'])(
  'a user\'s own "undoneMoves" of %s is kept as written',
  (value) => {
    const field = `"undoneMoves": ${value}`;
    const game = play(parseSave(withField(gameOf('.x.'), field)), 'clear 0 0', 'undo');
    expect(makeSave(game).match(/"undoneMoves".*/g)).toEqual([field]);
  },
);

test('moves that are added to a sealed save are never redone', () => {
  const field = '"undoneMoves": ["clear 0 0"]';
  const game = parseSave(withField(gameOf('.x.', 'any', { seal: true, key: KEY }), field), {
    key: KEY,
  });
  expect(() => game.redo()).toThrow(/no move to redo/);
  expect(refusalOf(() => play(game, 'clear 0 2; redo')).code).toBe('nothing-to-redo');
  expect([game.turn, makeSave(game).includes(field)]).toEqual([0, true]);
});
