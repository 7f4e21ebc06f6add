import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newSave, restoreSave, updateSave } from '../../src/index.ts';
import { cliOn, newCli } from '../helpers/cli.ts';
import { KEY, refusalOf } from '../helpers/games.ts';
import { COMMAND, shell, start } from '../helpers/processes.ts';

const keptIn = ({ savePath }) => readFileSync(`${savePath}.replaced`, 'utf8');

test.each([
  ['new', ''],
  ['new --force', ''],
  ['new --resume --seed other', ''],
  ['reset', ''],
  ['reset --same', ''],
  ['run', 'reset; mark 0 2'],
  ['run', `reset${'; move d'.repeat(9)}`],
  ['run', 'reset; hint'],
  ['reset -f grid', ''],
])('"%s" with "%s" keeps the game, and restore swaps the two', async (words, input) => {
  const cli = await cliOn('.x.', 'clear 0 0');
  // A save that we did not write is kept to the byte too.
  const before = `\ufeff${JSON.stringify({ ...JSON.parse(cli.saved()), mine: 1 })}\r\n`;
  cli.file('game.json', before);
  const { out, err } = await cli(words, { input });
  expect(out + err).toContain('kept at turn 1: "restore" brings it back');
  const after = cli.saved();
  expect(await cli('restore -f grid')).toMatchObject({ code: 0, out: '1oo\n' });
  expect([cli.saved(), keptIn(cli)]).toEqual([before, after]);
  await cli('restore');
  expect([cli.saved(), keptIn(cli)]).toEqual([after, before]);
});

test.each([[[]], [['clear 0 1']], [['clear 0,0 0,2', 'mark 0 1', 'finish']]])(
  'after %j there is nothing to keep, so an earlier game stays kept',
  async (commands) => {
    const cli = await cliOn('x..', 'mark');
    const precious = cli.saved();
    for (const words of ['new', 'reset']) {
      await cli('new --board -', { input: '.x.' });
      for (const command of commands) await cli(command);
      expect((await cli(words)).out).not.toContain('restore');
      expect(keptIn(cli)).toBe(precious);
    }
  },
);

test('the new save does not depend on what it replaced', async () => {
  const [fresh, used] = [newCli(), await cliOn('.x.', 'mark')];
  for (const cli of [fresh, used]) await cli('new --seed 1');
  expect(used.saved()).toBe(fresh.saved());
});

test('with nothing kept, restore is refused and makes no folder, and undo does not name it', async () => {
  const cli = await cliOn('.x.');
  for (const words of ['restore', 'restore -s -', `restore -s ${cli.folder}/a/b.json`]) {
    const { code, out } = await cli(`${words} --json`, { input: cli.saved() });
    expect([code, JSON.parse(out).error.code]).toEqual([1, 'nothing-to-restore']);
  }
  expect(readdirSync(cli.folder)).toEqual(['game.json']);
  expect((await cli('undo')).err).not.toContain('restore');
  expect((await cli.json('run', { input: 'restore' })).error.code).toBe('bad-script');
});

test('undo just after a replacement names restore', async () => {
  const cli = await cliOn('.x.', 'mark', 'new');
  expect((await cli.json('undo')).error).toEqual({
    code: 'nothing-to-undo',
    message: expect.stringContaining('"minesweeper restore"'),
  });
});

test('a piped save keeps no file, and promises none', async () => {
  const cli = await cliOn('.x.', 'mark');
  const traced = await cli(['run', cli.file('s', 'reset'), '-s-', '--trace'], {
    input: cli.saved(),
  });
  expect([traced.code, traced.err]).toEqual([0, expect.not.stringContaining('restore')]);
});

test('restore brings back a deleted save, and a sealed one without its key', async () => {
  const cli = newCli();
  for (const words of ['new --seal', 'clear 4 4'])
    await cli(words, { env: { MINESWEEPER_KEY: KEY } });
  const sealed = cli.saved();
  await cli('new --force');
  rmSync(cli.savePath);
  expect([(await cli('restore')).code, cli.saved()]).toEqual([0, sealed]);
});

test.each(['game.json', 'game.json.replaced'])('restore refuses a broken %s', async (name) => {
  const cli = await cliOn('.x.', 'mark', 'new');
  cli.file(name, '{"version":');
  const before = [cli.saved(), keptIn(cli)];
  const { code, message } = (await cli.json('restore')).error;
  expect([code, message.includes('--force')]).toEqual(['save-invalid', name === 'game.json']);
  expect(message).toContain(`${name} as a save`);
  expect([cli.saved(), keptIn(cli)]).toEqual(before);
});

test('restore minds --expect-turn', async () => {
  const cli = await cliOn('.x.', 'mark', 'new');
  expect((await cli.json('restore --expect-turn 1')).error.code).toBe('wrong-turn');
  expect((await cli.json('restore --expect-turn 0')).turn).toBe(1);
});

test.each([[[]], [['new']]])('a private game comes back private, after rm and %j', async (more) => {
  const cli = await cliOn('.x.', 'mark');
  chmodSync(cli.savePath, 0o600);
  await cli('new');
  rmSync(cli.savePath);
  for (const words of [...more, 'restore']) await cli(words);
  expect([await cli.grid(), statSync(cli.savePath).mode & 0o777]).toEqual(['Moo', 0o600]);
});

