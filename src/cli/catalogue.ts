import { Command, type CommandUnknownOpts, type Option } from 'commander';
import type { CommandSpec } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { sharedOptions } from './options.ts';

// Looking things up in the list of commands. Each is set up only when it is asked for, since every
// call pays for what is set up.

/** Every word that calls a command. */
export function wordsOf({ name, aliases = [] }: CommandSpec): string[] {
  return [name, ...aliases];
}

export function findCommand(word: string): CommandSpec | undefined {
  return COMMANDS.find(({ name, aliases }) => name === word || aliases?.includes(word));
}

/** A command with its own arguments and options, but not the shared ones. */
export function declared(spec: CommandSpec): CommandUnknownOpts {
  return spec.declare(new Command(`minesweeper ${spec.name}`));
}

/** Adds some of the options that every command takes, or else all of them. */
export function withShared(
  command: CommandUnknownOpts,
  options: Iterable<Option> = sharedOptions(),
): CommandUnknownOpts {
  command.optionsGroup('Options of every command:');
  for (const option of options) command.addOption(option);
  return command.helpOption('-h, --help', 'show this help');
}

/** A command with only the options that all of them take. */
export function sharedCommand(): CommandUnknownOpts {
  return withShared(new Command('minesweeper'));
}

export function optionAmong(options: Iterable<Option>, flag: string): Option | undefined {
  for (const option of options) if (flag === option.long || flag === option.short) return option;
  return undefined;
}

export function findSharedOption(flag: string): Option | undefined {
  return optionAmong(sharedOptions(), flag);
}

/** The option of any command that a flag names. */
export function findOption(flag: string): Option | undefined {
  let option = findSharedOption(flag);
  for (const spec of COMMANDS) option ??= optionAmong(declared(spec).options, flag);
  return option;
}
