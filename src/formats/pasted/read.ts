import { ParseError } from '../../errors.ts';
import { quoted } from '../../words.ts';
import type { Line } from '../text.ts';
import { type Dialect, GAP, kindsIn, type Row } from './cells.ts';
import { findWord, refuse, withoutComment } from './lines.ts';
import { readList } from './list.ts';
import { isSolid, readTable } from './table.ts';

// Finds the rows of a pasted grid. Only what can't be cells is left out, and a doubt is refused.

type Table = ReturnType<typeof readTable>;
/** Such as `9 9` or `30x16x99`. The sides may come in either order. */
const SIZE_LINE = /^\s*([1-9]\d*)[\s,;x\u00d7]+([1-9]\d*)(?:[\s,;x\u00d7]+(\d+))?[\s,;]*$/i;
const CLOSING_LINE = /^\s*0[\s,;]+0[\s,;]*$/;

/** Drops a size line, which is no row if it agrees with the grid and a row could not look so. */
function readSized(lines: Line[], dialect: Dialect): Table & { bombs?: number } {
  const [first, ...others] = lines.filter(isSolid);
  const size = others.length > 0 && SIZE_LINE.exec(first.text.slice(0, 2000));
  if (!size) return readTable(lines, dialect);
  const last = others[others.length - 1];
  const isClosed = others.length > 1 && CLOSING_LINE.test(last.text);
  const below = lines.slice(lines.indexOf(first) + 1, isClosed ? lines.indexOf(last) : undefined);
  const table = readTable(below, dialect);
  const sides = [table.rows.length, table.rows[0].cells.length];
  const agrees = [sides.join(), sides.toReversed().join()].includes(`${size[1]},${size[2]}`);
  const kinds = kindsIn(table.rows);
  const cells = table.split(first.text);
  const isAsWide = cells.length === sides[1] && (kinds.includes(GAP) || !cells.includes(GAP));
  if (!agrees && isAsWide) return readTable(lines, dialect);
  if (!agrees)
    refuse(first, `It gives ${size[1]}x${size[2]}, but the rows are ${sides.join('x')}.`);
  if (isAsWide && cells.every((cell) => /\d/.test(cell) || kinds.includes(cell)))
    refuse(first, 'It could be the size or the first row. Remove any size.');
  return { ...table, bombs: size[3] === undefined ? undefined : Number(size[3]) };
}

/** Throws for text that may be a row: it begins with a row's worth of cells, or is half cells. */
function checkText(line: Line, { rows, split }: Table, kinds: string[], symbols: string[]): void {
  const width = rows[0].cells.length;
  const text = line.text.slice(0, 20 * width);
  const isCell = (cell: string) => /^\d$/.test(cell) || kinds.includes(cell);
  const mayBeCell = (cell: string) =>
    isCell(cell) || (cell !== GAP && symbols.includes(cell.toLowerCase()));
  const cells = split(text);
  const isComment = /^#+ /.test(text) && !cells.slice(0, Math.max(width, 2)).every(mayBeCell);
  if (isComment || !/\p{L}/u.test(line.text)) return;
  const start = text.slice(0, findWord(line.text, symbols));
  const beginsWithRow = /[^\s=]/.test(start) && split(start).length >= width;
  if (beginsWithRow || (cells.length === width && 2 * cells.filter(isCell).length >= width))
    refuse(line, `${quoted(line.text)} could be a row. Remove the text, or keep only its cells.`);
}

/** Returns the rows of a grid, which are equally long, and the bomb count of its size line. */
export function readRows(all: Line[], dialect: Dialect): { rows: Row[]; bombs?: number } {
  const lines = all.map((line) => withoutComment(line, dialect.symbols));
  const list = readList(lines, dialect);
  if (list) return { rows: list };
  const texts = new Set(lines.filter(({ text }) => findWord(text, dialect.symbols) >= 0));
  const solid = lines.filter((line) => !texts.has(line) && isSolid(line));
  if (solid.length === 0) throw new ParseError('It has no rows of cells.');
  const prose = [...texts].filter(({ text }) => !/^\s*#/.test(text));
  const above = prose.findLast(({ number }) => number < solid[0].number);
  const below = prose.find(({ number }) => number > solid[0].number);
  if (below && below.number < solid[solid.length - 1].number)
    refuse(below, `Expected a row of cells, not ${quoted(below.text)}.`);
  const between = lines.slice(above?.number, below && below.number - 1);
  const body = between.filter((line) => !texts.has(line));
  const table = readSized(body, dialect);
  const kinds = texts.size > 0 ? kindsIn(table.rows) : [];
  for (const line of texts) checkText(line, table, kinds, dialect.symbols);
  return table;
}
