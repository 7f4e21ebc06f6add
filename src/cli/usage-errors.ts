import { CommanderError, type CommandUnknownOpts, type Option } from 'commander';
import { GameError, ParseError } from '../errors.ts';
import { counted, listed, quoted, sentences } from '../words.ts';

// Puts the errors that commander finds into our own words.

/** A wrong guess at one of these would end or replace a game, so they are never suggested. */
const DRASTIC = ['new', 'reset', 'restore', 'finish', 'auto', '--force'];

/** Returns a command's name, and then its aliases. */
export function namesOf(command: CommandUnknownOpts): string[] {
  return [command.name(), ...command.aliases()];
}

/** Returns an option's flags, such as `-s` and `--save`. */
export function flagsOf({ short, long }: Option): string[] {
  return [short, long].filter((flag) => flag !== undefined);
}

/** Returns whether one slip of a finger turns a word into another: `clera`, `clar` or `cleat`. */
function isOneSlipFrom(typed: string, word: string): boolean {
  let at = 0;
  while (at < typed.length && typed[at] === word[at]) at++;
  const [rest, wanted] = [typed.slice(at), word.slice(at)];
  const swapped = rest.charAt(1) + rest.charAt(0) + rest.slice(2);
  const isOneWrong = rest.slice(1) === wanted.slice(1);
  return swapped === wanted || isOneWrong || rest.slice(1) === wanted || rest === wanted.slice(1);
}

/** Suggests the one word that a typo is close to. With two, or with a drastic one, it can't tell. */
function suggestion(typed: string, words: readonly string[]): string | undefined {
  const close = [...new Set(words)].filter((word) => isOneSlipFrom(typed.toLowerCase(), word));
  const isLongEnough = typed.replace(/^-+/, '').length >= 3;
  if (close.length !== 1 || DRASTIC.includes(close[0]) || !isLongEnough) return undefined;
  return `Did you mean ${close[0]}?`;
}

function describeUnknownOption(
  typed: string,
  command: CommandUnknownOpts,
  seeHelp: string,
): string {
  const [flag] = typed.split('=');
  const program = command.parent ?? command;
  const known = [...command.options, ...program.options].flatMap(flagsOf).concat('--help');
  if (known.includes(flag)) return `${flag} takes no value.`;
  const owners = program.commands.filter(({ options }) => options.flatMap(flagsOf).includes(flag));
  if (owners.length > 0)
    return `${flag} is only for ${listed(
      owners.map((owner) => owner.name()),
      'and',
    )}. ${seeHelp}`;
  const guess = suggestion(flag, known) ?? suggestion(`-${flag}`, known);
  return sentences(`There is no option ${quoted(flag)}.`, guess ?? seeHelp);
}

function describe({ code, message }: CommanderError, command: CommandUnknownOpts): string {
  const isProgram = command.commands.length > 0;
  const helpWords = isProgram ? '--help' : `${command.name()} --help`;
  const seeHelp = `See "minesweeper ${helpWords}".`;
  // Commander gives the word at fault only within its message, as in: unknown command 'clera'
  const [, word = ''] = /'(.*)'/s.exec(message) ?? [];
  switch (code) {
    case 'commander.unknownCommand': {
      const guess = suggestion(word, [...command.commands.flatMap(namesOf), 'help']);
      return sentences(`There is no command ${quoted(word)}.`, guess ?? seeHelp);
    }
    case 'commander.unknownOption':
      return describeUnknownOption(word, command, seeHelp);
    case 'commander.optionMissingArgument':
      return `${word.replace(/^.*(--\S+) <.*/, '$1')} needs a value.`;
    case 'commander.missingArgument':
      return `${command.name()} needs a ${word}. ${seeHelp}`;
    case 'commander.excessArguments': {
      const most = command.registeredArguments.length;
      const amount = most === 0 ? 'no argument' : `only ${counted(most, 'argument')}`;
      return `${command.name()} takes ${amount}. ${seeHelp}`;
    }
    case 'commander.help':
      return `No command was given. Start with "minesweeper new", or see "minesweeper --help".`;
    default:
      return `The command line can't be read. ${seeHelp}`;
  }
}

/**
 * Returns an error in the command line as a `GameError`, and any other error unchanged. `command` is
 * the one that was named, or else the whole program.
 */
export function asUsageError(error: unknown, command: CommandUnknownOpts): unknown {
  if (error instanceof ParseError) return new GameError('usage', error.message);
  return error instanceof CommanderError ? new GameError('usage', describe(error, command)) : error;
}
