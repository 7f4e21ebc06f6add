import { attempt, EXIT_CODES, GameError } from '../errors.ts';
import { jsonText, printable } from '../escape.ts';
import { advise } from './advice.ts';
import { type Arguments, lastOf, wantsJsonErrors } from './arguments.ts';
import type { Io } from './io.ts';
import { PIPE } from './options.ts';

/** Reports an error, and returns its exit code, which it has even if it can't be printed. */
export function fail(error: unknown, args: Arguments, io: Io): number {
  const isExpected = error instanceof GameError;
  const isPiped = (lastOf(args, '--save')?.value ?? io.env.MINESWEEPER_SAVE) === PIPE;
  const code = isExpected ? error.code : 'internal';
  const message = isExpected
    ? advise(error, isPiped)
    : `This is a bug in minesweeper, and the save is whole: ${error}`;
  const stack = !isExpected && error instanceof Error ? (error.stack?.split('\n') ?? []) : [];
  attempt(() => io.stderr.write(`minesweeper: ${[message, ...stack].map(printable).join('\n')}\n`));
  if (wantsJsonErrors(args)) {
    attempt(() => io.stdout.write(`${jsonText({ ok: false, error: { code, message } })}\n`));
  }
  return EXIT_CODES[code];
}
