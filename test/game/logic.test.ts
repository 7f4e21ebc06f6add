import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { makeSave, parseSave } from '../../src/index.ts';
import { linesIn } from '../helpers/bots.ts';
import { isSolvable } from '../helpers/brute-force.ts';
import { cliOn, newCli } from '../helpers/cli.ts';
import { newFolder } from '../helpers/folders.ts';
import { bombsOf, dealt, KEY, secretIn } from '../helpers/games.ts';
import { runAction } from '../helpers/repository.ts';

const LEVELS = ['easy', 'medium', 'hard'];

/** The lowest level that solves a game's board, by the tests' own solver. */
function levelOf(game) {
  return LEVELS.find((level) => isSolvable(secretIn(game), game.settings.start, level));
}

test.each(
  [
    [{ preset: 'beginner' }, 60],
    [{ preset: 'intermediate' }, 20],
    [{ preset: 'expert' }, 8],
    [{ rows: 5, cols: 5, bombs: 5, start: { row: 0, col: 0 } }, 40],
    [{ rows: 9, cols: 9, bombs: 30 }, 20],
  ].flatMap(([settings, seeds]) => LEVELS.map((logic) => [settings, logic, seeds])),
)('%j needs exactly %s logic, and the solver wins it with no guess', (settings, logic, seeds) => {
  for (let seed = 0; seed < seeds; seed++) {
    const game = dealt(settings, seed, { logic });
    expect(levelOf(game), `seed ${seed}`).toBe(logic);
    autoplay(game, { noGuess: true });
    expect(game.status).toBe('won');
  }
});

test('the checker finds every level, and none, among ordinary boards', () => {
  const levels = Array.from({ length: 150 }, (_, seed) => {
    const game = dealt('beginner', seed);
    game.clear(4, 4);
    return LEVELS.find((level) => isSolvable(secretIn(game), 40, level));
  });
  expect(new Set(levels)).toEqual(new Set([...LEVELS, undefined]));
});

test('a seed gives the board that it gave in every release', () => {
  const digest = (game) => createHash('sha256').update(bombsOf(game)).digest('hex').slice(0, 12);
  const digests = (settings, more) =>
    LEVELS.map((logic) => digest(dealt(settings, 42, { logic, ...more }))).join(' ');
  expect(digests('beginner')).toMatchInlineSnapshot(`"1460cdfe1021 dfdaab91e6c3 ad281b1b8b59"`);
  expect(digests('expert')).toMatchInlineSnapshot(`"5dfbccc405a0 613719d654d0 f7a638d13b5e"`);
  expect(digests('expert', { seal: true, key: KEY })).toMatchInlineSnapshot(
    `"39e6e334b9c8 7f80e86a890d 29e6ebce9bfd"`,
  );
  expect(digests({ rows: 16, cols: 30, bombs: 170 })).toMatchInlineSnapshot(
    `"3050c1a937ce b81951efee9a 2a60dc85eaeb"`,
  );
  expect(digests({ rows: 100, cols: 100, bombs: 1500 })).toMatchInlineSnapshot(
    `"51f888180cff 79debaaa54c7 d3ad80bcb45e"`,
  );
});

test.each(['', ' --seal'])('reset keeps the level of "new --logic hard%s"', async (more) => {
  const cli = newCli();
  const env = { MINESWEEPER_KEY: KEY };
  for (const words of [`new beginner --logic HARD${more}`, 'reset', 'auto --steps 1', 'reset']) {
    expect((await cli(words, { env })).code).toBe(0);
    expect(JSON.parse(cli.saved())).toMatchObject({ noGuess: true, noGuessLogic: 'hard' });
    expect(levelOf(parseSave(cli.saved(), { key: KEY }))).toBe('hard');
  }
});

test('the seal covers the level', () => {
  const save = makeSave(dealt('beginner', 1, { logic: 'hard', seal: true, key: KEY }));
  for (const edited of [save.replace('"hard"', '"easy"'), save.replace(/"noGuessLogic".*/, '')])
    expect(() => parseSave(edited, { key: KEY })).toThrow(/edited after it was sealed/);
});

test.each([
  [{ noGuess: true }, '"my own words"'],
  [{ noGuess: true }, '[1]'],
  [{}, '"hard"'],
  [{ noGuess: true, seal: true, key: KEY }, '"hard"'],
])('on a game with %j, a user\'s own "noGuessLogic" of %s is kept', (options, value) => {
  const field = `"noGuessLogic": ${value}`;
  const text = makeSave(dealt('beginner', 1, options)).replace(/\n}\n$/, `,\n  ${field}\n}\n`);
  const [game, plain] = [parseSave(text, { key: KEY }), dealt('beginner', 1, options)];
  for (const each of [game, plain]) each.reset();
  const saved = makeSave(parseSave(makeSave(game), { key: KEY }));
  expect([saved.match(/"noGuessLogic".*/g), bombsOf(game)]).toEqual([[field], bombsOf(plain)]);
});

test('simulate deals the level, and each line of its results says so', async () => {
  const cli = newCli();
  const results = join(cli.folder, 'results');
  const words = `simulate beginner --logic hard --games 6 --jobs 2 --results ${results}`;
  expect((await cli.json(words)).wins).toBe(6);
  for (const played of linesIn(results)) {
    await cli(['new', ...played.new]);
    expect(levelOf(parseSave(cli.saved()))).toBe('hard');
    expect((await cli.json('run', { input: played.moves.join(';') })).status).toBe('won');
  }
});

test('the action deals the level, and keeps it for the next game', async () => {
  const folder = newFolder();
  for (const moves of ['hint', 'reset']) {
    await runAction(folder, { commit: false, new: 'beginner --logic hard', key: KEY, moves });
    const save = readFileSync(join(folder, 'saves/game.json'), 'utf8');
    expect(levelOf(parseSave(save, { key: KEY }))).toBe('hard');
  }
});

test.each(['2x30 --bombs 10 --logic medium', '9x9 --bombs 2 --logic medium', '3x3 --logic hard'])(
  'the advice after "new %s" works',
  async (words) => {
    const cli = newCli();
    const [, board] = /"(.*)"/.exec((await cli(`new ${words} --seed a`)).err);
    for (const size of [board, '5x30 --bombs 25', '5x5 --bombs 4'])
      expect((await cli(`new ${size} --logic ${words.split(' ').at(-1)}`)).code).toBe(0);
  },
);

test.each([
  ['new 1x9 --bombs 2 --logic hard', 1, /no 1x9 board .* hard logic.*easier --logic/],
  ['new --logic tough', 2, /easy, medium or hard/],
  ['new --game-id 3x1:0,0,u2 --logic easy', 2, /leave out --logic/],
])('"%s" exits with %i, and leaves the save alone', async (words, code, cause) => {
  const cli = await cliOn('.x.', 'clear 0 0');
  const before = cli.saved();
  expect(await cli(words)).toMatchObject({ code, err: expect.stringMatching(cause) });
  expect(cli.saved()).toBe(before);
});
