import { spawn } from 'node:child_process';
import { systemCode } from '../errors.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import { spawnGuarded } from '../store/guard.ts';
import { IS_WINDOWS } from '../store/system.ts';

// Runs one git command, which can neither hang the run nor outlive it.

export const NOT_FOUND = 127;
/** Git removes its lock files on SIGTERM, so it gets that first. */
const ASK_TO_STOP = 'kill 0; sleep 0.2';
const MAX_OUTPUT_BYTES = 2 * MAX_FILE_BYTES;

export interface GitCall {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly input?: Buffer | string;
  /** How long git may be silent. A long transfer prints its progress, so it is never cut short. */
  readonly stallSeconds: number;
}

export interface GitResult {
  /** Null if git was stopped or killed. */
  readonly status: number | null;
  readonly stdout: Buffer;
  /** What went wrong, on one line. */
  readonly complaint: string;
}

/** `Writing objects:  50% (1/2)` or `Total 3 (delta 0)`. */
const PROGRESS =
  /^(?:remote: )?(?:[\w ]+: +\d+(?:%.*|, done\.)? *|Total \d.*|Delta compression.*)$/;

function complaintIn(stderr: string): string {
  return stderr
    .split(/[\r\n]/)
    .filter((line) => !line.startsWith('hint:') && !PROGRESS.test(line))
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Runs git, and rejects only if the system can't start it. */
export function runGit(
  args: string[],
  { cwd, env, input, stallSeconds }: GitCall,
): Promise<GitResult> {
  const { child, guard } = IS_WINDOWS
    ? { child: spawn('git', args, { cwd, env }), guard: undefined }
    : spawnGuarded(['git', ...args], ASK_TO_STOP, { cwd, env, stdio: ['pipe', 'pipe', 'pipe'] });
  const [stdout, stderr]: Buffer[][] = [[], []];
  let bytes = 0;
  let stopReason: string | undefined;
  const stop = (reason: string) => {
    stopReason ??= reason;
    if (guard) guard.end();
    else spawn('taskkill', ['/f', '/t', '/pid', `${child.pid}`]).on('error', () => child.kill());
    for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  };
  const stalled = `It was stopped after ${stallSeconds} s without progress.`;
  const timer = setTimeout(stop, stallSeconds * 1000, stalled);
  const collectIn = (chunks: Buffer[]) => (chunk: Buffer) => {
    timer.refresh();
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > MAX_OUTPUT_BYTES) stop('Its output was too large.');
  };
  const sendGuardAway = () => stopReason === undefined && guard?.end('\n');
  child.stdout?.on('data', collectIn(stdout));
  child.stderr?.on('data', collectIn(stderr));
  // Git's helpers share its standard error, so once that closes, none is left to guard against.
  child.on('exit', () =>
    child.stderr?.closed ? sendGuardAway() : child.stderr?.on('close', sendGuardAway),
  );
  // If git leaves its input unread, its exit code says why.
  child.stdin?.on('error', () => {}).end(input);
  const statusOf = (exitCode: number | null) => {
    if (stopReason) return null;
    return child.pid === undefined ? NOT_FOUND : exitCode;
  };
  return new Promise<GitResult>((resolve, reject) => {
    child.on('error', (error) => systemCode(error) === 'ENOENT' || reject(error));
    child.on('close', (status, signal) =>
      resolve({
        status: statusOf(status),
        stdout: Buffer.concat(stdout),
        complaint: complaintIn(`${Buffer.concat(stderr)}\n${stopReason ?? signal ?? ''}`),
      }),
    );
  }).finally(() => clearTimeout(timer));
}
