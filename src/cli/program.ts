import { CommanderError, type CommandUnknownOpts } from 'commander';
import { version } from '../../package.json';
import { GameError } from '../errors.ts';
import { capitalised } from '../words.ts';
import { type Arguments, lastOf } from './arguments.ts';
import {
  declared,
  findCommand,
  findSharedOption,
  optionAmong,
  sharedCommand,
  withShared,
} from './catalogue.ts';
import type { Call, CommandSpec } from './command.ts';
import { completionScript } from './completion.ts';
import { commandHelp, programHelp, welcome } from './help.ts';
import { type Io, widthOf } from './io.ts';
import { unknownCommand, unknownOption } from './near-misses.ts';
import { type GivenOptions, sharedOptionsOf } from './options.ts';

const WIDEST_HELP = 100;

function specOf(word: string): CommandSpec {
  const spec = findCommand(word);
  if (!spec) throw unknownCommand(word);
  return spec;
}

/** The help or the version, if that is what the arguments ask for. */
export function informationFor(args: Arguments, io: Io): string | undefined {
  const isHelpCommand = args.word === 'help';
  const word = isHelpCommand
    ? args.operands.find((word) => word !== 'help')?.toLowerCase()
    : args.word;
  const spec = word === undefined ? undefined : specOf(word);
  if (!isHelpCommand && lastOf(args, '-V', '--version')) return `${version}\n`;
  if (!isHelpCommand && !lastOf(args, '-h', '--help'))
    return spec || args.flags.length > 0 ? undefined : welcome();
  const width = Math.min(widthOf(io.stdout, io.env), WIDEST_HELP);
  return spec ? commandHelp(spec, withShared(declared(spec)), width) : programHelp(width);
}

function checkFlags({ flags }: Arguments, command: CommandUnknownOpts): void {
  for (const { flag, value } of flags) {
    const option = optionAmong(command.options, flag);
    if (!option) throw unknownOption(flag, command);
    if (!option.required && value !== undefined)
      throw new GameError('usage', `${flag} takes no value.`);
  }
}

/** Has a command parse sorted arguments, and returns the shared options among them. */
export function parseWith(command: CommandUnknownOpts, args: Arguments): GivenOptions {
  if (args.fault) throw args.fault;
  const given = new Set(args.flags.map(({ flag }) => flag));
  withShared(
    command,
    [...given].flatMap((flag) => findSharedOption(flag) ?? []),
  );
  checkFlags(args, command);
  const flags = args.flags.map(({ flag, value }) =>
    value === undefined ? flag : `${flag}=${value}`,
  );
  try {
    command
      .exitOverride()
      .configureOutput({ outputError: () => {} })
      .parse([...flags, '--', ...args.operands], { from: 'user' });
    return command.opts();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const cause = capitalised(error.message.replace(/^error: |\.$/g, ''));
    throw new GameError('usage', `${cause}. See "${command.name()} --help".`);
  }
}

/** A command that is ready to run. */
export interface Invocation {
  readonly call: Call;
  /** Returns the exit code. */
  run(call: Call): Promise<number>;
}

export function parseCall(args: Arguments, io: Io): Invocation {
  const { word } = args;
  if (word === undefined) {
    checkFlags(args, sharedCommand());
    throw new GameError(
      'usage',
      'No command was given. Start with "minesweeper new", or see "minesweeper --help".',
    );
  }
  const spec = specOf(word);
  const command = declared(spec);
  const shared = sharedOptionsOf(parseWith(command, args), io.env);
  return { call: { word, shared, io, completionScript }, run: (call) => spec.run(call, command) };
}
