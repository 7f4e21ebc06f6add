import { kindOf, readAll, writeAll } from '../store/streams.ts';

export interface Output {
  /** Writes every byte. Returns false if the reader has gone. */
  write(data: string | Uint8Array): boolean;
  kind(): 'terminal' | 'file' | 'pipe';
  /** The width of a terminal, or 0 where it reports none. */
  columns(): number;
  /** Likewise its height. */
  rows(): number;
}

/** All that a call knows of the world, but for files. */
export interface Io {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The whole of standard input, or `undefined` if that is over the limit. */
  readInput(): Uint8Array | undefined;
  readonly stdout: Output;
  readonly stderr: Output;
  /** Where the bundles are. */
  readonly buildFolder: string;
}

// Node's own streams are slow to set up, and drop output when a process ends early.
function outputOf(descriptor: number, stream: 'stdout' | 'stderr'): Output {
  let kind: ReturnType<Output['kind']> | undefined;
  return {
    write: (data) => writeAll(descriptor, data),
    kind() {
      kind ??= kindOf(descriptor);
      return kind;
    },
    columns: () => process[stream].columns ?? 0,
    rows: () => process[stream].rows ?? 0,
  };
}

/** The real world. */
export function processIo(buildFolder: string): Io {
  return {
    env: process.env,
    readInput: () => readAll(0),
    stdout: outputOf(1, 'stdout'),
    stderr: outputOf(2, 'stderr'),
    buildFolder,
  };
}

/** How many columns text for an output may take. */
export function widthOf(output: Output, env: Io['env']): number {
  const stated = /^[1-9]\d*$/.test(env.COLUMNS ?? '') ? Number(env.COLUMNS) : 80;
  return (output.kind() === 'terminal' && output.columns()) || stated;
}
