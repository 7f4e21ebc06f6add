import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeSave } from '../../src/index.ts';
import { newFolder, ROOT } from '../helpers/folders.ts';
import { gameOf, play } from '../helpers/games.ts';
import { runAction, titlesIn, writeFiles } from '../helpers/repository.ts';

/** A page whose every game is the board `.x..`, once a first run has dealt it. */
async function newPage(more, files) {
  const folder = newFolder();
  writeFiles(folder, { 'README.md': '# Hello\n', ...files });
  const inputs = { commit: false, readme: 'README.md', new: '--game-id 4x1:u4', ...more };
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  return {
    folder,
    first: await runAction(folder, inputs),
    page: () => read(inputs.readme),
    save: () => read('saves/game.json'),
    open: (title, options) => runAction(folder, inputs, { title, ...options }),
  };
}

test('a game is won by its links alone, and the next starts from a link too', async () => {
  const { page, open, save } = await newPage();
  const titles = titlesIn(page());
  expect(titles).toEqual([0, 1, 2, 3].map((col) => `minesweeper: clear 0,${col} in game 1`));
  expect(save()).not.toMatch(/answerGrid/);
  expect((await open(titles[3])).answers).toEqual([
    expect.stringMatching(/0,3 was safe, and cleared 2 cells.*Back to the board/s),
  ]);
  const won = await open(titles[0], { author: 'grace' });
  expect([won.outputs, won.answers[0]]).toEqual([
    { status: 'won', turn: 2 },
    expect.stringMatching(/You won game 1/),
  ]);
  expect(page()).toMatch(
    /Minesweeper, game 1.*Game 1 is won.*@grace.*1 won.*0 lost.*@ada<\/a> \| 0,3 \| cleared 2 cells.*@ada<\/a> \| 2 \| 0 \| 0 \|\n.*@grace<\/a> \| 1 \| 1 \| 0/s,
  );
  expect([titlesIn(page()), titlesIn(won.answers[0])]).toEqual(
    Array(2).fill(['minesweeper: start game 2']),
  );
  await open('minesweeper: start game 2');
  expect((await open('Minesweeper: clear 0,1 in game 2 ')).answers[0]).toMatch(/Boom!/);
  expect(page()).toMatch(
    /^# Hello\n\n<!-- minesweeper -->.*Game 2 is lost.*exploded-last\.svg.*1 won.*1 lost.*@ada<\/a> \| 2 \| 0 \| 1.*<!-- \/minesweeper -->\n$/s,
  );
});

test.each([
  ['minesweeper: clear 0,0 in game 1', /already clear/],
  ['minesweeper: clear 0,2 in game 0', /is over/],
  ['minesweeper: clear 0,2 in game 2', /has not begun/],
  ['minesweeper: clear 9,9 in game 1', /no cell 9,9/],
  ['minesweeper: start game 1', /just started/],
  ['minesweeper: start game 2', /has not begun/],
])('"%s" gets a kind answer, and makes no move', async (title, answer) => {
  const { page, open, save } = await newPage();
  await open('minesweeper: clear 0,0 in game 1');
  const before = [page(), save()];
  expect(await open(title, { author: 'grace' })).toMatchObject({
    failures: [],
    answers: [expect.stringMatching(answer)],
  });
  expect([page(), save()]).toEqual(before);
});

test.each([
  'Found a typo',
  'minesweeper: clear 0,0 in game 1; $(touch owned)',
  'minesweeper: clear 0,0 in game 1\n::error::x',
  'minesweeper: clear -1,0 in game 1',
  'minesweeper: reset',
])('the issue %j is left alone', async (title) => {
  const { open, save } = await newPage();
  const before = save();
  expect(await open(title)).toMatchObject({
    failures: [],
    answers: [],
    log: expect.not.stringContaining(title),
  });
  expect(save()).toBe(before);
});

test.each([
  ['<img src=x> | ::error::', '@ghost'],
  ['helper[bot]', '| helper&#91;bot&#93; |'],
  ['a_b_c', '>@a&#95;b&#95;c<'],
  ['constructor', '>@constructor<'],
])('the name %j stays text', async (author, shown) => {
  const { page, open } = await newPage();
  await open('minesweeper: clear 0,0 in game 1', { author });
  expect([page().includes(shown), /src=x|::/.test(page())]).toEqual([true, false]);
});

test('a game that began without clicks can be won by them', async () => {
  const { page, open, first } = await newPage(
    {},
    { 'saves/game.json': makeSave(play(gameOf('.x'), 'mark 0 0')) },
  );
  expect(first.warnings).toEqual([expect.stringMatching(/dealt without a key/)]);
  expect((await open(titlesIn(page())[0])).outputs.status).toBe('won');
});

/** The names of a page's tiles, in rows, with brackets around those that have a link. */
function tilesIn(page) {
  return page
    .split('<br>\n')
    .map((row) =>
      Array.from(row.matchAll(/<(a|picture)[^<]*<img src="[^"]*\/(.*?)\.svg/g), ([, tag, name]) =>
        tag === 'a' ? `[${name}]` : name,
      ).join(' '),
    );
}

test('the board has labels and shows the last move, and flags what one number gives away', async () => {
  const saved = makeSave(gameOf('x.x.x/..x..'));
  const { page, open, save } = await newPage({}, { 'saves/game.json': saved });
  for (const cell of ['0,1', '1,1', '1,0']) await open(`minesweeper: clear ${cell} in game 1`);
  expect(tilesIn(page())).toEqual([
    'corner col-0 col-1 col-2 col-3 col-4',
    'row-0 mark 3 mark [hidden] [hidden]',
    'row-1 1-last 3 mark [hidden] [hidden]',
  ]);
  expect(JSON.parse(save()).playerGrid).toEqual(['o3ooo', '13ooo']);
});

