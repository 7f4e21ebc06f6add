import { GameError, systemReason } from '../errors.ts';
import { readPath, TOO_LARGE } from '../store/streams.ts';
import type { Io } from './io.ts';
import { PIPE } from './options.ts';

const CODES = {
  script: 'bad-script',
  board: 'bad-board',
  position: 'bad-position',
  cells: 'usage',
} as const;

/** Where an input is, to follow "the board" or the like. */
export function inputName(path: string): string {
  return path === PIPE ? 'on standard input' : path;
}

/** The bytes of a file, or of standard input. */
export function readInputFile(
  kind: keyof typeof CODES,
  path: string,
  io: Pick<Io, 'readInput'>,
): Uint8Array {
  const name = `the ${kind} ${inputName(path)}`;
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
  throw new GameError(CODES[kind], `Can't use ${name}. ${TOO_LARGE} Give a smaller one.`);
}
