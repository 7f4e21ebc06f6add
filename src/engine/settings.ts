import { GameError } from '../errors.ts';
import { MAX_GRID_SIZE, type Size } from './grid.ts';
import type { FirstClear } from './player-view.ts';

const MAX_SEED_LENGTH = 200;
export const DEFAULT_SIZE: Size = { rows: 10, cols: 10 };

export const PRESETS = {
  beginner: { rows: 9, cols: 9, bombs: 10 },
  intermediate: { rows: 16, cols: 16, bombs: 40 },
  expert: { rows: 16, cols: 30, bombs: 99 },
} as const;

/** With a seed, all that decides a game. */
export interface Settings extends Size {
  readonly bombs: number;
  readonly firstClear: FirstClear;
  /** A cell that is cleared before the first move. */
  readonly start?: number;
  /** Logic alone solves the board from `start`. */
  readonly noGuess: boolean;
}

/** 15% of the cells, to the nearest bomb, and at least one. */
export function defaultBombs({ rows, cols }: Size): number {
  return Math.max(1, Math.round((rows * cols * 15) / 100));
}

/** Refuses a size outside the limits. */
export function checkSize({ rows, cols }: Size): void {
  if (Math.min(rows, cols) < 1 || Math.max(rows, cols) > MAX_GRID_SIZE) {
    throw new GameError(
      'usage',
      `A board has 1 to ${MAX_GRID_SIZE} rows and columns, not ${rows} rows and ${cols} columns.`,
    );
  }
}

/** Refuses a board with no bomb, or with no safe cell. */
export function checkBombs({ rows, cols }: Size, bombs: number): void {
  const upperLimit = rows * cols - 1;
  if (upperLimit === 0) {
    throw new GameError('usage', 'A 1x1 board has no room for a bomb. Use at least 2 cells.');
  }
  if (bombs < 1 || bombs > upperLimit) {
    throw new GameError(
      'usage',
      `A ${rows}x${cols} board takes 1 to ${upperLimit} bombs, not ${bombs}.`,
    );
  }
}

/** Refuses a seed that is empty, too long or not plain text. The message never holds the seed. */
export function checkSeed(seed: string): void {
  const tooLong = seed.length > 2 * MAX_SEED_LENGTH || [...seed].length > MAX_SEED_LENGTH;
  if (seed === '' || tooLong || /[^ -~\xa0-\uffff]/.test(seed)) {
    throw new GameError(
      'usage',
      `A seed is 1 to ${MAX_SEED_LENGTH} characters, with no control character.`,
    );
  }
}
