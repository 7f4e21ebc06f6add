import type { Standings } from '../engine/standings.ts';
import type { Played } from '../simulate/series.ts';
import { difference95, interval95 } from '../simulate/statistics.ts';

/** Adds up the games of a series, in memory that does not grow with them. */
export class Tally {
  games = 0;
  wins = 0;
  forfeits = 0;
  /** The games that only the bot won, and those that only the solver did. */
  private onlyBot = 0;
  private onlySolver = 0;

  add({ status, forfeit, solverWon }: Played & { forfeit?: string; solverWon?: boolean }): void {
    const hasWon = status === 'won';
    this.games++;
    if (hasWon) this.wins++;
    if (forfeit !== undefined) this.forfeits++;
    if (hasWon && solverWon === false) this.onlyBot++;
    if (!hasWon && solverWon) this.onlySolver++;
  }

  standings(isOfBot: boolean): Standings {
    const { games, wins, forfeits, onlyBot, onlySolver } = this;
    const own = { games, wins, winRate: wins / games, interval95: interval95(wins, games) };
    if (!isOfBot) return own;
    const solverWins = wins - onlyBot + onlySolver;
    const solver = { wins: solverWins, winRate: solverWins / games };
    return { ...own, forfeits, solver, difference95: difference95(onlyBot, onlySolver, games) };
  }
}
