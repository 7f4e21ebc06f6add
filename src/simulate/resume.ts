import { GameError, ParseError, parsing, withAdvice, within } from '../errors.ts';
import { shellWord } from '../escape.ts';
import { shortened } from '../words.ts';
import { checkerOf, withoutOpening } from './finished-games.ts';
import { readingResults } from './results-file.ts';
import { type BotLine, gamesIn } from './results-lines.ts';
import type { Series } from './series.ts';

// Takes up the results of an earlier run. It only reads: a file that is refused is left as it was.

/** What each line of a bot's run records of that run, beside its game. */
export interface RunFields {
  /** The options that change a bot's result, where they are not the defaults. */
  readonly options: readonly string[];
  readonly player: string;
}

export const MAX_PLAYER_LENGTH = 200;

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

/** Returns what `read` makes of the first game in a file, if it has a whole line. */
export function fromFirstGame<Value>(
  path: string,
  read: (played: BotLine) => Value,
): Value | undefined {
  return reading(path, () => {
    const [first] = gamesIn(path);
    return first && within(`Line ${first.number}`, () => read(first.played));
  });
}

/** A failed game is nobody's work, and a line of release 3.0.0 names no player. */
function checkSamePlayer({ player, failed }: BotLine, ours: string): void {
  if (failed || player === undefined || player === ours) return;
  const name = shellWord(shortened(player, MAX_PLAYER_LENGTH));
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

/** Hands over each game that was finished, and returns the others in the order to play them. */
export function resume(
  path: string,
  series: Series,
  run: RunFields,
  onFinished: (played: BotLine) => void,
): Generator<number> {
  const checkTerms = checkerOf({ ...series, options: run.options });
  // The system gives memory only to the parts of this that are written.
  const progress = new Uint8Array(series.games);
  let leastGames = 0;
  const take = (played: BotLine) => {
    const { game, failed } = played;
    checkTerms(played);
    checkSamePlayer(played, run.player);
    leastGames = Math.max(leastGames, game + 1);
    if (progress[game] === FINISHED) throw new ParseError(`It has game ${game} a second time.`);
    progress[game] = failed ? FAILED : FINISHED;
    if (!failed) onFinished(withoutOpening(played, series.recipe));
  };
  reading(path, () => {
    for (const { number, played } of gamesIn(path)) within(`Line ${number}`, () => take(played));
  });
  if (leastGames > series.games)
    throw new GameError(
      'bad-results',
      `Can't resume ${path}: It has game ${leastGames - 1}, so --games must be ${leastGames} or more.`,
    );
  return gamesLeft(progress);
}
