import { cellAt, placeOf } from './grid.ts';
import type { Position } from './position.ts';

/** A straight walk of the cursor. Negative is up or left. */
export interface Step {
  readonly down: number;
  readonly right: number;
}

function clamp(value: number, upperLimit: number): number {
  return Math.min(Math.max(value, 0), upperLimit);
}

/** Walks the cursor. A step off the edge stays at the edge. */
export function moveCursor(position: Position, steps: Iterable<Step>): void {
  let { row, col } = placeOf(position, position.cursor);
  for (const { down, right } of steps) {
    row = clamp(row + down, position.rows - 1);
    col = clamp(col + right, position.cols - 1);
  }
  position.cursor = cellAt(position, { row, col });
}
