import { sortArguments } from './arguments.ts';
import { writeOutput } from './call.ts';
import { findOption } from './catalogue.ts';
import { fail } from './failure.ts';
import type { Io } from './io.ts';
import { informationFor, parseCall } from './program.ts';

/** Runs one command line, and returns its exit code. Never throws. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  const args = sortArguments(argv, findOption);
  try {
    if (args.fault) throw args.fault;
    const information = informationFor(args, io);
    if (information !== undefined) {
      writeOutput(io.stdout, information);
      return 0;
    }
    const { call, run } = parseCall(args, io);
    return await run(call);
  } catch (error) {
    return fail(error, args, io);
  }
}
