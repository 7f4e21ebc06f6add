import { cpSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyOfPackage, newFolder, ROOT } from '../helpers/folders.ts';
import { COMMAND, command, needs, shell } from '../helpers/processes.ts';

const LARGE = 'minesweeper new -q --rows 500 --cols 500 --bombs 1 --seed 1';

test.each([
  ['a win', ['clear', 'move right', 'mark', 'clear 0 2', 'finish'], 'YOU WON'],
  ['a bomb', ['clear', 'move d', 'clear'], 'YOU LOST'],
  ['a wrong finish', ['clear 0 0', 'mark 0 1', 'finish'], 'YOU LOST'],
])('separate processes play a game to %s', async (_, moves, ending) => {
  const folder = newFolder();
  await shell(folder, 'echo .x. | minesweeper new --board -');
  const results = [];
  for (const move of moves) results.push(await command(folder, move));
  expect(results.map(({ code, out }) => [code, /YOU \w+/.exec(out)?.[0]])).toEqual(
    moves.map((_, at) => [0, at === moves.length - 1 ? ending : undefined]),
  );
  expect(readdirSync(join(folder, 'saves'))).toEqual(['game.json']);
});

test('a seed and the same moves give the same output and save, byte for byte', async () => {
  const game =
    'for m in "new --seed 42" "clear 4 4" "auto --steps 5" reset "clear 1 1"; do minesweeper $m; done; cat saves/game.json';
  const first = await shell(newFolder(), game);
  expect([first.code, await shell(newFolder(), game)]).toEqual([0, first]);
});

test('a pipeline touches no disk', async () => {
  const folder = newFolder();
  const { out } = await shell(
    folder,
    'minesweeper new -s - | minesweeper clear 3 4 -s - | minesweeper show -s -',
  );
  expect([out, readdirSync(folder)]).toEqual([expect.stringContaining('Turn 1.'), []]);
});

test.each(['clear 0 0', 'auto --trace'])(
  'a closed pipe ends "%s" quietly, with the move saved',
  async (words) => {
    const folder = newFolder();
    expect(await shell(folder, `${LARGE}; minesweeper ${words} | head -1`)).toMatchObject({
      code: 0,
      err: '',
    });
    expect(JSON.parse(readFileSync(join(folder, 'saves/game.json'))).moves.length).toBeGreaterThan(
      0,
    );
  },
);

test('a slow pipe gets every byte, and a slow script is waited for', async () => {
  const script = `${LARGE}; (sleep 0.5; echo mark) | minesweeper run -f cells | (sleep 1; cat)`;
  const lines = (await shell(newFolder(), script)).out.split('\n');
  expect([lines.length, lines[0], lines.at(-2)]).toEqual([250_001, '0\t0\tM', '499\t499\to']);
});

test('a CI log gets colour, and a file there does not', async () => {
  const script = 'minesweeper new > board.txt; cat board.txt >&2; minesweeper show | cat';
  const { out, err } = await shell(newFolder(), script, { GITHUB_ACTIONS: 'true' });
  expect([out.includes('\x1b['), err.includes('\x1b[')]).toEqual([true, false]);
});

test('output that cannot be written is an error', async (context) => {
  needs(context, '/dev/full');
  expect(await shell(newFolder(), 'minesweeper new > /dev/full')).toMatchObject({
    code: 5,
    err: expect.stringMatching(/no space left/),
  });
  expect((await shell(newFolder(), 'minesweeper new -s - > /dev/full')).code).toBe(3);
});

test('a build that cannot save bytecode still makes a command that plays', async () => {
  const folder = copyOfPackage('bin', 'src', 'LICENSE', 'package.json', 'esbuild.config.js');
  for (const name of ['node_modules', 'tsconfig.json', 'tsconfig.types.json'])
    (name.endsWith('.json') ? cpSync : symlinkSync)(join(ROOT, name), join(folder, name));
  writeFileSync(join(folder, 'bin/bytecode.cjs'), "throw new Error('Not implemented');");
  expect(await shell(folder, 'node esbuild.config.js; bin/minesweeper new')).toMatchObject({
    code: 0,
    out: expect.stringContaining('New game'),
    err: expect.stringMatching(/^No bytecode.*\n$/),
  });
});

test.each(['minesweeper', 'minesweeper-keys'])(
  'with no build, %s names the npm command in one line',
  async (name) => {
    expect(await shell(copyOfPackage('bin'), `bin/${name} new`)).toMatchObject({
      code: 5,
      err: expect.stringMatching(/^.*"npm ci".*\n$/),
    });
  },
);

test.each(['command-moves.cjs', 'command-all.cjs', 'keys.cjs'])(
  'the bundle %s carries the licences of its packages',
  (name) => {
    const notices = readFileSync(join(ROOT, 'dist', name), 'utf8')
      .split('/*!')
      .at(-1);
    for (const name of ['chalk', 'commander', 'pure-rand', 'valibot'])
      expect(notices).toMatch(new RegExp(`^${name} [\\d.]+\n\n[^]{0,200}Copyright`, 'm'));
  },
);

test('a move under the permission model is saved, and the save keeps its mode', async () => {
  const flag = process.allowedNodeEnvironmentFlags.has('--permission')
    ? '--permission'
    : '--experimental-permission';
  const script = `minesweeper new -q; chmod 640 saves/game.json
    node --no-warnings ${flag} --allow-fs-read='*' --allow-fs-write='*' '${COMMAND}' mark 1 1 -q
    minesweeper show --json`;
  const folder = newFolder();
  const { code, out } = await shell(folder, script);
  const mode = statSync(join(folder, 'saves/game.json')).mode & 0o777;
  expect([code, JSON.parse(out).lastMove, mode]).toEqual([0, 'mark 1 1', 0o640]);
});

test.for(['bun', 'deno run -A'])(
  'under %s, a move works and a bot is refused',
  async (runtime, context) => {
    needs(context, runtime.split(' ')[0]);
    const folder = newFolder();
    const script = `${runtime} '${COMMAND}' new -q; ${runtime} '${COMMAND}' simulate --bot cat`;
    const env = { HOME: folder, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
    expect(await shell(folder, script, env)).toMatchObject({
      code: 2,
      err: expect.stringMatching(/--bot needs Node/),
    });
  },
);

test('the stack of a bug names the sources', async () => {
  const folder = newFolder();
  writeFileSync(join(folder, 'bug.cjs'), "require('fs').fsyncSync = () => null.missing;");
  const { code, err } = await shell(folder, 'minesweeper new', { NODE_OPTIONS: '-r ./bug.cjs' });
  expect([code, err]).toEqual([
    5,
    expect.stringMatching(/This is a bug.*\n {4}at src\/store\/files\.ts:\d+\n/s),
  ]);
});

test.each(['minesweeper', 'minesweeper-keys'])('%s names a Node that is too old', async (name) => {
  const folder = newFolder();
  writeFileSync(
    join(folder, 'old.cjs'),
    `Object.defineProperty(process.versions, 'node', { value: '18.20.0' });`,
  );
  expect(await shell(folder, `NODE_OPTIONS='-r ./old.cjs' ${name} --help`)).toMatchObject({
    code: 5,
    err: expect.stringMatching(/needs Node 20.20 or later/),
  });
});
