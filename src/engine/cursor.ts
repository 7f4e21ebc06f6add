import type { Game } from './game.ts';
import { placeOf } from './grid.ts';

/** A straight walk of the cursor. Negative is up or left. */
export interface Step {
  readonly down: number;
  readonly right: number;
}

function clamp(value: number, upperLimit: number): number {
  return Math.min(Math.max(value, 0), upperLimit);
}

/** Walks the cursor. A step off the edge stays at the edge. */
export function moveCursor(game: Game, steps: Iterable<Step>): void {
  let { row, col } = placeOf(game, game.cursor);
  for (const { down, right } of steps) {
    row = clamp(row + down, game.rows - 1);
    col = clamp(col + right, game.cols - 1);
  }
  game.cursor = row * game.cols + col;
}
