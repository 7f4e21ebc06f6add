#!/usr/bin/env node
// Starts the command from bytecode, since compiling a bundle would take half of a call's own time.
// All that a usual call needs is in this file, because each further one would slow it down.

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

const DIST = `${__dirname}/../dist`;
/**
 * The bundle to try first for a word of the command line. One that lacks the command declines, and `all`
 * then runs it, so a wrong or missing entry costs only time. See src/cli/entry.ts.
 */
const BUNDLES = {
  moves: 'move clear mark finish reset show chord undo redo restore status unmark flag open',
  games: 'new export',
  solver: 'hint odds review auto run',
};

const bundlePath = (name) => `${DIST}/command-${name}.cjs`;
const bytecodePath = (name) =>
  `${DIST}/command-${name}-${process.version}-${process.platform}-${process.arch}.bytecode`;

function guessBundle(argv) {
  for (const word of argv)
    for (const name in BUNDLES) if (BUNDLES[name].split(' ').includes(word)) return name;
  return undefined;
}

/**
 * Returns the bytecode for a bundle, or undefined if that is missing, damaged or of another bundle.
 * V8 checks neither of the last two, and a checksum would cost much of the gain. So the file holds
 * the bytecode twice, and then the bundle that it was made from.
 */
function readBytecode(name, source) {
  let file;
  try {
    file = require('node:fs').readFileSync(bytecodePath(name));
  } catch {
    return undefined;
  }
  const length = (file.length - source.length) >> 1;
  const bytecode = file.subarray(0, length);
  const isIntact =
    length > 0 &&
    bytecode.equals(file.subarray(length, 2 * length)) &&
    source.equals(file.subarray(2 * length));
  return isIntact ? bytecode : undefined;
}

/** Compiles a bundle, which is ASCII, with any bytecode for it. */
function compile(name, source, cachedData) {
  const { Script } = require('node:vm');
  return new Script(source.toString('latin1'), { filename: bundlePath(name), cachedData });
}

/** Returns the function that a bundle is. */
function load(name) {
  requireBuild('minesweeper', bundlePath(name));
  const source = require('node:fs').readFileSync(bundlePath(name));
  const bytecode = readBytecode(name, source);
  const script = bytecode && compile(name, source, bytecode);
  if (script && !script.cachedDataRejected) return script.runInThisContext();
  // The build was made by another Node. From 22 on, Node can cache what it compiles by itself.
  const modules = require('node:module');
  if (modules.enableCompileCache) modules.enableCompileCache();
  return require(bundlePath(name));
}

async function start() {
  const argv = process.argv.slice(2);
  const runIn = (name) => load(name)(require, DIST).runCommand(argv);
  const guess = guessBundle(argv);
  const exitCode = guess && (await runIn(guess));
  // All output is synchronous, so we can exit at once, which is quicker than Node's own shutdown.
  process.exit(exitCode === undefined ? await runIn('all') : exitCode);
}

module.exports = { DIST, bundlePath, bytecodePath, compile, requireBuild, start };
if (require.main === module) start();
