import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import * as library from '../src/index.ts';
import { closeBrowser, openInBrowser } from './helpers/browser.ts';
import { blocks } from './helpers/docs.ts';
import { newFolder, ROOT } from './helpers/folders.ts';
import { dealt, KEY, play } from './helpers/games.ts';
import { serve } from './helpers/git-server.ts';
import { needs, shell } from './helpers/processes.ts';
import { writeFiles } from './helpers/repository.ts';

afterAll(closeBrowser);

/** A project that has the built package installed. */
function newProject(files) {
  const folder = newFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/minesweeper-oneshot'));
  writeFiles(folder, files);
  return folder;
}

/** Builds the docs' page with Vite, with a seed if one is given, and opens it. */
async function openDocsPage(context, seed) {
  needs(context, 'chromium');
  const [[, html]] = blocks('html', ['docs/library.md']);
  const seeded = seed ? html.replace('noGuess: true', `logic: 'hard', seed: '${seed}'`) : html;
  const folder = newProject({ 'index.html': seeded });
  expect(await shell(folder, `'${ROOT}/node_modules/.bin/vite' build`)).toMatchObject({
    code: 0,
    err: '',
  });
  const url = await serve(({ url }, response) => {
    const isScript = url.endsWith('.js');
    response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html');
    response.end(readFileSync(join(folder, 'dist', isScript ? url : 'index.html')));
  });
  const page = await openInBrowser(context, url);
  const cells = page.locator('#board button');
  return {
    page,
    click: (verb, row, col) =>
      cells.nth(row * 9 + col).click({ button: verb === 'clear' ? 'left' : 'right' }),
    drawn: () => cells.evaluateAll((all) => all.map((cell) => [cell.textContent, cell.className])),
  };
}

test("the docs' page bundles with Vite as printed, and is won by clicks", async (context) => {
  const { page, click, drawn } = await openDocsPage(context);
  expect(await drawn()).toHaveLength(81);
  for (let move = 0; move < 81 && !/won/.test(await page.textContent('#standing')); move++) {
    await page.click('#ask');
    const [, verb, row, col] = /^(\w+) (\d),(\d)/.exec(await page.textContent('#words'));
    await click(verb.toLowerCase(), Number(row), Number(col));
  }
  expect(await page.textContent('#standing')).toBe('You won!');
});

test("the docs' page draws a hint's proof, and a lost game", async (context) => {
  const { page, click, drawn } = await openDocsPage(context, 'page');
  const game = library.newGame({ preset: 'beginner', logic: 'hard', seed: 'page' });
  const next = () => library.hint(game.view());
  const both = (verb, row, col) => game[verb](row, col) && click(verb, row, col);
  while (next().proof.at(-1).groups.length === 0) await both(next().action, next().row, next().col);
  const cellsThat = (all, passes) => all.flatMap((cell, at) => (passes(cell) ? [at] : []));
  const indexes = (places) => places.map(({ row, col }) => row * 9 + col).sort((a, b) => a - b);

  await page.click('#ask');
  const hinted = await drawn();
  const withClass = (name) => cellsThat(hinted, ([, classes]) => classes.includes(name));
  expect([withClass('hinted'), withClass('circled')]).toEqual(
    [[next()], next().because].map(indexes),
  );
  for (const { name, cells } of next().proof.at(-1).groups)
    expect(cellsThat(hinted, ([text]) => text.includes(name))).toEqual(indexes(cells));

  const bombs = library.exportGame(game, 'board').replaceAll('\n', '');
  const played = [...game.view().playerGrid.join('')];
  const hiddenWith = (symbol) => played.findIndex((_, at) => played[at] + bombs[at] === symbol);
  const [safe, fatal] = [hiddenWith('o.'), hiddenWith('ox')];
  await both('mark', Math.floor(safe / 9), safe % 9);
  await both('clear', Math.floor(fatal / 9), fatal % 9);
  const faces = { 'o.': '', ox: '💣', Mx: '🚩' };
  const expected = played.map((symbol, at) =>
    'oM'.includes(symbol) ? [faces[symbol + bombs[at]], 'hidden'] : [symbol, ''],
  );
  [expected[safe][0], expected[fatal][0]] = ['❌', '💥'];
  expect(await drawn()).toEqual(expected);
});

