import { CommanderError, type CommandUnknownOpts } from 'commander';
import { GameError, ParseError } from '../errors.ts';
import { flagOf } from '../words.ts';

// The one step before commander. Commander takes a command's options only after its name, reads
// `-1,2` as an option, and stops at the first error, perhaps before it has seen `--json`. So the
// arguments are put in an order that it reads as we mean them.

const OPTION = /^-[^\d.]/;
/** The options that say how to print an error. They go first, and those that can't fail lead. */
const EARLY_OPTIONS = [/^(-f|--format)/, /^(--json|--quiet|-q)$/];

/**
 * Returns a command line's words, and its options. A lone `#` ends it, since interactive zsh and
 * `cmd` pass on the comment of a line that is pasted from our menu.
 */
export function sortArguments(program: CommandUnknownOpts, argv: readonly string[]) {
  const declared = [program, ...program.commands].flatMap(({ options }) => options);
  const takesValue = (flag: string) =>
    declared.some(({ required, long, short }) => required && (flag === long || flag === short));
  const options: string[][] = [];
  const words: string[] = [];
  let unfinished: string | undefined;
  for (let at = 0, mayBeOption = true; at < argv.length && argv[at] !== '#'; at++) {
    const argument = argv[at].replace(/^(-[fs])=/, '$1');
    if (mayBeOption && argument === '--') mayBeOption = false;
    else if (!mayBeOption || !OPTION.test(argument)) words.push(argv[at]);
    else if (!takesValue(argument.replace(/^-q+/, '-'))) options.push([argument]);
    else if (at + 1 === argv.length || /^--[a-z]/.test(argv[at + 1])) unfinished = argument;
    else options.push(argument[1] === '-' ? [`${argument}=${argv[++at]}`] : [argument, argv[++at]]);
  }
  const rank = ([flag]: string[]) => EARLY_OPTIONS.findIndex((early) => early.test(flag));
  const flags = options.sort((first, second) => rank(second) - rank(first)).flat();
  /** An option that lacks its value stands last, so that commander names it and takes no other. */
  const withOperands = (operands: string[]) =>
    unfinished ? [...flags, unfinished] : [...flags, '--', ...operands];
  return { words, withOperands };
}

/** Throws for an empty argument: with unset variables, `clear "$row" "$col"` must not play. */
export function refuseEmptyArguments(command: CommandUnknownOpts): void {
  const [name] = Object.entries(command.optsWithGlobals()).find(([, value]) => value === '') ?? [];
  if (name) throw new GameError('usage', `${flagOf(name)} needs a value, and got an empty one.`);
  if (command.args.some((operand) => operand.trim() === ''))
    throw new GameError('usage', 'An argument is empty. Is a shell variable unset?');
}

/** Makes a command throw its errors, and print none of them. Its subcommands inherit that. */
export function throwing<Declared extends CommandUnknownOpts>(command: Declared): Declared {
  return command.exitOverride().configureOutput({ writeErr: () => {} });
}

/** Returns an error in the command line as a `GameError`, and any other error unchanged. */
export function asUsageError(error: unknown, helpLine: string): unknown {
  if (error instanceof ParseError) return new GameError('usage', error.message);
  if (!(error instanceof CommanderError)) return error;
  return new GameError('usage', `${error.message.replace('\n', ' ')} (see "${helpLine}")`);
}
