import { GameError } from '../errors.ts';
import type { OptionSpec } from './command.ts';

// Commander takes a command's options only after its name, reads `-1,2` as an option, and stops at
// the first fault, perhaps before `--json`. So we sort the arguments first.

export interface Arguments {
  readonly commandName?: string;
  /** Each value is joined to its flag, as in `--save=PATH`. */
  readonly options: string[];
  readonly operands: string[];
  /** Found while sorting, and left for the caller to throw once it knows how to print it. */
  readonly fault?: GameError;
}

/** Each spelling of the options that take a value, with its long form. */
function valueFlags(specs: readonly OptionSpec[]): Map<string, string> {
  const longForms = new Map<string, string>();
  for (const [flags] of specs) {
    const [, short, long] = /^(?:(-\w), )?(\S+) </.exec(flags) ?? [];
    if (long) longForms.set(long, long).set(short ?? long, long);
  }
  return longForms;
}

/** Sorts a command line into the command's name, options and operands. */
export function sortArguments(argv: readonly string[], specs: readonly OptionSpec[]): Arguments {
  const longForms = valueFlags(specs);
  const options: string[] = [];
  let words: string[] = [];
  let fault: GameError | undefined;
  for (let at = 0; at < argv.length; at++) {
    if (argv[at] === '--') {
      words = words.concat(argv.slice(at + 1));
      break;
    }
    if (!/^-[^\d.]/.test(argv[at])) {
      words.push(argv[at]);
      continue;
    }
    // `-q` is the one short flag that can lead a cluster, as in `-qs PATH`.
    const option = argv[at].replace(/^-q+(?=.)/, '-');
    if (option !== argv[at]) options.push('-q');
    const isShort = option[1] !== '-';
    const long = longForms.get(isShort ? option.slice(0, 2) : option);
    if (long === undefined) options.push(option);
    else if (isShort && option.length > 2)
      options.push(`${long}=${option.slice(2).replace(/^=/, '')}`);
    else if (at + 1 < argv.length && !/^--[a-z]/.test(argv[at + 1]))
      options.push(`${long}=${argv[++at]}`);
    else fault ??= new GameError('usage', `${option} needs a value, as in ${long}=VALUE.`);
  }
  const [commandName, ...operands] = words;
  return { commandName: commandName?.toLowerCase(), options, operands, fault };
}

/** Whether sorted options ask for errors in JSON on standard output. */
export function wantsJsonErrors(options: readonly string[]): boolean {
  if (options.includes('-q') || options.includes('--quiet')) return false;
  const format = options.findLast((option) => option.startsWith('--format='));
  return options.includes('--json') || /=\s*json\s*$/i.test(format ?? '');
}
