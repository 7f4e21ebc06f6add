import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { quoted } from '../../words.ts';
import { parseJson } from '../json-fields.ts';
import type { Row } from './split.ts';
import { charactersOf, fieldToken, normalised, refuse, TOO_LARGE_GRID } from './split.ts';

// Splits a list of rows as JSON, Python or NumPy prints it. A row is a list or a string.

/** The opening of a list of rows, perhaps after `board =` or `array(`. */
const START = /^(?:[\w .]*=)?[ \t]*(?:[\w.]+\()?\[\s*["'[]/m;
const MAX_ITEM_LENGTH = 16 * MAX_GRID_SIZE;

function unquoted(item: string): string {
  if (item[0] === '"' && item.includes('\\')) return normalised(parseJson(item) as string);
  return normalised(/^["']/.test(item) ? item.slice(1, -1) : item);
}

/** Returns the rows of a list, or undefined if the text does not hold one. */
export function splitList(text: string): Row[] | undefined {
  const start = START.exec(text.slice(0, 10_000));
  if (!start) return undefined;
  const items = /"[^"]*"|'[^']*'|,\s*,|[[\]]|[^\s,[\]]+/g;
  items.lastIndex = start.index + start[0].indexOf('[') + 1;
  const rows: Row[] = [];
  let [line, countedTo] = [1, 0];
  const rowHere = (cells: string[] = []): Row => {
    for (; countedTo < items.lastIndex; countedTo++) if (text[countedTo] === '\n') line++;
    return { name: `Line ${line}, row ${rows.length}`, cells };
  };
  /** The inner list that is not closed yet. */
  let row: Row | undefined;
  const fail = (message: string) => refuse(row ?? rowHere(), message);
  for (let match = items.exec(text); match; match = items.exec(text)) {
    const [item] = match;
    const length = (row ?? rows.at(-1))?.cells.length ?? 0;
    if (Math.max(rows.length, length) > MAX_GRID_SIZE || item.length > MAX_ITEM_LENGTH)
      fail(TOO_LARGE_GRID);
    if (item === '...') fail('The list was shortened with "...". Print all of it.');
    if (item === ']' && !row) {
      if (/^[^[]{0,100}\[\s*["'[]/.test(text.slice(items.lastIndex)))
        fail('Another list follows this one. Give one at a time.');
      return rows;
    }
    if (row ? /^[,{[]/.test(item) : !/^["'[]/.test(item))
      fail(`Expected a list of cells, such as [0, 0, 1], not ${quoted(item)}.`);
    if (item === '[') row = rowHere();
    else if (!row) rows.push(rowHere(charactersOf(unquoted(item))));
    else if (item !== ']') row.cells.push(fieldToken(unquoted(item)));
    else {
      rows.push(row);
      row = undefined;
    }
  }
  return fail('The list is cut off: a closing ] is missing.');
}
