import { attempt, EXIT_CODES, GameError } from '../errors.ts';
import { jsonText, printable } from '../escape.ts';
import { sortArguments, wantsJsonErrors } from './arguments.ts';
import { COMMANDS } from './commands/index.ts';
import type { Io } from './io.ts';
import { SHARED_OPTIONS } from './options.ts';
import { parseCall } from './program.ts';

/** An error that can't be printed still has its exit code. */
function fail(error: unknown, asJson: boolean, io: Io): number {
  const { code, message } =
    error instanceof GameError
      ? error
      : new GameError('internal', `This is a bug in minesweeper, and the save is whole: ${error}`);
  attempt(() => io.stderr.write(`minesweeper: ${printable(message)}\n`));
  if (asJson) {
    attempt(() => io.stdout.write(`${jsonText({ ok: false, error: { code, message } })}\n`));
  }
  return EXIT_CODES[code];
}

/** Runs one command line, and returns its exit code. Never throws. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  const args = sortArguments(argv, [
    ...SHARED_OPTIONS,
    ...COMMANDS.flatMap(({ options }) => options ?? []),
  ]);
  try {
    if (args.fault) throw args.fault;
    const parsed = parseCall(args, io);
    return parsed ? await parsed.spec.run(parsed.call) : 0;
  } catch (error) {
    return fail(error, wantsJsonErrors(args.options), io);
  }
}
