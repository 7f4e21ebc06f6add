import { cellAt, isOnBoard, MAX_GRID_SIZE, type Place, type Size } from '../engine/grid.ts';
import { GameError } from '../errors.ts';
import { placeName } from '../words.ts';

// Unchecked input becomes something that the engine can trust here.

const MAX_SEED_LENGTH = 200;

/** The cell at a place. Refuses a place off the board. */
export function checkedCell(size: Size, place: Place): number {
  if (isOnBoard(size, place)) return cellAt(size, place);
  throw new GameError(
    'off-board',
    `Cell ${placeName(place)} is off the board. Use a row from 0 to ${size.rows - 1} and a column from 0 to ${size.cols - 1}.`,
  );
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
