/** Every error code, with the exit code that it ends in. Scripts rely on both. */
export const EXIT_CODES = {
  'game-over': 1,
  'cell-marked': 1,
  'cell-cleared': 1,
  'no-marks-left': 1,
  'cannot-chord': 1,
  'nothing-to-undo': 1,
  'history-mismatch': 1,
  'wrong-turn': 1,
  'no-guess-failed': 1,
  usage: 2,
  'off-board': 2,
  'bad-script': 2,
  'bad-board': 2,
  'bad-game-id': 2,
  'input-unreadable': 2,
  'save-missing': 3,
  'save-invalid': 3,
  'save-too-new': 3,
  'save-unreadable': 3,
  'save-unwritable': 3,
  'save-busy': 3,
  'output-failed': 5,
  internal: 5,
} as const;

export type ErrorCode = keyof typeof EXIT_CODES;

/** A failure that we expect. Its message names the cause and the way out. */
export class GameError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** Says where one of our errors arose, as in `Line 3: ...`. Other errors pass unchanged. */
export function locate(error: unknown, place: string, code?: ErrorCode): unknown {
  if (!(error instanceof GameError)) return error;
  return new GameError(code ?? error.code, `${place}: ${error.message}`);
}

/** The code of a failed system call, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error
    ? (error as NodeJS.ErrnoException).code
    : undefined;
}

/** A failed system call in words, without the path that Node adds. Rethrows other errors. */
export function systemReason(error: unknown): string {
  const code = systemCode(error);
  if (code === undefined) throw error;
  if (code === 'EISDIR') return 'it is a folder';
  return /^\w+: ([^,]+)/.exec((error as Error).message)?.[1] ?? code;
}

/** Runs a step whose system calls may fail harmlessly. Other errors still pass. */
export function attempt(step: () => void): void {
  try {
    step();
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
  }
}
