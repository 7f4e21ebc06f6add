import { Command } from 'commander';
import type { StartOptions } from '../game/saves.ts';
import type { Arguments } from './arguments.ts';
import { findCommand, findOption, runCommand, sortArguments } from './arguments.ts';
import { Call } from './call.ts';
import { addGameCommands, addMoreMoves } from './commands/game.ts';
import { addScriptingCommands } from './commands/scripting.ts';
import { addSimulateCommand } from './commands/simulate.ts';
import { addSolverCommands } from './commands/solver.ts';
import type { Io } from './io.ts';
import type { NewCommand } from './new-options.ts';
import { dealOptionsOf } from './new-options.ts';
import type { GivenOptions, Program } from './options.ts';
import { withSharedOptions } from './options.ts';

/** Declares every command, in the order of the help. The first seven are the whole simple game. */
export function createProgram(call: Call) {
  const program = withSharedOptions(new Command('minesweeper'))
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  addGameCommands(program.commandsGroup('The game'), call);
  addMoreMoves(program.commandsGroup('More moves'), call);
  addSolverCommands(program.commandsGroup('The solver'), call);
  addSimulateCommand(program, call);
  addScriptingCommands(program.commandsGroup('For scripts'), call);
  return program;
}

/** The arguments of `new`, which the keyboard player and the GitHub action take too. */
export class NewArguments {
  private readonly program: Program;
  readonly sorted: Arguments;

  constructor(
    argv: readonly string[],
    private readonly io: Io,
  ) {
    this.program = createProgram(new Call(io));
    this.sorted = sortArguments(this.program, ['new', ...argv]);
  }

  /** Whether any argument describes a game, as opposed to the options that all commands share. */
  get describesGame(): boolean {
    const { operands, flags } = this.sorted;
    return operands.length > 0 || flags.some(({ flag }) => !findOption(this.program, flag));
  }

  /** Parses the arguments without dealing a game. Throws for a bad one. */
  async parse(): Promise<{ start: StartOptions; shared: GivenOptions }> {
    const command = findCommand(this.program, 'new') as NewCommand;
    command.action(() => {});
    await runCommand(this.program, this.sorted);
    const start = dealOptionsOf(command.processedArgs[0], command.opts(), this.io);
    return { start, shared: this.program.opts() };
  }
}
