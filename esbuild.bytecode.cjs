// Writes the bytecode that bin/minesweeper.cjs starts from. V8 compiles a function when it is first
// called, so this plays a few moves: every call then loads what those need, and nothing else.
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { dirname, join } = require('node:path');
const { Script } = require('node:vm');

const CALLS = [
  'new expert --seed 1',
  'clear 8 15',
  'mark 0 0 --color always',
  'move down --json',
  'run moves.txt -f grid',
  'new --seal --seed 1 -q',
  'mark -q',
];

async function main(filename) {
  const script = new Script(readFileSync(filename, 'latin1'), { filename });
  const folder = mkdtempSync(join(tmpdir(), 'minesweeper-build-'));
  process.chdir(folder);
  process.env = { MINESWEEPER_KEY: 'a key for a game that nobody plays' };
  writeFileSync('moves.txt', 'mark 0 0\nmove 1 1\n');
  for (const words of CALLS) {
    process.argv = [process.execPath, filename, ...words.split(' ')];
    const exitCode = await new Promise((resolve) => {
      process.exit = resolve;
      script.runInThisContext()(require, dirname(filename));
    });
    if (exitCode !== 0) throw new Error(`"minesweeper ${words}" failed.`);
  }
  process.chdir(__dirname);
  rmSync(folder, { recursive: true });
  const bytecode = script.createCachedData();
  const name = `${process.version}-${process.platform}-${process.arch}.bytecode`;
  writeFileSync(join(dirname(filename), name), Buffer.concat([bytecode, bytecode]));
}

main(process.argv[2]);
