import { HIDDEN, MARKED, neighboursOf, type Size } from './grid.ts';

export const STATUSES = ['playing', 'won', 'lost'] as const;
/** Whether a game is in progress, or how it ended. */
export type Status = (typeof STATUSES)[number];

export const FIRST_CLEAR_RULES = ['open', 'safe', 'any'] as const;
/** The protection of the first clear: it opens an area, it is only safe, or it has none. */
export type FirstClear = (typeof FIRST_CLEAR_RULES)[number];

/** All that a player knows. The solver gets this and nothing else. Moves change it in place. */
export interface Position extends Size {
  readonly bombs: number;
  readonly firstClear: FirstClear;
  readonly playerGrid: Uint8Array;
  cursor: number;
  status: Status;
  /** Counts of `playerGrid`, kept up to date so that no move has to scan it. */
  markedCount: number;
  clearedCount: number;
}

/** Returns the position that a grid shows, with the status `playing`. */
export function positionOf(
  size: Size,
  playerGrid: Uint8Array,
  bombs: number,
  rule: FirstClear,
): Position {
  let markedCount = 0;
  let clearedCount = 0;
  for (let cell = 0; cell < playerGrid.length; cell++) {
    if (playerGrid[cell] < HIDDEN) clearedCount++;
    else if (playerGrid[cell] === MARKED) markedCount++;
  }
  return {
    rows: size.rows,
    cols: size.cols,
    bombs,
    firstClear: rule,
    playerGrid,
    cursor: 0,
    status: 'playing',
    markedCount,
    clearedCount,
  };
}

/** Returns the position before any cell is cleared or marked. */
export function blankPosition(size: Size, bombs: number, rule: FirstClear): Position {
  const playerGrid = new Uint8Array(size.rows * size.cols).fill(HIDDEN);
  return { ...positionOf(size, new Uint8Array(), bombs, rule), playerGrid };
}

/** Returns the protection of the next clear, which is none once a cell is cleared. */
export function protectionOf({ clearedCount, firstClear }: Position): FirstClear {
  return clearedCount === 0 ? firstClear : 'any';
}

/**
 * Returns the cells that an `open` first clear frees: the cell and its neighbours, or the cell
 * alone if the bombs would not fit elsewhere.
 */
export function openingAround(size: Size, bombs: number, cell: number): number[] {
  const opening = [cell, ...neighboursOf(size, cell)];
  return bombs <= size.rows * size.cols - opening.length ? opening : [cell];
}

/** Returns the cells that must be freed of bombs before `cell` is cleared. */
export function protectedCells(position: Position, cell: number): number[] {
  const protection = protectionOf(position);
  if (protection === 'any') return [];
  return protection === 'open' ? openingAround(position, position.bombs, cell) : [cell];
}

/** Counts the cells that are neither cleared nor marked. */
export function countHidden({ playerGrid, clearedCount, markedCount }: Position): number {
  return playerGrid.length - clearedCount - markedCount;
}

export function countSafeCellsLeft({ playerGrid, clearedCount, bombs }: Position): number {
  return playerGrid.length - clearedCount - bombs;
}

/** Toggles a mark, without validating it or recording a move. */
export function flipMark(position: Position, cell: number): void {
  const wasMarked = position.playerGrid[cell] === MARKED;
  position.playerGrid[cell] = wasMarked ? HIDDEN : MARKED;
  position.markedCount += wasMarked ? -1 : 1;
}

/** Returns an independent copy. */
export function copyPosition(position: Position): Position {
  return { ...position, playerGrid: position.playerGrid.slice() };
}
