import { BOMB, type Board, cellsWith, type Size } from './grid.ts';
import { createRandom, type Random, takeRandom } from './random.ts';

/** Returns an `answerGrid` in which every layout is equally likely, by Floyd's sampling. */
export function placeBombs({ rows, cols }: Size, bombs: number, random: Random): Uint8Array {
  const answerGrid = new Uint8Array(rows * cols);
  for (let lastCell = answerGrid.length - bombs; lastCell < answerGrid.length; lastCell++) {
    const cell = random(lastCell + 1);
    answerGrid[answerGrid[cell] ? lastCell : cell] = 1;
  }
  return answerGrid;
}

/** Counts the bombs around a cell. The cell itself must not hold one. */
export function countBombs({ cols, answerGrid }: Board, cell: number): number {
  // This walks the 3x3 square itself, since `neighboursOf` would make a list for each of a million cells.
  const col = cell % cols;
  const left = col > 0 ? -1 : 0;
  const right = col < cols - 1 ? 1 : 0;
  const below = cell + cols < answerGrid.length ? cell + cols : cell;
  let count = 0;
  for (let middle = cell >= cols ? cell - cols : cell; middle <= below; middle += cols) {
    for (let near = middle + left; near <= middle + right; near++) count += answerGrid[near];
  }
  return count;
}

/** Moves the bombs on `cells` to free cells elsewhere, chosen uniformly. They must fit. */
export function moveBombsAway(answerGrid: Uint8Array, cells: number[], random: Random): void {
  const inTheWay = cells.filter((cell) => answerGrid[cell]).length;
  for (const cell of cells) answerGrid[cell] = 1;
  const freeCells = cellsWith(answerGrid, 0);
  for (let moved = 0; moved < inTheWay; moved++) answerGrid[takeRandom(freeCells, random)] = 1;
  for (const cell of cells) answerGrid[cell] = 0;
}

/** Where a game's bombs came from. A given board may have no seed. */
export interface Origin {
  readonly seed?: string;
  /** True if the seed was random and not the user's, so that `reset` draws another. */
  readonly seedDrawn: boolean;
  /** In a sealed game, this replaces the seed in every random draw. It is never shown. */
  readonly keyedSeed?: string;
}

/** What a player must not know while the game is in progress. */
export interface Secret extends Board {
  readonly origin: Origin;
}

/** Returns an independent copy. */
export function copySecret(secret: Secret): Secret {
  return { ...secret, answerGrid: secret.answerGrid.slice() };
}

/** Returns what clearing a cell shows: its number, or `BOMB`. */
export type Reveal = (cell: number) => number;

export function revealOf(board: Board): Reveal {
  return (cell) => (board.answerGrid[cell] ? BOMB : countBombs(board, cell));
}

/** Moves any bombs off `cells`. The seed decides where they go. */
export function freeCells({ answerGrid, origin }: Secret, cells: number[]): void {
  if (!cells.some((cell) => answerGrid[cell])) return;
  const seed = origin.keyedSeed ?? origin.seed ?? answerGrid;
  moveBombsAway(answerGrid, cells, createRandom('first clear', seed));
}
