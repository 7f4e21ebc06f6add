import type { Line } from '../text.ts';
import { GAP, kindsIn, type Row } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { inside } from './frame.ts';
import { GIVE_ONE_GRID, isSolid, refuse } from './lines.ts';
import { refuseGaps } from './margins.ts';
import { gapsFitBeside, type SplitRows } from './separator.ts';

// A filler is a line that is not solid: a rule such as `---`, or a line of gaps. Most are only layout,
// but `---` is a row where `-` is a cell, and so is `   ` where a space is.

/** Returns the solid rows just above and below a filler. */
function rowsBeside(filler: Row, { rows }: SplitRows): Row[] {
  const below = rows.findIndex(({ number }) => number > filler.number);
  return below < 0 ? rows.slice(-1) : rows.slice(Math.max(below - 1, 0), below + 1);
}

function isInside({ number }: Row, { rows }: SplitRows): boolean {
  return number > rows[0].number && number < rows[rows.length - 1].number;
}

/** Returns whether a filler may stand between two turns, which its removal would join. */
function mayPartTurns(filler: Row, grid: SplitRows, { hasTurns }: Dialect): boolean {
  return hasTurns && isInside(filler, grid);
}

/** Returns whether a line of gaps is a row. Throws if it may be one, or what is left of one. */
function isRowOfGaps(filler: Row, grid: SplitRows, dialect: Dialect): boolean {
  const { rows, syntax, frame, gaps } = grid;
  if (grid.rowLabels || !gapsFitBeside(kindsIn(rowsBeside(filler, grid)), grid)) return false;
  const isAsWide = filler.cells.length >= rows[0].cells.length;
  const isBelow = filler.number > rows[rows.length - 1].number;
  const hasFields = syntax.separator.trim() !== '';
  const isHiddenRow = gaps.meaning === 'hidden' && (hasFields || syntax.separator === '\t');
  // Where every line is padded, so is an empty one. Above the grid, that would shift the rows.
  const mayBePadded = !hasFields && rows.every(({ cells }) => cells.at(-1) === GAP);
  const isCounted = dialect.hasCount && (isBelow || !mayBePadded);
  if (isAsWide && (frame || isInside(filler, grid) || isCounted || isHiddenRow)) return true;
  // If no other gap is a cell, these gaps are no cells either. To drop a last row of blanks changes
  // no answer.
  if (isBelow && grid.gapsOnlyTrail && gaps.meaning === 'blank' && !frame) return false;
  const removal = mayPartTurns(filler, grid, dialect)
    ? 'Give only the grid on one side of it'
    : 'Remove it';
  if (isAsWide) refuseGaps(filler, 'It may be an empty line or a row of cells.', removal, grid);
  // An editor that trims spaces leaves nothing of such a row, unless it has a frame or fields.
  if (filler.cells.length > 1 || !(hasFields || frame))
    refuseGaps(filler, 'It may be a row whose spaces were trimmed.', removal, grid);
  return false;
}

/** Returns whether a rule is a row, because other rows have its symbols. Throws if it may be one. */
function isRowOfDashes(filler: Row, symbols: string[], grid: SplitRows, dialect: Dialect): boolean {
  const advice = mayPartTurns(filler, grid, dialect)
    ? `${GIVE_ONE_GRID} Write it with no rules.`
    : 'Remove any rules.';
  const doubt = `It could be a rule or a row. ${advice}`;
  if (symbols.every((symbol) => grid.kinds.includes(symbol))) {
    if (grid.rowLabels || grid.columns) refuse(filler, doubt);
    return true;
  }
  // A symbol that no other row has could still be a cell, with the meaning that a gap would have.
  const isOneSymbol = /^[-+]$/.test(symbols.join());
  const isAsWide = filler.cells.length >= grid.rows[0].cells.length;
  if (isOneSymbol && isAsWide && gapsFitBeside(kindsIn(rowsBeside(filler, grid)), grid))
    refuse(filler, doubt);
  return false;
}

function isRow(filler: Row, grid: SplitRows, dialect: Dialect): boolean {
  const symbols = kindsIn([filler]).filter((kind) => kind !== GAP);
  if (symbols.length > 0) return isRowOfDashes(filler, symbols, grid, dialect);
  return isRowOfGaps(filler, grid, dialect);
}

/** Throws for a first row of gaps above `|---|`, since a Markdown table must have a header. */
function checkHeader(lines: Line[], first: Row): void {
  const next = lines.find(({ number }) => number > first.number)?.text ?? '';
  if (kindsIn([first]).join() === GAP && /^\|[ :]*-/.test(next))
    refuse(first, 'It could be an empty header or a row. Remove the rule, and any header.');
}

/**
 * Adds the fillers that are rows to the solid ones.
 *
 *     ===    a rule, since no row has `=`
 *     ---    a row, since the next one has `-`
 *     -x-
 */
export function addFillerRows(grid: SplitRows, dialect: Dialect): SplitRows {
  const { lines, frame, syntax } = grid;
  const fillers = lines
    .filter((line) => !isSolid(line, dialect))
    // Beside rows that have a frame, a line of bare spaces is no row.
    .filter(({ text }) => !frame || text.trim() !== '')
    .map((line) => ({ number: line.number, cells: syntax.split(inside(frame, line).text) }));
  const rows = grid.rows.concat(fillers.filter((filler) => isRow(filler, grid, dialect)));
  rows.sort((first, second) => first.number - second.number);
  checkHeader(lines, rows[0]);
  return { ...grid, rows };
}
