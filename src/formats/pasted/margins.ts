import { GAP, type Row, withoutTrailingGaps } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { refuse } from './lines.ts';
import { gapsFitBeside, type SplitRows } from './separator.ts';

// A margin is the gaps that all rows begin with, or end with. To take a mere margin for blank cells
// would shift the columns, or close a side where the board goes on. Either makes a bomb look safe.

interface Margin {
  /** How many gaps every row has there. */
  readonly width: number;
  /** Whether a real game could have such cells there. */
  readonly fits: boolean;
}

/** Measures the margin at the start of some lists of cells. */
function marginOf(lists: string[][], grid: SplitRows): Margin {
  const starts = lists.map((cells) => cells.findIndex((cell) => cell !== GAP));
  const width = Math.min(...starts.filter((start) => start >= 0));
  const beside = lists.map((cells) => cells[width]);
  return { width, fits: gapsFitBeside(beside, grid) };
}

/** Throws for gaps that may be cells. The advice has a way out for each thing that they may be. */
export function refuseGaps(row: Row, doubt: string, removal: string, grid: SplitRows): never {
  const cells =
    grid.gaps.meaning === 'safe' ? 'safe cell as a dot' : 'blank as 0 and each hidden cell as o';
  return refuse(row, `${doubt} ${removal}, or write each ${cells}.`);
}

function isSpaced({ syntax }: SplitRows): boolean {
  return syntax.separator === '' || syntax.separator === ' ';
}

/** Returns how many gaps to drop after a label or inside a frame, as in `0: 1oo` or `| 1oo |`. */
function padding({ width, fits }: Margin, grid: SplitRows): number {
  if (!fits) return width;
  const isPaddingUsual = grid.syntax.separator === ' ' || grid.hasLooseBars || grid.rowLabels;
  if (!isPaddingUsual) return 0;
  return refuseGaps(grid.rows[0], 'The gaps beside the rows may be cells.', 'Remove them', grid);
}

/** Returns how many gaps to drop from the start of each row. */
function leftMargin(margin: Margin, grid: SplitRows): number {
  const { syntax, frame, rowLabels, gaps } = grid;
  const refuseIndentation = () =>
    refuseGaps(
      grid.rows[0],
      'Every row begins with a gap, which may be indentation or cells.',
      'Remove the indentation',
      grid,
    );
  if (isSpaced(grid)) {
    if (frame?.hasLeft || rowLabels) return padding(margin, grid);
    const isNoCell = gaps.meaning === 'none' || (gaps.meaning === 'hidden' && !margin.fits);
    return isNoCell ? margin.width : refuseIndentation();
  }
  // The spaces before the first bar of `  | 1 | o |` look like an empty field.
  if (syntax.separator === '|' && !frame) return margin.fits ? refuseIndentation() : 1;
  if (syntax.separator === '\t' && margin.fits && gaps.meaning !== 'hidden' && !rowLabels)
    return refuseIndentation();
  return 0;
}

/** Returns how many of the spaces that end each row to drop, in a grid that has other gaps too. */
function trailingSpaces({ width, fits }: Margin, grid: SplitRows, { hasCount }: Dialect): number {
  if (grid.gaps.meaning === 'none') return width;
  if (hasCount) return fits ? 0 : width;
  const doubt = 'Every row ends with a space, which may be padding or a cell.';
  return refuseGaps(grid.rows[0], doubt, 'Remove the trailing spaces', grid);
}

/** Returns 1 to drop the empty field that ends each row, as in `0,1,?,`, and 0 if it is a cell. */
function closingField({ fits }: Margin, grid: SplitRows, { hasCount }: Dialect): number {
  const { gaps, syntax } = grid;
  // People do write a hidden cell beside a 0, though no game shows that.
  if (!fits && gaps.meaning !== 'hidden') return 1;
  const isHidden = gaps.meaning === 'hidden' && (gaps.isNeeded || !grid.gapsOnlyTrail);
  if (syntax.separator !== '|' && (isHidden || (fits && hasCount))) return 0;
  const doubt = 'Every row ends with an empty field, which may be a cell.';
  return refuseGaps(grid.rows[0], doubt, 'Remove the last separator of each row', grid);
}

/** Returns how many gaps to drop from the end of each row. */
function rightMargin(margin: Margin, grid: SplitRows, dialect: Dialect): number {
  const { syntax, frame } = grid;
  if (isSpaced(grid))
    return frame?.hasRight ? padding(margin, grid) : trailingSpaces(margin, grid, dialect);
  return syntax.separator === '|' && frame?.hasRight ? 0 : closingField(margin, grid, dialect);
}

/** Returns whether the spaces that end the rows are all the gaps that there are, and are no cells. */
function isOnlyPadded(grid: SplitRows, { hasCount }: Dialect): boolean {
  const isOpenEnded = isSpaced(grid) && !grid.frame?.hasRight;
  const hasRowOfGaps = grid.rows.some(({ cells }) => cells[0] === GAP);
  return isOpenEnded && grid.gapsOnlyTrail && !hasRowOfGaps && !(hasCount && grid.gaps.isNeeded);
}

/**
 * Drops indentation, padding and a closing separator. Throws where they may be cells.
 *
 *     ␣␣01o␣    gives 01o, since a blank is 0 here
 *     ␣␣11o     is refused
 */
export function removeMargins(grid: SplitRows, dialect: Dialect): Row[] {
  const { rows, hasGaps, columns } = grid;
  // Spaced labels such as `A B` say nothing of how many characters a row such as `␣1` has.
  const areSpacedAlike = grid.syntax.separator !== '' || !/\w\s+\w/.test(columns?.line.text ?? '');
  const isEachLabelled =
    areSpacedAlike && rows.every(({ cells }) => cells.length === columns?.labels.length);
  if (!hasGaps || isEachLabelled) return rows;
  if (isOnlyPadded(grid, dialect)) return rows.map(withoutTrailingGaps);
  const forwards = rows.map(({ cells }) => cells);
  const backwards = forwards.map((cells) => cells.toReversed());
  const start = marginOf(forwards, grid);
  const end = marginOf(backwards, grid);
  const left = start.width > 0 ? leftMargin(start, grid) : 0;
  const right = end.width > 0 ? rightMargin(end, grid, dialect) : 0;
  return rows.map((row) => ({ ...row, cells: row.cells.slice(left, row.cells.length - right) }));
}
