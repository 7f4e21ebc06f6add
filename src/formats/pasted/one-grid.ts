import type { Line } from '../text.ts';
import { kindsIn, type Row } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { ANOTHER_GRID, isRule, refuse } from './lines.ts';
import { isProse } from './prose.ts';

// Two turns of a game, one below the other, look like one tall grid. Only a line between them shows
// that they are two. So we never advise removing that line: the two would then be read as one.

/** Signs of which people draw a line, though they can be cells too. */
const LINE_SIGNS = [...'*_~#.'];

/** What stands between a row and the one above it. */
interface Interval {
  readonly row: Row;
  /** How many rules and comments. */
  readonly dividers: number;
  readonly hasEmptyLine: boolean;
  /** Whether the row's label is the one after that above. By last digits, 0 after 9 could start afresh. */
  readonly countsOn: boolean;
}

/** The rows of a grid, by their lines. */
interface Rows {
  readonly rows: Row[];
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

/**
 * Returns the row below a middle row such as `****`, if that may be a line drawn between two grids:
 * the two halves make sense without its sign.
 */
function afterDrawnLine(rows: Row[], dialect: Dialect): Row | undefined {
  const middle = rows.length >> 1;
  if (rows.length % 2 === 0 || middle < 2) return undefined;
  const [sign, another] = kindsIn([rows[middle]]);
  if (another || !LINE_SIGNS.includes(sign) || dialect.named.includes(sign)) return undefined;
  const others = kindsIn(rows.toSpliced(middle, 1));
  const isSpare = !others.includes(sign) && dialect.roleOfGaps(others, true).meaning === 'none';
  return isSpare ? rows[middle + 1] : undefined;
}

/** Throws if what stands between some rows may part two grids. `lines` are all of the file's. */
export function checkOneGrid(lines: Line[], grid: Rows, dialect: Dialect): void {
  const intervals = intervalsOf(lines, grid, dialect);
  const block = secondBlock(intervals)?.row;
  const divided = dialect.hasTurns ? oddDivider(intervals)?.row : undefined;
  const isBelowHeader = divided === grid.rows[1] && !oddDivider(intervals.slice(1)) && !block;
  if (divided && isBelowHeader)
    refuse(
      divided,
      `${ANOTHER_GRID} If the line above only ends a table's header, remove that line.`,
    );
  const start = divided ?? block ?? (dialect.hasTurns && afterDrawnLine(grid.rows, dialect));
  if (start) refuse(start, ANOTHER_GRID);
}
