import { closeSync, fstatSync, openSync, readFileSync, readSync, writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { GameError, systemCode } from '../errors.ts';

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const TOO_LARGE = 'It is over the limit of 64 MiB.';

/** Blocks this thread. */
export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Retries on EAGAIN, since a pipe that is shared with another program may be non-blocking. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (systemCode(error) !== 'EAGAIN') throw error;
      sleep(1);
    }
  }
}

/** Returns the kind of a descriptor. It calls `isatty` last, since that module is slow to load. */
export function kindOf(
  descriptor: number,
  stats = fstatSync(descriptor),
): 'terminal' | 'file' | 'pipe' {
  if (stats.isFile()) return 'file';
  return stats.isCharacterDevice() && isatty(descriptor) ? 'terminal' : 'pipe';
}

/**
 * Reads a descriptor to its end. Returns undefined past the size limit, and throws for a terminal.
 */
export function readAll(descriptor: number): Uint8Array | undefined {
  const stats = fstatSync(descriptor);
  if (kindOf(descriptor, stats) === 'terminal') {
    throw new GameError(
      'usage',
      'Expected piped input, but this is a terminal. Pipe it in, or name a file.',
    );
  }
  if (stats.size > MAX_FILE_BYTES) return undefined;
  if (stats.isFile()) return readFileSync(descriptor);
  // Memory that is never written costs nothing, so we can allocate for the whole limit at once.
  const buffer = Buffer.allocUnsafe(MAX_FILE_BYTES + 1);
  for (let length = 0; length < buffer.length; ) {
    const count = whenReady(() =>
      readSync(descriptor, buffer, length, buffer.length - length, null),
    );
    if (count === 0) return buffer.subarray(0, length);
    length += count;
  }
  return undefined;
}

/** Reads a file by `readAll`. */
export function readPath(path: string): Uint8Array | undefined {
  const descriptor = openSync(path, 'r');
  try {
    return readAll(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Writes every byte, however slow the reader. Returns false if the reader has gone. */
export function writeAll(descriptor: number, data: string | Uint8Array): boolean {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  try {
    for (let written = 0; written < bytes.length; ) {
      written += whenReady(() => writeSync(descriptor, bytes, written));
    }
    return true;
  } catch (error) {
    if (systemCode(error) === 'EPIPE' || systemCode(error) === 'ECONNRESET') return false;
    throw error;
  }
}
