import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { counted, quoted } from '../../words.ts';
import type { Dialect } from './dialect.ts';
import { refuse, TOO_LARGE } from './lines.ts';

// Rows of cells as they are written, before any symbol has a meaning.

/** The cell that a space or an empty field stands for. */
export const GAP = ' ';
/** What one cell may be written as: `?`, `7` or `-1`. */
export const CHARACTER_OR_NUMBER = /^(?:.|-?[1-9]\d?)$/u;

export interface Row {
  /** The number of its line in the file. */
  readonly number: number;
  readonly cells: string[];
}

/**
 * Returns the cell in a field: `?` for ` "?" `, and a gap for an empty one. Spreadsheets and NumPy
 * write the number 1 as `1.0` or `1.`.
 */
export function cellIn(field: string): string {
  if (field.length === 1) return field.trim() || GAP;
  const unquoted = field.trim().replace(/^(["'])(.*)\1$/, '$2');
  return unquoted.trim().replace(/^(-?\d+)\.0*$/, '$1') || GAP;
}

/** Returns whether a word is just one cell: `?`, `-1` and `true` are, but not `1o`. */
export function isOneCell(word: string, { symbols }: Dialect): boolean {
  return CHARACTER_OR_NUMBER.test(cellIn(word)) || symbols.includes(word.toLowerCase());
}

export function withoutTrailingGaps(row: Row): Row {
  return { ...row, cells: row.cells.slice(0, row.cells.findLastIndex((cell) => cell !== GAP) + 1) };
}

export function areEquallyLong(rows: readonly (readonly string[])[]): boolean {
  return rows.every(({ length }) => length === rows[0].length);
}

/** Returns the different cells, each of which is called a kind: `1`, `2` and `o` for `121`, `ooo`. */
export function kindsIn(rows: readonly Row[]): string[] {
  const kinds = new Set<string>();
  for (const { cells } of rows) {
    for (let at = 0; at < cells.length; at++) {
      // Most cells repeat the one before, and comparing is quicker than adding.
      if (at === 0 || cells[at] !== cells[at - 1]) kinds.add(cells[at]);
    }
  }
  return [...kinds];
}

/** Throws for a grid past the limit, and for a row whose length differs from the usual one. */
export function checkShape(rows: Row[]): Row[] {
  const large = rows.find(({ cells }, at) => Math.max(at + 1, cells.length) > MAX_GRID_SIZE);
  if (large) refuse(large, TOO_LARGE);
  const widths = rows.map(({ cells }) => cells.length).sort((first, second) => first - second);
  const usual = widths[Math.floor(rows.length / 2)];
  const odd = rows.find(({ cells }) => cells.length !== usual);
  if (!odd) return rows;
  const problem = `Expected ${counted(usual, 'cell')} as in other rows, not ${odd.cells.length}.`;
  return refuse(odd, kindsIn(rows).includes(GAP) ? `${problem} Gaps are cells here.` : problem);
}

/** Throws for some kinds, at the line of the rarest, which is the likeliest to be a slip. */
export function refuseKinds(rows: Row[], kinds: string[], problem: string): never {
  const uses = kinds.map((kind) => rows.filter(({ cells }) => cells.includes(kind)));
  const [rarest] = uses.sort((first, second) => first.length - second.length);
  const names = kinds.map((kind) => (kind === GAP ? 'a gap' : quoted(kind)));
  return refuse(rarest[0], `${names.join(' and ')} ${problem}`);
}
