#!/usr/bin/env node
// This stands first, since an old Node would fail further down with a stack that names no cause.
if (Number.parseInt(process.versions.node, 10) < 20) {
  process.stderr.write(
    `minesweeper: It needs Node 20.20 or later, and this is ${process.version}.\n`,
  );
  process.exit(5);
}

const {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  writeSync,
} = require('node:fs');
const { Script } = require('node:vm');

const dist = `${__dirname}/../dist`;
const filename = `${dist}/minesweeper.js`;
if (!existsSync(filename)) {
  writeSync(2, 'minesweeper: It is not built yet. Run "npm ci" in the folder that holds it.\n');
  process.exit(5);
}

/**
 * Returns the bytecode that the build saved for this version of Node, or undefined if it is damaged
 * or can't be read. V8 runs bytecode without checking it, and a checksum would cost much of the
 * gain, so the file holds two copies. The second is compared in chunks, since fresh memory is slow
 * to touch.
 */
function readBytecode() {
  // Either file runs any command, so a wrong pick costs only time.
  const kind = process.argv.some((word) => /^(hint|odds|auto|review)$/.test(word))
    ? 'solver'
    : 'moves';
  try {
    const file = openSync(
      `${dist}/${kind}-${process.version}-${process.platform}-${process.arch}.bytecode`,
    );
    const bytecode = Buffer.allocUnsafe(fstatSync(file).size >> 1);
    const chunk = Buffer.allocUnsafe(65_536);
    let isIntact = readSync(file, bytecode) === bytecode.length;
    for (let at = 0; isIntact && at < bytecode.length; at += chunk.length) {
      const length = readSync(file, chunk);
      isIntact = chunk.subarray(0, length).equals(bytecode.subarray(at, at + chunk.length));
    }
    closeSync(file);
    return isIntact ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

// Compiling the bundle would take half of a call's own time.
const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: readBytecode(),
});
script.runInThisContext()(require, dist);
