import type { Line } from '../text.ts';
import { GAP, kindsIn, type Row } from './cells.ts';
import { inside } from './frame.ts';
import { isRule, isSolid, refuse } from './lines.ts';
import { gapsFitBeside, type SplitRows } from './separator.ts';

// A filler is a line that is not solid: a rule such as `---`, or a line of gaps. Most are only layout,
// but `---` is a row where `-` is a cell, and so is `   ` where a space is.

/** Returns the solid rows just above and below a filler. */
function rowsBeside(filler: Row, { rows }: SplitRows): Row[] {
  const below = rows.findIndex(({ number }) => number > filler.number);
  return below < 0 ? rows.slice(-1) : rows.slice(Math.max(below - 1, 0), below + 1);
}

/** Returns whether a line of gaps is a row, and throws if it may be what is left of one. */
function isRowOfGaps(filler: Row, grid: SplitRows): boolean {
  if (!gapsFitBeside(kindsIn(rowsBeside(filler, grid)), grid)) return false;
  if (filler.cells.length >= grid.rows[0].cells.length) return true;
  // An editor that trims spaces leaves nothing of such a row, unless it has a frame or a label.
  const mayBeTrimmed = grid.syntax.separator.trim() === '' && !grid.frame && !grid.hasRowLabels;
  if (mayBeTrimmed || filler.cells.length > 1)
    refuse(filler, 'It may be a row whose spaces were trimmed. Remove it, or write its cells.');
  return false;
}

/** Returns whether a rule is a row, because other rows have its symbols. Throws if it may be one. */
function isRowOfDashes(filler: Row, symbols: string[], grid: SplitRows): boolean {
  const doubt = 'It could be a rule or a row. Remove any rules.';
  if (symbols.every((symbol) => grid.kinds.includes(symbol))) {
    if (grid.hasRowLabels || grid.columns) refuse(filler, doubt);
    return true;
  }
  // A new symbol could have the meaning that is left for a gap.
  const isOneSymbol = /^[-+]$/.test(symbols.join());
  const isAsWide = filler.cells.length >= grid.rows[0].cells.length;
  if (isOneSymbol && isAsWide && gapsFitBeside(kindsIn(rowsBeside(filler, grid)), grid))
    refuse(filler, doubt);
  return false;
}

function isRow(filler: Row, grid: SplitRows): boolean {
  const symbols = kindsIn([filler]).filter((kind) => kind !== GAP);
  return symbols.length > 0 ? isRowOfDashes(filler, symbols, grid) : isRowOfGaps(filler, grid);
}

/** Throws for a first row of gaps above `|---|`, since a Markdown table must have a header. */
function checkHeader(lines: Line[], first: Row): void {
  const next = lines.find(({ number }) => number > first.number)?.text ?? '';
  if (kindsIn([first]).join() === GAP && /^\|[ :]*-/.test(next))
    refuse(first, 'It could be an empty header or a row. Remove the rule, and any header.');
}

/** Throws if empty lines cut the rows into blocks that could each be a grid. */
function checkOneBlock(lines: Line[], rows: Row[]): void {
  const rowNumbers = new Set(rows.map(({ number }) => number));
  const rowsAndGaps = lines.filter((line) => rowNumbers.has(line.number) || !isRule(line));
  // Such as `rrr rr`, for two blocks. Rows that are all double spaced, as in `r r r`, make none.
  const shape = rowsAndGaps.map(({ number }) => (rowNumbers.has(number) ? 'r' : ' ')).join('');
  const [, second] = shape.matchAll(/rr+/g);
  if (!second) return;
  refuse(rowsAndGaps[second.index], 'Another grid may begin here. Remove it, or the gap above it.');
}

/**
 * Adds the fillers that are rows to the solid ones.
 *
 *     ===    a rule, since no row has `=`
 *     ---    a row, since the next one has `-`
 *     -x-
 */
export function addFillerRows(grid: SplitRows): SplitRows {
  const { lines, columns, frame, syntax } = grid;
  const belowLabels = columns ? lines.slice(lines.indexOf(columns.line)) : lines;
  const fillers = belowLabels
    .filter((line) => !isSolid(line))
    .map((line) => ({ number: line.number, cells: syntax.split(inside(frame, line).text) }));
  const rows = grid.rows.concat(fillers.filter((filler) => isRow(filler, grid)));
  rows.sort((first, second) => first.number - second.number);
  checkHeader(lines, rows[0]);
  checkOneBlock(lines, rows);
  return { ...grid, rows };
}
