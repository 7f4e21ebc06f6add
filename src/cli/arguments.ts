import type { CommandUnknownOpts, Option } from 'commander';
import { CommanderError } from 'commander';
import { GameError } from '../errors.ts';
import { capitalised, listed, quoted } from '../words.ts';

// The parts of our syntax that commander can't handle. It takes a command's options only after the
// command's name, matches that name in one letter case, reads `-1,2` as an option, and stops at the
// first error, perhaps before it has seen `--json`. So we sort the arguments first, and then hand
// them over in a form that it reads as we mean it.

export interface GivenFlag {
  /** The long form, if the option is one of ours. */
  readonly flag: string;
  readonly value?: string;
  /** The other long form, if that is what was typed. */
  readonly alias?: string;
}

export interface Arguments {
  /** The command's name or alias, in lower case. */
  readonly word?: string;
  readonly flags: GivenFlag[];
  readonly operands: string[];
  /** Not thrown while sorting, since the flags after it may say how to print it. */
  readonly error?: GameError;
}

/** The long flag by which each option was given, since commander does not tell a parser that. */
export const typedFlags = new WeakMap<Option, string>();

/** These can end or replace a game, so they are suggested only for a single typo. */
const DESTRUCTIVE_COMMANDS = ['new', 'finish', 'reset', 'auto'];

/** Returns a command's name and its aliases. */
export function namesOf(command: CommandUnknownOpts): string[] {
  return [command.name(), ...command.aliases()];
}

/** Returns the option that a flag names among a command's own. */
export function findOption({ options }: CommandUnknownOpts, flag: string): Option | undefined {
  return options.find(({ long, short }) => flag === long || flag === short);
}

/** Splits `--save=PATH` and `-sPATH` into the flag and its value. */
function split(argument: string): GivenFlag {
  const end = argument[1] === '-' ? argument.indexOf('=') : 2;
  if (end < 0 || end === argument.length) return { flag: argument };
  return { flag: argument.slice(0, end), value: argument.slice(end).replace(/^=/, '') };
}

/** Sorts a command line, up to a lone `#`, into the command's name, options and operands. */
export function sortArguments(program: CommandUnknownOpts, argv: readonly string[]): Arguments {
  const flags: GivenFlag[] = [];
  const words: string[] = [];
  let error: GameError | undefined;
  let optionsEnded = false;
  // Interactive zsh and `cmd` pass on the comment of a line that is pasted from our menu.
  for (let at = 0; at < argv.length && argv[at] !== '#'; at++) {
    if (!optionsEnded && argv[at] === '--') {
      optionsEnded = true;
      continue;
    }
    if (optionsEnded || !/^-[^\d.]/.test(argv[at])) {
      words.push(argv[at]);
      continue;
    }
    // `-q` is the one short flag that can lead a cluster, as in `-qs PATH`.
    const argument = argv[at].replace(/^-q+(?=.)/, '-');
    if (argument !== argv[at]) flags.push({ flag: '--quiet' });
    const given = split(argument);
    const option = [program, ...program.commands]
      .map((command) => findOption(command, given.flag))
      .find(Boolean);
    const flag = option?.long ?? given.flag;
    const alias = given.flag !== flag && given.flag.startsWith('--') ? given.flag : undefined;
    if (!option?.required || given.value !== undefined) flags.push({ ...given, flag, alias });
    else if (at + 1 < argv.length && !/^--[a-z]/.test(argv[at + 1]))
      flags.push({ flag, alias, value: argv[++at] });
    else error ??= new GameError('usage', `${given.flag} needs a value, as in ${flag}=VALUE.`);
  }
  const [word, ...operands] = words;
  return { word: word?.toLowerCase(), flags, operands, error };
}

/** Returns the last use of any of some flags. */
export function lastFlag({ flags }: Arguments, ...names: string[]): GivenFlag | undefined {
  return flags.findLast(({ flag }) => names.includes(flag));
}

/**
 * Returns how many letters must be added, dropped, changed or swapped to turn `typed` into `word`.
 */
