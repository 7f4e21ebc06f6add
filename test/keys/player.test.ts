import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { newSave, updateSave } from '../../src/index.ts';
import { Player } from '../../src/keys/player.ts';
import { Screen } from '../../src/keys/screen.ts';
import { themeOf } from '../../src/render/text/theme.ts';
import { fileStore } from '../../src/store/save-file.ts';
import { newFolder } from '../helpers/folders.ts';

function newPlayer(options) {
  const path = join(newFolder(), 'game.json');
  const store = fileStore(path);
  let writes = 0;
  const counting = {
    ...store,
    withLock(work, create) {
      writes++;
      return store.withLock(work, create);
    },
  };
  const player = new Player(counting, {}, newSave(path, options), '');
  const press = (keys) => {
    player.press([...keys].map((key) => ({ name: key === '_' ? 'space' : key })));
    return player.scene();
  };
  return { path, player, press, writes: () => writes };
}

test.each([
  ['_f', 'playing', 1, /With 2 cells .* finishing loses/],
  ['_fd', 'playing', 1, /^$/],
  ['_ff', 'playing', 1, /^$/],
  ['_fy', 'lost', 2, /^$/],
  ['_r', 'playing', 1, /Give up this game/],
  ['_rn', 'playing', 1, /^$/],
  ['_ry', 'playing', 0, /^$/],
  ['r', 'playing', 0, /^$/],
  ['_dmryb', 'playing', 2, /^$/],
  ['_rybb', 'playing', 0, /^$/],
  ['_rb', 'playing', 1, /^$/],
  ['_ryu', 'playing', 0, /B restores/],
  ['_b', 'playing', 1, /no game to restore/],
  ['_dmuui', 'playing', 1, /^$/],
  ['_i', 'playing', 1, /no move to redo/],
  ['d_r', 'playing', 0, /^$/],
  ['_dmd_f', 'won', 4, /^$/],
  ['m_', 'playing', 1, /is marked. Press M/],
  ['y', 'playing', 0, /does nothing.*arrows/],
  ['_dd_f', 'playing', 2, /Mark the 1 bomb left, and win/],
  ['_dd_fy', 'won', 4, /^$/],
])(
  'the keys "%s" leave the game %s at turn %i, in a burst or one by one',
  (keys, status, turn, alert) => {
    const slow = newPlayer({ board: '.x.' });
    for (const scene of [
      newPlayer({ board: '.x.' }).press(keys),
      [...keys].map(slow.press).at(-1),
    ]) {
      expect([scene.report.view.status, scene.report.view.turn, scene.alert ?? '']).toEqual([
        status,
        turn,
        expect.stringMatching(alert),
      ]);
    }
  },
);

test('a burst of keys is one write, and a hint is none', () => {
  const { press, writes } = newPlayer({ preset: 'expert' });
  expect([press('h').report.hint.action, writes()]).toEqual(['clear', 0]);
  expect([press('d'.repeat(29)).report.view.cursor.col, writes()]).toEqual([29, 1]);
});

test('N nudges with no write, and H then gives the answer', () => {
  const { press, writes } = newPlayer({ board: '.x.' });
  press('_');
  const { report, focus } = press('n');
  expect([report.nudge.numbers, focus, report.hint]).toEqual([
    [{ row: 0, col: 0 }],
    { row: 0, col: 0 },
    undefined,
  ]);
  expect([press('h').report.hint.action, writes()]).toEqual(['mark', 1]);
  expect(press('ndm').report.kind).toBe('game');
});

test('a loss says why', () => {
  expect(newPlayer({ board: '.x.' }).press('_d_').report.headline).toMatch(
    /Boom!.*A mistake: the numbers proved/,
  );
});

test('a question lapses when someone else plays', () => {
  const { path, player, press } = newPlayer({ board: '.x.' });
  press('_r');
  updateSave(path, (game) => game.mark(0, 1));
  player.refresh();
  expect(press('y').report.view.playerGrid).toEqual(['1Mo']);
});

