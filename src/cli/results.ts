import { closeSync, openSync } from 'node:fs';
import { GameError } from '../errors.ts';
import {
  isPlainFile,
  ResultsFile,
  readingResults,
  writingResults,
} from '../simulate/results-file.ts';
import { authorOf } from '../simulate/results-lines.ts';
import { writeAll } from '../store/streams.ts';
import { type Io, PIPE, writeTo } from './io.ts';

// Where the lines of `--results` go, and what a run may overwrite.

/** Stops a series whose results nobody reads any more. */
export class ReaderGone extends Error {}

/** Results that go to standard output, a named pipe or a device, and so can't be put in order later. */
export class ResultsPipe {
  private readonly descriptor: number | undefined;

  constructor(
    readonly name: string,
    private readonly io: Io,
  ) {
    if (name !== PIPE) this.descriptor = writingResults(name, () => openSync(name, 'w'));
  }

  append(line: string): void {
    const { name, descriptor, io } = this;
    const hasReader =
      descriptor === undefined
        ? writeTo(io.stdout, line)
        : writingResults(name, () => writeAll(descriptor, line));
    if (!hasReader) throw new ReaderGone();
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}

export type Results = ResultsFile | ResultsPipe;

/** Opens the results of a run, which must `close` them. A file is locked, and not yet changed. */
export function openResults(name: string, io: Io): Results {
  return name !== PIPE && isPlainFile(name) ? ResultsFile.lock(name) : new ResultsPipe(name, io);
}

/** Throws unless a file that is not empty may be overwritten without `--force`. */
export function checkOverwrite({ name }: ResultsFile, hasBot: boolean): void {
  const author = readingResults(name, () => authorOf(name));
  if (author === 'the solver' && !hasBot) return;
  const content =
    author === 'another' ? 'is not empty, and holds no results' : `holds ${author}'s results`;
  const remedy =
    author === 'a bot' && hasBot ? 'Add --resume to go on with its run' : 'Name another file';
  throw new GameError(
    'results-exist',
    `The file ${name} ${content}. ${remedy}, or add --force to overwrite it.`,
  );
}
