#!/usr/bin/env node
const { existsSync, readFileSync, writeSync } = require('node:fs');
const { Script } = require('node:vm');

const dist = `${__dirname}/../dist`;
const filename = `${dist}/minesweeper.js`;
if (!existsSync(filename)) {
  writeSync(2, 'minesweeper: It is not built yet. Run "npm ci" in the folder that holds it.\n');
  process.exit(5);
}

// Compiling the bundle would take half of a call's own time, so the build keeps the bytecode. That
// suits only the kind of Node that made it. V8 runs it unchecked, and a checksum would cost much of
// the gain, so the file holds it twice: if the halves differ, the bundle is compiled as usual.
// Without the solver, a call starts quickest from the bytecode of just the functions of a move.
const mayThink = ['hint', 'odds', 'auto', 'review', 'simulate'].some((word) =>
  process.argv.includes(word),
);
const bytecode = `${dist}/${mayThink ? 'all' : 'move'}-${process.version}-${process.platform}-${process.arch}.bytecode`;
const twice = existsSync(bytecode) ? readFileSync(bytecode) : Buffer.alloc(1);
const half = twice.subarray(0, twice.length >> 1);
const cachedData = half.equals(twice.subarray(half.length)) ? half : undefined;
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
script.runInThisContext()(require, dist);
