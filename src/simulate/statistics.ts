import type { GameResult } from './series.ts';

const NORMAL_95 = 1.959964;

export type Interval = [low: number, high: number];

/** Returns Wilson's score interval, which stays valid near 0 and 1 and for few games. */
export function interval95(wins: number, games: number): Interval {
  const square = NORMAL_95 * NORMAL_95;
  const middle = (wins + square / 2) / (games + square);
  const margin =
    (NORMAL_95 * Math.sqrt((wins * (games - wins)) / games + square / 4)) / (games + square);
  return [wins === 0 ? 0 : middle - margin, wins === games ? 1 : middle + margin];
}

/**
 * Returns the interval of one player's win rate minus another's on the same games, given how many
 * games only one of them won. It adds half a game of each kind (Agresti and Min), which keeps it
 * valid for few games.
 */
export function difference95(onlyFirst: number, onlySecond: number, games: number): Interval {
  const total = games + 2;
  const lead = onlyFirst - onlySecond;
  const margin = NORMAL_95 * Math.sqrt(onlyFirst + onlySecond + 1 - (lead * lead) / total);
  return [Math.max((lead - margin) / total, -1), Math.min((lead + margin) / total, 1)];
}

/** The games lost to a bomb, by the grade of the fatal move. `poor` is a part of `guess`. */
export type Losses = Record<'guess' | 'needless' | 'blunder' | 'poor', number>;

/** The fields that every series has in the command's JSON. */
export interface Standings {
  readonly games: number;
  readonly wins: number;
  readonly winRate: number;
  readonly interval95: Interval;
}

/** The fields that a bot's series adds. */
export interface Comparison {
  readonly forfeits: number;
  /** The built-in solver, on the same boards. */
  readonly solver: { readonly wins: number; readonly winRate: number };
  readonly difference95: Interval;
  readonly losses: Losses;
}

/** Adds up the games of a series, in memory that does not grow with them. */
export class Tally {
  games = 0;
  wins = 0;
  forfeits = 0;
  /** The games that only the bot won, and those that only the solver did. */
  private onlyBot = 0;
  private onlySolver = 0;
  readonly losses: Losses = { guess: 0, needless: 0, blunder: 0, poor: 0 };
  private readonly firstLosses: Partial<Record<keyof Losses, GameResult>> = {};

  add(played: GameResult): void {
    const { status, forfeit, solver, lostBy } = played;
    const hasWon = status === 'won';
    this.games++;
    if (hasWon) this.wins++;
    if (forfeit !== undefined) this.forfeits++;
    if (hasWon && solver === 'lost') this.onlyBot++;
    if (!hasWon && solver === 'won') this.onlySolver++;
    if (lostBy && this.losses[lostBy]++ === 0) this.firstLosses[lostBy] = played;
    if (played.poor && this.losses.poor++ === 0) this.firstLosses.poor = played;
  }

  /** The loss that a bot's author can learn most from: the first of the worst grade. */
  get worstLoss(): GameResult | undefined {
    const { blunder, needless, poor, guess } = this.firstLosses;
    return blunder ?? needless ?? poor ?? guess;
  }

  standings(): Standings {
    const { games, wins } = this;
    return { games, wins, winRate: wins / games, interval95: interval95(wins, games) };
  }

  comparison(): Comparison {
    const { games, forfeits, onlyBot, onlySolver, losses } = this;
    const wins = this.wins - onlyBot + onlySolver;
    const solver = { wins, winRate: wins / games };
    return { forfeits, solver, difference95: difference95(onlyBot, onlySolver, games), losses };
  }
}
