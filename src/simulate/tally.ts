import type { BotResult } from './bot-result.ts';
import type { GameResult } from './series.ts';
import type { Interval } from './statistics.ts';
import { difference95, GroupedShare, interval95 } from './statistics.ts';

// Adds up the games of a series, in any order, and in memory that does not grow with them.

/** The games lost to a bomb, by the grade of the fatal move. `poor` is a part of `guess`. */
export type Losses = Record<'guess' | 'needless' | 'blunder' | 'poor', number>;

/** The fields that every series has in the command's JSON. */
export interface Standings {
  readonly games: number;
  readonly wins: number;
  readonly winRate: number;
  readonly interval95: Interval;
}

/** The fields that a bot's series adds. docs/bots.md describes each. */
export interface BotStandings {
  readonly forfeits: number;
  readonly solver: { readonly wins: number; readonly winRate: number };
  readonly difference95: Interval;
  readonly losses: Losses;
  readonly cleared: number;
  readonly accuracy: number | null;
  readonly accuracy95: Interval | null;
  readonly refused: number;
  readonly failures: number;
}

/** From the one that teaches the most. The last is any mistake that the bot survived. */
const MISTAKE_KINDS = ['blunder', 'needless', 'poor', 'survived'] as const;
export type MistakeKind = (typeof MISTAKE_KINDS)[number];

export interface Mistake {
  readonly kind: MistakeKind;
  readonly played: BotResult;
  readonly turn: number;
}

function mistakeIn(played: BotResult): Mistake | undefined {
  const { lostBy, poor, moves, firstMistake } = played;
  if (poor) return { kind: 'poor', played, turn: moves.length };
  if (lostBy === 'blunder' || lostBy === 'needless')
    return { kind: lostBy, played, turn: moves.length };
  return firstMistake === undefined ? undefined : { kind: 'survived', played, turn: firstMistake };
}

/** A worse kind comes first, and then an earlier game. */
function comesBefore(first: Mistake, second: Mistake): boolean {
  const lead = MISTAKE_KINDS.indexOf(second.kind) - MISTAKE_KINDS.indexOf(first.kind);
  return lead === 0 ? first.played.game < second.played.game : lead > 0;
}

export class Tally {
  games = 0;
  /** The games that were no failure. */
  finished = 0;
  wins = 0;

  add({ status, failed }: GameResult & Pick<BotResult, 'failed'>): void {
    this.games++;
    if (!failed) this.finished++;
    if (status === 'won') this.wins++;
  }

  standings(): Standings {
    const { games, wins } = this;
    return { games, wins, winRate: wins / games, interval95: interval95(wins, games) };
  }
}

export class BotTally extends Tally {
  /** The mistake that a bot's author can learn the most from. */
  example: Mistake | undefined;
  /** The good clears among all. */
  readonly accuracy = new GroupedShare();
  private forfeits = 0;
  private refused = 0;
  private clearedCells = 0;
  /** The games that only the bot won, and those that only the solver did. */
  private onlyBot = 0;
  private onlySolver = 0;
  /** The games that the bot failed, by the solver's result. */
  private readonly failures = { won: 0, lost: 0 };
  private readonly losses: Losses = { guess: 0, needless: 0, blunder: 0, poor: 0 };

  constructor(private readonly safeCells: number) {
    super();
  }

  override add(played: BotResult): void {
    super.add(played);
    const { status, solver, lostBy, grades } = played;
    if (status === 'won' && solver !== 'won') this.onlyBot++;
    if (status !== 'won' && solver === 'won') this.onlySolver++;
    if (played.forfeit !== undefined) this.forfeits++;
    if (played.failed) this.failures[solver === 'won' ? 'won' : 'lost']++;
    if (lostBy) this.losses[lostBy]++;
    if (played.poor) this.losses.poor++;
    this.refused += played.refused;
    // Whole cells add up to the same in any order, which shares would not.
    this.clearedCells += Math.round(played.cleared * this.safeCells);
    const good = grades.sure + grades.guess - grades.poor;
    this.accuracy.add(good, good + grades.poor + grades.needless + grades.blunder);
    const mistake = mistakeIn(played);
    if (mistake && (!this.example || comesBefore(mistake, this.example))) this.example = mistake;
  }

  /** Returns an interval that holds whether the failed games would all have been won or all lost. */
  private widenedDifference(): Interval {
    const { games, onlyBot, onlySolver, failures } = this;
    const ifLost = difference95(onlyBot, onlySolver, games);
    const ifWon = difference95(onlyBot + failures.lost, onlySolver - failures.won, games);
    return [Math.min(ifLost[0], ifWon[0]), Math.max(ifLost[1], ifWon[1])];
  }

  botStandings(): BotStandings {
    const { games, forfeits, losses, refused, failures } = this;
    const solverWins = this.wins - this.onlyBot + this.onlySolver;
    return {
      forfeits,
      solver: { wins: solverWins, winRate: solverWins / games },
      difference95: this.widenedDifference(),
      losses,
      cleared: this.clearedCells / (games * this.safeCells),
      accuracy: this.accuracy.share,
      accuracy95: this.accuracy.interval95,
      refused,
      failures: failures.won + failures.lost,
    };
  }
}
