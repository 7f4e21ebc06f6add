import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import type { Line } from '../text.ts';
import { cellIn, checkShape, isOneCell, kindsIn, type Row } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { ANOTHER_GRID, isSolid, refuse, TOO_LARGE } from './lines.ts';
import { isProse } from './prose.ts';
import { chooseSyntax, splitLines } from './separator.ts';

// Reads a list of rows as JSON, Python or NumPy prints it.

/** `[`, `board = [` or `array([`. It captures the first item, if that is bare. A log's `[12:00]` is none. */
const OPENING = /^(?:[\w .]{0,99}=)?\s{0,99}(?:[\w.]{1,99}\()?\[(?!\d+:)(\w{0,99})/;
/** A string, a missing item (`,,`), a bracket, or a bare item. */
const TOKEN = /"[^"]*"|'[^']*'|,\s*,|[[\]]|[^\s,[\]]+/g;
const MAX_TOKENS = (MAX_GRID_SIZE + 3) ** 2;

// The shapes of a whole list. Items after its end are such as NumPy's `dtype=int)`.

/** `[[0, 1], [0, 0]]`. Rows on lines of their own need no outer brackets. */
const LIST_OF_LISTS = /^(?:\[(?:\[[si]+\])+\]i*|(?:\[[si]+\])+)$/;
/** `[0, 1, 0]`. With no inner brackets, a line end ends a row. */
const FLAT_LIST = /^\[[si]+\]$/;
/** `[[0][1][0]]`, whose inner brackets may mark cells and not rows. */
const BRACKETED_CELLS = /^\[(?:\[[si]\])+\]$/;
/** `[".x", ".."]`. */
const LIST_OF_STRINGS = /^\[s+\]i*$/;

/** What a list holds, read in both of the ways that it may be meant. */
interface Contents {
  /** Its brackets, with `s` for a string and `i` for another item: `[[is]]` for `[[1, "o"]]`. */
  readonly shape: string;
  /** The items that follow each opening bracket. */
  readonly rows: Row[];
  /** The items on each line. */
  readonly lineRows: Row[];
  /** The strings of the outermost list. */
  readonly strings: Line[];
}

function shapeOf(token: string): string {
  // No list has a bar or a semicolon between its items, so these spoil its shape as a missing item does.
  if (/^[[\],|;]/.test(token)) return token[0];
  return /^["']/.test(token) ? 's' : 'i';
}

function readContents(lines: Line[]): Contents {
  const rows: Row[] = [];
  const lineRows: Row[] = [];
  const strings: Line[] = [];
  let cells: string[] = [];
  let shape = '';
  for (const { number, text } of lines) {
    const onLine: string[] = [];
    const start = shape === '' ? text.indexOf('[') : 0;
    for (const [token] of text.slice(start).matchAll(TOKEN)) {
      if (token === '...') refuse({ number }, 'The list is shortened by "...". Print all of it.');
      if (shape.length > MAX_TOKENS) refuse({ number }, TOO_LARGE);
      const part = shapeOf(token);
      if (part === 's' && rows.length === 1) strings.push({ number, text: token.slice(1, -1) });
      if (part === '[' || part === ']') cells = [];
      if (part === '[') rows.push({ number, cells });
      if (part === 's' || part === 'i') for (const row of [cells, onLine]) row.push(cellIn(token));
      shape += part;
    }
    if (onLine.length > 0) lineRows.push({ number, cells: onLine });
  }
  return { shape, rows, lineRows, strings };
}

/** Returns the lines from a list's first bracket to its last. Throws if a row stands outside them. */
function findList(lines: Line[], dialect: Dialect): Line[] | undefined {
  const start = lines.findIndex(({ text }) => {
    const opening = OPENING.exec(text);
    return opening && !isProse(opening[1], dialect);
  });
  if (start < 0) return undefined;
  const end = lines.findLastIndex(({ text }, at) => at === start || text.includes(']')) + 1;
  const mayBeRow = (line: Line) =>
    isSolid(line, dialect) && !isProse(line.text, dialect) && line.text !== ')';
  const stray = lines.toSpliced(start, end - start).find(mayBeRow);
  if (stray) refuse(stray, 'It could be a row, but stands outside the list. Remove it.');
  return lines.slice(start, end);
}

/** Returns whether several lines each hold several cells, as `'1', '?'` or `[1][?]` are. */
function areLinesOfCells({ lineRows }: Contents, dialect: Dialect): boolean {
  const [{ cells } = { cells: [] }, second] = lineRows;
  return (
    second !== undefined && cells.length > 1 && cells.every((cell) => isOneCell(cell, dialect))
  );
}

function splitEach(lines: Line[], dialect: Dialect): Row[] {
  return splitLines(lines, chooseSyntax(lines, dialect));
}

/** Splits the rows of a flat list, if each is one word such as `01o`. */
function flatRows(rows: Row[], dialect: Dialect): Row[] {
  const areWords = rows.length > 1 && rows.every(({ cells }) => cells.length === 1);
  if (!areWords || rows.every(({ cells }) => isOneCell(cells[0], dialect))) return rows;
  return splitEach(
    rows.map(({ number, cells }) => ({ number, text: cells[0] })),
    dialect,
  );
}

/** Throws if the rows of a flat list have spaces that could be cells, which its items leave out. */
function checkNoGaps(list: Line[], rows: Row[], dialect: Dialect): Row[] {
  const spaced = list.find(({ text }) => !text.includes(',') && /\s\s|^[\s[]*\t|\t\]?$/.test(text));
  if (spaced && dialect.roleOfGaps(kindsIn(rows), true).meaning !== 'none')
    refuse(spaced, 'Its gaps may be cells. Remove the brackets.');
  return rows;
}

function rowsOf(list: Line[], dialect: Dialect): Row[] {
  const contents = readContents(list);
  const { shape, rows, lineRows, strings } = contents;
  if (LIST_OF_STRINGS.test(shape) && !areLinesOfCells(contents, dialect))
    return splitEach(strings, dialect);
  if (FLAT_LIST.test(shape)) return checkNoGaps(list, flatRows(lineRows, dialect), dialect);
  if (BRACKETED_CELLS.test(shape) && areLinesOfCells(contents, dialect)) return lineRows;
  if (LIST_OF_LISTS.test(shape) && !shape.startsWith('[[') && lineRows.length > rows.length)
    refuse(rows[1], ANOTHER_GRID);
  if (LIST_OF_LISTS.test(shape)) return rows.filter(({ cells }) => cells.length > 0);
  return refuse(list[0], 'Expected one whole list of rows, such as [[0, 1], [0, 0]].');
}

/** Returns the rows of `[[0, 1], [0, 0]]` or of `["01", "00"]`, or undefined if there is no list. */
export function readList(lines: Line[], dialect: Dialect): { rows: Row[] } | undefined {
  const list = findList(lines, dialect);
  return list && { rows: checkShape(rowsOf(list, dialect)) };
}
