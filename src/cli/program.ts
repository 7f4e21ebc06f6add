import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { GameError } from '../errors.ts';
import { capitalised } from '../words.ts';
import type { Arguments } from './arguments.ts';
import type { Call, CommandSpec, RawOptions } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { commandDescription, HELP_FOOTER, programDescription, welcome } from './help.ts';
import { type Io, widthOf } from './io.ts';
import { SHARED_OPTIONS, sharedOptionsOf } from './options.ts';
import { writeOutput } from './printer.ts';

function addCommand(program: Command, spec: CommandSpec): Command {
  const command = program.command(spec.name).summary(spec.summary);
  if (spec.operand) command.argument(...spec.operand);
  return command;
}

function addSharedOptions(command: Command): Command {
  command.optionsGroup('Options of every command:');
  for (const option of SHARED_OPTIONS) command.option(...option);
  return command.helpOption('-h, --help', 'show this help');
}

function newProgram(io: Io): Command {
  return new Command('minesweeper')
    .usage('<command> [arguments] [options]')
    .description(programDescription())
    .version(version, '-V, --version', 'print the version')
    .helpCommand('help [command]', 'show the help of a command')
    .addHelpText('after', HELP_FOOTER)
    .configureHelp({
      subcommandTerm: (command) =>
        `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
    })
    .exitOverride()
    .configureOutput({
      writeOut: (text) => writeOutput(io.stdout, text),
      writeErr: () => {},
      getOutHelpWidth: () => Math.min(widthOf(io.stdout, io.env), 100),
      getOutHasColors: () => false,
      getErrHasColors: () => false,
    });
}

/** Commander's complaint as one of our errors. */
function usageError({ code, message }: CommanderError, spec: CommandSpec | undefined): GameError {
  if (code === 'commander.help') {
    return new GameError(
      'usage',
      'No command was given. Start with "minesweeper new", or see "minesweeper --help".',
    );
  }
  const [, cause, suggestion] =
    /^(?:error: )?(.*?)\.?(?:\n\((Did you mean .*)\))?$/s.exec(message) ?? [];
  const shortCause = cause.length > 100 ? `${cause.slice(0, 97)}..` : cause;
  const wayOut = suggestion ?? `See "minesweeper ${spec ? `${spec.name} ` : ''}--help".`;
  return new GameError('usage', `${capitalised(shortCause)}. ${wayOut}`);
}

/** Sets up only the command that is called, since every call pays for what is set up. */
function parseOptions(
  program: Command,
  spec: CommandSpec,
  { options, operands }: Arguments,
): RawOptions {
  const command = addCommand(program, spec).description(commandDescription(spec));
  for (const option of spec.options ?? []) command.option(...option);
  addSharedOptions(command);
  program.parse([spec.name, ...options, '--', ...operands], { from: 'user' });
  return command.opts();
}

/** `help new` means `new --help`. */
function withoutHelpCommand(args: Arguments): Arguments {
  if (args.commandName !== 'help') return args;
  const commandName = args.operands.find((word) => word !== 'help')?.toLowerCase();
  return { commandName, options: ['--help'], operands: [] };
}

/** What the arguments call for. Nothing if that was help or the version, which is then printed. */
export function parseCall(
  sorted: Arguments,
  io: Io,
): { spec: CommandSpec; call: Call } | undefined {
  const args = withoutHelpCommand(sorted);
  const { commandName, options, operands } = args;
  if (commandName === undefined && options.length === 0) {
    writeOutput(io.stdout, welcome());
    return undefined;
  }
  const program = newProgram(io);
  const spec = COMMANDS.find(({ name }) => name === commandName);
  try {
    if (spec) {
      const raw = parseOptions(program, spec, args);
      return { spec, call: { operands, raw, shared: sharedOptionsOf(raw, io.env), io } };
    }
    for (const command of COMMANDS) addCommand(program, command);
    addSharedOptions(program).parse(commandName === undefined ? options : ['--', commandName], {
      from: 'user',
    });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw usageError(error, spec);
  }
  return undefined;
}
