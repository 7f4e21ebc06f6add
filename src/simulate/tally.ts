import type { BotResult } from './bot-result.ts';
import type { GameResult } from './series.ts';
import type { Interval } from './statistics.ts';
import { difference95, GroupedShare, interval95, MeanShare } from './statistics.ts';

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
  readonly cleared95: Interval;
  readonly accuracy: number | null;
  readonly accuracy95: Interval | null;
  readonly refused: number;
  readonly failures: number;
}

/** What one game adds to the figures that rank a bot. */
export interface Score {
  readonly isWon: boolean;
  readonly isWonBySolver: boolean;
  readonly cleared: number;
  readonly goodClears: number;
  readonly clears: number;
  readonly refused: number;
  /** The bot forfeited, and did not fail. */
  readonly hasQuit: boolean;
}

/** A forfeit counts as one wrong clear, or a bot that quit at each hard step would be flawless. */
export function scoreOf(played: BotResult): Score {
  const { status, solver, cleared, grades, refused, forfeit, failed } = played;
  const hasQuit = forfeit !== undefined && !failed;
  return {
    isWon: status === 'won',
    isWonBySolver: solver === 'won',
    cleared,
    goodClears: grades.sure + grades.guess - grades.poor,
    clears: grades.sure + grades.guess + grades.needless + grades.blunder + Number(hasQuit),
    refused,
    hasQuit,
  };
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
  wins = 0;

  /** How many games were no failure. */
  get finished(): number {
    return this.games;
  }

  add({ status }: GameResult): void {
    this.count(status === 'won');
  }

  protected count(isWon: boolean): void {
    this.games++;
    if (isWon) this.wins++;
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
  private readonly cleared = new MeanShare();
  /** The games that only the bot won, and those that only the solver did. */
  private onlyBot = 0;
  private onlySolver = 0;
  /** The games that the bot failed, by the solver's result. */
  private readonly failures = { won: 0, lost: 0 };
  private readonly losses: Losses = { guess: 0, needless: 0, blunder: 0, poor: 0 };

  override get finished(): number {
    return this.games - this.failures.won - this.failures.lost;
  }

  /** Adds a game to the figures that rank a bot, and to no others. */
  addScore({ isWon, isWonBySolver, cleared, goodClears, clears, refused }: Score): void {
    this.count(isWon);
    if (isWon && !isWonBySolver) this.onlyBot++;
    if (!isWon && isWonBySolver) this.onlySolver++;
    this.cleared.add(cleared);
    this.accuracy.add(goodClears, clears);
    this.refused += refused;
  }

  override add(played: BotResult): void {
    this.addScore(scoreOf(played));
    const { solver, lostBy } = played;
    if (played.forfeit !== undefined) this.forfeits++;
    if (played.failed) this.failures[solver === 'won' ? 'won' : 'lost']++;
    if (lostBy) this.losses[lostBy]++;
    if (played.poor) this.losses.poor++;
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
    const { games, forfeits, losses, refused } = this;
    const solverWins = this.wins - this.onlyBot + this.onlySolver;
    return {
      forfeits,
      solver: { wins: solverWins, winRate: solverWins / games },
      difference95: this.widenedDifference(),
      losses,
      cleared: this.cleared.mean,
      cleared95: this.cleared.interval95,
      accuracy: this.accuracy.share,
      accuracy95: this.accuracy.interval95,
      refused,
      failures: games - this.finished,
    };
  }
}
