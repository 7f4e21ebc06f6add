import { GAP, type Row } from './cells.ts';
import { refuse } from './lines.ts';
import { gapsFitBeside, type SplitRows } from './separator.ts';

// A margin is the gaps that all rows begin with, or end with.

/** Returns whether gaps beside the rows are usual in a syntax, even where other gaps are cells. */
function isPadded({ syntax, frame, hasLooseBars, hasRowLabels }: SplitRows): boolean {
  if (syntax.separator === '') return hasLooseBars || hasRowLabels;
  if (syntax.separator === '|') return !frame;
  return syntax.separator === ' ';
}

/** Returns how many gaps to drop from the start of each list of cells, up to `most`. */
function gapsToDrop(lists: string[][], most: number, grid: SplitRows): number {
  const starts = lists.map((cells) => cells.findIndex((cell) => cell !== GAP));
  const width = Math.min(...starts.filter((start) => start >= 0));
  const beside = lists.map((cells) => cells[width]);
  if (!gapsFitBeside(beside, grid)) return Math.min(width, most);
  if (width > 0 && isPadded(grid))
    refuse(
      grid.rows[0],
      'The gaps beside the rows may be cells. Remove them, or write their cells.',
    );
  return 0;
}

/** Drops indentation, padding and a closing separator: `0,1,?,` gives `0`, `1` and `?`. */
export function removeMargins(grid: SplitRows): Row[] {
  const { rows, hasGaps } = grid;
  if (!hasGaps) return rows;
  const { separator } = grid.syntax;
  const mostAtRight = separator === '' || separator === ' ' ? Infinity : 1;
  const mostAtLeft = /[,;\t]/.test(separator) ? 0 : mostAtRight;
  const forwards = rows.map(({ cells }) => cells);
  const backwards = forwards.map((cells) => cells.toReversed());
  const left = gapsToDrop(forwards, mostAtLeft, grid);
  const right = gapsToDrop(backwards, mostAtRight, grid);
  return rows.map((row) => ({ ...row, cells: row.cells.slice(left, row.cells.length - right) }));
}
