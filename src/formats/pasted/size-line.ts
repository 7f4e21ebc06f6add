import type { Line } from '../text.ts';
import { GAP, kindsIn } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { isSolid, refuse } from './lines.ts';
import { readTable, type Table } from './table.ts';

/** `9 9`, or with the bombs `30x16x99`. The sides may come in either order. */
const SIZE_LINE = /^\s*([1-9]\d*)[\s,;x\u00d7]+([1-9]\d*)(?:[\s,;x\u00d7]+(\d+))?[\s,;]*$/i;
/** `1 2 3`, which has too many bombs for a size, or `1 2` above an empty corner. */
const COLUMN_LABELS = /^(?:\W*1\W+2\W+3|\s\s+1\s+2)\W*$/;
/** `0 0`, which ends the input of many programming puzzles. */
const CLOSING_LINE = /^\s*0[\s,;]+0[\s,;]*$/;

export interface SizedTable extends Table {
  /** The count in its size line. */
  readonly bombs?: number;
}

/**
 * Reads a table that may begin with its size. That line is no row if it agrees with the table below
 * it, and a row could not look so.
 *
 *     2x3x1
 *     .x.      gives two rows, and 1 bomb
 *     ...
 */
export function readSizedTable(lines: Line[], dialect: Dialect): SizedTable {
  const [first, ...others] = lines.filter((line) => isSolid(line, dialect));
  const size = others.length > 0 && SIZE_LINE.exec(first.text.slice(0, 2000));
  if (!size || COLUMN_LABELS.test(first.text)) return readTable(lines, dialect);
  const bombs = size[3] === undefined ? undefined : Number(size[3]);

  const last = others[others.length - 1];
  const isClosed = others.length > 1 && CLOSING_LINE.test(last.text);
  const below = lines.slice(lines.indexOf(first) + 1, isClosed ? lines.indexOf(last) : undefined);
  const table = readTable(below, bombs === undefined ? dialect : { ...dialect, hasCount: true });
  const height = table.rows.length;
  const width = table.rows[0].cells.length;
  const stated = `${size[1]}x${size[2]}`;
  const agrees = stated === `${height}x${width}` || stated === `${width}x${height}`;

  const kinds = kindsIn(table.rows);
  const cells = table.split(first.text);
  const isAsWide = cells.length === width && (kinds.includes(GAP) || !cells.includes(GAP));
  // Where `cut` has left five columns, `4x6x3` is as wide as a row. On a part, no bomb count would
  // expose that.
  const isRow = isAsWide && (dialect.isWhole || !cells.includes('x') || kinds.includes('x'));
  if (!agrees && isRow) return readTable(lines, dialect);
  if (!agrees) refuse(first, `It gives ${stated}, but the rows are ${height}x${width}.`);
  if (isAsWide && cells.every((cell) => /\d/.test(cell) || kinds.includes(cell)))
    refuse(first, 'It could be the size or the first row. Remove any size.');
  return { ...table, bombs };
}
