import type { Move, SavedMove } from './actions.ts';
import type { Reveal } from './bombs.ts';
import { cellsWith, HIDDEN } from './grid.ts';
import type { FirstClear, Position } from './position.ts';
import { blankPosition, copyPosition, countSafeCellsLeft, flipMark } from './position.ts';
import type { Settings } from './settings.ts';

/** What `undo` needs. A save does not hold it, so a loaded game rebuilds it by a replay. */
export interface UndoLog {
  /** The cleared cells, in the order in which they were cleared. */
  readonly clearOrder: Int32Array;
  /** `clearedCount` before each move. */
  readonly clearedBefore: number[];
  /** The bombs that the winning clear marked. */
  autoMarked: number[];
}

export interface History {
  readonly moves: SavedMove[];
  /** The moves that `undo` took back. The next to redo is the last. */
  undone: Move[];
  undoLog: UndoLog;
  /** False while the log covers only the moves since the game was loaded. */
  isLogComplete: boolean;
  /** The losses on this board that `undo` or `reset --same` took back. */
  lossesUndone: number;
}

/** Everything about a game except its `Secret`. This is enough to show it and to review it. */
export interface GameState {
  readonly settings: Settings;
  readonly position: Position;
  readonly history: History;
}

/** Returns an empty history, or with `moves`, the history of a loaded game. */
export function newHistory({ playerGrid }: Position, moves?: SavedMove[]): History {
  const clearOrder = new Int32Array(playerGrid.length);
  const undoLog = { clearOrder, clearedBefore: [], autoMarked: [] };
  const isLogComplete = moves === undefined;
  return { moves: moves ?? [], undone: [], undoLog, isLogComplete, lossesUndone: 0 };
}

/**
 * Returns the state at turn 0, with the start cell cleared if there is one. `firstClear` is the rule
 * for this board, where that differs from the game's own.
 */
export function initGrids(
  settings: Settings,
  reveal: Reveal,
  firstClear: FirstClear = settings.firstClear,
): GameState {
  const position = blankPosition(settings, settings.bombs, firstClear);
  const state = { settings, position, history: newHistory(position) };
  if (settings.start !== undefined) clearGrid(state, settings.start, reveal);
  winIfCleared(state);
  return state;
}

/** Returns an independent copy. Like a loaded game, it rebuilds its undo log if it needs that. */
export function copyState({ settings, position, history }: GameState): GameState {
  const { moves, undone, lossesUndone } = history;
  const copied = { ...newHistory(position, moves.slice()), undone: undone.slice(), lossesUndone };
  return { settings, position: copyPosition(position), history: copied };
}

/** Clears a hidden safe cell, and spreads from every cell with no bomb beside it. Marks stop it. */
export function clearGrid({ position, history }: GameState, first: number, reveal: Reveal): void {
  const { cols, playerGrid } = position;
  // The log of cleared cells is also the queue of those to spread from.
  const queue = history.undoLog.clearOrder;
  let queueEnd = position.clearedCount;
  playerGrid[first] = reveal(first);
  queue[queueEnd++] = first;
  for (let next = position.clearedCount; next < queueEnd; next++) {
    const cell = queue[next];
    if (playerGrid[cell] !== 0) continue;
    // Walk the 3x3 square around the cell, as far as it lies on the board.
    const col = cell % cols;
    const left = col > 0 ? -1 : 0;
    const right = col < cols - 1 ? 1 : 0;
    const below = cell + cols < playerGrid.length ? cell + cols : cell;
    for (let middle = cell >= cols ? cell - cols : cell; middle <= below; middle += cols) {
      for (let near = middle + left; near <= middle + right; near++) {
        if (playerGrid[near] !== HIDDEN) continue;
        playerGrid[near] = reveal(near);
        queue[queueEnd++] = near;
      }
    }
  }
  position.clearedCount = queueEnd;
}

/** Returns the cells that were cleared since the game had `clearedCount` cleared cells. */
export function clearedSince({ position, history }: GameState, clearedCount: number): number[] {
  const { clearOrder } = history.undoLog;
  const cells: number[] = [];
  for (let at = clearedCount; at < position.clearedCount; at++) cells.push(clearOrder[at]);
  return cells;
}

/** Wins an `autoFinish` game if every safe cell is clear. Returns whether it did. */
export function winIfCleared({ settings, position, history }: GameState): boolean {
  if (!settings.autoFinish || countSafeCellsLeft(position) > 0) return false;
  history.undoLog.autoMarked = cellsWith(position.playerGrid, HIDDEN);
  for (const cell of history.undoLog.autoMarked) flipMark(position, cell);
  position.status = 'won';
  return true;
}
