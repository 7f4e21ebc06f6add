import type { Place } from '../engine/grid.ts';
import { cellAt, isOnBoard, MAX_GRID_SIZE, type Size } from '../engine/grid.ts';
import { GameError } from '../errors.ts';
import { listed, placeName, quoted } from '../words.ts';

const CELL_FORMS = 'A cell is ROW COL or ROW,COL, in whole numbers from 0, such as "3 4".';

const NEXT_CELL = /\s*([+-]?\d+)(?:\s*,\s*|\s+)([+-]?\d+)(?:\s*$|,\s+|\s+(?![\s,]))/y;

/** Parses a whole number within limits. `name` is used in the error. */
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

/** Parses one of some words, in any letter case. `name` is used in the error. */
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
 * Parses any number of cells. A comma may stand only inside a cell or after a whole one, so the
 * ambiguous `1 2,3 4` is refused. The cells may be off the board.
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

/** Parses exactly one cell. `name` is used in the error. */
export function parsePlace(name: string, text: string): Place {
  const places = parsePlaces(text);
  if (places.length !== 1) throw new GameError('usage', `${name} takes one cell. ${CELL_FORMS}`);
  return places[0];
}

// The engine trusts its arguments, so all input passes the checks below first.

const MAX_SEED_LENGTH = 200;

/** Returns the index of a place. Throws if it is off the board. */
export function checkedCell(size: Size, place: Place): number {
  if (isOnBoard(size, place)) return cellAt(size, place);
  throw new GameError(
    'off-board',
    `Cell ${placeName(place)} is off the board. Use a row from 0 to ${size.rows - 1} and a column from 0 to ${size.cols - 1}.`,
  );
}

/** Throws for a size outside the limits. */
export function checkSize({ rows, cols }: Size): void {
  if (Math.min(rows, cols) < 1 || Math.max(rows, cols) > MAX_GRID_SIZE) {
    throw new GameError(
      'usage',
      `A board has 1 to ${MAX_GRID_SIZE} rows and columns, not ${rows} rows and ${cols} columns.`,
    );
  }
}

/** Throws for a board with no bomb, or with no safe cell. */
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

/**
 * Throws for a seed that is empty, too long or not plain text. The message never quotes the seed.
 */
export function checkSeed(seed: string): void {
  const tooLong = seed.length > 2 * MAX_SEED_LENGTH || [...seed].length > MAX_SEED_LENGTH;
  if (seed === '' || tooLong || /[^ -~\xa0-\uffff]/.test(seed)) {
    throw new GameError(
      'usage',
      `A seed is 1 to ${MAX_SEED_LENGTH} characters, with no control character.`,
    );
  }
}
