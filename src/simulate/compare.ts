import { GameError, ParseError, parsing, within } from '../errors.ts';
import type { Recipe } from '../game/deal.ts';
import { checkerOf, seriesSeedOf, type Terms, withoutOpening } from './finished-games.ts';
import { readingResults } from './results-file.ts';
import { type BotLine, gamesIn } from './results-lines.ts';
import { difference95, type Interval } from './statistics.ts';
import { BotTally, type Score, scoreOf } from './tally.ts';

// Sums up several players on the games that all of them have finished. It reads each file once and
// takes no lock, so a run may be writing to it.

/** One player's row. docs/bots.md describes each field. */
export interface Player {
  readonly file: string;
  readonly wins: number;
  readonly winRate: number;
  readonly interval95: Interval;
  readonly cleared: number;
  readonly cleared95: Interval;
  readonly accuracy: number | null;
  readonly accuracy95: Interval | null;
  readonly refused: number;
  readonly difference95?: Interval;
}

/** How many of a file's games failed, and how many of those that count it forfeited. */
export interface Mishaps {
  readonly file: string;
  readonly failures: number;
  readonly forfeits: number;
}

export interface Comparison {
  readonly terms: Terms;
  readonly games: number;
  /** How many games some file has, and not every file has finished. */
  readonly leftOut: number;
  readonly solver: { readonly wins: number; readonly winRate: number };
  /** The best comes first. */
  readonly players: readonly Player[];
  readonly mishaps: readonly Mishaps[];
}

/** A file's games by their numbers. A failed game has no score. */
type Scores = Map<number, Score | undefined>;

/** Reads files, and holds them all to the terms of the first game that it meets. */
class ScoreReader {
  terms: Terms | undefined;
  private checkTerms: (played: BotLine) => void = () => {};

  constructor(private readonly recipeOf: (played: BotLine) => Recipe) {}

  read(file: string): Scores {
    const scores: Scores = new Map();
    const players = new Set<string>();
    const take = (played: BotLine) => {
      const { game, failed, player } = played;
      const { recipe } = this.termsFor(played);
      if (scores.get(game)) throw new ParseError(`It has game ${game} a second time.`);
      if (!failed && player !== undefined && players.add(player).size > 1)
        throw new ParseError("It is another player's than the lines before. Give each a file.");
      scores.set(game, failed ? undefined : scoreOf(withoutOpening(played, recipe)));
    };
    for (const { number, played } of gamesIn(file)) within(`Line ${number}`, () => take(played));
    if (![...scores.values()].some(Boolean)) throw new ParseError('It has no finished game yet.');
    return scores;
  }

  private termsFor(played: BotLine): Terms {
    if (!this.terms) {
      const { start, options } = played;
      this.terms = { recipe: this.recipeOf(played), seed: seriesSeedOf(played), start, options };
      this.checkTerms = checkerOf(this.terms);
    }
    this.checkTerms(played);
    return this.terms;
  }
}

/** One player's scores on the games that count, which are in the same order for all. */
interface Entrant {
  readonly scores: readonly Score[];
  readonly tally: BotTally;
  readonly player: Player;
}

function entrantOf(file: string, scores: readonly Score[]): Entrant {
  const tally = new BotTally();
  for (const score of scores) tally.addScore(score);
  const { wins, winRate, interval95 } = tally.standings();
  const { cleared, cleared95, accuracy, accuracy95, refused } = tally.botStandings();
  const skill = { cleared, cleared95, accuracy, accuracy95, refused };
  return { scores, tally, player: { file, wins, winRate, interval95, ...skill } };
}

/** Returns the interval of one player's win rate minus another's. */
function lead95(first: Entrant, second: Entrant): Interval {
  const wonAlone = (one: Entrant, other: Entrant) =>
    one.scores.filter(({ isWon }, at) => isWon && !other.scores[at].isWon).length;
  return difference95(wonAlone(first, second), wonAlone(second, first), first.scores.length);
}

/** Compares the players of some files. `recipeOf` reads a line's `new`, or throws a `ParseError`. */
export function compare(
  files: readonly string[],
  recipeOf: (played: BotLine) => Recipe,
): Comparison {
  const reader = new ScoreReader(recipeOf);
  const all = files.map((file, at) => {
    const place = at === 0 ? `Can't sum up ${file}` : `Can't compare ${file} with ${files[0]}`;
    return readingResults(file, () => parsing('bad-results', () => reader.read(file), place));
  });
  const seen = new Set(all.flatMap((scores) => [...scores.keys()]));
  const counted = [...seen].filter((game) => all.every((scores) => scores.get(game)));
  if (counted.length === 0)
    throw new GameError('bad-results', 'There is no game yet that every file has finished.');

  const [best, ...others] = all
    .map((scores, at) =>
      entrantOf(
        files[at],
        counted.map((game) => scores.get(game) as Score),
      ),
    )
    .sort(
      ({ player: one }, { player: other }) => other.wins - one.wins || other.cleared - one.cleared,
    );
  return {
    terms: reader.terms as Terms,
    games: counted.length,
    leftOut: seen.size - counted.length,
    mishaps: all.map((scores, at) => ({
      file: files[at],
      failures: [...scores.values()].filter((score) => !score).length,
      forfeits: counted.filter((game) => scores.get(game)?.hasQuit).length,
    })),
    solver: best.tally.botStandings().solver,
    players: [
      best.player,
      ...others.map((other) => ({ ...other.player, difference95: lead95(other, best) })),
    ],
  };
}
