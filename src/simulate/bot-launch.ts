import { type ChildProcess, type IOType, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { type EventEmitter, once } from 'node:events';
import { ignoreSystemErrors } from '../errors.ts';
import { spawnGuarded } from '../store/guard.ts';
import { IS_WINDOWS } from '../store/system.ts';

// Starts a bot's command, in such a way that none of its processes outlives the run.

export interface LaunchedBot {
  readonly child: ChildProcess;
  /** Kills the bot and every process that it started. Call it once. */
  kill(): Promise<void>;
}

/** How long a bot gets to exit by itself, and how long a kill may take. */
export const GRACE_MS = 1000;
const STDIO: IOType[] = ['pipe', 'pipe', 'inherit'];

/**
 * On Linux, kills any process that left the bot's group. It finds those by `marker`, an environment
 * variable that only the bot's descendants have.
 */
function killStrays(marker: string): string {
  return `for file in $(grep -ls ${marker} /proc/[0-9]*/environ); do file=\${file%/*}; kill -9 "\${file##*/}"; done`;
}

/** Returns a child process, or throws the error that kept it from starting. */
async function started(child: ChildProcess): Promise<ChildProcess> {
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  return child;
}

function hasExited({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode !== null || signalCode !== null;
}

/** Waits for an event, unless it has already happened, for at most `GRACE_MS`. */
async function closing(source: EventEmitter, event: string, hasHappened: boolean): Promise<void> {
  if (!hasHappened)
    await once(source, event, { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => {});
}

async function launchOnUnix(command: string): Promise<LaunchedBot> {
  const marker = `MINESWEEPER_BOT_${randomBytes(8).toString('hex')}=1`;
  const argv = ['env', marker, '/bin/sh', '-c', command];
  const { child, guard } = spawnGuarded(argv, killStrays(marker), { stdio: STDIO });
  await started(child);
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

/**
 * A program and its arguments with nothing that needs `cmd`, such as `"my node" bot.js`. It captures the
 * program with or without quotes, and the rest.
 */
const PLAIN_COMMAND =
  /^\s*(?:"([^"%]+(?<!\.cmd|\.bat))"|([^\s"%&|<>^()]+(?<!\.cmd|\.bat)))(\s[^%&|<>^]*)?$/i;

/**
 * Windows has no process groups. It kills Node's own children however Node exits, but not theirs,
 * so a plain command is started without `cmd` in between.
 */
async function launchOnWindows(command: string): Promise<LaunchedBot> {
  const byShell = () => started(spawn(command, { stdio: STDIO, shell: true }));
  const [, quotedProgram, program = quotedProgram, rest] = PLAIN_COMMAND.exec(command) ?? [];
  const direct = { stdio: STDIO, argv0: `"${program}"`, windowsVerbatimArguments: true };
  // Async, because `spawn` throws some errors and emits others.
  const directly = async () => started(spawn(program, rest ? [rest] : [], direct));
  // A name that is no program may still be a script, a batch file or a command of `cmd`.
  const child = await (program ? directly().catch(byShell) : byShell());
  async function kill(): Promise<void> {
    // The id of a process that has ended may already be another's.
    if (hasExited(child)) return;
    const killer = spawn('taskkill', ['/f', '/t', '/pid', `${child.pid}`], { stdio: 'ignore' });
    await new Promise((resolve) => killer.on('close', resolve).on('error', resolve));
    child.kill();
    await closing(child, 'exit', hasExited(child));
  }
  return { child, kill };
}

/** Starts a bot's command line. Throws if the system can't. */
export const launch = IS_WINDOWS ? launchOnWindows : launchOnUnix;
