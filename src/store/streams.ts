import {
  closeSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  type Stats,
  statSync,
  writeSync,
} from 'node:fs';
import { isatty } from 'node:tty';
import { GameError, ParseError, systemCode } from '../errors.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import { IS_WINDOWS, sleep } from './system.ts';

const TOO_LARGE = 'It is over the limit of 64 MiB.';

/** How systems say that the other end of a pipe is closed. */
const CLOSED = ['EPIPE', 'ECONNRESET', 'EOF'];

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

export type StreamKind = 'terminal' | 'file' | 'pipe';

function isDevNull({ rdev }: Stats): boolean {
  return !IS_WINDOWS && rdev === statSync('/dev/null', { throwIfNoEntry: false })?.rdev;
}

/** Returns the kind of a descriptor. It calls `isatty` last, since that module is slow to load. */
export function kindOf(descriptor: number, stats = fstatSync(descriptor)): StreamKind {
  if (stats.isFile()) return 'file';
  return stats.isCharacterDevice() && !isDevNull(stats) && isatty(descriptor) ? 'terminal' : 'pipe';
}

/** Returns how many bytes were read, which is 0 at the end. Windows may throw EOF there. */
function readSome(descriptor: number, buffer: Uint8Array): number {
  try {
    return whenReady(() => readSync(descriptor, buffer));
  } catch (error) {
    if (systemCode(error) === 'EOF') return 0;
    throw error;
  }
}

/** Reads a descriptor to its end. Throws for a terminal, and a `ParseError` past the size limit. */
export function readAll(descriptor: number): Uint8Array {
  const stats = fstatSync(descriptor);
  if (kindOf(descriptor, stats) === 'terminal') {
    throw new GameError(
      'usage',
      'Expected piped input, but this is a terminal. Pipe it in, or name a file.',
    );
  }
  if (stats.size > MAX_FILE_BYTES) throw new ParseError(TOO_LARGE);
  if (stats.isFile()) return readFileSync(descriptor);
  // Memory that is never written costs nothing, so we can allocate for the whole limit at once.
  const buffer = Buffer.allocUnsafe(MAX_FILE_BYTES + 1);
  for (let length = 0; length < buffer.length; ) {
    const count = readSome(descriptor, buffer.subarray(length));
    if (count === 0) return buffer.subarray(0, length);
    length += count;
  }
  throw new ParseError(TOO_LARGE);
}

/** Reads a file by `readAll`. */
export function readPath(path: string): Uint8Array {
  const descriptor = openSync(path, 'r');
  try {
    return readAll(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Writes every byte, however slow the reader. Returns false if the reader has gone. */
export function writeAll(descriptor: number, data: string | Uint8Array): boolean {
  if (IS_WINDOWS && isatty(descriptor)) {
    // Only Node's own stream gives a Windows console Unicode and colours. It writes synchronously.
    process[descriptor === 2 ? 'stderr' : 'stdout'].write(data);
    return true;
  }
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  try {
    for (let written = 0; written < bytes.length; ) {
      written += whenReady(() => writeSync(descriptor, bytes, written));
    }
    return true;
  } catch (error) {
    if (CLOSED.includes(systemCode(error) ?? '')) return false;
    throw error;
  }
}
