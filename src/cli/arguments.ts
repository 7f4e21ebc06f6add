import type { CommandUnknownOpts } from 'commander';
import { GameError } from '../errors.ts';
import { flagOf } from '../words.ts';

// The one step before commander. Commander takes a command's options only after its name, reads
// `-1,2` as an option, and stops at the first error, perhaps before it has seen `--json`. So the
// arguments are put in an order that it reads as we mean them.

/** `-q` or `--json`, but not `-`, `-1,2` or `-.5`. */
const OPTION = /^-[^\d.]/;
/**
 * The options that say how to print an error. They are parsed first, in this order: a flag can't be
 * invalid, so flags come before values.
 */
const EARLY_OPTIONS = [/^--format/, /^(--json|--quiet|-q)$/];

/** `-qs=x.json`, `-qfjson` or `-s`. It captures the `q`s, the letter, and any value. */
const SHORT_WITH_VALUE = /^-(q*)([fs])(?:(?:=|(?=.))(.*))?$/s;
const LONG_NAMES: Record<string, string> = { f: '--format', s: '--save' };

/** A command line, taken apart. */
export interface SortedArguments {
  /** The command and its operands. */
  readonly words: string[];
  /** Returns the options, and then some operands, as commander must get them. */
  withOperands(operands: string[]): string[];
}

/** Returns `-q` and `--save=x.json` for `-qs=x.json`, and any other option as it is. */
function spelledOut(argument: string, longNames: readonly (string | undefined)[]): string[] {
  const [, quiet, letter, value] = SHORT_WITH_VALUE.exec(argument) ?? [];
  if (letter === undefined) return [argument];
  // `-seal` would name the save `eal`, but is surely meant as `--seal`.
  if (longNames.includes(`-${argument.split('=')[0]}`)) return [`-${argument}`];
  const option = value === undefined ? LONG_NAMES[letter] : `${LONG_NAMES[letter]}=${value}`;
  return quiet ? ['-q', option] : [option];
}

/**
 * Returns a command line's words, and its options. A lone `#` ends it, since interactive zsh and
 * `cmd` pass on the comment of a line that is pasted from our menu.
 */
export function sortArguments(
  program: CommandUnknownOpts,
  argv: readonly string[],
): SortedArguments {
  const declared = [program, ...program.commands].flatMap(({ options }) => options);
  const longNames = declared.map(({ long }) => long);
  const takesValue = (flag: string) =>
    declared.some(({ required, long, short }) => required && (flag === long || flag === short));
  const options: string[] = [];
  const words: string[] = [];
  let unfinished: string | undefined;
  let mayBeOption = true;
  for (let at = 0; at < argv.length && argv[at] !== '#'; at++) {
    if (mayBeOption && argv[at] === '--') mayBeOption = false;
    else if (!mayBeOption || !OPTION.test(argv[at])) words.push(argv[at]);
    else {
      for (const option of spelledOut(argv[at], longNames)) {
        const hasNextValue = at + 1 < argv.length && !/^--[a-z]/.test(argv[at + 1]);
        if (!takesValue(option)) options.push(option);
        else if (hasNextValue) options.push(`${option}=${argv[++at]}`);
        else unfinished = option;
      }
    }
  }
  const rank = (option: string) => EARLY_OPTIONS.findIndex((early) => early.test(option));
  options.sort((first, second) => rank(second) - rank(first));
  // An option that lacks its value stands last, so that commander names it and takes no other.
  const withOperands = (operands: string[]) =>
    unfinished ? [...options, unfinished] : [...options, '--', ...operands];
  return { words, withOperands };
}

/** Throws for an empty argument: with unset variables, `clear "$row" "$col"` must not play. */
export function refuseEmptyArguments(command: CommandUnknownOpts): void {
  const options = Object.entries(command.optsWithGlobals());
  const [name] = options.find(([, value]) => [value].flat().includes('')) ?? [];
  if (name) throw new GameError('usage', `${flagOf(name)} needs a value, and got an empty one.`);
  if (command.args.some((operand) => operand.trim() === ''))
    throw new GameError('usage', 'An argument is empty. Is a shell variable unset?');
}

/** Makes a command throw its errors, and print none of them. Its subcommands inherit that. */
export function throwing<Declared extends CommandUnknownOpts>(command: Declared): Declared {
  return command
    .showSuggestionAfterError(false)
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
}
