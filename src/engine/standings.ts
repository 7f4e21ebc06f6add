/** The result of a series of games, as in the command's JSON. */
export interface Standings {
  readonly games: number;
  readonly wins: number;
  readonly winRate: number;
  readonly interval95: readonly [low: number, high: number];
  /** The rest is there only for a bot. */
  readonly forfeits?: number;
  /** The built-in solver, on the same boards. */
  readonly solver?: { readonly wins: number; readonly winRate: number };
  /** The interval of the bot's win rate less the solver's. */
  readonly difference95?: readonly [low: number, high: number];
}
