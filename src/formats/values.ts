import type { Place } from '../engine/grid.ts';
import { cellAt, isOnBoard, MAX_GRID_SIZE, type Size } from '../engine/grid.ts';
import { ParseError, parsing } from '../errors.ts';
import { listed, placeName, quoted } from '../words.ts';

const CELL_FORMS = 'A cell is ROW COL or ROW,COL, in whole numbers from 0, such as "3 4".';

/** `(3, 4)`, with any comma that leads to the next such cell. It captures the row and the column. */
const BRACKETED_CELL = /\(\s*([+-]?\d+)(?:\s*,\s*|\s+)([+-]?\d+)\s*\)(?:\s*,(?=\s*\())?/g;
/** `3 4` or `3,4`, with the spaces or the comma that lead to the next cell. */
const NEXT_CELL = /\s*([+-]?\d+)(?:\s*,\s*|\s+)([+-]?\d+)(?:\s*$|,\s+|\s+(?![\s,]))/y;

export function describeRange(least: number, most: number): string {
  const end = most < Infinity ? `to ${most}` : 'up';
  return `a whole number from ${least} ${end}`;
}

/** Parses a whole number such as ` +3`, within limits. `name` is used in the error. */
export function parseWhole(name: string, text: string, least: number, most = Infinity): number {
  const value = /^\s*\+?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new ParseError(`${name} takes ${describeRange(least, most)}, not ${quoted(text)}.`);
}

/** Parses one of some words, in any letter case. `name` is used in the error. */
export function parseChoice<Choice extends string>(
  name: string,
  text: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((word) => word === text.trim().toLowerCase());
  if (choice !== undefined) return choice;
  throw new ParseError(`${name} takes ${listed(choices)}, not ${quoted(text)}.`);
}

/**
 * Parses any number of cells, such as `3,4 5 6 (7, 8)`. A comma may stand only inside a cell or after a whole
 * one, so the ambiguous `1 2,3 4` is refused. The cells may be off the board.
 */
export function parsePlaces(text: string): Place[] {
  NEXT_CELL.lastIndex = 0;
  const trimmed = (text.includes('(') ? text.replace(BRACKETED_CELL, ' $1,$2 ') : text).trim();
  const places: Place[] = [];
  while (NEXT_CELL.lastIndex < trimmed.length) {
    const start = NEXT_CELL.lastIndex;
    const match = NEXT_CELL.exec(trimmed);
    if (!match) throw new ParseError(`${quoted(trimmed.slice(start))} is no cell. ${CELL_FORMS}`);
    places.push({ row: Number(match[1]), col: Number(match[2]) });
  }
  return places;
}

/** Parses exactly one cell. `name` is used in the error. */
export function parsePlace(name: string, text: string): Place {
  const places = parsePlaces(text);
  if (places.length !== 1) throw new ParseError(`${name} takes one cell. ${CELL_FORMS}`);
  return places[0];
}

// The engine trusts its arguments, so all input passes the checks below first.

/** Any characters but control ones, such as `2026-12-30` or `día 1`. */
const SEED = /^[ -~\xa0-\u{10ffff}]{1,200}$/u;

/** Returns the index of a place that a file gives. Throws if it is off the board. */
export function cellOnBoard(size: Size, place: Place): number {
  if (isOnBoard(size, place)) return cellAt(size, place);
  const advice = `Use a row from 0 to ${size.rows - 1} and a column from 0 to ${size.cols - 1}.`;
  throw new ParseError(`Cell ${placeName(place)} is off the board. ${advice}`);
}

/** The same for a place that a player names, which has an error code of its own. */
export function checkedCell(size: Size, place: Place): number {
  return parsing('off-board', () => cellOnBoard(size, place));
}

/** Throws for a size outside the limits. */
export function checkSize({ rows, cols }: Size): void {
  if (Math.min(rows, cols) >= 1 && Math.max(rows, cols) <= MAX_GRID_SIZE) return;
  const size = `${rows} rows and ${cols} columns`;
  throw new ParseError(`A board has 1 to ${MAX_GRID_SIZE} rows and columns, not ${size}.`);
}

/** Throws for a board with no bomb, or with no safe cell. */
export function checkBombs({ rows, cols }: Size, bombs: number): void {
  const most = rows * cols - 1;
  if (most === 0) throw new ParseError('A 1x1 board has no room for a bomb. Use at least 2 cells.');
  if (bombs < 1 || bombs > most)
    throw new ParseError(`A ${rows}x${cols} board takes 1 to ${most} bombs, not ${bombs}.`);
}

/** Throws for a seed that is empty, too long or not plain text, and never quotes it. */
export function checkSeed(seed: string): void {
  if (!SEED.test(seed))
    throw new ParseError('A seed is 1 to 200 characters, with no control character.');
}
