import { revealOf } from './bombs.ts';
import type { Board } from './grid.ts';
import { HIDDEN } from './grid.ts';
import { blankPosition, countSafeCellsLeft } from './position.ts';
import type { Settings } from './settings.ts';
import { clearGrid, newHistory } from './state.ts';

/**
 * Returns a board's 3BV, the fewest clears that open it: one for each opening, and one for each safe
 * cell that touches no opening.
 */
export function countThreeBV(settings: Settings, board: Board): number {
  const position = blankPosition(settings, settings.bombs, 'any');
  const state = { settings, position, history: newHistory(position) };
  const reveal = revealOf(board);
  let openings = 0;
  for (let cell = 0; cell < position.playerGrid.length; cell++) {
    if (position.playerGrid[cell] !== HIDDEN || reveal(cell) !== 0) continue;
    clearGrid(state, cell, reveal);
    openings++;
  }
  return openings + countSafeCellsLeft(position);
}
