import { GameError, systemReason } from '../errors.ts';
import { readPath, TOO_LARGE } from '../store/streams.ts';
import type { Io } from './io.ts';
import { PIPE } from './options.ts';

/** The bytes of a script or a board, from a file or from standard input. */
export function readInputFile(kind: 'script' | 'board', path: string, io: Io): Uint8Array {
  const name = `the ${kind} ${path === PIPE ? 'on standard input' : path}`;
  let bytes: Uint8Array | undefined;
  try {
    bytes = path === PIPE ? io.readInput() : readPath(path);
  } catch (error) {
    throw new GameError(
      'input-unreadable',
      `Can't read ${name}: ${systemReason(error)}. Check the path.`,
    );
  }
  if (bytes) return bytes;
  throw new GameError(`bad-${kind}`, `Can't use ${name}. ${TOO_LARGE} Give a smaller one.`);
}
