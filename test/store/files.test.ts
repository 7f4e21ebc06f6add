import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { encodeSave } from '../../src/store/save-file.ts';
import { newFolder, ROOT } from '../helpers/folders.ts';
import { refusalOf } from '../helpers/games.ts';
import { COMMAND, command, shell, start } from '../helpers/processes.ts';

const NOBODY = 65534;

async function withSave() {
  const folder = newFolder();
  await command(folder, 'new --rows 100 --cols 100');
  const [saves, save] = [join(folder, 'saves'), join(folder, 'saves/game.json')];
  const state = () => [readFileSync(save, 'utf8'), readdirSync(saves)];
  return { folder, saves, save, state, before: state() };
}

/** Root may write anywhere, so as root this drops to another user, with a copy that it can read. */
function asUser(folder, words) {
  if (process.getuid() !== 0) return command(folder, words);
  for (const part of ['bin', 'dist'])
    cpSync(join(ROOT, part), join(folder, part), {
      recursive: true,
      filter: (path) => !lstatSync(path).isSymbolicLink(),
    });
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'user.cjs'), `process.setgid(${NOBODY}); process.setuid(${NOBODY});`);
  return start(folder, process.execPath, [
    '-r',
    './user.cjs',
    'bin/minesweeper.cjs',
    ...words.split(' '),
  ]).done;
}

test('a short write leaves the save as it was', async () => {
  const { folder, state, before } = await withSave();
  expect(await shell(folder, 'ulimit -f 8; minesweeper mark')).toMatchObject({
    code: 3,
    out: '',
    err: expect.stringMatching(/file too large/),
  });
  expect(state()).toEqual(before);
});

test.each([
  ['save', 0o444, 0o777],
  ['folder', 0o666, 0o555],
])('a read-only %s can be shown, and not changed', async (_, saveMode, folderMode) => {
  const { folder, saves, save, state, before } = await withSave();
  chmodSync(save, saveMode);
  chmodSync(saves, folderMode);
  onTestFinished(() => chmodSync(saves, 0o755));
  for (const words of ['mark', 'new --force']) {
    expect(await asUser(folder, words)).toMatchObject({
      code: 3,
      err: expect.stringMatching(/permission denied/),
    });
  }
  for (const words of ['show', 'status', 'hint', 'odds'])
    expect((await asUser(folder, words)).code).toBe(0);
  expect(state()).toEqual(before);
});

test.each(['show', 'mark', 'new --force'])(
  "%s refuses a folder in the save's place",
  async (words) => {
    const folder = newFolder();
    mkdirSync(join(folder, 'saves/game.json'), { recursive: true });
    expect(await command(folder, words)).toMatchObject({
      code: 3,
      err: expect.stringMatching(/it is a folder/),
    });
  },
);

test('a symlinked save stays a symlink, and keeps its mode', async () => {
  const { folder, save } = await withSave();
  chmodSync(save, 0o640);
  symlinkSync('saves/game.json', join(folder, 'link'));
  await command(folder, 'mark -s link');
  expect([lstatSync(join(folder, 'link')).isSymbolicLink(), statSync(save).mode & 0o777]).toEqual([
    true,
    0o640,
  ]);
  expect(JSON.parse(readFileSync(save)).moves).toEqual(['mark 0 0']);
});

test('new follows a symlink to a save that is not there yet, and refuses a loop', async () => {
  const folder = newFolder();
  symlinkSync('deep/game.json', join(folder, 'link'));
  symlinkSync('loop', join(folder, 'loop'));
  expect([
    (await command(folder, 'new -s link')).code,
    (await command(folder, 'new -s loop')).code,
  ]).toEqual([0, 3]);
  expect(readdirSync(join(folder, 'deep'))).toEqual(['game.json']);
});

test.each([
  ['yes mark | minesweeper run', 2, /64 MiB/],
  ['yes x. | minesweeper new --board -', 2, /64 MiB/],
  ['yes | minesweeper show -s -', 3, /64 MiB/],
  ['minesweeper show -s /dev/zero', 3, /64 MiB/],
  ['yes x. | head -c 60000000 | minesweeper new --board -', 2, /at most 1000 rows/],
  ['yes "[" | head -c 60000000 | minesweeper show -s -', 3, /1,000,000 values/],
  [
    `(echo {; yes '"key":0,' | head -n 5000000; echo '"":0}') | minesweeper show -s -`,
    3,
    /100,000 fields/,
  ],
  [
    `(echo '{"log":{'; yes '"key":0,' | head -n 5000000; echo '"":0}}') | minesweeper show -s -`,
    3,
    /1,000,000 values/,
  ],
  [
    `(echo '{"version":1,"moves":['; yes 0,0,0,0, | head -c 67000000; echo '0]}') | minesweeper show -s -`,
    3,
    /"moves".*limit/,
  ],
  [
    `(echo '{"version":1,"moves":['; yes '{},' | head -n 4000000; echo '0]}') | minesweeper show -s -`,
    3,
    /limit/,
  ],
  [
    `(echo '{"version":1,"playerGrid":[],"answerGrid":['; yes '"x.",' | head -n 10000000; echo '""]}') | minesweeper show -s -`,
    3,
    /"answerGrid" has more than the limit of 1,000 items/,
  ],
])('"%s" is refused within 256 MB', async (line, code, message) => {
  const { folder, state, before } = await withSave();
  writeFileSync(
    join(folder, 'peak.cjs'),
    `process.on('exit', () => console.log(process.resourceUsage().maxRSS));`,
  );
  const result = await shell(
    folder,
    `set +o pipefail; minesweeper() { node -r ./peak.cjs "$COMMAND" "$@"; }; ${line}`,
    { COMMAND },
  );
  expect([result.code, result.err, state()]).toEqual([
    code,
    expect.stringMatching(message),
    before,
  ]);
  expect(Number(result.out)).toBeLessThan(250_000);
});

test('a save that could not be read back is not written', () => {
  expect(refusalOf(() => encodeSave('game.json', ' '.repeat(64 * 1024 * 1024 + 1))).code).toBe(
    'save-unwritable',
  );
});

test("a drive that can't name a real path, as a RAM disk on Windows, takes a save", async () => {
  const folder = newFolder();
  writeFileSync(
    join(folder, 'ram-disk.cjs'),
    `require('fs').realpathSync.native = () => {
      throw Object.assign(new Error('EISDIR'), { code: 'EISDIR', syscall: 'realpath' });
    };`,
  );
  const play = 'minesweeper new -q; minesweeper mark -q; minesweeper show -f grid';
  expect(await shell(folder, play, { NODE_OPTIONS: '-r ./ram-disk.cjs' })).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^Mo/),
  });
});

test.for([
  [0o777, 0, /^$/],
  [0o1777, 3, /Another user's call has left the lock/],
])(
  'in a folder of mode %i, a lock of a killed user gives exit %i',
  async ([mode, code, err], context) => {
    if (process.getuid() !== 0) return context.skip('only root can be two users');
    const { folder, saves, save } = await withSave();
    chmodSync(saves, mode);
    chmodSync(save, 0o666);
    const killer = `require('fs').fsyncSync = () => process.kill(process.pid, 'SIGKILL');`;
    writeFileSync(join(folder, 'killer.cjs'), killer);
    await start(folder, process.execPath, ['-r', './killer.cjs', COMMAND, 'auto']).done;
    expect(readdirSync(saves)).toContain('game.json.lock');
    expect(await asUser(folder, 'mark --wait 0')).toMatchObject({
      code,
      err: expect.stringMatching(err),
    });
  },
);
