import { Command } from 'commander';
import { version } from '../../package.json';
import { refuseEmptyArguments, throwing } from './arguments.ts';
import type { Call } from './call.ts';
import { addGameCommands, addMoreMoves } from './commands/game.ts';
import { addScriptingCommands } from './commands/scripting.ts';
import { addMeasuringCommands } from './commands/simulate.ts';
import { addSolverCommands } from './commands/solver.ts';
import { helpText } from './help.ts';
import { writeTo } from './io.ts';
import type { Program } from './options.ts';
import { addSharedOptions, resolveOptions } from './options.ts';

/** In the order of the help. The first seven commands are the whole simple game. */
const GROUPS = [
  ['The game', addGameCommands],
  ['More moves', addMoreMoves],
  ['The solver', addSolverCommands],
  ['The solver', addMeasuringCommands],
  ['For scripts', addScriptingCommands],
] as const;

/** Declares the commands. To start sooner, it stops after the group that has `firstWord`. */
export function createProgram(call: Call, firstWord?: string): Program {
  const program: Program = throwing(new Command('minesweeper'));
  addSharedOptions(program);
  program
    .version(version, '-V, --version', 'print the release')
    .helpCommand(false)
    .configureHelp({ formatHelp: (command) => helpText(command, call.io) })
    .configureOutput({
      writeOut: (text) => writeTo(call.io.stdout, text),
      getOutHasColors: () => false,
    });
  program.hook('preAction', (_, command) => {
    refuseEmptyArguments(command);
    call.options = resolveOptions(program.opts(), call.io.env);
  });
  for (const [title, addCommands] of GROUPS) {
    addCommands(program.commandsGroup(title), call);
    if (program.commands.some((command) => command.name() === firstWord)) break;
  }
  return program;
}
