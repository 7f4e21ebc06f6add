import { type Command, CommanderError, type CommandUnknownOpts } from 'commander';
import { version } from '../../package.json';
import { GameError } from '../errors.ts';
import { capitalised } from '../words.ts';
import { type Arguments, lastOf } from './arguments.ts';
import { declared, findCommand, optionOf, sharedCommand } from './catalogue.ts';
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

/** A command with its own options and the shared ones. */
function setUp(spec: CommandSpec): CommandUnknownOpts {
  const command = declared(spec) as Command;
  for (const option of sharedCommand().options) command.addOption(option);
  return command
    .optionsGroup('Options of every command:')
    .helpOption('-h, --help', 'show this help');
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
  return spec ? commandHelp(spec, setUp(spec), width) : programHelp(width);
}

function checkFlags({ flags }: Arguments, command: CommandUnknownOpts): void {
  for (const { flag, value } of flags) {
    const option = optionOf(command, flag);
    if (!option) throw unknownOption(flag, command);
    if (!option.required && value !== undefined)
      throw new GameError('usage', `${flag} takes no value.`);
  }
}

/** Has a command parse sorted arguments. Commander's complaints become our errors. */
export function parseWith(command: CommandUnknownOpts, args: Arguments): void {
  if (args.fault) throw args.fault;
  checkFlags(args, command);
  const flags = args.flags.map(({ flag, value }) =>
    value === undefined ? flag : `${flag}=${value}`,
  );
  try {
    command
      .exitOverride()
      .configureOutput({ outputError: () => {} })
      .parse([...flags, '--', ...args.operands], { from: 'user' });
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
  const command = setUp(spec);
  parseWith(command, args);
  const shared = sharedOptionsOf(command.opts() as GivenOptions, io.env);
  return { call: { word, shared, io, completionScript }, run: (call) => spec.run(call, command) };
}
