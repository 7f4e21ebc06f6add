import { Command } from 'commander';
import type { StartOptions } from '../game/saves.ts';
import { type Arguments, sortArguments } from './arguments.ts';
import { findOption } from './catalogue.ts';
import { startOptionsOf, withNewOptions } from './commands/start.ts';
import type { Io } from './io.ts';
import type { GivenOptions } from './options.ts';
import { parseWith } from './program.ts';

// The keyboard player and the action take the arguments of `new`, just as the command does.

/** Sorts the arguments that would follow `new`. */
export function sortNewArguments(argv: readonly string[]): Arguments {
  return sortArguments(['new', ...argv], findOption);
}

/** What sorted arguments ask of a new game, and the options of every command among them. */
export function parseNewArguments(
  args: Arguments,
  io: Pick<Io, 'readInput'>,
): { start: StartOptions; shared: GivenOptions } {
  const command = withNewOptions(new Command('minesweeper new'));
  const shared = parseWith(command, args);
  return { start: startOptionsOf(command.opts(), command.processedArgs[0], io), shared };
}
