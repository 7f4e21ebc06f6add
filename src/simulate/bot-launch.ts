import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { ignoreSystemErrors } from '../errors.ts';

// Starts a bot's command, in such a way that none of its processes outlives the run.

export interface LaunchedBot {
  readonly child: ChildProcess;
  /** Kills the bot and every process that it started. Call it once. */
  kill(): Promise<void>;
}

/** How long a bot gets to exit by itself, and how long a kill may take. */
export const GRACE_MS = 1000;

// The launcher starts a guard in the bot's process group. The guard reads a pipe from us, which
// closes however we exit, and then kills the group. On Linux it first kills any process that left
// the group, which it finds by an environment variable that only the bot's descendants have.
const LAUNCHER = `(
  trap '' HUP INT TERM
  read _ <&3
  for file in $(grep -ls "$2" /proc/[0-9]*/environ); do file=\${file%/*}; kill -9 "\${file##*/}"; done
  kill -9 0
) </dev/null >/dev/null 2>&1 &
exec env "$2" /bin/sh -c "$1" 3<&-`;

/** Returns a child process, or throws the error that kept it from starting. */
async function started(child: ChildProcess): Promise<ChildProcess> {
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  return child;
}

function hasExited({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode !== null || signalCode !== null;
}

/** Waits for an event, unless it has already happened, for at most `GRACE_MS`. */
function closing(
  source: NodeJS.EventEmitter,
  event: string,
  hasHappened: boolean,
): Promise<void> | undefined {
  if (hasHappened) return undefined;
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, GRACE_MS);
    source.once(event, () => resolve(clearTimeout(timer)));
  });
}

/** Throws if the system can't start the command. */
export async function launch(command: string): Promise<LaunchedBot> {
  const marker = `MINESWEEPER_BOT_${randomBytes(8).toString('hex')}=1`;
  const child = await started(
    spawn('/bin/sh', ['-c', LAUNCHER, 'sh', command, marker], {
      detached: true,
      stdio: ['pipe', 'pipe', 'inherit', 'pipe'],
    }),
  );
  // An error means that the guard is gone, which `kill` handles.
  const guard = (child.stdio[3] as Duplex).on('error', () => {}).resume();
  async function kill(): Promise<void> {
    guard.end();
    await Promise.all([
      closing(guard, 'close', guard.closed),
      closing(child, 'exit', hasExited(child)),
    ]);
    if (!guard.closed || !hasExited(child))
      ignoreSystemErrors(() => child.pid && process.kill(-child.pid, 'SIGKILL'));
    guard.destroy();
  }
  return { child, kill };
}
