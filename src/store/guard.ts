import { type ChildProcess, type IOType, type SpawnOptions, spawn } from 'node:child_process';
import type { Duplex } from 'node:stream';

// No child may outlive us, and SIGINT and SIGTERM must end us at once. A signal handler can't do
// both, since it runs only when this thread is idle. So we install none, and give each child a
// guard: a shell in the child's process group that waits on a pipe from us. The system closes that
// pipe however we exit.

export interface GuardedChild {
  readonly child: ChildProcess;
  /** Closing it sets the guard off, and a line end sends the guard away. */
  readonly guard: Duplex;
}

/**
 * Starts a program on Unix, in a process group of its own. `cleanUp` is the guard's shell code,
 * after which it kills the group. A program that is not found exits with 127.
 */
export function spawnGuarded(
  argv: readonly string[],
  cleanUp: string,
  options: SpawnOptions & { stdio: IOType[] },
): GuardedChild {
  // The guard reads from descriptor 3. A line means that all went well, and the pipe's end that we died.
  const launcher = `(
    trap '' HUP INT TERM
    read _ <&3 && exit
    ${cleanUp}
    kill -9 0
  ) </dev/null >/dev/null 2>&1 &
  exec "$@" 3<&-`;
  const stdio = [...options.stdio, 'pipe' as const];
  const child = spawn('/bin/sh', ['-c', launcher, 'sh', ...argv], {
    ...options,
    stdio,
    detached: true,
  });
  // A child that could not start has no pipes. An error on this one means that the guard is gone.
  const guard = (child.stdio?.[3] as Duplex)?.on('error', () => {}).resume();
  return { child, guard };
}
