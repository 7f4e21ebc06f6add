// Makes the bytecode that minesweeper.cjs starts from: in dist/ for the build, which runs this file,
// and in the user's cache for a Node that can't use that.
const fs = require('node:fs');
const { dirname, join } = require('node:path');
const { BUNDLE, DIST, bytecodeName, compile, isPrivate } = require('./minesweeper.cjs');

/**
 * V8 saves the functions that these calls have run, and compiles any other on first use. Loading takes
 * time in step with size, so each kind of call has a file of its own.
 */
const CALLS = {
  moves: [
    ['clear', '1', '3', '--color=always'],
    ['mark', '1', '2'],
  ],
  scripts: [['new', '4x6', '--bombs=3', '--seed=7'], ['clear', '0', '0'], ['run']],
  solver: [['hint', '--color=always']],
};
const SCRIPT = 'move left; clear 1,3';
const SAVE = {
  version: 1,
  answerGrid: ['.x...', '....x'],
  playerGrid: ['1oooo', '11ooo'],
  moves: ['clear 1 1'],
};
/** Room for five installs or versions of Node. Older files, and what a kill left, are removed. */
const MAX_CACHE_ENTRIES = 15;

/** Makes some calls on files in a scratch folder, and returns the bytecode that they have run. */
async function bytecodeFor(kind, source, scratch) {
  const [save, input, output] = ['save', 'input', 'output'].map((name) => join(scratch, name));
  fs.writeFileSync(save, JSON.stringify(SAVE));
  fs.writeFileSync(input, SCRIPT);
  // Under a name of its own, V8 shares no compiled function with another run of the bundle.
  const script = compile(source, `${kind}/minesweeper.js`);
  const { runCommand } = script.runInThisContext()(require, DIST);
  const [stdin, stdout] = [fs.openSync(input, 'r'), fs.openSync(output, 'w')];
  try {
    for (const words of CALLS[kind]) {
      const code = await runCommand([...words, `--save=${save}`], {}, [stdin, stdout, stdout]);
      if (code !== 0) throw new Error(`"${words.join(' ')}" exited with ${code}.`);
    }
  } finally {
    fs.closeSync(stdin);
    fs.closeSync(stdout);
  }
  return script.createCachedData();
}

/** Writes the files into a folder, each in one step. */
async function writeBytecode(folder, tag, mode) {
  const source = fs.readFileSync(BUNDLE);
  const scratch = fs.mkdtempSync(join(folder, 'scratch-'));
  try {
    for (const kind of Object.keys(CALLS)) {
      const bytecode = await bytecodeFor(kind, source, scratch);
      fs.writeFileSync(join(scratch, kind), Buffer.concat([bytecode, bytecode, source]), { mode });
      fs.renameSync(join(scratch, kind), join(folder, bytecodeName(kind, tag)));
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function removeOldEntries(folder) {
  const newestFirst = fs
    .readdirSync(folder)
    .map((name) => join(folder, name))
    .map((path) => ({ path, time: fs.lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((first, second) => second.time - first.time);
  for (const { path } of newestFirst.slice(MAX_CACHE_ENTRIES - Object.keys(CALLS).length))
    fs.rmSync(path, { recursive: true, force: true });
}

/** Makes the bytecode for this Node in the user's cache, if that is private and can be written. */
async function fillCache(folder, tag) {
  try {
    // Under sudo, the home may be another user's, who must not be left a folder of root's.
    for (const path of [dirname(folder), folder]) {
      if (!isPrivate(dirname(path), true)) return;
      fs.mkdirSync(path, { mode: 0o700, recursive: true });
    }
    if (!isPrivate(folder)) return;
    removeOldEntries(folder);
    await writeBytecode(folder, tag, 0o600);
  } catch {
    // The call goes on without a cache, which costs it only time.
  }
}

module.exports = { fillCache };
if (require.main === module) writeBytecode(DIST, '', 0o666);
