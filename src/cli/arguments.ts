import type { Option } from 'commander';
import { GameError } from '../errors.ts';

// Commander takes a command's options only after its name, reads `-1,2` as an option, and stops at
// the first fault, perhaps before `--json`. So we sort the arguments first.

/** An option under its long flag, if it is one of ours. */
export interface GivenFlag {
  readonly flag: string;
  readonly value?: string;
}

export interface Arguments {
  /** The command's name or alias, in lower case. */
  readonly word?: string;
  readonly flags: GivenFlag[];
  readonly operands: string[];
  /** Found while sorting, and left for the caller to throw once it knows how to print it. */
  readonly fault?: GameError;
}

/** `--save=PATH` and `-sPATH` hold their own value. */
function split(argument: string): GivenFlag {
  const end = argument[1] === '-' ? argument.indexOf('=') : 2;
  if (end < 0 || end === argument.length) return { flag: argument };
  return { flag: argument.slice(0, end), value: argument.slice(end).replace(/^=/, '') };
}

/** Sorts a command line into the command's name, options and operands. */
export function sortArguments(
  argv: readonly string[],
  findOption: (flag: string) => Option | undefined,
): Arguments {
  const flags: GivenFlag[] = [];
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
    const argument = argv[at].replace(/^-q+(?=.)/, '-');
    if (argument !== argv[at]) flags.push({ flag: '--quiet' });
    const given = split(argument);
    const option = findOption(given.flag);
    const flag = option?.long ?? given.flag;
    if (!option?.required || given.value !== undefined) flags.push({ ...given, flag });
    else if (at + 1 < argv.length && !/^--[a-z]/.test(argv[at + 1]))
      flags.push({ flag, value: argv[++at] });
    else fault ??= new GameError('usage', `${given.flag} needs a value, as in ${flag}=VALUE.`);
  }
  const [word, ...operands] = words;
  return { word: word?.toLowerCase(), flags, operands, fault };
}

/** The last use of any of some flags. */
export function lastOf({ flags }: Arguments, ...names: string[]): GivenFlag | undefined {
  return flags.findLast(({ flag }) => names.includes(flag));
}

/** Whether errors are to be in JSON on standard output too. */
export function wantsJsonErrors(args: Arguments): boolean {
  if (lastOf(args, '--quiet')) return false;
  return (
    Boolean(lastOf(args, '--json')) ||
    lastOf(args, '--format')?.value?.trim().toLowerCase() === 'json'
  );
}
