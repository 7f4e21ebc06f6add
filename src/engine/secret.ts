import { type Board, countBombs, moveBombsAway } from './bombs.ts';
import { BOMB } from './grid.ts';
import { createRandom } from './random.ts';

/** Where a game's bombs came from. A given board may have no seed. */
export interface Origin {
  readonly seed?: string;
  /** The seed was drawn, not chosen, so `reset` draws again. */
  readonly seedDrawn: boolean;
  /** In a sealed game, what every draw uses in place of the seed. It is never shown. */
  readonly keyedSeed?: string;
}

/** What a player must not know while the game is on. */
export interface Secret extends Board {
  readonly origin: Origin;
}

/** What clearing a cell shows: its number, or `BOMB`. */
export type Reveal = (cell: number) => number;

/** The truth about each cell. */
export function revealOf(board: Board): Reveal {
  return (cell) => (board.answerGrid[cell] ? BOMB : countBombs(board, cell));
}

/** Moves any bombs off some cells, in the way that the seed decides. */
export function freeCells({ answerGrid, origin }: Secret, cells: number[]): void {
  if (!cells.some((cell) => answerGrid[cell])) return;
  const seed = origin.keyedSeed ?? origin.seed ?? answerGrid;
  moveBombsAway(answerGrid, cells, createRandom('first clear', seed));
}
