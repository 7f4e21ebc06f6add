import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { counted, quoted } from '../../words.ts';
import { refuse, TOO_LARGE } from './lines.ts';

/** The cell that a space or an empty field stands for. */
export const GAP = ' ';
export const CHARACTER_OR_NUMBER = /^(?:.|-?[1-9]\d?)$/u;

export interface Row {
  readonly number: number;
  readonly cells: string[];
}

/** What differs between boards and positions. */
export interface Dialect {
  /** The known symbols, in lower case. */
  readonly symbols: string[];
  /** False if the grid may be only a part of a board. */
  readonly isWhole: boolean;
  /** The kinds that a gap could touch, as a cell. None, if symbols leave it no meaning to have. */
  besideGaps(kinds: string[], hasGaps: boolean): string[];
}

/** Returns the cell in a field. Spreadsheets and NumPy write whole numbers as `1.0` or `1.`. */
export function cellIn(field: string): string {
  if (field.length === 1) return field;
  const unquoted = field.trim().replace(/^(["'])(.*)\1$/, '$2');
  return unquoted.trim().replace(/^(-?\d+)\.0*$/, '$1') || GAP;
}

/** Returns the different cells, as they are written. Each is called a kind. */
export function kindsIn(rows: readonly Row[]): string[] {
  const kinds = new Set<string>();
  for (const { cells } of rows)
    for (let at = 0; at < cells.length; at++)
      if (!at || cells[at] !== cells[at - 1]) kinds.add(cells[at]);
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
