import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { makeSave } from '../../src/index.ts';
import { newFolder, ROOT } from '../helpers/folders.ts';
import { dealt, gameOf, KEY, play } from '../helpers/games.ts';
import { runAction, titlesIn, writeFiles } from '../helpers/repository.ts';

/** A workflow's form. `type` runs it with some moves, and also returns those that it suggests. */
function newForm(inputs, files = {}) {
  const folder = newFolder();
  writeFiles(folder, files);
  async function type(moves, more, event) {
    const told = await runAction(folder, { commit: false, moves, ...inputs, ...more }, event);
    const log = stripVTControlCharacters(told.log);
    const next = Array.from(log.matchAll(/^ {2}(\w.*?) +# /gm), ([, words]) => words);
    expect(Array.from(told.summary.matchAll(/^- `(.*)`/gm), ([, words]) => words)).toEqual(next);
    expect(log + told.summary).not.toMatch(/minesweeper \w/);
    return { ...told, log, next };
  }
  return { type, read: (path = 'saves/game.json') => readFileSync(join(folder, path), 'utf8') };
}

test('a game is won by typing the first suggestion each time', async () => {
  const { type } = newForm({ new: 'beginner --no-guess --seed 1' });
  let told = await type('hint');
  const typed = [];
  while (told.outputs.status === 'playing') {
    typed.push(told.next[0]);
    told = await type(told.next[0]);
  }
  expect(told).toMatchObject({ outputs: { status: 'won' }, next: ['review', 'reset'] });
  expect(typed.at(-1)).toBe('mark --rest; finish');
});

test('no suggestion could lose, not even that of a hint which has to guess', async () => {
  const { type } = newForm({ new: '--game-id 4x2:u10' });
  for (const moves of ['show', 'clear 0 0', 'hint', 'hint 0 3'])
    expect((await type(moves)).next).toEqual([
      'clear ROW COL; hint',
      'mark ROW COL',
      'odds',
      'reset',
    ]);
});

test('a script tells of each move, and then answers its closing look', async () => {
  const { type } = newForm({ new: '--game-id 4x1:u4' });
  expect((await type('clear 0 3; mark 0 0; hint')).log).toMatch(
    /Turn 2\. New game.* Cleared 0,3 and 1 more cell\. Marked 0,0\. .*0,[01]/,
  );
  expect((await type('odds 0 1')).summary).toMatch(/🟦.*- 0,1\b.*To play on/s);
});

test('a loss ends with its verdict, and a look at it needs no key and deals nothing', async () => {
  const { type, read } = newForm({ new: '--game-id 4x1:u4' });
  const lost = await type('clear 0 3; clear 0 1; hint');
  for (const text of [lost.log, lost.summary])
    expect(text).toMatch(
      /YOU LOST.*\nA mistake: the numbers proved that 0,1 was a bomb\.\n\nTo play/s,
    );
  const save = read();
  for (const look of ['review', 'hint', 'odds', 'show']) {
    const told = await type(look, { key: '' });
    expect(told).toMatchObject({ failures: [], outputs: { status: 'lost' } });
    expect(told.log.match(/A mistake/g)).toHaveLength(1);
  }
  expect(read()).toBe(save);
});

test.each(['undo', 'reset --same', 'reset'])(
  '"%s" acts on the game that just ended',
  async (moves) => {
    const saved = { 'saves/game.json': makeSave(play(gameOf('.x..'), 'clear 0 1')) };
    const { type, read } = newForm({ key: '' }, saved);
    expect((await type(moves)).outputs).toEqual({ status: 'playing', turn: 0 });
    expect(JSON.parse(read()).playerGrid).toEqual(['oooo']);
  },
);

test('after a reset, links to the old board make no move', async () => {
  const { type, read } = newForm({ readme: 'README.md' });
  await type('');
  const [title] = titlesIn(read('README.md'));
  await type('reset');
  expect((await type('', {}, { title })).answers[0]).toMatch(/moved on to game 2/);
});

test('a daily board can be neither reset nor tried again', async () => {
  const { type, read } = newForm({ new: 'beginner --resume --seed today' });
  expect((await type('finish')).next).toEqual(['review']);
  const save = read();
  expect((await type('reset')).failures).toEqual([expect.stringMatching(/reset is not allowed/)]);
  expect((await type('reset --same')).failures).toEqual([expect.stringMatching(/free look/)]);
  expect(read()).toBe(save);
});

test.each(['clear 0 0', 'finish'])(
  'with a key, a reset after "%s" seals an open game',
  async (line) => {
    const open = makeSave(play(dealt('beginner', 1), line)).replace('{', '{"mine": 1,');
    const { type, read } = newForm({}, { 'saves/game.json': open });
    expect((await type('reset --same')).failures).toEqual([
      expect.stringMatching(/without --same/),
    ]);
    expect(await type('reset; clear 4 4')).toMatchObject({ failures: [], outputs: { turn: 1 } });
    expect(read()).not.toMatch(/answerGrid|"seed"/);
    expect(JSON.parse(read())).toMatchObject({
      mine: 1,
      'minesweeper-action': { game: 2, won: 0 },
    });
  },
);

test.each([
  ['sealed', {}, ['monday', 'tuesday', 'friday']],
  ['open', { key: '' }, ['monday', 'tuesday', 'friday']],
  ['dated', {}, ['2026-12-30', '2026-12-31', '2027-01-01']],
])('a late run for a replaced board changes nothing (%s)', async (_, inputs, days) => {
  const { type, read } = newForm(inputs);
  const on = (day, moves = '') =>
    type(moves, { new: `beginner --no-guess --resume --seed ${day}` });
  for (const day of days) await on(day, day === days[0] ? 'finish' : 'move right');
  const save = read();
  for (const day of days.slice(0, -1)) {
    expect(await on(day)).toMatchObject({ failures: [], log: expect.stringMatching(/later one/) });
    expect((await on(day, 'clear 0 1')).failures).toEqual([expect.stringMatching(/later one/)]);
  }
  expect([read(), save.includes('"monday"')]).toEqual([save, false]);
});

test('a save in which 33d38f2 noted its past seeds deals none of them again', async () => {
  const saved = readFileSync(join(ROOT, 'test/fixtures/save-v1-action-seeds.json'), 'utf8');
  const form = newForm({ key: '' }, { 'saves/game.json': saved });
  await form.type('', { new: '4x6 --bombs 3 --resume --seed another' });
  const next = form.read();
  expect(JSON.parse(next).seed).toBe('another');
  await form.type('', { new: '4x6 --bombs 3 --resume --seed 2026-12-01' });
  expect(form.read()).toBe(next);
});

test("an earlier release's daily game is safe from yesterday's run, though it lists no seed", async () => {
  const saved = makeSave(dealt('beginner', '2026-12-29', { seal: true, key: KEY }));
  const { type, read } = newForm({}, { 'saves/game.json': saved });
  expect((await type('', { new: 'beginner --resume --seed 2026-12-28' })).log).toMatch(/later one/);
  expect(read()).toBe(saved);
});
