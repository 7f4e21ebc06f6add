import { CommanderError } from 'commander';
import { GameError } from '../errors.ts';
import { asUsageError, sortArguments } from './arguments.ts';
import { Call } from './call.ts';
import { reportFailure } from './failure.ts';
import { welcome } from './help.ts';
import { type Io, writeTo } from './io.ts';
import type { Program } from './options.ts';
import { createProgram } from './program.ts';

async function run(program: Program, argv: readonly string[], io: Io): Promise<void> {
  const { words, withOperands } = sortArguments(program, argv);
  const isHelp = words[0]?.toLowerCase() === 'help';
  const [word, ...operands] = isHelp ? words.filter((one) => one.toLowerCase() !== 'help') : words;
  const start = word === undefined ? [] : [word.toLowerCase()];
  const command = program.commands.find((one) => [one.name(), ...one.aliases()].includes(start[0]));
  if (isHelp && (command || word === undefined)) start.push('--help');
  try {
    await program.parseAsync([...start, ...withOperands(operands)], { from: 'user' });
  } catch (error) {
    // Commander also throws once it has printed the help or the version, and if no command is named.
    if (error instanceof CommanderError && error.exitCode === 0) return;
    if (!(error instanceof CommanderError && error.code === 'commander.help'))
      throw asUsageError(error, `minesweeper ${command ? `${command.name()} ` : ''}--help`);
    if (withOperands([]).length > 1)
      throw new GameError(
        'usage',
        'No command was given. Start with "minesweeper new", or see "minesweeper --help".',
      );
    writeTo(io.stdout, welcome(program));
  }
}

/** Runs one command line, and returns its exit code. Never throws. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  const call = new Call(io);
  const program = createProgram(call, argv[0]);
  try {
    await run(program, argv, io);
    return call.exitCode;
  } catch (error) {
    return reportFailure(error, program.opts(), io, call);
  }
}
