import { Command, type CommandUnknownOpts, type Option } from 'commander';
import type { CommandSpec } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { withSharedOptions } from './options.ts';

// Looking things up in the list of commands. Each is set up only when it is asked for, since every
// call pays for what is set up.

/** Every word that calls a command. */
export function wordsOf({ name, aliases = [] }: CommandSpec): string[] {
  return [name, ...aliases];
}

export function findCommand(word: string): CommandSpec | undefined {
  return COMMANDS.find((spec) => wordsOf(spec).includes(word));
}

/** A command with its own arguments and options, but not the shared ones. */
export function declared(spec: CommandSpec): CommandUnknownOpts {
  return spec.declare(new Command(`minesweeper ${spec.name}`));
}

let shared: CommandUnknownOpts | undefined;

/** A command with only the options that all of them take. */
export function sharedCommand(): CommandUnknownOpts {
  shared ??= withSharedOptions(new Command('minesweeper'));
  return shared;
}

export function optionOf({ options }: CommandUnknownOpts, flag: string): Option | undefined {
  return options.find(({ long, short }) => flag === long || flag === short);
}

/** The option of any command that a flag names. */
export function findOption(flag: string): Option | undefined {
  let option = optionOf(sharedCommand(), flag);
  for (const spec of COMMANDS) option ??= optionOf(declared(spec), flag);
  return option;
}
