import type { Place } from '../engine/grid.ts';
import { cellAt, isOnBoard, MAX_GRID_SIZE, type Size } from '../engine/grid.ts';
import { GameError } from '../errors.ts';
import { listed, placeName, quoted } from '../words.ts';

const CELL_FORMS = 'A cell is ROW COL or ROW,COL, in whole numbers from 0, such as "3 4".';

const NEXT_CELL = /\s*([+-]?\d+)(?:\s*,\s*|\s+)([+-]?\d+)(?:\s*$|,\s+|\s+(?![\s,]))/y;

/** A whole number within limits. `name` is what the message calls it. */
export function parseWhole(
  name: string,
  text: string,
  lowerLimit: number,
  upperLimit = Number.POSITIVE_INFINITY,
): number {
  const value = /^\s*\+?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
  if (value >= lowerLimit && value <= upperLimit) return value;
  const range = Number.isFinite(upperLimit) ? `to ${upperLimit}` : 'up';
  throw new GameError(
    'usage',
    `${name} takes a whole number from ${lowerLimit} ${range}, not ${quoted(text)}.`,
  );
}

/** One of some words, in any letter case. `name` is what the message calls it. */
export function parseChoice<Choice extends string>(
  name: string,
  text: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((word) => word === text.trim().toLowerCase());
  if (choice !== undefined) return choice;
  throw new GameError('usage', `${name} takes ${listed(choices)}, not ${quoted(text)}.`);
}

/**
 * Any number of cells. A comma stands only inside a cell or after a whole one, so `1 2,3 4` is
 * refused and not guessed at. Whether a cell is on the board is for the engine to say.
 */
export function parsePlaces(text: string): Place[] {
  NEXT_CELL.lastIndex = 0;
  const trimmed = text.trim();
  const places: Place[] = [];
  while (NEXT_CELL.lastIndex < trimmed.length) {
    const start = NEXT_CELL.lastIndex;
    const match = NEXT_CELL.exec(trimmed);
    if (!match)
      throw new GameError('usage', `${quoted(trimmed.slice(start))} is no cell. ${CELL_FORMS}`);
    places.push({ row: Number(match[1]), col: Number(match[2]) });
  }
  return places;
}

/** Exactly one cell. `name` is what the message calls it. */
export function parsePlace(name: string, text: string): Place {
  const places = parsePlaces(text);
  if (places.length !== 1) throw new GameError('usage', `${name} takes one cell. ${CELL_FORMS}`);
  return places[0];
}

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
