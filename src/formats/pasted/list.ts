import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import type { Line } from '../text.ts';
import { cellIn, checkShape, type Dialect, type Row } from './cells.ts';
import { findWord, refuse, TOO_LARGE } from './lines.ts';
import { chooseSyntax, isSolid } from './table.ts';

/** The start of a list, perhaps after `board =` or `array(`, with its first item if that is bare. */
const OPENING = /^(?:[\w .]{0,99}=)?\s{0,99}(?:[\w.]{1,99}\()?\[(\w{0,99})/;
const TOKEN = /"[^"]*"|'[^']*'|,\s*,|[[\]]|[^\s,[\]]+/g;
// The shapes of a list, with `s` for a string and `i` for another item. Rows on lines of their own
// need no outer brackets.
const LISTS = /^(?:\[(?:\[[si]+\])+\]i*|(?:\[[si]+\])+)$/;
const STRINGS = /^\[s+\]i*$/;
const MAX_TOKENS = (MAX_GRID_SIZE + 3) ** 2;

/** Reads a list of rows as JSON, Python or NumPy prints it, if there is one. Each item is a cell. */
export function readList(lines: Line[], dialect: Dialect): Row[] | undefined {
  const isText = (text: string) => findWord(text, dialect.symbols) >= 0;
  const start = lines.findIndex(({ text }) => {
    const opening = OPENING.exec(text);
    return opening && !isText(opening[1]);
  });
  if (start < 0) return undefined;
  const end = lines.findLastIndex(({ text }, at) => at === start || text.includes(']')) + 1;
  const outside = lines.toSpliced(start, end - start);
  const stray = outside.find((line) => isSolid(line) && !isText(line.text) && line.text !== ')');
  if (stray) refuse(stray, 'It could be a row, but stands outside the list. Remove it.');
  const rows: Row[] = [];
  const strings: Line[] = [];
  let cells: string[] = [];
  let shape = '';
  for (const { number, text } of lines.slice(start, end)) {
    for (const [token] of text.slice(shape ? 0 : text.indexOf('[')).matchAll(TOKEN)) {
      if (token === '...') refuse({ number }, 'The list is shortened by "...". Print all of it.');
      if (shape.length > MAX_TOKENS) refuse({ number }, TOO_LARGE);
      const part = /^[[\],]/.test(token) ? token[0] : /^["']/.test(token) ? 's' : 'i';
      if (part === 's' && rows.length === 1) strings.push({ number, text: token.slice(1, -1) });
      if (part === '[' || part === ']') cells = [];
      if (part === '[') rows.push({ number, cells });
      if (part === 's' || part === 'i') cells.push(cellIn(token));
      shape += part;
    }
  }
  if (STRINGS.test(shape)) {
    const { split } = chooseSyntax(strings, dialect);
    return checkShape(strings.map(({ number, text }) => ({ number, cells: split(text) })));
  }
  if (LISTS.test(shape)) return checkShape(rows.filter(({ cells }) => cells.length > 0));
  return refuse(lines[start], 'Expected one whole list of rows, such as [[0, 1], [0, 0]].');
}