test.each([
  [80, 24, 16],
  [200, 50, 16],
  [60, 20, 13],
  [30, 10, 1],
])('expert on %ix%i shows %i rows, and always the cursor', (cols, rows, shownRows) => {
  const { press } = newPlayer({ preset: 'expert', seed: '1' });
  const screen = new Screen(themeOf());
  for (const keys of ['', '_', 'd'.repeat(40), 's'.repeat(20), 'f', 'y']) {
    const { lines, cursor } = screen.layOut(press(keys), { rows, cols });
    expect(lines[cursor.row].slice(cursor.col - 1, cursor.col + 2)).toMatch(/\[.\]/);
    expect([lines.length <= rows, lines.filter(({ length }) => length >= cols)]).toEqual([
      true,
      [],
    ]);
    expect([lines.filter((line) => line.includes('|')).length, lines.join()]).toEqual([
      shownRows,
      expect.stringMatching(/\[.\]/),
    ]);
  }
});

test('the message says what the cell at the cursor holds', () => {
  const { press } = newPlayer({ board: '.x..' });
  expect(['_', 'd', 'ma', 'd'].map((keys) => press(keys).report.headline)).toEqual([
    'Cleared 0,0. 0,0: number 1.',
    '0,1: hidden.',
    '0,0: number 1.',
    '0,1: marked.',
  ]);
});

test('a letter of another alphabet is named', () => {
  const { player } = newPlayer({});
  player.press([{ sequence: 'в' }]);
  expect(player.scene().alert).toMatch(/key в does nothing.*arrows/);
});

test('once the save is deleted, R starts a game like it, and the error goes when the save is back', () => {
  const { path, player, press } = newPlayer({ rows: 4, cols: 7, noGuess: true, autoFinish: true });
  const save = readFileSync(path);
  rmSync(path);
  expect(press('d').alert).toMatch(/no save.*Press R/);
  writeFileSync(path, save);
  player.refresh();
  expect(player.scene().alert).toBeUndefined();
  rmSync(path);
  player.refresh();
  expect(press('r')).toMatchObject({ alert: undefined, report: { view: { rows: 4, cols: 7 } } });
  expect(JSON.parse(readFileSync(path))).toMatchObject({ noGuess: true, autoFinish: true });
});

test('a hint stays until the board changes, and H again goes to its cell', () => {
  const { press } = newPlayer({ board: '.x.' });
  expect(press('_hdd').report).toMatchObject({ hint: { col: 1 }, view: { cursor: { col: 2 } } });
  expect(press('h').report).toMatchObject({ hint: { col: 1 }, view: { cursor: { col: 1 } } });
  expect(press('m').report.kind).toBe('game');
});

test('a group of a hint that is out of sight is spelled out', () => {
  const { path, player, press } = newPlayer({ preset: 'expert', seed: 'x12' });
  updateSave(path, (game) => autoplay(game, { steps: 314 }));
  press('d');
  press('h');
  const textAt = (rows) =>
    new Screen(themeOf()).layOut(player.scene(), { rows, cols: 200 }).lines.join(' ');
  expect([textAt(40).includes('A is 0,25'), textAt(10).includes('A is 0,25')]).toEqual([
    false,
    true,
  ]);
});

test('a long proof takes rows from the board, which stays on the proof', () => {
  const { press } = newPlayer({ preset: 'expert', logic: 'hard', seed: 'h50' });
  const scene = press('h');
  const textOn = (rows, cols) =>
    new Screen(themeOf()).layOut(scene, { rows, cols }).lines.join(' ');
  expect(textOn(24, 80)).toContain(scene.report.argument[0].onBoard().sentences.join(' '));
  expect(textOn(24, 80)).toMatch(/ 5 \|.*\?.* 10 \|.*B B/);
  expect(textOn(10, 40)).toMatch(/More: minesweeper hint$/);
});
