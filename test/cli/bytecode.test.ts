import {
  chmodSync,
  chownSync,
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
import { setTimeout as pause } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { copyOfPackage, newFolder, ROOT } from '../helpers/folders.ts';
import { shell, start, until } from '../helpers/processes.ts';

const IN_HOME = process.platform === 'darwin' ? 'Library/Caches' : '.cache';
const OTHER_USER = 54321;

/** Reports on standard error whether the command's own script was given bytecode that V8 took. */
const SPY = `const vm = require('node:vm');
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    if (options.filename.includes('dist'))
      console.error(options.cachedData && !this.cachedDataRejected ? 'quick' : 'slow');
  }
};`;

/** A copy of the package whose bytecode is for no Node, with a home of its own. */
function installed() {
  const folder = copyOfPackage('bin', 'dist');
  const dist = join(folder, 'dist');
  for (const name of readdirSync(dist)) if (name.endsWith('.bytecode')) rmSync(join(dist, name));
  const home = newFolder();
  const cache = join(home, IN_HOME, 'minesweeper-oneshot');
  mkdirSync(join(home, 'Library'));
  writeFileSync(join(folder, 'spy.cjs'), SPY);
  const env = { HOME: home, NODE_OPTIONS: '-r ./spy.cjs' };
  /** Makes a call that must work, and returns `quick` or `slow`. */
  async function speedOf(words = 'new -s -', more = {}) {
    const { code, out, err } = await shell(folder, `bin/minesweeper ${words}`, { ...env, ...more });
    expect([code, out !== '', err]).toEqual([0, true, expect.stringMatching(/^(quick|slow)\n$/)]);
    return err.trim();
  }
  const files = () =>
    readdirSync(cache)
      .sort()
      .map((name) => join(cache, name));
  return { folder, home, cache, env, speedOf, files };
}

test('the bundle is ASCII, as its loader takes it to be', () => {
  expect(readFileSync(join(ROOT, 'dist/minesweeper.js')).every((byte) => byte < 128)).toBe(true);
});

test("a build's own bytecode needs no cache", async () => {
  const home = newFolder();
  expect((await shell(newFolder(), 'minesweeper new; minesweeper hint', { HOME: home })).code).toBe(
    0,
  );
  expect(readdirSync(home)).toEqual([]);
});

test('any first call makes the cache for every command, and leaves its own input and save alone', async () => {
  const { folder, speedOf, files } = installed();
  expect(await speedOf('new --board - <<< .x.', { MINESWEEPER_SAVE: 'mine.json' })).toBe('slow');
  expect(JSON.parse(readFileSync(join(folder, 'mine.json')))).toMatchObject({
    answerGrid: ['.x.'],
    moves: [],
  });
  const stamps = () => files().map((path) => [statSync(path).ino, statSync(path).mode & 0o777]);
  const before = stamps();
  for (const words of ['new', 'clear', 'hint']) expect(await speedOf(words)).toBe('quick');
  expect(stamps()).toEqual(before);
  expect(before.map(([, mode]) => mode)).toEqual([0o600, 0o600, 0o600]);
});

test('flags for which V8 rejects the shipped bytecode get a cache of their own', async () => {
  const { folder, speedOf } = installed();
  await shell(folder, 'node bin/bytecode.cjs');
  const flags = { NODE_OPTIONS: '-r ./spy.cjs --max-old-space-size=333' };
  const speeds = [await speedOf('new', flags), await speedOf('new', flags), await speedOf()];
  expect(speeds).toEqual(['slow', 'quick', 'quick']);
});

test('it is never used with another bundle, even one of the same length', async () => {
  const { folder, env, speedOf } = installed();
  await speedOf();
  const bundle = join(folder, 'dist/minesweeper.js');
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace('"New game"', '"Old game"'));
  for (const err of ['slow\n', 'quick\n'])
    expect(await shell(folder, 'bin/minesweeper new', env)).toMatchObject({
      err,
      out: expect.stringContaining('Old game'),
    });
});

