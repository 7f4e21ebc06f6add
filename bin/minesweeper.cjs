#!/usr/bin/env node
// Starts the command from bytecode, since compiling the bundle would take half of a call's own time.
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
const BUNDLE = `${DIST}/minesweeper.js`;
/** The kind of bytecode that suits a command, if that is not `moves`. Any kind runs any command. */
const KINDS = new Map([
  ['new', 'scripts'],
  ['reset', 'scripts'],
  ['run', 'scripts'],
  ['status', 'scripts'],
  ['hint', 'solver'],
  ['odds', 'solver'],
  ['auto', 'solver'],
  ['review', 'solver'],
]);
const WRITABLE_BY_OTHERS = 0o022;
const STICKY = 0o1000;

function bytecodeName(kind, tag = '') {
  return `${kind}-${process.version}-${process.platform}-${process.arch}${tag}.bytecode`;
}

/** Returns our folder in the user's cache, or undefined if there is to be none. */
function cacheFolder() {
  const { env, platform, versions } = process;
  if (env.NODE_DISABLE_COMPILE_CACHE || versions.bun) return undefined;
  const inHome = platform === 'darwin' ? 'Library/Caches' : '.cache';
  const choices =
    platform === 'win32'
      ? [env.LOCALAPPDATA]
      : [env.XDG_CACHE_HOME, env.HOME && `${env.HOME}/${inHome}`];
  const { isAbsolute, join } = require('node:path');
  const base = choices.find((choice) => choice && isAbsolute(choice));
  return base && join(base, 'minesweeper-oneshot');
}

/**
 * Returns a short hash of this install, this Node and its flags. V8 takes only bytecode that was made
 * under the same flags, so each gets files of its own.
 */
function cacheTag() {
  const { execPath, execArgv, env } = process;
  const setup = [DIST, execPath, execArgv, env.NODE_OPTIONS].join();
  let hash = 0;
  for (let at = 0; at < setup.length; at++) hash = (hash * 31 + setup.charCodeAt(at)) >>> 0;
  return `-${hash}`;
}

/**
 * Returns whether a path exists, and no other user could change what it leads to. Others may write to
 * a sticky folder above it, such as /tmp, since they can't replace what is ours there. Windows has no
 * such modes, and keeps %LOCALAPPDATA% private itself.
 */
function isPrivate(path, mayBeSticky = false) {
  const { lstatSync, realpathSync } = require('node:fs');
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats || process.platform === 'win32') return stats !== undefined;
  if (stats.uid !== 0 && stats.uid !== process.geteuid()) return false;
  const isGuarded = stats.isSymbolicLink()
    ? isPrivate(realpathSync.native(path), mayBeSticky)
    : (stats.mode & WRITABLE_BY_OTHERS) === 0 || (mayBeSticky && (stats.mode & STICKY) !== 0);
  const parent = require('node:path').dirname(path);
  // A file's own folder must be closed to others, who could otherwise put a hard link there.
  return isGuarded && (parent === path || isPrivate(parent, stats.isDirectory()));
}

/** Returns whether a file goes on with some bytes. It reads in chunks, as fresh memory is slow to touch. */
function goesOnWith(file, bytes, chunk) {
  const { readSync } = require('node:fs');
  for (let at = 0; at < bytes.length; at += chunk.length) {
    const length = Math.min(chunk.length, bytes.length - at);
    if (readSync(file, chunk, 0, length) < length) return false;
    if (chunk.compare(bytes, at, at + length, 0, length) !== 0) return false;
  }
  return true;
}

/**
 * Returns the bytecode in a file, or undefined if that is unreadable, damaged or of another bundle.
 * V8 checks neither of the last two, and a checksum would cost much of the gain. So the file holds
 * the bytecode twice, and then the bundle that it was made from.
 */
function readBytecode(path, source, mustBePrivate) {
  const { closeSync, fstatSync, openSync, readSync } = require('node:fs');
  try {
    if (mustBePrivate && !isPrivate(path)) return undefined;
    const file = openSync(path);
    const length = (fstatSync(file).size - source.length) >> 1;
    const bytecode = Buffer.allocUnsafe(Math.max(length, 1));
    const chunk = Buffer.allocUnsafe(65_536);
    const isIntact =
      readSync(file, bytecode) === length &&
      goesOnWith(file, bytecode, chunk) &&
      goesOnWith(file, source, chunk);
    closeSync(file);
    return isIntact ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

/** Compiles the bundle, which is ASCII, with any bytecode for it. */
function compile(source, filename, cachedData) {
  const { Script } = require('node:vm');
  return new Script(source.toString('latin1'), { filename, cachedData });
}

async function start() {
  requireBuild('minesweeper', BUNDLE);
  const source = require('node:fs').readFileSync(BUNDLE);
  const kind = KINDS.get(process.argv.find((word) => KINDS.has(word))) || 'moves';
  const folder = cacheFolder();
  const tag = cacheTag();
  const bytecode =
    (folder && readBytecode(`${folder}/${bytecodeName(kind, tag)}`, source, true)) ||
    readBytecode(`${DIST}/${bytecodeName(kind)}`, source, false);
  const script = compile(source, BUNDLE, bytecode);
  if (folder && (!bytecode || script.cachedDataRejected))
    await require('./bytecode.cjs').fillCache(folder, tag);
  const { runCommand } = script.runInThisContext()(require, DIST);
  // All output is synchronous, so we can exit at once, which is quicker than Node's own shutdown.
  process.exit(await runCommand(process.argv.slice(2)));
}

module.exports = { BUNDLE, DIST, bytecodeName, compile, isPrivate, requireBuild, start };
if (require.main === module) start();
