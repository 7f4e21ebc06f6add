#!/usr/bin/env node
// Starts the command. bin/minesweeper-keys.cjs shares its checks, which a third file would slow down.

/** Exits with a message if Node is too old, or if the bundle at `path` is not built. */
function requireBuild(command, path) {
  const fail = (problem) => {
    process.stderr.write(`${command}: ${problem}\n`);
    process.exit(5);
  };
  // This comes before any `require`, which in an old Node would fail with a stack that names no cause.
  if (Number.parseInt(process.versions.node, 10) < 20)
    fail(`It needs Node 20.20 or later, and this is ${process.version}.`);
  if (!require('node:fs').existsSync(path))
    fail('It is not built yet. Run "npm ci" in the folder that holds it.');
}

const dist = `${__dirname}/../dist`;

/**
 * Returns the bytecode that the build saved for this version of Node, or undefined if it is damaged
 * or can't be read. V8 runs bytecode without checking it, and a checksum would cost much of the
 * gain, so the file holds two copies. The second is compared in chunks, since fresh memory is slow
 * to touch.
 */
function readBytecode() {
  const { closeSync, fstatSync, openSync, readSync } = require('node:fs');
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

function start() {
  const filename = `${dist}/minesweeper.js`;
  requireBuild('minesweeper', filename);
  const { Script } = require('node:vm');
  const source = require('node:fs').readFileSync(filename, 'utf8');
  // Compiling the bundle would take half of a call's own time.
  const script = new Script(source, { filename, cachedData: readBytecode() });
  script.runInThisContext()(require, dist);
}

module.exports = { requireBuild, start };
if (require.main === module) start();
