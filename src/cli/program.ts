import { Command } from 'commander';
import { version } from '../../package.json';
import { throwing } from './arguments.ts';
import type { Call } from './call.ts';
import { addGameCommands, addMoreMoves } from './commands/game.ts';
import { addScriptingCommands } from './commands/scripting.ts';
import { addSimulateCommand } from './commands/simulate.ts';
import { addSolverCommands } from './commands/solver.ts';
import { helpText } from './help.ts';
import { writeTo } from './io.ts';
import { withSharedOptions } from './options.ts';

/** Declares every command, in the order of the help. The first seven are the whole simple game. */
export function createProgram(call: Call) {
  const program = withSharedOptions(throwing(new Command('minesweeper')))
    .version(version, '-V, --version', 'print the release')
    .helpCommand(false)
    .configureHelp({ formatHelp: (command) => helpText(command, call.io) })
    .configureOutput({
      writeOut: (text) => writeTo(call.io.stdout, text),
      getOutHasColors: () => false,
    });
  program.hook('preAction', () => call.setOptions(program.opts()));
  addGameCommands(program.commandsGroup('The game'), call);
  addMoreMoves(program.commandsGroup('More moves'), call);
  addSolverCommands(program.commandsGroup('The solver'), call);
  addSimulateCommand(program, call);
  addScriptingCommands(program.commandsGroup('For scripts'), call);
  return program;
}