function editDistance(typed: string, word: string): number {
  const edits = [Array.from({ length: word.length + 1 }, (_, at) => at)];
  for (let row = 1; row <= typed.length; row++) {
    edits.push([row]);
    for (let col = 1; col <= word.length; col++) {
      const isSwap =
        row > 1 && typed[row - 1] === word[col - 2] && typed[row - 2] === word[col - 1];
      edits[row][col] = Math.min(
        edits[row - 1][col] + 1,
        edits[row][col - 1] + 1,
        edits[row - 1][col - 1] + (typed[row - 1] === word[col - 1] ? 0 : 1),
        isSwap ? edits[row - 2][col - 2] + 1 : Number.POSITIVE_INFINITY,
      );
    }
  }
  return edits[typed.length][word.length];
}

/** Suggests the nearest words. Each candidate comes with the most edits that it may be away. */
function didYouMean(typed: string, candidates: (readonly [string, number])[]): string | undefined {
  for (const edits of [1, 2]) {
    const words = candidates
      .filter(([word, most]) => edits <= most && Math.abs(word.length - typed.length) <= edits)
      .map(([word]) => word)
      .filter((word) => editDistance(typed, word) === edits);
    if (words.length > 0) return `Did you mean ${listed(words)}?`;
  }
  return undefined;
}

/** Returns the command with a name or alias. Throws if there is none. */
export function findCommand(program: CommandUnknownOpts, word: string): CommandUnknownOpts {
  const command = program.commands.find((command) => namesOf(command).includes(word));
  if (command) return command;
  const candidates = program.commands
    .flatMap(namesOf)
    .map((name) => [name, DESTRUCTIVE_COMMANDS.includes(name) || name.length < 5 ? 1 : 2] as const);
  const advice = didYouMean(word, [...candidates, ['help', 1]]) ?? seeHelp(program);
  throw new GameError('usage', `Unknown command ${quoted(word)}. ${advice}`);
}

function seeHelp(command: CommandUnknownOpts): string {
  return `See "minesweeper ${command.parent ? `${command.name()} ` : ''}--help".`;
}

function unknownOption(
  program: CommandUnknownOpts,
  command: CommandUnknownOpts,
  flag: string,
): GameError {
  const owners = program.commands
    .filter((other) => findOption(other, flag))
    .map((owner) => owner.name());
  if (owners.length > 0)
    return new GameError(
      'usage',
      `${flag} belongs to ${listed(owners, 'and')}. ${seeHelp(command)}`,
    );
  const known = new Set([...command.options, ...program.options].map(({ long }) => long ?? ''));
  const candidates = [...known, '--help', '--version'].map((word) => [word, 2] as const);
  return new GameError(
    'usage',
    `Unknown option ${quoted(flag)}. ${didYouMean(flag, candidates) ?? seeHelp(command)}`,
  );
}

/** Has commander parse sorted arguments, and run the command's action. Its errors become ours. */
export async function runCommand(program: CommandUnknownOpts, args: Arguments): Promise<void> {
  const { word, operands } = args;
  if (args.error) throw args.error;
  const command = word === undefined ? program : findCommand(program, word);
  const flags = args.flags.map(({ flag, value, alias = flag }) => {
    const option = findOption(command, flag) ?? findOption(program, flag);
    if (!option) throw unknownOption(program, command, alias);
    typedFlags.set(option, alias);
    if (value === undefined) return flag;
    if (!option.required) throw new GameError('usage', `${flag} takes no value.`);
    return `${flag}=${value}`;
  });
  if (word === undefined) {
    throw new GameError(
      'usage',
      'No command was given. Start with "minesweeper new", or see "minesweeper --help".',
    );
  }
  try {
    await program.parseAsync([word, ...flags, '--', ...operands], { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const cause = capitalised(error.message.replace(/^error: | for '\w+'|\.$/g, ''));
    throw new GameError('usage', `${cause}. ${seeHelp(command)}`);
  }
}
