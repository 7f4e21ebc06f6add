import {
  closeSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { GameError, ParseError, systemReason } from '../errors.ts';
import type { Line } from '../formats/text.ts';
import { decodeText } from '../formats/text.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import { writeAll } from '../store/streams.ts';

// The file of `--results`. A run only ever appends to it, so that a kill can cut its last line short
// and do no more. A resumed run therefore leaves two lines for a game that failed and was played
// again. When it ends, it puts a file with one line for each game in the old one's place.

const CHUNK_BYTES = 1 << 16;
const NEWLINE = 10;

/** A line of a file, without its end. */
export interface FileLine extends Line {
  /** Where its bytes begin, and where those of the next line do. */
  readonly start: number;
  readonly end: number;
  /** False for a last line with no line end. */
  readonly isEnded: boolean;
}

/** Runs a step of writing the file. */
function writingResults<Value>(path: string, step: () => Value): Value {
  try {
    return step();
  } catch (error) {
    const message = `Can't write the results to ${path}: ${systemReason(error)}.`;
    throw new GameError('output-failed', message);
  }
}

/** Returns whether a path names a regular file that is not empty. */
export function hasContent(path: string): boolean {
  const stats = writingResults(path, () => statSync(path, { throwIfNoEntry: false }));
  return stats?.isFile() === true && stats.size > 0;
}

/** Yields a file's lines, and never holds more than one. It throws for a line that is too long. */
export function* linesOf(path: string): Generator<FileLine> {
  const file = openSync(path, 'r');
  try {
    let pieces: Buffer[] = [];
    let start = 0;
    let position = 0;
    let number = 0;
    const takeLine = (end: number, isEnded: boolean): FileLine => {
      const line = {
        number: ++number,
        text: decodeText(Buffer.concat(pieces)),
        start,
        end,
        isEnded,
      };
      pieces = [];
      start = end;
      return line;
    };
    while (position - start <= MAX_FILE_BYTES) {
      const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      const chunk = buffer.subarray(0, readSync(file, buffer));
      if (chunk.length === 0) break;
      let from = 0;
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, from)) {
        pieces.push(chunk.subarray(from, at));
        from = at + 1;
        yield takeLine(position + from, true);
      }
      pieces.push(chunk.subarray(from));
      position += chunk.length;
    }
    if (position - start > MAX_FILE_BYTES) throw new ParseError(`Line ${number + 1} is too long.`);
    if (position > start) yield takeLine(position, false);
  } finally {
    closeSync(file);
  }
}

/** Where the newest line of each game lies in a file. */
export class ResultsIndex {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  /** False once the file has a line out of order, or two for one game. */
  isTidy = true;
  /** How many of the file's bytes are whole lines. */
  size = 0;

  /** One more than the highest game that has a line. */
  get length(): number {
    return this.starts.length;
  }

  add(game: number, start: number, end: number): void {
    if (game < this.starts.length) this.isTidy = false;
    this.starts[game] = start;
    this.ends[game] = end;
    this.size = end;
  }

  /** Visits the bytes of each game's line, in the order of the games. */
  forEach(visit: (start: number, end: number) => void): void {
    this.starts.forEach((start, game) => {
      visit(start, this.ends[game]);
    });
  }
}

/** Replaces a file, in one step, by one that has the newest line of each game in order. */
function tidy(link: string, index: ResultsIndex): void {
  const path = realpathSync(link);
  const tidyPath = `${path}.resuming`;
  const source = openSync(path, 'r');
  const target = openSync(tidyPath, 'w');
  try {
    fchmodSync(target, fstatSync(source).mode & 0o777);
    index.forEach((start, end) => {
      const line = Buffer.allocUnsafe(end - start);
      const length = readSync(source, line, 0, line.length, start);
      // As text, the first line loses any byte order mark, which could not stand on a later one.
      writeAll(target, decodeText(line.subarray(0, length)));
    });
    fsyncSync(target);
  } finally {
    closeSync(source);
    closeSync(target);
  }
  renameSync(tidyPath, path);
}

/** Writes the lines of one run. */
export class ResultsWriter {
  private readonly file: number;

  /** With the `index` of a file that is resumed, it goes on after that file's last whole line. */
  constructor(
    private readonly path: string,
    private readonly index?: ResultsIndex,
  ) {
    this.file = writingResults(path, () => {
      if (!index) return openSync(path, 'w');
      // The index counts a line end for a whole last line that lacks one.
      const lacksLineEnd = statSync(path).size < index.size;
      if (!lacksLineEnd) truncateSync(path, index.size);
      const file = openSync(path, 'a');
      if (lacksLineEnd) writeAll(file, '\n');
      return file;
    });
  }

  /** `line` is ASCII, and has its line end. */
  append(game: number, line: string): void {
    const { index } = this;
    writingResults(this.path, () => writeAll(this.file, line));
    index?.add(game, index.size, index.size + line.length);
  }

  close(): void {
    const { path, index } = this;
    closeSync(this.file);
    if (index && !index.isTidy) writingResults(path, () => tidy(path, index));
  }
}
