export const MAX_GRID_SIZE = 1000;

export interface Size {
  readonly rows: number;
  readonly cols: number;
}

/** A row and a column, counted from 0. Internally, a "cell" is an index into a flat grid. */
export interface Place {
  readonly row: number;
  readonly col: number;
}

/** A part of a grid: its top left cell and its size. */
export interface Window extends Place, Size {}

/** What another program calls each row and each column, where it labels them. */
export interface Labels {
  readonly rows?: readonly string[];
  readonly cols?: readonly string[];
}

export const SIDES = ['top', 'bottom', 'left', 'right'] as const;
/** A side of a grid. */
export type Side = (typeof SIDES)[number];

/** Where the bombs lie. */
export interface Board extends Size {
  /** 1 for a bomb, 0 for none. */
  readonly answerGrid: Uint8Array;
}

/** A board from a file or a game ID. */
export interface GivenBoard extends Board {
  /** A cell that is cleared before the first move. */
  readonly start?: number;
}

// A `playerGrid` holds 0 to 8 for a cleared cell, or one of these.
export const HIDDEN = 9;
export const MARKED = 10;
/** A revealed bomb. Only the view of a lost game holds this value. */
export const BOMB = 11;

/** The character for each `playerGrid` value. */
export const PLAYER_SYMBOLS = ' 12345678oMx';
/** The same with `0` for the space, for readers that drop spaces. */
export const SOLID_SYMBOLS = '012345678oMx';
/** The character for each `answerGrid` value. */
export const ANSWER_SYMBOLS = '.x';

export function isCleared(value: number): boolean {
  return value < HIDDEN;
}

export function isOnBoard({ rows, cols }: Size, { row, col }: Place): boolean {
  return row >= 0 && row < rows && col >= 0 && col < cols;
}

/** Returns the index of a place, which must be on the board. */
export function cellAt({ cols }: Size, { row, col }: Place): number {
  return row * cols + col;
}

export function placeOf({ cols }: Size, cell: number): Place {
  return { row: Math.floor(cell / cols), col: cell % cols };
}

export function centreOf({ rows, cols }: Size): Place {
  return { row: rows >> 1, col: cols >> 1 };
}

/** Returns the up to eight cells around a cell, in reading order. */
export function neighboursOf(size: Size, cell: number): number[] {
  const { row, col } = placeOf(size, cell);
  const neighbours: number[] = [];
  const lastRow = Math.min(row + 1, size.rows - 1);
  const lastCol = Math.min(col + 1, size.cols - 1);
  for (let nearRow = Math.max(row - 1, 0); nearRow <= lastRow; nearRow++) {
    for (let nearCol = Math.max(col - 1, 0); nearCol <= lastCol; nearCol++) {
      if (nearRow !== row || nearCol !== col) neighbours.push(nearRow * size.cols + nearCol);
    }
  }
  return neighbours;
}

/** Counts the cells of a grid that hold a value. */
export function countCells(grid: Uint8Array, value: number): number {
  let count = 0;
  for (let cell = 0; cell < grid.length; cell++) if (grid[cell] === value) count++;
  return count;
}

/** Lists the cells of a grid that hold a value, in reading order. */
export function cellsWith(grid: Uint8Array, value: number): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < grid.length; cell++) if (grid[cell] === value) cells.push(cell);
  return cells;
}

const ASCII = new TextDecoder();

/** Returns a string for each row, with each value as the character at that index of `symbols`. */
export function gridLines({ rows, cols }: Size, grid: Uint8Array, symbols: string): string[] {
  const characters = new Uint8Array(grid.length);
  for (let cell = 0; cell < grid.length; cell++) characters[cell] = symbols.charCodeAt(grid[cell]);
  const text = ASCII.decode(characters);
  const lines: string[] = [];
  for (let row = 0; row < rows; row++) lines.push(text.slice(row * cols, (row + 1) * cols));
  return lines;
}
