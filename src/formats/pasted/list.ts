import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import type { Line } from '../text.ts';
import { cellIn, checkShape, type Row } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { isSolid, refuse, TOO_LARGE } from './lines.ts';
import { isProse } from './prose.ts';
import { chooseSyntax } from './separator.ts';

// Reads a list of rows as JSON, Python or NumPy prints it.

/** `[`, `board = [` or `array([`. It captures the first item, if that is bare. */
const OPENING = /^(?:[\w .]{0,99}=)?\s{0,99}(?:[\w.]{1,99}\()?\[(\w{0,99})/;
/** A string, a missing item (`,,`), a bracket, or a bare item. */
const TOKEN = /"[^"]*"|'[^']*'|,\s*,|[[\]]|[^\s,[\]]+/g;
const MAX_TOKENS = (MAX_GRID_SIZE + 3) ** 2;

// The shapes of a whole list. Items after its end are such as NumPy's `dtype=int)`.

/** `[[0, 1], [0, 0]]`. Rows on lines of their own need no outer brackets. */
const LIST_OF_LISTS = /^(?:\[(?:\[[si]+\])+\]i*|(?:\[[si]+\])+)$/;
/** `[".x", ".."]`. */
const LIST_OF_STRINGS = /^\[s+\]i*$/;

/** What a list holds, read in both of the ways that it may be meant. */
interface Contents {
  /** Its brackets, with `s` for a string and `i` for another item: `[[is]]` for `[[1, "o"]]`. */
  readonly shape: string;
  /** The items that follow each opening bracket. */
  readonly rows: Row[];
  /** The strings of the outermost list. */
  readonly strings: Line[];
}

function shapeOf(token: string): string {
  if (/^[[\],]/.test(token)) return token[0];
  return /^["']/.test(token) ? 's' : 'i';
}

function readContents(lines: Line[]): Contents {
  const rows: Row[] = [];
  const strings: Line[] = [];
  let cells: string[] = [];
  let shape = '';
  for (const { number, text } of lines) {
    const start = shape === '' ? text.indexOf('[') : 0;
    for (const [token] of text.slice(start).matchAll(TOKEN)) {
      if (token === '...') refuse({ number }, 'The list is shortened by "...". Print all of it.');
      if (shape.length > MAX_TOKENS) refuse({ number }, TOO_LARGE);
      const part = shapeOf(token);
      if (part === 's' && rows.length === 1) strings.push({ number, text: token.slice(1, -1) });
      if (part === '[' || part === ']') cells = [];
      if (part === '[') rows.push({ number, cells });
      if (part === 's' || part === 'i') cells.push(cellIn(token));
      shape += part;
    }
  }
  return { shape, rows, strings };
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

/** Returns the rows of `[[0, 1], [0, 0]]` or of `["01", "00"]`, or undefined if there is no list. */
export function readList(lines: Line[], dialect: Dialect): Row[] | undefined {
  const list = findList(lines, dialect);
  if (!list) return undefined;
  const { shape, rows, strings } = readContents(list);
  if (LIST_OF_STRINGS.test(shape)) {
    const { split } = chooseSyntax(strings, dialect);
    return checkShape(strings.map(({ number, text }) => ({ number, cells: split(text) })));
  }
  if (LIST_OF_LISTS.test(shape)) return checkShape(rows.filter(({ cells }) => cells.length > 0));
  return refuse(list[0], 'Expected one whole list of rows, such as [[0, 1], [0, 0]].');
}
