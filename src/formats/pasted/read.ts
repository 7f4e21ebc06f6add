import type { Labels } from '../../engine/grid.ts';
import type { Line } from '../text.ts';
import type { Row } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { readList } from './list.ts';
import { checkOneGrid } from './one-grid.ts';
import { checkPrefix, withoutQuote } from './prefix.ts';
import { checkProse, splitPage, withoutComment } from './prose.ts';
import { respelled } from './respell.ts';
import { readSizedTable } from './size-line.ts';

// Finds the rows of a pasted grid. Only what can't be cells is left out, and a doubt is refused.

export interface PastedGrid {
  /** All equally long. */
  readonly rows: Row[];
  /** The count in its size line. */
  readonly bombs?: number;
  readonly labels?: Labels;
}

function readPage(lines: Line[], dialect: Dialect): PastedGrid {
  const page = splitPage(lines, dialect);
  const table = readSizedTable(page.body, dialect);
  checkProse(page, table, dialect);
  return table;
}

/** Returns the grid in a file's lines, which is either a list or a table with prose around it. */
export function readGrid(all: Line[], dialect: Dialect): PastedGrid {
  const unquoted = withoutQuote(all, dialect).map((line) => withoutComment(line, dialect));
  checkPrefix(unquoted, dialect);
  const lines = unquoted.map((line) => respelled(line, dialect));
  const grid = readList(lines, dialect) ?? readPage(lines, dialect);
  checkOneGrid(lines, grid, dialect);
  return grid;
}
