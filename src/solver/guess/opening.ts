import { type Position, protectionOf } from '../../engine/position.ts';

const INSET = 3;

/**
 * The cell to clear first. A corner is the likeliest to open up. Where an opening is promised,
 * one a few cells in from the corner is larger.
 */
export function openingCell(position: Position): number {
  const { rows, cols } = position;
  if (protectionOf(position) !== 'open') return 0;
  return Math.min(INSET, rows >> 2) * cols + Math.min(INSET, cols >> 2);
}
