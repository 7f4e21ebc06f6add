import type { Move } from './actions.ts';
import { type Reveal, revealOf, type Secret } from './bombs.ts';
import { HIDDEN } from './grid.ts';
import { blankPosition, flipMark, type Position } from './position.ts';
import type { Settings } from './settings.ts';

/** A line among a save's moves that is no move. It still counts as a turn, and is kept. */
export interface UnknownMove {
  readonly verb: 'unknown';
  readonly text: string;
}

/** What `undo` needs to know. A save does not hold it, so a loaded game must replay its moves. */
export interface Trail {
  /** The cleared cells, in the order of their clearing. */
  readonly clearOrder: Int32Array;
  /** `clearedCount` before each move. */
  readonly clearedBefore: number[];
  /** The bombs that the winning clear marked. */
  autoMarked: number[];
}

export interface History {
  readonly moves: (Move | UnknownMove)[];
  trail: Trail;
  /** Otherwise the trail begins where the game was loaded. */
  isTrailWhole: boolean;
}

/** A game without its secret: enough to show it, to advise on it and to review it. */
export interface Table {
  readonly settings: Settings;
  readonly position: Position;
  readonly history: History;
}

/** A game that can be played. */
export interface GameState extends Table {
  readonly secret: Secret;
}

/** The history of a game that has got this far. */
export function historyOf({ playerGrid }: Position, moves?: History['moves']): History {
  const trail = {
    clearOrder: new Int32Array(playerGrid.length),
    clearedBefore: [],
    autoMarked: [],
  };
  return { moves: moves ?? [], trail, isTrailWhole: moves === undefined };
}

/** A table at turn 0, with the start cell cleared if there is one. */
export function newTable(settings: Settings, reveal: Reveal): Table {
  const position = blankPosition(settings, settings.bombs, settings.firstClear);
  const table = { settings, position, history: historyOf(position) };
  if (settings.start !== undefined) clearGrid(table, settings.start, reveal);
  winIfCleared(table);
  return table;
}

/** A game at turn 0. */
export function initGrids(settings: Settings, secret: Secret): GameState {
  const { position, history } = newTable(settings, revealOf(secret));
  return { settings, position, history, secret };
}

/** A copy that shares nothing that a move changes. */
export function copyState({ settings, position, history, secret }: GameState): GameState {
  const { clearOrder, clearedBefore, autoMarked } = history.trail;
  const trail = {
    clearOrder: clearOrder.slice(),
    clearedBefore: clearedBefore.slice(),
    autoMarked,
  };
  return {
    settings,
    position: { ...position, playerGrid: position.playerGrid.slice() },
    history: { moves: history.moves.slice(), trail, isTrailWhole: history.isTrailWhole },
    secret: { ...secret, answerGrid: secret.answerGrid.slice() },
  };
}

/** Clears a hidden safe cell, and spreads from every cell with no bomb beside it. Marks stop it. */
export function clearGrid({ position, history }: Table, firstCell: number, reveal: Reveal): void {
  const { cols, playerGrid } = position;
  const queue = history.trail.clearOrder;
  let queueEnd = position.clearedCount;
  playerGrid[firstCell] = reveal(firstCell);
  queue[queueEnd++] = firstCell;
  for (let next = position.clearedCount; next < queueEnd; next++) {
    const cell = queue[next];
    if (playerGrid[cell] !== 0) continue;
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

/** The cells that were cleared since the game had `clearedCount` of them. */
export function clearedSince({ position, history }: Table, clearedCount: number): number[] {
  const { clearOrder } = history.trail;
  const cells: number[] = [];
  for (let at = clearedCount; at < position.clearedCount; at++) cells.push(clearOrder[at]);
  return cells;
}

/** Ends a game that finishes by itself, if every safe cell is clear. Returns whether it did. */
export function winIfCleared({ settings, position, history }: Table): boolean {
  const { playerGrid, clearedCount, bombs } = position;
  if (!settings.autoFinish || clearedCount + bombs < playerGrid.length) return false;
  const autoMarked: number[] = [];
  for (let cell = playerGrid.indexOf(HIDDEN); cell >= 0; cell = playerGrid.indexOf(HIDDEN, cell)) {
    flipMark(position, cell);
    autoMarked.push(cell);
  }
  history.trail.autoMarked = autoMarked;
  position.status = 'won';
  return true;
}
