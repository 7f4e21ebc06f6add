import type { Place } from '../engine/grid.ts';
import { ParseError, within } from '../errors.ts';
import { MAX_INPUT_LINES } from '../limits.ts';
import { checkLine, contentLines } from './text.ts';
import { parsePlace } from './values.ts';

/** A line of the `cells` format, such as `3⇥4⇥o⇥0.25`. It captures the row and the column. */
const CELLS_LINE = /^(\d+\s+\d+)\s+(?:[0-8](?:\s+-)?|[omx](?:\s+[01](?:\.\d+)?)?)$/i;

/** Parses a list of cells, with one such as `3 4` on each line. */
export function parseCellList(text: string): Place[] {
  // Counting first is quick, and keeps no line.
  let count = 0;
  for (const _ of contentLines(text)) {
    if (++count > MAX_INPUT_LINES)
      throw new ParseError(`A list has at most ${MAX_INPUT_LINES} cells. Split it.`);
  }
  return Array.from(contentLines(text), (line) =>
    within(`Line ${line.number}`, () => {
      checkLine(line);
      return parsePlace('A line', CELLS_LINE.exec(line.text)?.[1] ?? line.text);
    }),
  );
}
