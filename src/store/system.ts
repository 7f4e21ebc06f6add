import { systemCode } from '../errors.ts';
import { shellWord } from '../escape.ts';

// Hides the ways in which Windows differs from Unix.

export const IS_WINDOWS = process.platform === 'win32';

const LONGEST_PAUSE_MS = 50;

/** Blocks this thread. */
export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Sleeps before another try: longer after each one, and at random so that callers spread out. */
export function backOff(tries: number): void {
  sleep(Math.min(2 ** tries, LONGEST_PAUSE_MS) * (0.5 + Math.random()));
}

/**
 * Returns whether a call may have failed only because another process has the file open. Windows
 * refuses to replace such a file, and may refuse to open it, with the code of a denied permission.
 */
export function isInUse(error: unknown): boolean {
  return IS_WINDOWS && ['EPERM', 'EBUSY'].includes(systemCode(error) ?? '');
}

/** Runs `step`, and retries it while its file `isInUse`, until the time `deadline`. */
export function whenFree<Value>(deadline: number, step: () => Value): Value {
  for (let tries = 0; ; tries++) {
    try {
      return step();
    } catch (error) {
      if (!isInUse(error) || Date.now() >= deadline) throw error;
      backOff(tries);
    }
  }
}

/** Quotes a path for the user's shell. Only double quotes work in both cmd and PowerShell. */
export function pathWord(path: string): string {
  const word = shellWord(path);
  if (!IS_WINDOWS || word === path) return word;
  return /^(?!.*::)[\p{L}\p{N} _./\\:()'+,@~-]+$/u.test(path) ? `"${path}"` : word;
}
