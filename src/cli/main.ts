import { CommanderError } from 'commander';
import { sortArguments } from './arguments.ts';
import { Call } from './call.ts';
import { addMoreMoves, addNewCommand, addPlayingCommands } from './commands/game.ts';
import {
  addCompletionCommand,
  addExportCommand,
  addRunCommand,
  addStatusCommand,
} from './commands/scripting.ts';
import { addMeasuringCommands } from './commands/simulate.ts';
import { addSolverCommands } from './commands/solver.ts';
import { reportFailure } from './failure.ts';
import { OPTIONS_TOPIC, optionsHelp, welcome } from './help.ts';
import { type Io, writeTo } from './io.ts';
import type { Program } from './options.ts';
import { type AddCommands, createProgram } from './program.ts';
import { asUsageError, namesOf } from './usage-errors.ts';

/** Every command, in the groups and the order of the help. The first seven are the whole simple game. */
const GROUPS: Record<string, AddCommands[]> = {
  'The game': [addNewCommand, addPlayingCommands],
  'More moves': [addMoreMoves],
  'The solver': [addSolverCommands, addMeasuringCommands],
  'For scripts': [addRunCommand, addStatusCommand, addExportCommand, addCompletionCommand],
};

export function wholeProgram(call: Call): Program {
  const program = createProgram(call);
  for (const [title, adders] of Object.entries(GROUPS))
    for (const addCommands of adders) addCommands(program.commandsGroup(title), call);
  return program;
}

async function run(program: Program, argv: readonly string[], call: Call): Promise<void> {
  let name: string | undefined;
  const findCommand = () =>
    program.commands.find((command) => name !== undefined && namesOf(command).includes(name));
  try {
    const { words, withOperands } = sortArguments(program, argv);
    const isHelp = words[0]?.toLowerCase() === 'help';
    const [word, ...operands] = isHelp
      ? words.filter((one) => one.toLowerCase() !== 'help')
      : words;
    name = word?.toLowerCase();
    const start = name === undefined ? [] : [name];
    if (isHelp && (name === undefined || findCommand())) start.push('--help');
    const ordered = [...start, ...withOperands(operands)];
    if (ordered.join() === '--') writeTo(call.io.stdout, welcome(program, call.io));
    else if (isHelp && name === OPTIONS_TOPIC)
      writeTo(call.io.stdout, optionsHelp(program, call.io));
    else await program.parseAsync(ordered, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw asUsageError(error, program);
    // Commander also throws once it has printed the help or the version.
    if (error.exitCode === 0) return;
    throw asUsageError(error, findCommand() ?? program);
  }
}

/** Runs one command line, and returns its exit code. Never throws. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  const call = new Call(io);
  const program = wholeProgram(call);
  try {
    await run(program, argv, call);
    return call.exitCode;
  } catch (error) {
    return reportFailure(error, program.opts(), io, call);
  }
}
