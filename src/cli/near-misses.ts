import type { CommandUnknownOpts } from 'commander';
import { GameError } from '../errors.ts';
import { listed, quoted } from '../words.ts';
import { declared, optionAmong, wordsOf } from './catalogue.ts';
import { COMMANDS } from './commands/index.ts';
import { sharedOptions } from './options.ts';

/** A word that may have been meant, and how many slips from it still count. */
type Candidate = readonly [word: string, slips: number];

/** How many letters must be added, dropped, changed or swapped to get from one word to another. */
function slipsBetween(typed: string, word: string): number {
  const slips = [Array.from({ length: word.length + 1 }, (_, at) => at)];
  for (let row = 1; row <= typed.length; row++) {
    slips.push([row]);
    for (let col = 1; col <= word.length; col++) {
      const isSwap =
        row > 1 && typed[row - 1] === word[col - 2] && typed[row - 2] === word[col - 1];
      slips[row][col] = Math.min(
        slips[row - 1][col] + 1,
        slips[row][col - 1] + 1,
        slips[row - 1][col - 1] + (typed[row - 1] === word[col - 1] ? 0 : 1),
        isSwap ? slips[row - 2][col - 2] + 1 : Number.POSITIVE_INFINITY,
      );
    }
  }
  return slips[typed.length][word.length];
}

function suggestion(typed: string, candidates: readonly Candidate[]): string | undefined {
  for (const slips of [1, 2]) {
    const words = candidates
      .filter(([word, most]) => slips <= most && Math.abs(word.length - typed.length) <= slips)
      .map(([word]) => word)
      .filter((word) => slipsBetween(typed, word) === slips);
    if (words.length > 0) return `Did you mean ${listed(words)}?`;
  }
  return undefined;
}

export function unknownCommand(typed: string): GameError {
  const candidates = COMMANDS.flatMap((spec) =>
    wordsOf(spec).map((word): Candidate => [word, spec.destroys || word.length < 5 ? 1 : 2]),
  );
  const wayOut = suggestion(typed, [...candidates, ['help', 1]]) ?? 'See "minesweeper --help".';
  return new GameError('usage', `Unknown command ${quoted(typed)}. ${wayOut}`);
}

/** For a flag that `command` does not take. */
export function unknownOption(flag: string, command: CommandUnknownOpts): GameError {
  const seeHelp = `See "${command.name()} --help".`;
  const owners = COMMANDS.filter((spec) => optionAmong(declared(spec).options, flag)).map(
    ({ name }) => name,
  );
  if (owners.length > 0) {
    return new GameError('usage', `${flag} belongs to ${listed(owners, 'and')}. ${seeHelp}`);
  }
  const flags = [
    ...[...command.options, ...sharedOptions()].map(({ long }) => long ?? ''),
    '--help',
    '--version',
  ];
  const wayOut =
    suggestion(
      flag,
      [...new Set(flags)].map((word) => [word, 2]),
    ) ?? seeHelp;
  return new GameError('usage', `Unknown option ${quoted(flag)}. ${wayOut}`);
}
