import type { Line } from '../text.ts';
import type { Dialect } from './dialect.ts';
import { GIVE_ONE_GRID, isRule, refuse } from './lines.ts';
import { isProse } from './prose.ts';

// Two turns of a game, one below the other, look like one tall grid. Only what stands between them can
// tell. The advice is never to remove that, which would hide the doubt and leave the two as one.

const ANOTHER_GRID = `Another grid may begin here. ${GIVE_ONE_GRID}`;

/** What stands between a row and the one above it. */
interface Interval {
  readonly row: { readonly number: number };
  /** How many rules and comments. */
  readonly dividers: number;
  readonly hasEmptyLine: boolean;
  /** Whether the row's label is the one after that above. By last digits, 0 after 9 could start afresh. */
  readonly countsOn: boolean;
}

/** The rows of a grid, by their lines. */
interface Rows {
  readonly rows: readonly { readonly number: number }[];
  readonly labels?: { readonly rows?: readonly string[] };
}

function intervalsOf(lines: Line[], { rows, labels }: Rows, dialect: Dialect): Interval[] {
  const isDivider = (line: Line) => isRule(line, dialect) || isProse(line.text, dialect);
  return rows.slice(1).map((row, above) => {
    const between = lines.slice(rows[above].number, row.number - 1);
    const dividers = between.filter(isDivider).length;
    const countsOn = (labels?.rows?.[above + 1] ?? '0') !== '0';
    return { row, dividers, hasEmptyLine: between.length > dividers, countsOn };
  });
}

/** Returns where empty lines begin a second block of rows. Rows that are all double spaced make none. */
function secondBlock(intervals: Interval[]): Interval | undefined {
  const blockStarts = intervals.filter(
    ({ hasEmptyLine }, at) => hasEmptyLine && intervals[at + 1]?.hasEmptyLine === false,
  );
  // The first row begins a block too, if the next one follows it closely.
  return blockStarts[intervals[0]?.hasEmptyLine ? 1 : 0];
}

/** Returns where more rules or comments stand than between other rows. */
function oddDivider(intervals: Interval[]): Interval | undefined {
  const usual = Math.min(...intervals.map(({ dividers }) => dividers));
  return intervals.find(({ dividers, countsOn }) => dividers > usual && !countsOn);
}

/** Throws if what stands between some rows may part two grids. `lines` are all of the file's. */
export function checkOneGrid(lines: Line[], grid: Rows, dialect: Dialect): void {
  const intervals = intervalsOf(lines, grid, dialect);
  const start = (dialect.hasTurns ? oddDivider(intervals) : undefined) ?? secondBlock(intervals);
  if (start) refuse(start.row, ANOTHER_GRID);
}
