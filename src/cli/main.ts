import { version } from '../../package.json';
import { findCommand, lastFlag, runCommand, sortArguments } from './arguments.ts';
import { Call } from './call.ts';
import { reportFailure } from './failure.ts';
import { helpText, welcome } from './help.ts';
import type { Io } from './io.ts';
import { createProgram } from './program.ts';

/** Runs one command line, and returns its exit code. Never throws. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  const call = new Call(io);
  const program = createProgram(call);
  program.hook('preAction', () => call.setOptions(program.opts()));
  const args = sortArguments(program, argv);
  try {
    if (args.error) throw args.error;
    const isHelpCommand = args.word === 'help';
    const word = isHelpCommand ? args.operands.find((word) => word !== 'help') : args.word;
    const command = word === undefined ? program : findCommand(program, word.toLowerCase());
    if (!isHelpCommand && lastFlag(args, '-V', '--version')) call.write(`${version}\n`);
    else if (isHelpCommand || lastFlag(args, '-h', '--help')) call.write(helpText(command, io));
    else if (word === undefined && args.flags.length === 0) call.write(welcome(program));
    else await runCommand(program, args);
    return call.exitCode;
  } catch (error) {
    return reportFailure(error, args, io, call);
  }
}
