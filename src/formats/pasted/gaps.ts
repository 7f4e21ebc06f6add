import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import type { Row, SplitLine } from './split.ts';
import { charactersOf, GAP, isFilled, refuse, TOO_LARGE_GRID } from './split.ts';
import type { Body } from './trim.ts';

// Decides whether a grid's spaces and empty fields are cells. If any of them is, all of them are,
// so that every cell keeps its place.

/** `never` if the grid has a symbol for a blank, and `always` if it can't do without gaps. */
export type GapRule = 'never' | 'by layout' | 'always';

/** Far more than a row of cells with gaps between them needs. */
const MAX_SPACED_LENGTH = 5 * MAX_GRID_SIZE;

/** Whether `-1` and `10` are cells. Otherwise spaces only group cells, as in `100 110`. */
function hasLongTokens(filled: readonly SplitLine[]): boolean {
  const hasSingle = ({ tokens }: SplitLine) => tokens.some((token) => !/^\d\d/.test(token));
  return filled.every(({ isParted }) => isParted) && filled.some(hasSingle);
}

/** Returns each line's cells, without gaps. */
export function tokensOf(lines: readonly SplitLine[]): string[][] {
  const keepsWords = hasLongTokens(lines.filter(isFilled));
  return lines.map(({ tokens, isParted, fields }) =>
    isParted && !fields && !keepsWords ? charactersOf(tokens.join('')) : tokens,
  );
}

function greatestDivisor(first: number, second: number): number {
  return second === 0 ? first : greatestDivisor(second, first % second);
}

/**
 * Returns each line's cells with its gaps. Where spaces stand between all cells, it reads only the
 * fixed columns that the cells are in, or drops the spaces if the cells do not line up.
 */
function withGaps(lines: readonly SplitLine[], tokens: string[][], rule: GapRule): string[][] {
  const characters = lines.map((line) => {
    if (line.text.length > MAX_SPACED_LENGTH && !line.isParted) refuse(line, TOO_LARGE_GRID);
    if (rule === 'always' && line.fields && /\t/.test(line.text) && / /.test(line.text))
      refuse(line, 'Its tabs or its spaces could be cells. Write . for a safe cell.');
    return line.fields ? [] : charactersOf(line.text.slice(0, MAX_SPACED_LENGTH));
  });
  const longer = lines.filter(({ tokens }) => tokens.length > 1);
  const areSpaced =
    rule !== 'always' && longer.some(({ fields }) => !fields) && hasLongTokens(longer);
  if (!areSpaced) return lines.map(({ fields }, row) => fields ?? characters[row]);
  const columns = characters.flatMap((line) => [...line.keys()].filter((at) => line[at] !== GAP));
  const pitch = columns.reduce((most, at) => greatestDivisor(Math.abs(at - columns[0]), most), 0);
  const inColumns = (row: number) =>
    characters[row].filter((_, at) => (at - columns[0]) % pitch === 0);
  return lines.map(({ fields }, row) => fields ?? (pitch > 1 ? inColumns(row) : tokens[row]));
}

/** In a real game no blank touches a hidden cell or a bomb, but only numbers and marks. */
function mayTouchBlank(token: string | undefined): boolean {
  return token === undefined || /^[ \dmf!\u{1f6a9}]$/iu.test(token);
}

function hasGapBesideHidden(cells: string[]): boolean {
  const mayBeBlank = (col: number) => [cells[col - 1], cells[col + 1]].every(mayTouchBlank);
  return cells.some((cell, col) => cell === GAP && !mayBeBlank(col));
}

/** Where a blank has a symbol, an empty field between commas is a missing cell. */
function checkNoEmptyField(lines: readonly SplitLine[]): void {
  const separated = lines.filter(({ fields, text }) => fields && /[,;|]/.test(text));
  const starts = separated.map(({ fields = [] }) => fields.findIndex((field) => field !== GAP));
  const margin = Math.min(...starts);
  for (const line of separated) {
    const col = line.fields?.slice(margin, margin + line.tokens.length).indexOf(GAP) ?? -1;
    if (col >= 0) refuse(line, `The cell in column ${col} is empty. Give each cell a symbol.`);
  }
}

