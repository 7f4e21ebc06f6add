// Makes one real move with the command's bundle, asks for a hint, and writes the bytecode that V8 has
// compiled by then. bin/minesweeper.cjs starts from it, and compiles any other function on first use.
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { Script } = require('node:vm');

const filename = process.argv[2];
const dist = dirname(filename);
const script = new Script(readFileSync(filename, 'utf8'), { filename });
const scratch = mkdtempSync(join(dist, 'scratch-'));
const save = join(scratch, 'game.json');
const game = { version: 1, answerGrid: ['.x..'], playerGrid: ['1ooo'], moves: ['clear 0 0'] };
writeFileSync(save, JSON.stringify(game));
const moves = join(scratch, 'moves.txt');
writeFileSync(moves, 'clear 0,3; hint');

process.on('exit', (code) => {
  rmSync(scratch, { recursive: true });
  if (code !== 0) return;
  const bytecode = script.createCachedData();
  const name = `${process.version}-${process.platform}-${process.arch}.bytecode`;
  writeFileSync(join(dist, name), Buffer.concat([bytecode, bytecode]));
});
// The flag comes before $MINESWEEPER_SAVE, so no save of the user's is touched.
process.argv.splice(2, 1, 'run', moves, '--color=always', `--save=${save}`);
script.runInThisContext()(require, dist);
