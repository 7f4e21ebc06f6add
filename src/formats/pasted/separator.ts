import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import type { Line } from '../text.ts';
import {
  areEquallyLong,
  cellIn,
  GAP,
  isOneCell,
  kindsIn,
  type Row,
  withoutTrailingGaps,
} from './cells.ts';
import type { Dialect, GapRole } from './dialect.ts';
import type { Unframed } from './frame.ts';
import { MAX_ROW_LENGTH } from './lines.ts';

// Finds what separates the cells of a row, and splits the rows by it.

/**
 * Enough fields to show that a row is too long, even with a separator at each end. Splitting stops
 * there.
 */
const MAX_FIELDS = MAX_GRID_SIZE + 3;
/** Tabs between cells, as in `1⇥o`, and not just one before or after them. */
const TABBED = /^(?!.*\S +\S).*(?:\t.*\t|\S\t\S)/;
const SIGNS = [',', ';', '|', '\t'] as const;

export type Splitter = (text: string) => string[];

/** How the cells of a row are written. */
export interface Syntax {
  /** Empty if each character is a cell, and a space for any run of spaces. */
  readonly separator: '' | ' ' | (typeof SIGNS)[number];
  readonly split: Splitter;
}

export interface SplitRows extends Unframed {
  readonly syntax: Syntax;
  readonly rows: Row[];
  /** The kinds of cell in the solid lines, without the gap. */
  readonly kinds: string[];
  readonly hasGaps: boolean;
  /** Whether the solid lines are equally long and have no gap, once those at their ends are gone. */
  readonly gapsOnlyTrail: boolean;
  readonly gaps: GapRole;
}

/** Splits `1 o` into `1`, a gap and `o`. */
function byCharacters(keepsGaps: boolean): Syntax {
  const split = (text: string) => [...(keepsGaps ? text : text.trim()).replaceAll('\t', GAP)];
  return { separator: '', split };
}

/**
 * Splits `1 o` into `1` and `o`. With `keepsGaps`, a run of spaces is a gap if it is as long as the
 * step from one cell to the next, so `1   1 o` has a gap between its 1s.
 */
function bySpaces(samples: string[], keepsGaps: boolean): Syntax {
  const steps = samples.slice(0, 20).flatMap((text) => text.match(/(?<=\S)\s+\S+/g) ?? []);
  const step = steps.reduce((least, { length }) => Math.min(least, length), MAX_ROW_LENGTH);
  const cell = keepsGaps ? new RegExp(`\\S+|^\\s(?=\\s*$)|\\s{${step}}`, 'g') : /\S+/g;
  return { separator: ' ', split: (text) => (text.match(cell) ?? []).map(cellIn) };
}

/** Chooses the one separator of some rows by their look: `1,o`, `1 o` or `1o`. */
export function chooseSyntax(lines: Line[], dialect: Dialect): Syntax {
  const texts = lines.map(({ text }) => text);
  const sign = SIGNS.find((one) =>
    texts.every((text) => (one === '\t' ? TABBED.test(text) : text.includes(one))),
  );
  if (sign) return { separator: sign, split: (text) => text.split(sign, MAX_FIELDS).map(cellIn) };
  if (!texts.some((text) => /\s/.test(text))) return byCharacters(true);

  const words = [...new Set(texts.flatMap((text) => [...new Set(text.match(/\S+/g))]))];
  const areCells = words.every((word) => isOneCell(word, dialect));
  const spaced = areCells ? texts.filter((text) => /\S\s+\S/.test(text)) : [];
  const kinds = spaced.length > 0 ? words : [...new Set(words.join(''))];
  const { meaning, neighbours } = dialect.roleOfGaps(kinds, true);
  // `* *` has one symbol and needs a second, so its space is a cell and no separator.
  const isLoneSymbol = neighbours.length > 0 && /^\D$/u.test(words.join(''));
  const syntaxFor = (keepsGaps: boolean) =>
    spaced.length === 0 || isLoneSymbol ? byCharacters(keepsGaps) : bySpaces(spaced, keepsGaps);
  if (meaning !== 'none') return syntaxFor(true);
  // If the rows line up only with their gaps, those are cells after all, and a symbol is at fault.
  const linesUp = ({ split }: Syntax) => areEquallyLong(texts.map(split));
  return [syntaxFor(false), syntaxFor(true)].find(linesUp) ?? syntaxFor(false);
}

function haveOnlyTrailingGaps(rows: Row[]): boolean {
  const trimmed = rows.map((row) => withoutTrailingGaps(row).cells);
  return areEquallyLong(trimmed) && trimmed.every((cells) => !cells.includes(GAP));
}

export function splitLines(lines: Line[], { split }: Syntax): Row[] {
  return lines.map(({ number, text }) => ({ number, cells: split(text) }));
}

/** Splits each row into its cells: `1, o,` gives `1`, `o` and a gap. */
export function splitRows(grid: Unframed, dialect: Dialect): SplitRows {
  const syntax = chooseSyntax(grid.rowLines, dialect);
  const rows = splitLines(grid.rowLines, syntax);
  const used = kindsIn(rows);
  const kinds = used.filter((kind) => kind !== GAP);
  const hasGaps = used.includes(GAP);
  const gapsOnlyTrail = !hasGaps || haveOnlyTrailingGaps(rows);
  const gaps = dialect.roleOfGaps(kinds, hasGaps);
  return { ...grid, syntax, rows, kinds, hasGaps, gapsOnlyTrail, gaps };
}

/** Returns whether a real game could have gaps as cells that touch all of some others. */
export function gapsFitBeside(cells: string[], { gaps }: SplitRows): boolean {
  if (gaps.meaning === 'none') return false;
  return cells.every((cell) => cell === GAP || gaps.neighbours.includes(cell));
}
