import type { Labels } from '../../engine/grid.ts';
import type { Line } from '../text.ts';
import type { Row } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { readList } from './list.ts';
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

/** Returns the grid in a file's lines, which is either a list or a table with prose around it. */
export function readGrid(all: Line[], dialect: Dialect): PastedGrid {
  const lines = all.map((line) => respelled(withoutComment(line, dialect), dialect));
  const list = readList(lines, dialect);
  if (list) return { rows: list };
  const page = splitPage(lines, dialect);
  const table = readSizedTable(page.body, dialect);
  checkProse(page, table, dialect);
  return table;
}
