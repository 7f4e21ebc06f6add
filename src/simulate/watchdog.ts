import { counted } from '../words.ts';
import { type BotResult, hasMoved } from './bot-result.ts';

/** So many failures in a row, or forfeits with no move at all, mean that the bot can't play now. */
const HOPELESS_GAMES = 10;

/** Notices a bot that can't play, so that it does not fail at every game of a long series. */
export class Watchdog {
  private readonly failedGames = new Set<number>();
  private forfeits = 0;
  private lastForfeit: string | undefined;
  private outage: string | undefined;
  hasMoved = false;

  /** Takes each game that ends, and each that an earlier run has finished. */
  add(played: BotResult): void {
    const { game, forfeit, failed } = played;
    this.hasMoved ||= hasMoved(played);
    if (forfeit === undefined) return;
    this.forfeits++;
    this.lastForfeit = forfeit;
    if (!failed) return;
    this.failedGames.add(game);
    if (this.failuresAround(game) >= HOPELESS_GAMES)
      this.outage ??= `The bot failed ${HOPELESS_GAMES} games in a row. ${forfeit}`;
  }

  /** Returns why no further game should begin, if there is a reason. */
  complaint(): string | undefined {
    return this.idleness(HOPELESS_GAMES) ?? this.outage;
  }

  /** The same once the games are over, when a bot that never moved will not get another chance. */
  finalComplaint(): string | undefined {
    return this.idleness(1) ?? this.outage;
  }

  private idleness(leastForfeits: number): string | undefined {
    if (this.hasMoved || this.forfeits < leastForfeits) return undefined;
    return `In ${counted(this.forfeits, 'game')}, the bot never made a move. ${this.lastForfeit}`;
  }

  /** "In a row" goes by the games' numbers, so that it does not depend on which job ends first. */
  private failuresAround(game: number): number {
    let [first, last] = [game, game];
    while (this.failedGames.has(first - 1)) first--;
    while (this.failedGames.has(last + 1)) last++;
    return last - first + 1;
  }
}