test('the kept game is as private as its save, and lies beside the target of a link', async () => {
  const cli = await cliOn('.x.', 'mark');
  chmodSync(cli.savePath, 0o600);
  const link = join(cli.folder, 'link');
  symlinkSync('game.json', link);
  await cli(['new', '-s', link]);
  expect(statSync(`${cli.savePath}.replaced`).mode & 0o777).toBe(0o600);
  expect((await cli(['restore', '-s', link, '-fgrid'])).out).toBe('Moo\n');
});

test('a game that cannot be kept is not replaced', async () => {
  const cli = await cliOn('.x.', 'mark');
  const before = cli.saved();
  mkdirSync(`${cli.savePath}.replaced`);
  expect(await cli('new')).toMatchObject({
    code: 3,
    err: expect.stringMatching(/\.replaced: it is a folder/),
  });
  expect([cli.saved(), readdirSync(cli.folder)]).toEqual([
    before,
    ['game.json', 'game.json.replaced'],
  ]);
});

test('a full disk changes neither file', async () => {
  const cli = await cliOn('.x.', 'mark', 'new', 'mark');
  const state = () => [cli.saved(), keptIn(cli), readdirSync(cli.folder)];
  const before = state();
  // The old save fits the limit, and the new one does not.
  const { code } = await shell(cli.folder, 'ulimit -f 8; minesweeper new 100x100 -s game.json');
  expect([code, state()]).toEqual([3, before]);
});

/** Makes the command kill itself just before its nth change to the disk. */
const KILLER = `const fs = require('fs');
let left = process.env.KILL_AT;
for (const name of ['mkdirSync', 'writeFileSync', 'renameSync', 'unlinkSync', 'rmdirSync']) {
  const real = fs[name];
  fs[name] = (...args) => (left-- > 0 ? real(...args) : process.kill(process.pid, 'SIGKILL'));
}`;

test.each(['new', 'restore'])('a kill at any step of %s loses no game', async (word) => {
  const cli = await cliOn('.x.', 'mark', 'new', 'mark');
  const [on, kept] = [cli.saved(), keptIn(cli)];
  const killer = cli.file('killer.cjs', KILLER);
  for (let step = 0, code = null; code !== 0; step++) {
    cli.file('game.json', on);
    cli.file('game.json.replaced', kept);
    const args = ['-r', killer, COMMAND, word, '-sgame.json'];
    ({ code } = await start(cli.folder, process.execPath, args, { KILL_AT: step }).done);
    expect(code === 0).toBe(step > 8);
    expect([cli.saved(), keptIn(cli)]).toContain(on);
    // The next call that takes the lock tidies up.
    expect((await cli('new --resume --wait 0')).code).toBe(0);
    const isDone = cli.saved() !== on;
    expect(keptIn(cli)).toBe(isDone ? on : kept);
    if (isDone && word === 'restore') expect(cli.saved()).toBe(kept);
    expect(readdirSync(cli.folder)).toEqual(['game.json', 'game.json.replaced', 'killer.cjs']);
  }
});

/** Makes the nth call that opens, writes or renames a file fail, as a broken disk would. */
const BREAKER = `const fs = require('fs');
let left = Number(process.env.FAIL_AT);
for (const name of ['mkdirSync', 'openSync', 'fchmodSync', 'writeFileSync', 'fsyncSync', 'renameSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (left-- !== 0) return real(...args);
    throw Object.assign(new Error('EIO: i/o error'), { code: 'EIO', syscall: name });
  };
}
process.on('exit', () => left >= 0 && console.log('Nothing failed.'));`;

test.each([
  ['new', ['new', 'mark']],
  ['new', []],
  ['restore', ['new', 'mark']],
])('a failure at any step of %s, after %j, changes neither file', async (word, commands) => {
  const cli = await cliOn('.x.', 'mark', ...commands);
  const breaker = cli.file('breaker.cjs', BREAKER);
  const files = () =>
    readdirSync(cli.folder).map((name) => [name, readFileSync(join(cli.folder, name), 'utf8')]);
  const before = files();
  let refusals = 0;
  for (let step = 0, out = ''; !out.includes('Nothing failed'); step++) {
    rmSync(`${cli.savePath}.replaced`, { force: true });
    for (const [name, text] of before) cli.file(name, text);
    const args = ['-r', breaker, COMMAND, word, '-qsgame.json'];
    const result = await start(cli.folder, process.execPath, args, { FAIL_AT: step }).done;
    out = result.out;
    // Before the bundle is loaded, a failure is Node's own.
    if (result.code !== 0) expect(files(), `step ${step}`).toEqual(before);
    if (result.code === 3) refusals++;
  }
  expect(refusals).toBeGreaterThan(10);
});

test('two resets in one update keep the game that was on', () => {
  const path = newCli().savePath;
  newSave(path, { board: '.x.' });
  updateSave(path, (game) => game.clear(0, 0));
  updateSave(path, (game) => [game.reset(), game.reset()]);
  expect(restoreSave(path).view().playerGrid).toEqual(['1oo']);
});

test('the library keeps and restores a game too', () => {
  const path = newCli().savePath;
  expect(refusalOf(() => restoreSave(path)).code).toBe('nothing-to-restore');
  for (const replace of [() => newSave(path), () => updateSave(path, (game) => game.reset())]) {
    rmSync(`${path}.replaced`, { force: true });
    writeFileSync(path, '');
    newSave(path, { board: '.x.' });
    updateSave(path, (game) => game.clear(0, 0));
    expect(existsSync(`${path}.replaced`)).toBe(false);
    replace();
    expect(restoreSave(path).view().playerGrid).toEqual(['1oo']);
  }
});
