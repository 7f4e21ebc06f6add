import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseSave } from '../src/index.ts';
import { blocks } from './helpers/docs.ts';
import { newFolder } from './helpers/folders.ts';
import { bombsOf, dealt, movesOf, play } from './helpers/games.ts';
import { needs, shell } from './helpers/processes.ts';

// What the recipes promise, beyond running as `docs.test.ts` checks.

const recipeWith = (text) =>
  blocks('sh', ['docs/recipes.md']).find(([, code]) => code.includes(text))[1];

async function played(script, env) {
  const folder = newFolder();
  const { code, out, err } = await shell(folder, script, env);
  expect([code, err]).toEqual([0, '']);
  return { out, game: parseSave(readFileSync(join(folder, 'saves/game.json'), 'utf8')) };
}

test('the pipe makes the same moves in a locale with a decimal comma', async (context) => {
  const definition = needs(context, '/usr/share/i18n/locales/fr_FR');
  const env = { LOCPATH: newFolder(), LANG: 'fr_FR' };
  const compile = `localedef -i ${definition} -f ISO-8859-1 ./fr_FR`;
  expect((await shell(env.LOCPATH, compile)).code).toBe(0);
  expect((await shell(env.LOCPATH, 'locale decimal_point', env)).out).toBe(',\n');
  const recipe = recipeWith('sort -k4');
  const [plain, french] = await Promise.all([played(recipe), played(recipe, env)]);
  expect(movesOf(french.game)).toEqual(movesOf(plain.game));
});

test('the chat relay takes one cell and nothing else, and posts a board with labels', async () => {
  const messages = [
    'reset',
    'finish',
    'undo',
    '0 0; finish',
    '0,0 0,1',
    '0,0\nreset',
    '-',
    '--help',
  ];
  const ignored = messages.map((message) => `relay '${message}'`).join('\n');
  const { out, game } = await played(`${recipeWith('relay()')}${ignored}\nrelay ' 40, 4'`);
  expect(movesOf(game)).toEqual(['clear 4 4']);
  expect(out).toMatch(/^```\n +0 +1 .* 8\n[^`]*\n 8 \|[^`]*```\n```\n.*off the board.*\n```\n$/);
});

test("the friend's board is the sender's", async () => {
  const { game } = await played(recipeWith('--game-id'));
  expect(bombsOf(game)).toBe(bombsOf(play(dealt('beginner', 'mine'), 'clear 4 4')));
});