test('a bundler that names no platform gets the build that needs no Node', async () => {
  const { metafile } = await build({
    absWorkingDir: newProject({ 'main.js': "export * from 'minesweeper-oneshot';" }),
    entryPoints: ['main.js'],
    bundle: true,
    platform: 'neutral',
    metafile: true,
    write: false,
  });
  expect(Object.keys(metafile.inputs).join()).toContain('dist/browser.js');
});

/** Bundles the library with esbuild's defaults, and returns a function that runs code on it. */
async function inBrowser(context) {
  const folder = newProject({
    'main.js': "import * as library from 'minesweeper-oneshot'; globalThis.library = library;",
    'index.html': '<!doctype html><meta charset="utf-8"><script src="bundle.js"></script>',
  });
  await build({
    absWorkingDir: folder,
    entryPoints: ['main.js'],
    bundle: true,
    outfile: 'bundle.js',
  });
  const page = await openInBrowser(context, `file://${folder}/index.html`);
  return (code, argument) => page.evaluate(`(${code})(library, ${JSON.stringify(argument)})`);
}

/** Returns all that the library says about some games, while the solver plays them. */
function playAll(library, games) {
  const { newGame, hint, odds, review, makeSave, parseSave, printGrid } = library;
  return games.map((options) => {
    const game = newGame(options);
    const said = [makeSave(game), odds(game.view()).exact];
    said.push(library.auto(game, { steps: 1 }), library.run(game, 'show', { color: true }));
    while (game.status === 'playing') {
      const { action, row, col } = hint(game.view());
      game[action](row, col);
    }
    for (const format of ['text', 'grid', 'cells', 'markdown', 'emoji', 'svg', 'json'])
      said.push(printGrid(game.view(), { format, color: true }));
    said.push(review(parseSave(makeSave(game))).clears.map(({ grade }) => grade));
    said.push(library.run(game, 'review'), game.moves(), [...library.exportGame(game, 'mbf')]);
    for (const form of ['board', 'moves', 'game-id']) said.push(library.exportGame(game, form));
    game.undo();
    game.reset();
    return [...said, makeSave(game)];
  });
}

test('a seed gives the same game in a browser as in Node', async (context) => {
  const run = await inBrowser(context);
  const games = ['1', '2026-12-27', "é 💣 '::", 'x'.repeat(200)].flatMap((seed) => [
    { seed, preset: 'beginner' },
    { seed, preset: 'expert', noGuess: true },
    { seed, rows: 7, cols: 13, firstClear: 'safe' },
    { seed, gameId: '9x9:8,0,m73094da48f92ca80f4af8' },
    { seed, board: 'Title\n💣⬜⬜\n⬜⬜⬜' },
  ]);
  expect(await run(playAll, games)).toEqual(playAll(library, games));
});

test('in a browser, a sealed game can be seen, and what needs a key or a file says why', async (context) => {
  const run = await inBrowser(context);
  const game = play(dealt('beginner', 1, { seal: true, key: KEY }), 'clear 4 4');
  const tryAll = ({ GameError, newGame, newSave, parseSave, updateSave }, { save, key }) => {
    const refusals = [
      () => parseSave(save, { key }).mark(0, 0),
      () => newGame({ seal: true, key }),
      () => newSave('game.json'),
      () => updateSave('game.json', () => {}),
    ].map((step) => {
      try {
        return step();
      } catch (error) {
        return error instanceof GameError && `${error.code}: ${error.message}`;
      }
    });
    return { view: parseSave(save).view(), refusals };
  };
  const [noKey, noFile] = [/^key-missing: .*browser/, /^usage: A browser has no files/];
  expect(await run(tryAll, { save: library.makeSave(game), key: KEY })).toEqual({
    view: game.view(),
    refusals: [noKey, noKey, noFile, noFile].map((pattern) => expect.stringMatching(pattern)),
  });
});
