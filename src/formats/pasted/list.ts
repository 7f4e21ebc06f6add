import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { quoted } from '../../words.ts';
import { parseJson } from '../json-fields.ts';
import type { SplitLine, TypedLine } from './split.ts';
import {
  fieldToken,
  lineOfFields,
  normalised,
  refuse,
  splitLine,
  TOO_LARGE_GRID,
} from './split.ts';

// Splits a list of rows as JSON, Python or NumPy prints it. A row is a list or a string.

/** The opening of a list of rows, perhaps after `board =` or `array(`. */
const START = /^(?:[\w .]*=)?[ \t]*(?:[\w.]+\()?\[\s*["'[]/m;
/** Rows that were printed one at a time, which lack only the outer brackets. */
const ROW_BY_ROW = /^([^[]*)(?<![^\r\n])\[[^[\]]+\],?[ \t]*[\r\n]\s*\[/;
const MAX_ITEM_LENGTH = 16 * MAX_GRID_SIZE;

function unquoted(item: string): string {
  if (item[0] === '"' && item.includes('\\')) return normalised(parseJson(item) as string);
  return normalised(/^["']/.test(item) ? item.slice(1, -1) : item);
}

/** Returns the rows of a list, or undefined if the text does not hold one. */
export function splitList(written: string): SplitLine[] | undefined {
  const above = ROW_BY_ROW.exec(written.slice(0, MAX_ITEM_LENGTH))?.[1];
  const inner = written.slice(above?.length, written.lastIndexOf(']') + 1);
  const text = above === undefined ? written : `${above}[${inner}]`;
  const start = START.exec(text.slice(0, 10_000));
  if (!start) return undefined;
  const items = /"[^"]*"|'[^']*'|,\s*,|[[\]]|[^\s,[\]]+/g;
  items.lastIndex = start.index + start[0].indexOf('[') + 1;
  const rows: SplitLine[] = [];
  let [number, countedTo] = [1, 0];
  const here = (): TypedLine => {
    for (; countedTo < items.lastIndex; countedTo++) if (text[countedTo] === '\n') number++;
    return { number: rows.length, text: '', name: `Line ${number}, row ${rows.length}` };
  };
  /** The cells of the inner list that is not closed yet. */
  let cells: string[] | undefined;
  const fail = (message: string) => refuse(here(), message);
  for (let match = items.exec(text); match; match = items.exec(text)) {
    const [item] = match;
    if (Math.max(rows.length, cells?.length ?? 0) > MAX_GRID_SIZE || item.length > MAX_ITEM_LENGTH)
      fail(TOO_LARGE_GRID);
    if (item === '...') fail('The list was shortened with "...". Print all of it.');
    if (item === ']' && !cells) {
      const hasMore = /^[^[]{0,100}\[\s*["'[]/.test(text.slice(items.lastIndex));
      return hasMore ? fail('Another list follows this one. Give one at a time.') : rows;
    }
    if (cells ? /^[,{[]/.test(item) : !/^["'[]/.test(item))
      fail(`Expected a list of cells, such as [0, 0, 1], not ${quoted(item)}.`);
    if (item === '[') cells = [];
    else if (!cells) rows.push(splitLine(here(), unquoted(item), true));
    else if (item !== ']') cells.push(fieldToken(unquoted(item)));
    else rows.push(lineOfFields(here(), cells));
    if (item === ']') cells = undefined;
  }
  return fail('The list is cut off: a closing ] is missing.');
}