/** Returns the rows of a grid, and adds any margin that it drops to `body.leftOut`. */
export function rowsOf({ lines, cols, leftOut }: Body, rule: GapRule): Row[] {
  const tokens = tokensOf(lines);
  const filled = [...lines.keys()].filter((at) => tokens[at].length > 0);
  const withoutGaps = filled.map((at) => ({ ...lines[at], cells: tokens[at] }));
  if (filled.length > MAX_GRID_SIZE) refuse(lines[filled[MAX_GRID_SIZE]], TOO_LARGE_GRID);
  if (rule === 'never') checkNoEmptyField(withoutGaps);
  if (rule === 'never') return withoutGaps;
  if (lines.length > 3 * MAX_GRID_SIZE) refuse(lines[3 * MAX_GRID_SIZE], TOO_LARGE_GRID);
  let cells = withGaps(lines, tokens, rule);
  const isFramed = withoutGaps.every((line) => line.isFramed);
  const hasFalseGap = () => rule !== 'always' && filled.some((at) => hasGapBesideHidden(cells[at]));
  // A space just inside both sides of a frame is padding, if it can't be a blank.
  const isPadded = filled.every((at) => cells[at][0] === GAP && cells[at].at(-1) === GAP);
  if (isFramed && isPadded && !withoutGaps[0].fields && hasFalseGap())
    cells = cells.map((row) => row.slice(1, -1));
  const width = cells[filled[0]].length;
  const shapes = filled.map((at) => cells[at].map((cell) => (cell === GAP ? GAP : '#')).join(''));
  /** Whether a row of blanks could stand at line `at`, or just above it if that line has cells. */
  const mayBeBlankRow = (at: number) => {
    const beside = [filled.findLast((row) => row < at), filled.find((row) => row >= at)];
    return (
      rule === 'always' || beside.every((row = -1) => tokens[row]?.every(mayTouchBlank) ?? true)
    );
  };
  const empty = [...lines.keys()].filter((at) => !tokens[at].length && cells[at].length === width);
  const inner = empty.filter((at) => at > filled[0] && at < filled[filled.length - 1]);
  const hasBlankRows = inner.length > 0 && inner.every(mayBeBlankRow);
  // Gaps are a mere margin unless they stand between cells, or something bounds the rows.
  const isBounded = isFramed || width === cols || new Set(shapes).size > 1 || hasBlankRows;
  const isEven = shapes.every(({ length }) => length === width);
  const isMoreThanMargin = shapes.some((shape) => /# +#/.test(shape)) || (isEven && isBounded);
  // Spaces that no real game could have are only layout, if the rows are whole without them.
  const isWhole = ({ text, cells }: Row) =>
    !/[,;|]/.test(text) && cells.length === withoutGaps[0].cells.length;
  if (rule !== 'always' && (!isMoreThanMargin || (withoutGaps.every(isWhole) && hasFalseGap()))) {
    if (empty.length > 0 || shapes.some((shape) => shape.includes(GAP)))
      leftOut.push(isMoreThanMargin ? 'the spaces' : 'an empty margin');
    return withoutGaps;
  }
  const isRow = (at: number) => (isFramed ? lines[at].isFramed : empty.includes(at));
  const rows = [...lines.keys()].filter((at) => tokens[at].length > 0 || isRow(at));
  // With no frame, a line of spaces may be no row, and an empty line may be one that lost its spaces.
  for (const [index, at] of isFramed ? [] : rows.entries()) {
    const isAfterGap = !lines[at].fields && lines[at].number > lines[rows[index - 1]]?.number + 1;
    if (tokens[at].length === 0 && !mayBeBlankRow(at))
      refuse(
        lines[at],
        'It could be an empty line or a row of blanks. Remove it, or write them as 0.',
      );
    if (isAfterGap && mayBeBlankRow(at))
      refuse(
        lines[at],
        'The empty line above it may be a row. Remove it, or frame the grid with bars.',
      );
  }
  return rows.map((at) => ({ ...lines[at], cells: cells[at] }));
}
