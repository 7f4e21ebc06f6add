import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { GameError } from '../errors.ts';
import type { Arguments } from './arguments.ts';
import type { Call, CommandSpec } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { type Io, widthOf } from './io.ts';
import { SHARED_OPTIONS, sharedOptionsOf } from './options.ts';
import { writeOutput } from './printer.ts';

const TAGLINE = 'Minesweeper for shells, pipes and CI logs: one command, one move.';

const FIRST_STEPS: CommandSpec['examples'] = [
  ['minesweeper new', 'start a game'],
  ['minesweeper clear 4 5', 'clear row 4, column 5, counted from 0'],
  ['minesweeper mark 0 3', 'mark a bomb'],
  ['minesweeper hint', 'ask for the best next move'],
  ['minesweeper finish', 'win, once every cell is cleared or marked'],
];

const MORE_HELP: CommandSpec['examples'] = [
  ['minesweeper --help', 'list every command'],
  ['minesweeper-keys', 'play with the keyboard'],
];

const EXIT_CODE_HELP = `
"minesweeper COMMAND --help" gives a command's options and examples.

Exit codes:
  0  done, a loss too        3  the save is missing, invalid, busy or unwritable
  1  refused by the rules    4  lost, with --fail-on-loss
  2  bad usage or input      5  the output could not be written, or a bug`;

function exampleText(title: string, examples: CommandSpec['examples']): string {
  const width = Math.max(...examples.map(([line]) => line.length));
  const fits = examples.every(([, comment]) => width + comment.length <= 74);
  const lines = examples.map(([line, comment]) =>
    fits ? `  ${line.padEnd(width)}  # ${comment}` : `  # ${comment}\n  ${line}`,
  );
  return `${title}:\n${lines.join('\n')}`;
}

function addCommand(program: Command, spec: CommandSpec): Command {
  const command = program.command(spec.name).summary(spec.summary);
  if (spec.operand) command.argument(...spec.operand);
  return command;
}

function addOptions(command: Command, spec: CommandSpec): Command {
  for (const option of spec.options ?? []) command.option(...option);
  command.optionsGroup('Options of every command:');
  for (const option of SHARED_OPTIONS) command.option(...option);
  const summary = `${spec.summary[0].toUpperCase()}${spec.summary.slice(1)}.`;
  return command
    .helpOption('-h, --help', 'show this help')
    .description(`${summary} ${spec.details ?? ''}\n\n${exampleText('Examples', spec.examples)}`);
}

function newProgram(io: Io): Command {
  return new Command('minesweeper')
    .usage('<command> [arguments] [options]')
    .description(`${TAGLINE}\n\n${exampleText('Examples', FIRST_STEPS)}`)
    .version(version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'show this help')
    .helpCommand('help [command]', 'show the help of a command')
    .addHelpText('after', EXIT_CODE_HELP)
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
function usageError({ message }: CommanderError, spec: CommandSpec | undefined): GameError {
  const [, cause, suggestion] =
    /^(?:error: )?(.*?)\.?(?:\n\((Did you mean .*)\))?$/s.exec(message) ?? [];
  const shortCause = cause.length > 100 ? `${cause.slice(0, 97)}..` : cause;
  const wayOut = suggestion ?? `See "minesweeper ${spec ? `${spec.name} ` : ''}--help".`;
  return new GameError('usage', `${shortCause[0].toUpperCase()}${shortCause.slice(1)}. ${wayOut}`);
}

/** What the arguments call for. Nothing if they asked for help or the version, which is then printed. */
export function parseCall(args: Arguments, io: Io): { spec: CommandSpec; call: Call } | undefined {
  const asksForHelp = args.commandName === 'help';
  const name = asksForHelp ? args.operands[0]?.toLowerCase() : args.commandName;
  const options = asksForHelp ? ['--help'] : args.options;
  if (name === undefined && options.length === 0) {
    writeOutput(
      io.stdout,
      `${TAGLINE}\n\n${exampleText('To play', [...FIRST_STEPS, ...MORE_HELP])}\n`,
    );
    return undefined;
  }
  const program = newProgram(io);
  const spec = COMMANDS.find((command) => command.name === name);
  try {
    if (spec) {
      const command = addOptions(addCommand(program, spec), spec).action(() => {});
      program.parse([spec.name, ...options, '--', ...args.operands], { from: 'user' });
      const raw = command.opts();
      return {
        spec,
        call: { operands: args.operands, raw, shared: sharedOptionsOf(raw, io.env), io },
      };
    }
    for (const command of COMMANDS) addCommand(program, command);
    const rootOptions = options.filter((option) => /^(-[hV]|--help|--version)$/.test(option));
    if (name !== undefined || rootOptions.length > 0) {
      program.parse(name === undefined ? rootOptions : ['--', name], { from: 'user' });
    }
    throw new GameError(
      'usage',
      'No command was given. Start with "minesweeper new", or see "minesweeper --help".',
    );
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return undefined;
    throw usageError(error, spec);
  }
}
