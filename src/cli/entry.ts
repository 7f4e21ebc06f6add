import { CommanderError } from 'commander';
import { sortArguments } from './arguments.ts';
import { Call } from './call.ts';
import { reportFailure } from './failure.ts';
import { type Descriptors, type Environment, type Io, processIo } from './io.ts';
import { type AddCommands, createProgram } from './program.ts';
import { asUsageError, namesOf } from './usage-errors.ts';

// The command is built as several bundles, so that a call loads only the commands that are like it.
// `all` has every command. Each other bundle runs a call only if it is sure to do just
// what `all` would, and otherwise declines before it has done anything.

/**
 * What a bundle exports for bin/minesweeper.cjs. It returns the exit code, or undefined to decline. The
 * calls that make the bytecode bring an environment and files of their own.
 */
export type Entry = (
  argv: readonly string[],
  env?: Environment,
  descriptors?: Descriptors,
) => Promise<number | undefined>;

/** Such as `-seal`, which is `--seal` if any command has that, and otherwise names a save. */
const MAY_BE_LONG_OPTION = /^-[fs][a-z]/;

export function ioOfBundle(env?: Environment, descriptors?: Descriptors): Io {
  return processIo(__dirname, env, descriptors);
}

async function runIfOwn(
  adders: readonly AddCommands[],
  argv: readonly string[],
  io: Io,
): Promise<number | undefined> {
  const call = new Call(io);
  const program = createProgram(call);
  for (const addCommands of adders) addCommands(program, call);
  const { words, withOperands } = sortArguments(program, argv);
  const [name, ...operands] = words;
  const isOwn = program.commands.some((command) => namesOf(command).includes(name));
  if (!isOwn || argv.some((argument) => MAY_BE_LONG_OPTION.test(argument))) return undefined;
  try {
    await program.parseAsync([name, ...withOperands(operands)], { from: 'user' });
    return call.exitCode;
  } catch (error) {
    // Commander also throws once it has printed help. Its other errors may be about a command that we lack.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : undefined;
    return reportFailure(asUsageError(error, program), program.opts(), io, call);
  }
}

/** Returns the entry of a bundle that has only some commands. */
export function entryWith(...adders: AddCommands[]): Entry {
  return (argv, ...streams) => runIfOwn(adders, argv, ioOfBundle(...streams));
}
