import { ParseError } from '../../errors.ts';
import { quoted } from '../../words.ts';
import type { Line } from '../text.ts';
import { GAP, kindsIn } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { GIVE_ONE_GRID, isSolid, MAX_ROW_LENGTH, refuse } from './lines.ts';
import type { Table } from './table.ts';

// Tells the text around a grid, such as a title or a comment, from the grid.

/** `Monday`, `2026-12-26`, or a code fence, even one that was cut short. */
const LETTERS_DATE_OR_FENCE = /\p{L}{2,}|\b20\d\d-\d\d-\d\d\b|^\s*(?:```|`+\s*$|~~~$)/gu;
/** `n = 6` or `w=9, h=9`. */
const SETTINGS = /^(?:[\s,;]*[a-z] *= *\d{1,7}\b){1,9}[\s,;]*$/i;

/** A file's lines, in two parts. */
export interface ProseAndBody {
  /** The grid, with any rules and empty lines around it. */
  readonly body: Line[];
  readonly prose: Line[];
}

/**
 * Returns where a line's first word, date, setting or code fence begins, or -1. A word has two
 * different letters that are no symbols, so it can't be cells: a grid has at most one unknown symbol.
 */
function findWord(text: string, { symbols, named }: Dialect): number {
  if (text.includes('=') && !named.includes('=') && SETTINGS.test(text)) return 0;
  for (const { 0: match, index } of text.toLowerCase().matchAll(LETTERS_DATE_OR_FENCE)) {
    if (!/^\p{L}/u.test(match)) return index;
    const unknown = [...new Set(match)].filter((letter) => !symbols.includes(letter));
    if (unknown.length > 1 && !symbols.includes(match)) return index;
  }
  return -1;
}

/** Returns whether some text can't be cells: `Monday` can't, but `ooM` can. */
export function isProse(text: string, dialect: Dialect): boolean {
  return findWord(text, dialect) >= 0;
}

/** Returns `..x` for `..x # the top row`. A comment has a word, and a space before its `#`. */
export function withoutComment(line: Line, dialect: Dialect): Line {
  const word = line.text.includes('#') ? findWord(line.text, dialect) : -1;
  if (word < 0) return line;
  const row = line.text.slice(0, Math.max(line.text.lastIndexOf('#', word), 0));
  const hasRow = /\s$/.test(row) && /[^\s|]/.test(row);
  return hasRow ? { ...line, text: row.trimEnd() } : line;
}

/**
 * Sets the prose aside. Only a `#` comment may stand between two rows.
 *
 *     Monday    prose
 *     ..x       body
 *     x..       body
 */
export function splitPage(lines: Line[], dialect: Dialect): ProseAndBody {
  const prose = new Set(lines.filter(({ text }) => isProse(text, dialect)));
  const solid = lines.filter((line) => !prose.has(line) && isSolid(line, dialect));
  if (solid.length === 0)
    throw new ParseError('It has no rows of cells. Remove any words that stand before them.');
  const firstRow = solid[0].number;
  const lastRow = solid[solid.length - 1].number;
  const uncommented = [...prose].filter(({ text }) => !/^\s*#/.test(text));
  const above = uncommented.findLast(({ number }) => number < firstRow);
  const below = uncommented.find(({ number }) => number > firstRow);
  if (below && below.number < lastRow)
    refuse(below, `Expected a row of cells, not ${quoted(below.text)}. ${GIVE_ONE_GRID}`);
  const between = lines.slice(above?.number, below && below.number - 1);
  return { body: between.filter((line) => !prose.has(line)), prose: [...prose] };
}

/** Returns ` 01o` for `Turn 1: 01o`, `<alice> 01o` or `Board 01o`. */
function afterWords(text: string, dialect: Dialect): string {
  const tail = text.slice(-MAX_ROW_LENGTH);
  const words = [...tail.matchAll(/\p{L}{2,}(?= )|[:>=\]]/gu)];
  const last = words.findLast(([word]) => word.length === 1 || isProse(word, dialect));
  return last ? tail.slice(last.index + last[0].length) : '';
}

function refuseProse(line: Line): never {
  const advice = 'If it is one, keep only its cells, and otherwise remove it.';
  return refuse(line, `${quoted(line.text)} could be a row. ${advice}`);
}

/**
 * Throws for prose that may be a row of the table. It may be if it begins with a row's worth of
 * cells, as `01o <- here` does, or if half of it is cells, as in `NaN,0,1`. The line just above the
 * rows also may if it ends with one, as `alice: 01o` does.
 */
export function checkProse(
  { prose }: ProseAndBody,
  { rows, split }: Table,
  dialect: Dialect,
): void {
  if (prose.length === 0) return;
  const width = rows[0].cells.length;
  const kinds = kindsIn(rows);
  const isCell = (cell: string) => /^\d$/.test(cell) || kinds.includes(cell);
  const mayBeCell = (cell: string) =>
    isCell(cell) || (cell !== GAP && dialect.symbols.includes(cell.toLowerCase()));
  const isRow = (text: string) => {
    const cells = split(text.replace(/^\||\|$/g, ''));
    // A short number, as in `Puzzle 123`, is more often a title's.
    return cells.length === width && cells.every(mayBeCell) && (width > 4 || /[^\d\s]/.test(text));
  };
  for (const line of prose) {
    const end = line.number === rows[0].number - 1 ? afterWords(line.text, dialect) : '';
    if (/\S/.test(end) && [end, end.slice(1), end.trim()].some(isRow)) refuseProse(line);
    const text = line.text.slice(0, 20 * width);
    const cells = split(text);
    const isComment = /^#+ /.test(text) && !cells.slice(0, Math.max(width, 2)).every(mayBeCell);
    if (isComment || !/\p{L}/u.test(line.text)) continue;
    const start = text.slice(0, findWord(line.text, dialect));
    const beginsWithRow = /[^\s=]/.test(start) && split(start).length >= width;
    const isHalfCells = cells.length === width && 2 * cells.filter(isCell).length >= width;
    if (beginsWithRow || isHalfCells) refuseProse(line);
  }
}
