/** Every error code, with its exit code. Scripts rely on both. */
export const EXIT_CODES = {
  'game-over': 1,
  'cell-marked': 1,
  'cell-cleared': 1,
  'no-marks-left': 1,
  'safe-cells-left': 1,
  'cannot-chord': 1,
  'nothing-to-undo': 1,
  'nothing-to-redo': 1,
  'nothing-to-restore': 1,
  'history-mismatch': 1,
  'wrong-turn': 1,
  'no-guess-failed': 1,
  sealed: 1,
  usage: 2,
  'off-board': 2,
  'bad-script': 2,
  'bad-board': 2,
  'bad-game-id': 2,
  'bad-position': 2,
  'bad-bot': 2,
  'results-exist': 2,
  'results-busy': 2,
  'bad-results': 2,
  'input-unreadable': 2,
  'save-missing': 3,
  'save-invalid': 3,
  'save-too-new': 3,
  'save-unreadable': 3,
  'save-unwritable': 3,
  'save-busy': 3,
  'key-missing': 3,
  'key-wrong': 3,
  'output-failed': 5,
  internal: 5,
} as const;

/** The exit code of a game that stands lost, under `--fail-on-loss`. */
export const LOST_EXIT_CODE = 4;
/** The exit code of a call on a sealed game that a refusal ended after some moves were saved. */
export const STOPPED_EXIT_CODE = 6;

/** The kind of a `GameError`. The same as `error.code` in the command's JSON. */
export type ErrorCode = keyof typeof EXIT_CODES;

/**
 * A message in pieces: the first of `words`, the first of `options`, the second of `words`, and so
 * on.
 */
interface OptionNaming {
  readonly words: readonly string[];
  readonly options: readonly string[];
}

/** Details that let a front end add its own advice to an error. */
export interface ErrorFacts {
  /** The cell that a move was refused on. */
  readonly cell?: { readonly row: number; readonly col: number };
  /**
   * The board had to need more than single numbers. Too few bombs can prevent that, as well as too
   * many.
   */
  readonly needsMoreLogic?: boolean;
  /** The message in pieces, if it names options, so that a front end can spell those in its own way. */
  readonly naming?: OptionNaming;
  /**
   * Why a save is unusable, if not for its content. `full` means that the moves would not fit, and
   * `kept` that SAVE.replaced is at fault, and not the save.
   */
  readonly file?: 'empty' | 'too large' | 'kept' | 'full';
}

/** An expected failure. Its `code` is stable, and its message names the cause. */
export class GameError extends Error {
  override readonly name = 'GameError';
  readonly code: ErrorCode;
  readonly facts: ErrorFacts;

  constructor(code: ErrorCode, message: string, facts: ErrorFacts = {}) {
    super(message);
    this.code = code;
    this.facts = facts;
  }
}

/**
 * Input that is malformed. It has no code, since the parsers of numbers, cells and rows serve every
 * kind of input. Whoever knows the kind runs them in `parsing`.
 */
export class ParseError extends Error {}

/** Prefixes an error of ours with where it arose, as in `Line 3: ...`. Returns others unchanged. */
export function withContext(error: unknown, place: string): unknown {
  if (error instanceof ParseError) return new ParseError(`${place}: ${error.message}`);
  if (!(error instanceof GameError)) return error;
  const { code, message, facts } = error;
  const words = facts.naming?.words.with(0, `${place}: ${facts.naming.words[0]}`);
  const naming = facts.naming && words && { naming: { ...facts.naming, words } };
  return new GameError(code, `${place}: ${message}`, { ...facts, ...naming });
}

/** Runs `step`, and rethrows its errors `withContext`. */
export function within<Value>(place: string, step: () => Value): Value {
  try {
    return step();
  } catch (error) {
    throw withContext(error, place);
  }
}

/** Runs a parser, `within` a place if one is given. Its `ParseError` is thrown with `code`. */
export function parsing<Value>(code: ErrorCode, parse: () => Value, place?: string): Value {
  try {
    return place === undefined ? parse() : within(place, parse);
  } catch (error) {
    throw error instanceof ParseError ? new GameError(code, error.message) : error;
  }
}

/** Runs a parser, and adds a sentence to its `ParseError`. */
export function withAdvice<Value>(advice: string, parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    throw error instanceof ParseError ? new ParseError(`${error.message} ${advice}`) : error;
  }
}

/** Joins the pieces of a message, with each option as `spell` gives it. */
export function spellOptions(
  { words, options }: OptionNaming,
  spell: (name: string) => string,
): string {
  return String.raw({ raw: words }, ...options.map(spell));
}

/** A tag that makes a `usage` error. Each value in its template is the name of an option of the library. */
export function optionError(words: TemplateStringsArray, ...options: string[]): GameError {
  const naming = { words, options };
  return new GameError(
    'usage',
    spellOptions(naming, (name) => `\`${name}\``),
    { naming },
  );
}

/** Returns the code of a failed system call, such as `ENOENT`, or undefined for any other error. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error
    ? (error as NodeJS.ErrnoException).code
    : undefined;
}

/**
 * Returns `permission denied` for Node's `EACCES: permission denied, open 'a.json'`. Rethrows an error
 * that is no failed system call.
 */
export function systemReason(error: unknown): string {
  const code = systemCode(error);
  if (code === undefined) throw error;
  if (code === 'EISDIR') return 'it is a folder';
  if (code === 'EMFILE') return 'too many open files';
  return /^\w+: ([^,]+)/.exec((error as Error).message)?.[1] ?? code;
}

/** Runs `step`, and ignores a failed system call in it. Rethrows any other error. */
export function ignoreSystemErrors(step: () => void): void {
  try {
    step();
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
  }
}
