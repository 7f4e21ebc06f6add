import { GameError, parsing, systemReason } from '../errors.ts';
import { shellWord } from '../escape.ts';
import { isScript } from '../formats/script.ts';
import { readPath } from '../store/streams.ts';
import type { Io } from './io.ts';
import { PIPE } from './io.ts';

const INPUT_CODES = {
  script: 'bad-script',
  board: 'bad-board',
  position: 'bad-position',
  cells: 'usage',
} as const;

type InputKind = keyof typeof INPUT_CODES;

/** Returns advice for a path that can't be read, which may be the text itself by mistake. */
function adviceOnPath(kind: InputKind, path: string): string {
  if (kind === 'script' && isScript(path))
    return `To run it as a script, pipe it in: echo ${shellWord(path)} | minesweeper run`;
  // Such as `121\nooo`, with a real line end or not, or `[[0, 1]]`.
  const mayBeGrid = kind !== 'script' && /\n|\\n|^\[/.test(path);
  return mayBeGrid
    ? 'To give the text itself, pipe it in, with - for the file.'
    : 'Check the path.';
}

/** Reads a file, or standard input for `-`, and parses it. Any error names the input. */
export function parseInput<Value>(
  kind: InputKind,
  path: string,
  io: Io,
  parse: (bytes: Uint8Array) => Value,
): Value {
  const name = `${kind} ${path === PIPE ? 'on standard input' : path}`;
  const read = () => parse(path === PIPE ? io.readInput() : readPath(path));
  try {
    return parsing(INPUT_CODES[kind], read, `The ${name}`);
  } catch (error) {
    const problem = `Can't read the ${name}: ${systemReason(error)}.`;
    throw new GameError('input-unreadable', `${problem} ${adviceOnPath(kind, path)}`);
  }
}
