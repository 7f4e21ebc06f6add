import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hint, makeSave, odds, parseSave } from '../../src/index.ts';
import { cliOn, newCli } from '../helpers/cli.ts';
import { boardsWithMoves, gameOf, KEY, playAllowed, refusalOf } from '../helpers/games.ts';

// `--turn N` and `viewAt`.

const withoutLaterFacts = ({ cursor: _, lossesUndone: __, ...view }) => view;

test('each earlier view is the one that the player had, sealed or not, and with no key', () => {
  const property = fc.property(boardsWithMoves(), fc.boolean(), ([board, lines], seal) => {
    const game = gameOf(board, 'open', { seal, key: KEY, seed: 'a' });
    const seen = [game.view()];
    // A redo of several moves would skip their views.
    for (const line of lines.filter((line) => line !== 'redo 2')) {
      playAllowed(game, [line]);
      seen[game.turn] = game.view();
    }
    const loaded = parseSave(makeSave(game), { key: '' });
    for (let turn = 0; turn <= game.turn; turn++)
      expect(withoutLaterFacts(loaded.viewAt(turn))).toEqual(withoutLaterFacts(seen[turn]));
    expect(refusalOf(() => loaded.viewAt(game.turn + 1)).code).toBe('wrong-turn');
  });
  fc.assert(property, { numRuns: 150 });
});

test.each([-1, 0.5, '1', undefined])('viewAt(%j) is bad usage', (turn) => {
  expect(refusalOf(() => gameOf('.x.').viewAt(turn)).code).toBe('usage');
});

test('show, hint and odds answer for that turn of a lost game, and offer nothing to paste', async () => {
  const cli = newCli();
  const env = { MINESWEEPER_KEY: KEY };
  await cli('new --board - --seal --seed secret-seed', { input: '.x..x\n.....', env });
  await cli('clear 0 0', { env });
  const { playerGrid, bombs } = await cli.json('clear 1 0', { env });
  await cli('clear 0 1', { env });
  const before = cli.saved();
  expect(await cli.json('show --turn 2')).toMatchObject({ turn: 2, status: 'playing', playerGrid });
  expect((await cli.json('hint --turn 2')).hint).toEqual(hint({ playerGrid, bombs }));
  expect((await cli.json('odds --turn 2')).odds).toEqual(odds({ playerGrid, bombs }).odds);
  for (const look of ['show', 'hint', 'hint --nudge', 'hint 0 1', 'odds']) {
    for (const format of ['text', 'markdown --link http://a/{row}', 'emoji', 'grid', 'json']) {
      const { code, out, err } = await cli(`${look} --turn 2 -f ${format}`);
      expect([code, out + err]).toEqual([
        0,
        expect.not.stringMatching(/minesweeper \w|http|secret-seed|💣|LOST/),
      ]);
    }
  }
  expect(cli.saved()).toBe(before);
});

test.each(['show', 'hint', 'hint --nudge', 'odds'])(
  '%s --turn has the last move and the cursor of that turn',
  async (look) => {
    const cli = newCli();
    await cli('new --board -', { input: '.x..x\n.....' });
    await cli('run', { input: 'clear 0 0; clear 1 0; mark 0 1' });
    const turns = [];
    for (const turn of [0, 1, 2]) {
      const { lastMove, cursor } = await cli.json(`${look} --turn ${turn}`);
      turns.push([lastMove, cursor]);
    }
    expect(turns).toEqual([
      [undefined, { row: 0, col: 0 }],
      ['clear 0 0', { row: 0, col: 0 }],
      ['clear 1 0', { row: 1, col: 0 }],
    ]);
  },
);

test.each([
  ['show --turn 3', 1, 'wrong-turn'],
  ['hint --turn 3', 1, 'wrong-turn'],
  ['odds --turn 2', 1, 'game-over'],
  ['show --turn -1', 2, 'usage'],
  ['hint --turn 1 --position -', 2, 'usage'],
  ['clear --turn 1', 2, 'usage'],
])('on a game lost at turn 2, "%s" exits with %i and %s', async (words, exitCode, errorCode) => {
  const { code, out } = await (await cliOn('.x.', 'clear 0 0', 'clear 0 1'))(`${words} --json`);
  expect([code, JSON.parse(out).error.code]).toEqual([exitCode, errorCode]);
});

test.each([
  [['clear 0 0', 'clear 1 0', 'clear 1 1', 'clear 0 1'], /--turn 3/],
  [['clear 0 1'], 'odds --turn 0'],
  [['clear 0 0', 'finish'], 'hint --turn 1'],
  [['clear 1 1', 'clear 1 0', 'clear 0 0', 'clear 1 4', 'clear 1 3'], /--turn [1-3]/],
])('after %j, review gives a command that shows the turn it blames', async (moves, expected) => {
  const cli = await cliOn('.x..x/.....', ...moves);
  for (const format of ['text', 'markdown']) {
    const { out } = await cli(`review -f ${format}`);
    const [, blamed, words] = /before turn (\d+):\s+`?minesweeper ([^`\n]*)/.exec(out);
    expect(words).toMatch(expected);
    expect((await cli.json(words)).turn).toBe(blamed - 1);
  }
});
