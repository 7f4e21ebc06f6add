// Writes the bytecode that bin/minesweeper.cjs starts from: of all functions, and of those of a move.
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { dirname, join } = require('node:path');
const { setFlagsFromString } = require('node:v8');
const { Script } = require('node:vm');

const filename = process.argv[2];
const source = readFileSync(filename, 'latin1');

function keep(kind, script) {
  const bytecode = script.createCachedData();
  const name = `${kind}-${process.version}-${process.platform}-${process.arch}.bytecode`;
  writeFileSync(join(dirname(filename), name), Buffer.concat([bytecode, bytecode]));
}

async function call(script, words) {
  process.argv = [process.execPath, filename, ...words.split(' ')];
  const exitCode = await new Promise((resolve) => {
    process.exit = resolve;
    script.runInThisContext()(require, dirname(filename));
  });
  if (exitCode !== 0) throw new Error(`"minesweeper ${words}" failed.`);
}

async function main() {
  // V8 compiles a function when it is first called, unless it is told otherwise.
  setFlagsFromString('--no-lazy');
  const all = new Script(source, { filename });
  setFlagsFromString('--lazy');
  keep('all', all);

  // Under another name, or V8 would hand back what it has just compiled.
  const move = new Script(source, { filename: join(dirname(filename), 'move', 'minesweeper.js') });
  const folder = mkdtempSync(join(tmpdir(), 'minesweeper-build-'));
  process.chdir(folder);
  process.env = {};
  writeFileSync('moves.txt', 'clear 3 3\nmove 1 1\n');
  await call(all, 'new expert --no-guess --start 3,3');
  for (const words of [
    'mark 15 29 -s saves/game.json',
    'run moves.txt --color always',
    'clear 3 3 --json',
  ]) {
    await call(move, words);
  }
  process.chdir(__dirname);
  rmSync(folder, { recursive: true });
  keep('move', move);
}

main();
