import { ParseError, parsing, withAdvice, within } from '../errors.ts';
import { shellWord } from '../escape.ts';
import { quoted, shortened } from '../words.ts';
import { readingResults } from './results-file.ts';
import { type BotLine, gamesIn } from './results-lines.ts';
import type { Series } from './series.ts';
import { newArgumentsOf, seedOf } from './series.ts';
import type { BotTally } from './tally.ts';

// Takes up the results of an earlier run. It only reads: a file that is refused is left as it was.

/** What each line of a bot's run records of that run, beside its game. */
export interface RunFields {
  /** The options that change a bot's result, where they are not the defaults. */
  readonly options: readonly string[];
  readonly player: string;
}

/** What a file has of a game. */
const MISSING = 0;
const FAILED = 1;
const FINISHED = 2;

/** Reads a file, and words any failure for a run that was to resume it. */
function reading<Value>(path: string, read: () => Value): Value {
  const advice = 'The file is as it was. To start afresh, name another, or use --force.';
  return readingResults(path, () =>
    parsing('bad-results', () => withAdvice(advice, read), `Can't resume ${path}`),
  );
}

/** Returns the seed of the run that wrote a file, if it has a whole line. */
export function seedIn(path: string): string | undefined {
  return reading(path, () => {
    const [first] = gamesIn(path);
    return first?.played.seed.replace(/-\d+$/, '');
  });
}

/** Throws for a game that this run would not have dealt, or not have played by the same rules. */
function checkSameRun(played: BotLine, series: Series, ours: readonly string[]): void {
  const seed = seedOf(series, played.game);
  if (played.seed !== seed)
    throw new ParseError(`It is from another seed: ${quoted(played.seed)}, not ${quoted(seed)}.`);
  const theirs = played.new.concat(played.options);
  if (theirs.join('\n') !== ours.join('\n')) {
    const shown = (words: readonly string[]) =>
      shortened(words.filter((word) => !word.startsWith('--seed=')).join(' '), 120);
    throw new ParseError(`It is from other settings: "${shown(theirs)}", not "${shown(ours)}".`);
  }
  if (played.game >= series.games)
    throw new ParseError(`It has game ${played.game}, so --games must be more than that.`);
}

/** A failed game is nobody's work, and a line of release 3.0.0 names no player. */
function checkSamePlayer({ player, failed }: BotLine, ours: string): void {
  if (failed || player === undefined || player === ours) return;
  const name = shellWord(shortened(player, 200));
  throw new ParseError(
    `It is a game of another player. If this bot is that same player, add --player=${name} to go on.`,
  );
}

/** Yields the missing games first, so that games which always fail can't keep them from their turn. */
function* gamesLeft(progress: Uint8Array): Generator<number> {
  for (const wanted of [MISSING, FAILED]) {
    for (let game = progress.indexOf(wanted); game >= 0; game = progress.indexOf(wanted, game + 1))
      yield game;
  }
}

/** Adds each game that was finished to a tally, and returns the others in the order to play them. */
export function resume(
  path: string,
  series: Series,
  run: RunFields,
  tally: BotTally,
): Generator<number> {
  const newArguments = newArgumentsOf(series.recipe);
  // The system gives memory only to the parts of this that are written.
  const progress = new Uint8Array(series.games);
  const take = (played: BotLine) => {
    checkSameRun(played, series, newArguments(played.seed).concat(run.options));
    checkSamePlayer(played, run.player);
    if (progress[played.game] === FINISHED)
      throw new ParseError(`It has game ${played.game} a second time.`);
    progress[played.game] = played.failed ? FAILED : FINISHED;
    if (!played.failed) tally.add(played);
  };
  reading(path, () => {
    for (const { number, played } of gamesIn(path)) within(`Line ${number}`, () => take(played));
  });
  return gamesLeft(progress);
}
