import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { ROOT } from './folders.ts';

export const COMMAND = join(ROOT, 'bin/minesweeper.cjs');

/** A new user's environment: none of ours, no CI, and the built command on the path. */
export const ENV = {
  PATH: [join(ROOT, 'bin'), process.env.PATH, dirname(process.execPath), '/usr/games'].join(
    delimiter,
  ),
  LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
};

/** Starts a program in a folder. `done` resolves to its exit code and output. */
export function start(folder, program, args, env) {
  const child = spawn(program, args, {
    cwd: folder,
    env: { ...ENV, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const chunks = { out: [], err: [] };
  child.stdout.on('data', (chunk) => chunks.out.push(chunk));
  child.stderr.on('data', (chunk) => chunks.err.push(chunk));
  const text = (name) => String(Buffer.concat(chunks[name]));
  child.done = new Promise((resolve) =>
    child.on('close', (code) => resolve({ code, out: text('out'), err: text('err') })),
  );
  return child;
}

/** Starts the built command. */
export function startCommand(folder, words) {
  return start(folder, process.execPath, [COMMAND, ...words.split(' ')]);
}

/** Runs the built command to its end. */
export function command(folder, words) {
  return startCommand(folder, words).done;
}

/** Runs a bash script that stops at the first failure. */
export function shell(folder, script, env) {
  return start(folder, 'bash', ['-eo', 'pipefail', '-c', script], env).done;
}

/** Waits until a condition holds, and returns its value. */
export async function until(condition, milliseconds = 2) {
  for (;;) {
    const value = await condition();
    if (value) return value;
    await pause(milliseconds);
  }
}

/** Returns the path of a program, or undefined if it is not installed. */
function findProgram(name) {
  return ENV.PATH.split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(existsSync);
}

/** Skips a test with a note, or with REQUIRE_PROGRAMS set fails it. */
function skipFor(context, missing) {
  const reason = `this machine has no ${missing}`;
  if (process.env.REQUIRE_PROGRAMS) throw new Error(reason);
  process.stderr.write(`Skipped "${context.task.name}": ${reason}.\n`);
  return context.skip(reason);
}

/** Returns the path of a program, or of a file of Linux's such as `/dev/full`. Without it, skips the test. */
export function needs(context, name) {
  return findProgram(name) ?? skipFor(context, name);
}

/** Skips a test unless `python3` has a package. */
export function needsPythonPackage(context, name) {
  const probe = `import importlib.util, sys; sys.exit(not importlib.util.find_spec("${name}"))`;
  if (spawnSync(needs(context, 'python3'), ['-c', probe], { env: ENV }).status !== 0)
    skipFor(context, `Python package ${name}`);
}
