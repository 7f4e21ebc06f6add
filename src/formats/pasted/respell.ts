import type { Line } from '../text.ts';
import type { Dialect } from './dialect.ts';
import { refuse } from './lines.ts';
import { isProse } from './prose.ts';

// Rewrites two spellings of a row as ones that the later stages know. Neither could be cells.

/** `Row 3:` or `row B |`. It captures the label, and the rest of the line. */
const ROW_WORD = /^\s*row *(\d{1,4}|[a-z]) *[:|](.*)$/i;
/** `[#][1][ ]` or `3 [0] [-1]`. It captures any label, and the cells. */
const BRACKETED_ROW =
  /^\s*(?:(\d{1,4}|[a-z]) *(?:[:|] *)?)?((?:\[[^[\],|]{0,4}\],? {0,4}){2,1001})\s*$/i;
/** What one bracket may hold, which a row of a list such as `[0 1]` is not. */
const BRACKETED_CELL = /^ *\S* *$/;

/** Returns `3: 1 o` for `Row 3: 1 o`. */
function withoutRowWord(text: string, dialect: Dialect): string {
  const [, label, cells] = ROW_WORD.exec(text) ?? [];
  return label === undefined || isProse(cells, dialect) ? text : `${label}:${cells}`;
}

/** Returns `|#|1| |` for `[#][1][ ]`. */
function withoutBrackets(line: Line, text: string): string {
  const [, label, row] = (text.includes('[') && BRACKETED_ROW.exec(text)) || [];
  if (row === undefined) return text;
  const cells = Array.from(row.matchAll(/\[(.*?)\]/g), (match) => match[1]);
  if (!cells.every((cell) => BRACKETED_CELL.test(cell))) return text;
  const [firstJoint, ...joints] = row.match(/\][^[]*\[/g) ?? [];
  if (new Set(joints).size === 1 && firstJoint !== joints[0])
    refuse(
      line,
      `"[${cells[0]}]" is spaced unlike the cells, as a log's prefix is. Remove it from each line.`,
    );
  const barred = `|${cells.join('|')}|`;
  return label === undefined ? barred : `${label}:${barred}`;
}

export function respelled(line: Line, dialect: Dialect): Line {
  return { ...line, text: withoutBrackets(line, withoutRowWord(line.text, dialect)) };
}
