import { GAP, kindsIn, type Row } from './cells.ts';
import { refuse } from './lines.ts';

/** What tells spaces, empty fields and dashes that are cells from those that are only layout. */
export interface Layout {
  /** The lines that have cells for sure. The others are rules, or hold nothing but gaps. */
  readonly solid: Row[];
  readonly kinds: string[];
  /** The kinds that a gap could touch, if it were a cell. */
  readonly besideGaps: string[];
  readonly separator: string;
  readonly isLabelled: boolean;
  /** Gaps beside the rows are usual in this syntax, even where other gaps are cells. */
  readonly isPadded: boolean;
  /** An editor that trims spaces would leave nothing of a row of gaps. */
  readonly mayBeTrimmed: boolean;
}

const isSymbol = (cell: string) => cell !== GAP;
const allowGaps = (cells: string[], { besideGaps }: Layout) =>
  besideGaps.length > 0 && cells.every((cell) => cell === GAP || besideGaps.includes(cell));

/**
 * Returns whether a rule or an empty line is a row, and throws if it may be. It is none if it would be
 * a second symbol for some meaning, or would put blanks beside hidden cells.
 */
export function isRow(row: Row, layout: Layout): boolean {
  const { solid, isLabelled, mayBeTrimmed } = layout;
  const below = solid.findIndex(({ number }) => number > row.number);
  const neighbours = below < 0 ? solid.slice(-1) : solid.slice(Math.max(below - 1, 0), below + 1);
  const fits = allowGaps(kindsIn(neighbours), layout);
  const symbols = kindsIn([row]).filter(isSymbol);
  const isAsWide = row.cells.length >= solid[0].cells.length;
  if (symbols.length === 0) {
    if (fits && !isAsWide && (mayBeTrimmed || row.cells.length > 1))
      refuse(row, 'It may be a row whose spaces were trimmed. Remove it, or write its cells.');
    return fits && isAsWide;
  }
  const isOfCells = symbols.every((symbol) => layout.kinds.includes(symbol));
  if (isOfCells ? isLabelled : fits && isAsWide && /^[-+]$/.test(symbols.join()))
    refuse(row, 'It could be a rule or a row. Remove any rules.');
  return isOfCells;
}

/** Drops indentation, padding and a closing separator, beside a kind that no gap could touch. */
export function withoutMargins(rows: Row[], layout: Layout): Row[] {
  const { separator, isPadded } = layout;
  const marginOf = (lines: string[][], most: number) => {
    const starts = lines.map((cells) => cells.findIndex(isSymbol)).filter((start) => start >= 0);
    const margin = Math.min(...starts);
    const beside = lines.map((cells) => cells[margin]);
    if (!allowGaps(beside, layout)) return Math.min(margin, most);
    if (margin > 0 && isPadded)
      refuse(rows[0], 'The gaps beside the rows may be cells. Remove them, or write their cells.');
    return 0;
  };
  const mostAtRight = separator === '' || separator === ' ' ? Infinity : 1;
  const forwards = rows.map(({ cells }) => cells);
  const backwards = forwards.map((cells) => cells.toReversed());
  const left = marginOf(forwards, /[,;\t]/.test(separator) ? 0 : mostAtRight);
  const right = marginOf(backwards, mostAtRight);
  return rows.map((row) => ({ ...row, cells: row.cells.slice(left, row.cells.length - right) }));
}
