import { Command } from 'commander';
import { version } from '../../package.json';
import { refuseEmptyArguments, throwing } from './arguments.ts';
import type { Call } from './call.ts';
import { helpText } from './help.ts';
import { writeTo } from './io.ts';
import type { Program } from './options.ts';
import { addSharedOptions, resolveOptions } from './options.ts';

/** Declares some commands. */
export type AddCommands = (program: Program, call: Call) => void;

/** Returns the program with the options that all commands share, and no command yet. */
export function createProgram(call: Call): Program {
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
  return program;
}
