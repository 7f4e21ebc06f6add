import { GameError, parsing, systemReason } from '../errors.ts';
import { shellWord } from '../escape.ts';
import { isScript } from '../formats/script.ts';
import { USUAL_WIDTH } from '../render/text/layout.ts';
import { type Theme, themeOf } from '../render/text/theme.ts';
import { kindOf, readAll, readPath, writeAll } from '../store/streams.ts';

export interface Output {
  /** Writes every byte. Returns false if the reader has gone. */
  write(data: string | Uint8Array): boolean;
  kind(): 'terminal' | 'file' | 'pipe';
  /** The width of a terminal, or 0 where it reports none. */
  columns(): number;
  /** The height of a terminal, or 0 where it reports none. */
  rows(): number;
}

/** A call's environment and streams. Tests pass their own. */
export interface Io {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The whole of standard input. */
  readInput(): Uint8Array;
  readonly stdout: Output;
  readonly stderr: Output;
  /** The folder of the built bundles. */
  readonly buildFolder: string;
}

// Node's own streams are slow to set up, and drop output when a process ends early.
function outputOf(descriptor: number, stream: 'stdout' | 'stderr'): Output {
  let kind: ReturnType<Output['kind']> | undefined;
  return {
    write: (data) => writeAll(descriptor, data),
    kind: () => (kind ??= kindOf(descriptor)),
    columns: () => process[stream].columns ?? 0,
    rows: () => process[stream].rows ?? 0,
  };
}

/** Returns the `Io` of this process. */
export function processIo(buildFolder: string): Io {
  return {
    env: process.env,
    readInput: () => readAll(0),
    stdout: outputOf(1, 'stdout'),
    stderr: outputOf(2, 'stderr'),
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
export function statedWidth(output: Output, env: Io['env']): number | undefined {
  const columns = /^[1-9]\d*$/.test(env.COLUMNS ?? '') ? Number(env.COLUMNS) : undefined;
  return output.kind() === 'terminal' ? output.columns() || (columns ?? USUAL_WIDTH) : columns;
}

/** The path that stands for standard input and output. */
export const PIPE = '-';

export const COLOUR_CHOICES = ['auto', 'always', 'never'] as const;
export type ColourChoice = (typeof COLOUR_CHOICES)[number];

/** The variables of the CI systems whose log is a pipe, but shows colour. */
const COLOURED_LOGS = ['GITHUB_ACTIONS', 'GITLAB_CI', 'TF_BUILD', 'DRONE'];

function isOn(value: string | undefined): boolean {
  return Boolean(value) && value !== '0' && value !== 'false';
}

/** Returns whether to colour an output. An empty variable counts as unset. */
export function wantsColour(
  choice: ColourChoice,
  env: Io['env'],
  getKind: Output['kind'],
): boolean {
  if (choice !== 'auto') return choice === 'always';
  if (env.FORCE_COLOR) return isOn(env.FORCE_COLOR);
  if (env.NO_COLOR || env.TERM === 'dumb') return false;
  const kind = getKind();
  const isLog = COLOURED_LOGS.some((name) => isOn(env[name])) || env.CI === 'woodpecker';
  return kind === 'terminal' || (kind === 'pipe' && isLog);
}

/** Returns the styles for an output. The log of Azure Pipelines shows only the basic colours. */
export function chooseTheme(choice: ColourChoice, env: Io['env'], output: Output): Theme {
  return themeOf(wantsColour(choice, env, output.kind), isOn(env.TF_BUILD));
}

const INPUT_CODES = {
  script: 'bad-script',
  board: 'bad-board',
  position: 'bad-position',
  cells: 'usage',
} as const;

/** Returns advice for a path that can't be read, which may be the text itself by mistake. */
function adviceOnPath(kind: keyof typeof INPUT_CODES, path: string): string {
  if (kind === 'script' && isScript(path))
    return `To run it as a script, pipe it in: echo ${shellWord(path)} | minesweeper run`;
  const mayBeGrid = kind !== 'script' && /\n|\\n|^\[/.test(path);
  return mayBeGrid
    ? 'To give the text itself, pipe it in, with - for the file.'
    : 'Check the path.';
}

/** Reads a file, or standard input for `-`, and parses it. Any error names the input. */
export function parseInput<Value>(
  kind: keyof typeof INPUT_CODES,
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
