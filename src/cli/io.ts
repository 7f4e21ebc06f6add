import { GameError, systemReason } from '../errors.ts';
import { USUAL_WIDTH } from '../render/text/layout.ts';
import { wrapped } from '../render/text/spans.ts';
import type { StreamKind } from '../store/streams.ts';
import { kindOf, readAll, writeAll } from '../store/streams.ts';

export interface Output {
  /** Writes every byte. Returns false if the reader has gone. */
  write(data: string | Uint8Array): boolean;
  kind(): StreamKind;
  /** The width of a terminal, or 0 where it reports none. */
  columns(): number;
  /** The height of a terminal, or 0 where it reports none. */
  rows(): number;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** A call's environment and streams. Tests pass their own. */
export interface Io {
  readonly env: Environment;
  /** The whole of standard input. */
  readInput(): Uint8Array;
  readonly stdout: Output;
  readonly stderr: Output;
  /** The folder of the built bundles. */
  readonly buildFolder: string;
}

// Node's own streams are slow to set up, and drop output when a process ends early.
function outputOf(descriptor: number, stream: 'stdout' | 'stderr'): Output {
  let kind: StreamKind | undefined;
  return {
    write: (data) => writeAll(descriptor, data),
    kind: () => (kind ??= kindOf(descriptor)),
    columns: () => process[stream].columns ?? 0,
    rows: () => process[stream].rows ?? 0,
  };
}

export type Descriptors = readonly [stdin: number, stdout: number, stderr: number];

/** Returns an `Io` on open files of this process. */
export function processIo(
  buildFolder: string,
  env: Environment = process.env,
  [stdin, stdout, stderr]: Descriptors = [0, 1, 2],
): Io {
  return {
    env,
    readInput: () => readAll(stdin),
    stdout: outputOf(stdout, 'stdout'),
    stderr: outputOf(stderr, 'stderr'),
    buildFolder,
  };
}

/** Writes to an output. Returns false if the reader has gone, which is not an error. */
export function writeTo(output: Output, data: string | Uint8Array): boolean {
  try {
    return output.write(data);
  } catch (error) {
    throw new GameError(
      'output-failed',
      `Can't write the output: ${systemReason(error)}. Any move of this call is in the save.`,
    );
  }
}

/** Returns the terminal's width, else `$COLUMNS`. Undefined for a pipe or a file without that. */
export function statedWidth(output: Output, env: Environment): number | undefined {
  const columns = /^[1-9]\d*$/.test(env.COLUMNS ?? '') ? Number(env.COLUMNS) : undefined;
  if (output.kind() !== 'terminal') return columns;
  return output.columns() || (columns ?? USUAL_WIDTH);
}

/** Returns a message as it goes to standard error, wrapped where the width is known. */
export function asNote(message: string, { stderr, env }: Io): string {
  return wrapped(`minesweeper: ${message}\n`, statedWidth(stderr, env));
}

/** The path that stands for standard input and output. */
export const PIPE = '-';
