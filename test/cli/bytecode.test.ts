import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newCli } from '../helpers/cli.ts';
import { copyOfPackage, newFolder, ROOT } from '../helpers/folders.ts';
import { COMMAND, needs, shell, start } from '../helpers/processes.ts';

/** Names on standard error each bundle that is started from bytecode which V8 took. */
const SPY = `const vm = require('node:vm');
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    if (options.cachedData && !this.cachedDataRejected) console.error(/command-(\\w+)/.exec(options.filename)[1]);
  }
};`;

const inDist = (folder, ending) =>
  readdirSync(join(folder, 'dist'))
    .filter((name) => name.startsWith('command-') && name.endsWith(ending))
    .map((name) => join(folder, 'dist', name));

test('the bundles are ASCII, as their loader takes them to be', () => {
  const isAscii = (path) => readFileSync(path).every((byte) => byte < 128);
  expect(inDist(ROOT, '.cjs').map(isAscii)).toEqual([true, true, true, true]);
});

test("a move's bundle has no hint, no reader of boards and nothing of simulate", () => {
  const { sources } = JSON.parse(readFileSync(join(ROOT, 'dist/command-moves.cjs.map')));
  const strangers = /analysis|simulate|pasted|solver\/(adviser|odds|proof|guess)/;
  expect([sources.length > 20, sources.filter((path) => strangers.test(path))]).toEqual([true, []]);
});

test('each kind of call starts from the bytecode of its own bundle', async () => {
  const folder = newFolder();
  writeFileSync(join(folder, 'spy.cjs'), SPY);
  const script =
    'for words in new "-q mark 0 0" hint "completion bash" "-s mark new"; do minesweeper $words; done';
  const { err } = await shell(folder, script, { NODE_OPTIONS: '-r ./spy.cjs' });
  expect(err.trim().split('\n')).toEqual(['games', 'moves', 'solver', 'all', 'moves', 'all']);
});

test.each([
  'help mark',
  'mark --help',
  '-s mark --help',
  'MARK 0 0',
  'mark 0 0 --seed 1',
  'mark -seal',
  'clear -steps 1 --json',
  'undo x --json',
  'undo 1 2',
  '--seed clear new',
  'show --turn',
  'show -f nothing',
  'clera hint',
  'hint --bombs',
  'run --version',
])('"%s" is the same in the built command as in the whole program', async (words) => {
  const cli = newCli();
  await cli('new --seed 1');
  const saved = cli.saved();
  const { code, out, err } = await cli(words);
  cli.file('game.json', saved);
  const env = { MINESWEEPER_SAVE: cli.savePath };
  const built = await start(cli.folder, process.execPath, [COMMAND, ...words.split(' ')], env).done;
  expect(built).toEqual({ code, out, err });
});

test('bytecode is never used with another bundle, even one of the same length', async () => {
  const folder = copyOfPackage('bin', 'dist');
  for (const path of inDist(folder, '.cjs'))
    writeFileSync(path, readFileSync(path, 'utf8').replace('"New game"', '"Old game"'));
  expect((await shell(folder, 'bin/minesweeper new', { TMPDIR: folder })).out).toContain(
    'Old game',
  );
});

test.each([
  ['damaged', (path) => writeFileSync(path, readFileSync(path).fill(255, 20_000, 23_000))],
  ['cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 500_000))],
  ['empty', (path) => writeFileSync(path, '')],
  ['missing', (path) => rmSync(path)],
])('bytecode that is %s costs only time, and nothing is written to the home', async (_, spoil) => {
  const [folder, HOME] = [copyOfPackage('bin', 'dist'), newFolder()];
  inDist(folder, '.bytecode').forEach(spoil);
  const script = 'bin/minesweeper new; bin/minesweeper clear 0 0';
  const { code, err } = await shell(folder, script, { HOME, TMPDIR: folder });
  expect([code, err, readdirSync(HOME)]).toEqual([0, '', []]);
});

test('another Node uses its own compile cache, which is not in the home', async (context) => {
  const node = needs(context, 'node-24');
  const [folder, HOME] = [copyOfPackage('bin', 'dist'), newFolder()];
  for (const path of inDist(folder, '.bytecode')) rmSync(path);
  const { code } = await start(folder, node, ['bin/minesweeper.cjs', 'new'], {
    HOME,
    TMPDIR: folder,
  }).done;
  const cached = readdirSync(join(folder, 'node-compile-cache'), { recursive: true });
  expect([code, cached.length > 1, readdirSync(HOME)]).toEqual([0, true, []]);
});