test('a save with scores from 7e7df5c plays on by its old links', async () => {
  const old = readFileSync(join(ROOT, 'test/fixtures/save-v2-action-scores.json'));
  const { page, open, save } = await newPage({}, { 'saves/game.json': old });
  expect(save()).toBe(String(old));
  expect(page()).toMatch(/game 3.*1 won.*1 lost.*Top players.*@ada<\/a> \| 49 .*@grace/s);
  expect((await open('minesweeper: clear 0,0 in game 3')).answers[0]).toMatch(/^0,0 was safe/);
  expect(JSON.parse(save())['minesweeper-action']).toMatchObject({ game: 3, won: 1, lost: 1 });
});

test.each([
  [{}, 'README.md', 'octo/game#readme'],
  [{ repository: 'octo/octo', isProfile: true }, 'README.md', 'octo'],
  [{ repository: 'octo/octo', isProfile: true }, 'play.md', 'octo/octo/blob/HEAD/play.md'],
])('with %j, the way back to %s is %s', async (runner, readme, path) => {
  const { open } = await newPage({ readme });
  const { answers } = await open('minesweeper: clear 0,0 in game 1', runner);
  expect(answers[0]).toContain(`[Back to the board](<https://github.com/${path}>)`);
});

test('every picture of a page in another folder is there', async () => {
  const { folder, page } = await newPage({ readme: 'my docs/play.md', save: 'my (games)/a.json' });
  const sources = page()
    .match(/(?<=src=")[^"]+/g)
    .map((source) => join(folder, 'my docs', decodeURI(source)));
  expect(sources).toHaveLength(2 * 5);
  expect(sources.filter((source) => !existsSync(source))).toEqual([]);
});

test.each([
  ['40x45', true],
  // This fits only without its labels.
  ['1000x2', true],
  ['50x50', false],
  ['1000x1000', false],
])('a board of %s fits a README: %s', async (size, fits) => {
  const { folder, first, page } = await newPage({ new: size });
  expect(first.failures).toEqual(fits ? [] : [expect.stringMatching(/past 500 KiB/)]);
  expect([readdirSync(folder).includes('saves'), page().length < 500 * 1024]).toEqual([fits, true]);
});

test.each(['0,0', '0,1'])('a repeated run tells the player that %s has landed', async (cell) => {
  const { open, save } = await newPage();
  await open(`minesweeper: clear ${cell} in game 1`);
  const before = save();
  const { answers } = await open(`minesweeper: clear ${cell} in game 1`);
  expect(answers).toEqual([expect.stringMatching(/^This move of yours is already on the board/)]);
  expect(save()).toBe(before);
});

test('a visitor hears of a failure without its details', async () => {
  const { folder, open } = await newPage();
  writeFiles(folder, { 'saves/game.json': '{' });
  expect(await open('minesweeper: clear 0,2 in game 1')).toMatchObject({
    failures: [expect.stringMatching(/not JSON/)],
    answers: [expect.stringMatching(/^Sorry/)],
  });
});

test('a public page with no key plays its game to the end, and deals no other', async () => {
  const fresh = await newPage({ key: '' });
  const cure = expect.stringMatching(/No game was dealt.*openssl rand.*input "key"/);
  expect([fresh.first.failures, readdirSync(fresh.folder)]).toEqual([[cure], ['README.md']]);
  const { folder, open, save } = await newPage(
    { key: '' },
    { 'saves/game.json': makeSave(gameOf('.x')) },
  );
  const inputs = { commit: false, readme: 'README.md', key: '' };
  for (const moves of ['reset', 'reset --same'])
    expect((await runAction(folder, { ...inputs, moves })).failures).toEqual([cure]);
  expect((await open('minesweeper: clear 0,0 in game 1')).outputs.status).toBe('won');
  const before = save();
  expect((await open('minesweeper: start game 2')).failures).toEqual([cure]);
  expect([(await runAction(folder, inputs)).failures, save()]).toEqual([[cure], before]);
  expect(await open('minesweeper: start game 2', { isPublic: false })).toMatchObject({
    failures: [],
    warnings: [],
    outputs: { status: 'playing' },
  });
});

test.each([
  ['README.md', 'docs/README.md', /would hide docs\/README.md/],
  ['.github/README.md', 'readme.rst', /would hide readme.rst/],
  ['saves/GAME.json', 'notes', /"save" and "readme" name one file/],
])('the readme %s beside %s is refused', async (readme, other, cause) => {
  const folder = newFolder();
  writeFiles(folder, { [other]: 'Mine' });
  const { failures } = await runAction(folder, { commit: false, readme });
  expect([failures, readdirSync(folder).length]).toEqual([[expect.stringMatching(cause)], 1]);
});

test('a board that the front page does not show gets a warning, and a link that finds it', async () => {
  const { first, open } = await newPage({}, { '.github/README.md': 'Mine', docs: 'A file' });
  expect(first.warnings).toEqual([expect.stringMatching(/front page shows .github\/README.md/)]);
  expect((await open('minesweeper: start game 1')).answers[0]).toContain('blob/HEAD/README.md');
});

test('a click is refused for lack of room whether or not it is safe', async () => {
  const saved = makeSave(gameOf(Array(60).fill('.x'.repeat(25)).join('/')));
  const { open, save } = await newPage({}, { 'saves/game.json': saved });
  for (const cell of ['0,0', '0,1'])
    expect((await open(`minesweeper: clear ${cell} in game 1`)).failures).toHaveLength(1);
  expect(save()).toBe(saved);
});
