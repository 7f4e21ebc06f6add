import { ANSWER_SYMBOLS, PLAYER_SYMBOLS, type Size, SOLID_SYMBOLS } from '../engine/grid.ts';
import { ParseError, within } from '../errors.ts';
import { counted, quoted } from '../words.ts';
import { checkSize } from './values.ts';

const NO_SYMBOL = 255;

/** How a kind of grid is written. */
export interface Alphabet {
  /** The grid value of each ASCII character. */
  readonly values: Uint8Array;
  readonly expected: string;
}

/** Each spelling has the symbol for the value 0 first, then the one for 1, and so on. */
function alphabet(expected: string, ...spellings: string[]): Alphabet {
  const values = new Uint8Array(128).fill(NO_SYMBOL);
  for (const symbols of spellings) {
    for (let value = 0; value < symbols.length; value++) {
      values[symbols.toLowerCase().charCodeAt(value)] = value;
      values[symbols.toUpperCase().charCodeAt(value)] = value;
    }
  }
  return { values, expected };
}

export const ANSWER_ALPHABET = alphabet('x or * for a bomb and . for none', ANSWER_SYMBOLS, '.*');
// Without the last symbol, the revealed bomb, which belongs to the view.
export const PLAYER_ALPHABET = alphabet(
  'o, M, a space or 1 to 8',
  PLAYER_SYMBOLS.slice(0, -1),
  SOLID_SYMBOLS.slice(0, -1),
);

function readRow(text: string, target: Uint8Array, { values, expected }: Alphabet): void {
  for (let col = 0; col < text.length; col++) {
    const value = values[text.charCodeAt(col)] ?? NO_SYMBOL;
    if (value === NO_SYMBOL) {
      const [symbol] = text.slice(col, col + 2);
      throw new ParseError(`Expected ${expected}, not ${quoted(symbol)} in column ${col}.`);
    }
    target[col] = value;
  }
  if (text.length !== target.length) {
    throw new ParseError(
      `Expected ${counted(target.length, 'cell')}, not ${text.length}. Make every row as long as the first.`,
    );
  }
}

export interface FlatGrid extends Size {
  readonly grid: Uint8Array;
}

/** Parses rows such as `['.x', '..']` into the values 0, 1, 0, 0. An error names the bad row. */
export function parseRows(lines: readonly string[], symbols: Alphabet): FlatGrid {
  const rows = lines.length;
  const cols = lines[0]?.length ?? 0;
  checkSize({ rows, cols });
  const grid = new Uint8Array(rows * cols);
  for (const [row, text] of lines.entries())
    within(`Row ${row}`, () => readRow(text, grid.subarray(row * cols, (row + 1) * cols), symbols));
  return { rows, cols, grid };
}
