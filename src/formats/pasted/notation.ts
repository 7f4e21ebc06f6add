import type { PastedLine } from './cells.ts';

/** One way to write a grid. */
export interface Notation {
  /** Every symbol of a cell, in lower case. */
  readonly symbols: string;
  /** Whether a space is a cell. Otherwise it only parts cells. */
  readonly spaces?: 'always' | 'where they line up';
  /** What a cell is, to follow "Expected". */
  readonly expected: string;
}

const patterns = new Map<string, RegExp>();

/** Matches each character that is not one of some symbols. */
export function foreignTo(symbols: string): RegExp {
  const escaped = symbols.replace(/[\\\]^-]/g, '\\$&');
  const pattern = patterns.get(symbols) ?? new RegExp(`[^${escaped}]`, 'gu');
  patterns.set(symbols, pattern);
  return pattern;
}

function countForeign(text: string, symbols: string): number {
  return text.length - text.replace(foreignTo(symbols), '').length;
}

/** How many letters a text has that are no symbols. Two make a word, where one may be a typo. */
export function countForeignLetters(text: string, symbols: string): number {
  return countForeign(text.replace(/\P{L}+/gu, '').toLowerCase(), symbols);
}

/** The notation that reads the most lines, and then the most cells of the grid's width. */
export function likeliest<Known extends Notation>(
  notations: readonly Known[],
  lines: readonly PastedLine[],
): Known {
  const width = lines.at(-1)?.cells.length;
  const scores = notations.map(({ symbols }) => {
    const foreign = lines.map(({ cells }) => countForeign(cells, symbols));
    const typos = foreign.reduce(
      (sum, count, at) => sum + (lines[at].cells.length === width ? count : 0),
      0,
    );
    return foreign.filter((count) => count === 0).length + 1 / (2 + typos);
  });
  return notations[scores.indexOf(Math.max(...scores))];
}

/** Whether a line is a row but for a word in place of one cell, as a spreadsheet's `#N/A` is. */
function isRowWithWord({ text, cells }: PastedLine, symbols: string, lastRow: PastedLine): boolean {
  const fields = text.split(/[\s",;]+/).filter((field) => field !== '');
  const intact =
    fields.length > 1
      ? fields.filter((field) => field.length === 1 && symbols.includes(field)).length
      : cells.length - countForeign(cells, [...new Set(lastRow.cells)].join(''));
  return (
    intact >= Math.max(lastRow.cells.length - 1, fields.length > 1 ? 1 : 2) &&
    (fields.length === 1 || fields.length <= lastRow.cells.length + 1)
  );
}

/** Whether a line above a grid is a title. One that may be a row with a typo is not. */
export function isTitle(line: PastedLine, { symbols }: Notation, lastRow: PastedLine): boolean {
  const { cells } = line;
  if (isRowWithWord(line, symbols, lastRow)) return false;
  const isAsWide = cells.length === lastRow.cells.length;
  if (/^(-{3,}|_{3,})$/.test(cells)) return !isAsWide && !lastRow.cells.includes(cells[0]);
  const foreign = countForeign(cells, symbols);
  if (foreign < 2 || (isAsWide && foreign === 2 && cells.length > 2)) return false;
  return 2 * foreign > cells.length || (!isAsWide && countForeignLetters(cells, symbols) > 2);
}
