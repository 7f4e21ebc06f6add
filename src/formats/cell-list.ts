import type { Place } from '../engine/grid.ts';
import { within } from '../errors.ts';
import { checkLine, contentLines, type Line } from './text.ts';
import { parsePlace } from './values.ts';

/** A line of the `cells` format: the cell, its symbol, and perhaps its chance. */
const CELLS_LINE = /^(\d+\s+\d+)\s+(?:[0-8](?:\s+-)?|[omx](?:\s+[01](?:\.\d+)?)?)$/i;

function placeOn(line: Line): Place {
  checkLine(line);
  return parsePlace('A line', CELLS_LINE.exec(line.text)?.[1] ?? line.text);
}

/** Cells, one a line. */
export function parseCellList(text: string): Place[] {
  return [...contentLines(text, (line) => within(`Line ${line.number}`, () => placeOn(line)))];
}