describe.each([
  ['damaged', (path) => writeFileSync(path, readFileSync(path).fill(255, 20_000, 23_000))],
  ['cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 500_000))],
  ['empty', (path) => writeFileSync(path, '')],
  ['missing', (path) => rmSync(path)],
])('bytecode that is %s', (_, spoil) => {
  test('in the cache is made again', async () => {
    const { speedOf, files } = installed();
    await speedOf();
    files().forEach(spoil);
    expect([await speedOf(), await speedOf()]).toEqual(['slow', 'quick']);
  });

  test('in the build costs only time', async () => {
    const folder = copyOfPackage('bin', 'dist');
    for (const name of readdirSync(join(folder, 'dist')))
      if (name.endsWith('.bytecode')) spoil(join(folder, 'dist', name));
    expect(await shell(folder, 'bin/minesweeper new')).toMatchObject({ code: 0, err: '' });
  });
});

test.for([
  ['its folder may be written by all', ({ cache }) => chmodSync(cache, 0o777)],
  ['its folder is sticky', ({ cache }) => chmodSync(cache, 0o1777)],
  ['its group may write a folder above', ({ home }) => chmodSync(home, 0o770)],
  ['another user owns its folder', ({ cache }) => chownSync(cache, OTHER_USER, 0)],
  ['another user owns the home, as under sudo', ({ home }) => chownSync(home, OTHER_USER, 0)],
])('it is neither read nor written if %s', async ([name, expose], context) => {
  if (name.includes('owns') && process.getuid() !== 0)
    context.skip('only root can give a file away');
  const copy = installed();
  await copy.speedOf();
  expose(copy);
  const inodes = () => copy.files().map((path) => statSync(path).ino);
  const before = inodes();
  expect([await copy.speedOf(), inodes()]).toEqual(['slow', before]);
});

test('a file that others may write is made again, and a link into an open folder is not followed', async () => {
  const { speedOf, files, cache } = installed();
  await speedOf();
  for (const path of files()) chmodSync(path, 0o666);
  expect([await speedOf(), await speedOf()]).toEqual(['slow', 'quick']);
  const elsewhere = newFolder();
  await shell(elsewhere, `mv "${cache}" moved`);
  symlinkSync(join(elsewhere, 'moved'), cache);
  expect(await speedOf()).toBe('quick');
  chmodSync(elsewhere, 0o777);
  expect(await speedOf()).toBe('slow');
});

test.each([
  { NODE_DISABLE_COMPILE_CACHE: '1' },
  { HOME: '' },
  { HOME: 'relative' },
  { HOME: '/dev/null' },
  { HOME: '/no/such/home' },
])('with %j there is no cache, and no word of it', async (env) => {
  const { folder, cache, speedOf } = installed();
  expect([await speedOf('new -s -', env), await speedOf('new -s -', env)]).toEqual([
    'slow',
    'slow',
  ]);
  expect([cache, join(folder, 'relative'), '/no'].filter(existsSync)).toEqual([]);
  await speedOf();
  expect(await speedOf('new -s -', env)).toBe('slow');
});

test('XDG_CACHE_HOME comes before the home', async () => {
  const { cache, speedOf } = installed();
  const env = { XDG_CACHE_HOME: join(newFolder(), 'cache') };
  const speeds = [await speedOf('new', env), await speedOf('new', env)];
  expect([speeds, existsSync(cache)]).toEqual([['slow', 'quick'], false]);
});

test('parallel calls and kills do no harm, and the cache stays small', async () => {
  const { folder, cache, env, speedOf, files } = installed();
  await Promise.all(Array.from({ length: 8 }, () => speedOf()));
  expect([await speedOf(), files().length]).toEqual(['quick', 3]);
  for (let setup = 0; setup < 10; setup++) {
    const before = files().join();
    const args = [`--title=${setup}`, 'bin/minesweeper.cjs', 'new', '-s', '-'];
    const run = start(folder, process.execPath, args, env);
    if (setup % 2 === 0) {
      await until(() => files().join() !== before || run.exitCode !== null);
      await pause(setup * 5);
      run.kill('SIGKILL');
    }
    await run.done;
    expect(readdirSync(cache).length).toBeLessThanOrEqual(15);
  }
  await speedOf();
  expect(await speedOf()).toBe('quick');
});
