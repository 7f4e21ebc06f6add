// Makes some real calls with the command's bundle, and writes the bytecode that V8 has compiled by
// then. bin/minesweeper.cjs starts from it, and compiles any other function on first use. Loading
// takes time in step with its size, so the moves have a file that leaves the solver out.
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { Script } = require('node:vm');

const CALLS = {
  moves: ['new 4x6 --bombs=3 --seed=7', 'clear 0 0 --color=always', 'mark 1 2', 'run moves.txt'],
  solver: ['hint --color=always'],
};

const [filename, kind] = process.argv.slice(2);
const dist = dirname(filename);
const script = new Script(readFileSync(filename, 'utf8'), { filename });
const scratch = mkdtempSync(join(dist, 'scratch-'));
process.chdir(scratch);
const game = { version: 1, answerGrid: ['.x...', '....x'], playerGrid: ['1oooo', '11ooo'] };
writeFileSync('game.json', JSON.stringify({ ...game, moves: ['clear 1 1'] }));
writeFileSync('moves.txt', 'move left; clear 1,3');

process.on('exit', (code) => {
  process.chdir(dist);
  rmSync(scratch, { recursive: true });
  if (code !== 0) return;
  const bytecode = script.createCachedData();
  const name = `${kind}-${process.version}-${process.platform}-${process.arch}.bytecode`;
  writeFileSync(join(dist, name), Buffer.concat([bytecode, bytecode]));
});
// Each call does its work at once, and exits only when this script has ended.
for (const call of CALLS[kind]) {
  // The flag comes before $MINESWEEPER_SAVE, so no save of the user's is touched.
  process.argv.splice(2, Number.POSITIVE_INFINITY, ...call.split(' '), '--save=game.json');
  script.runInThisContext()(require, dist);
}
