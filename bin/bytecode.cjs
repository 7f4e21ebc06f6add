// Makes the bytecode that minesweeper.cjs starts from. The build runs this file.
const fs = require('node:fs');
const { join } = require('node:path');
const { DIST, bundlePath, bytecodePath, compile } = require('./minesweeper.cjs');

/** For each bundle, its usual calls. V8 saves the functions that they have run, and compiles any other on first use. */
const CALLS = {
  moves: [
    ['clear', '1', '3', '--color=always'],
    ['mark', '1', '2'],
    ['show', '--json'],
  ],
  games: [['new', '4x6', '--bombs=3', '--seed=7']],
  solver: [['hint', '--color=always'], ['run']],
  all: [['--help']],
};
const SCRIPT = 'move left; clear 1,3';
const SAVE = {
  version: 1,
  answerGrid: ['.x...', '....x'],
  playerGrid: ['1oooo', '11ooo'],
  moves: ['clear 1 1'],
};

/** Makes some calls on files in a scratch folder, and returns the bytecode that they have run. */
async function bytecodeFor(name, source, scratch) {
  const [save, input, output] = ['save', 'input', 'output'].map((file) => join(scratch, file));
  fs.writeFileSync(save, JSON.stringify(SAVE));
  fs.writeFileSync(input, SCRIPT);
  const script = compile(name, source);
  const { runCommand } = script.runInThisContext()(require, DIST);
  const [stdin, stdout] = [fs.openSync(input, 'r'), fs.openSync(output, 'w')];
  try {
    for (const words of CALLS[name]) {
      const code = await runCommand([...words, `--save=${save}`], {}, [stdin, stdout, stdout]);
      if (code !== 0) throw new Error(`"${words.join(' ')}" exited with ${code}.`);
    }
  } finally {
    fs.closeSync(stdin);
    fs.closeSync(stdout);
  }
  return script.createCachedData();
}

async function writeBytecode() {
  const scratch = fs.mkdtempSync(join(DIST, 'scratch-'));
  try {
    for (const name of Object.keys(CALLS)) {
      const source = fs.readFileSync(bundlePath(name));
      const bytecode = await bytecodeFor(name, source, scratch);
      fs.writeFileSync(bytecodePath(name), Buffer.concat([bytecode, bytecode, source]));
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

writeBytecode();
