import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import type { Row, SplitLine } from './split.ts';
import { charactersOf, GAP, isParted, refuse, TOO_LARGE_GRID } from './split.ts';
import type { Body } from './trim.ts';

// Decides whether a grid's spaces and empty fields are cells. If any of them is, all of them are,
// so that every cell keeps its place.

/**
 * `never` if the grid has a symbol for a blank, `always` if it can't do without them, and otherwise
 * `by layout`.
 */
export type GapRule = 'never' | 'by layout' | 'always';

/** Far more than a row of cells with gaps between them needs. */
const MAX_SPACED_LENGTH = 5 * MAX_GRID_SIZE;

/** Whether `-1` and `10` are cells. Otherwise spaces only group cells, as in `100 110`. */
function hasLongTokens(filled: readonly SplitLine[]): boolean {
  const isSingle = (token: string) => !/^\d\d/.test(token);
  return filled.every(isParted) && filled.some(({ tokens }) => tokens.some(isSingle));
}

/** Returns each line's cells, without gaps. */
export function tokensOf(lines: readonly SplitLine[]): string[][] {
  const keepsWords = hasLongTokens(lines.filter(({ tokens }) => tokens.length > 0));
  return lines.map(({ tokens, isSpaced }) =>
    isSpaced && !keepsWords ? charactersOf(tokens.join('')) : tokens,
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
    if (line.text.length > MAX_SPACED_LENGTH && !line.fields && !line.isSpaced)
      refuse(line, TOO_LARGE_GRID);
    if (rule === 'always' && line.fields && /\t/.test(line.text) && / /.test(line.text))
      refuse(
        line,
        'It has both tabs and spaces, and either could be cells. Write . for a safe cell.',
      );
    return line.fields ? [] : charactersOf(line.text.slice(0, MAX_SPACED_LENGTH));
  });
  const areSpaced =
    rule !== 'always' &&
    lines.some(({ isSpaced }) => isSpaced) &&
    lines.every((line, at) => isParted(line) || tokens[at].length < 2) &&
    hasLongTokens(lines.filter(({ tokens }) => tokens.length > 1));
  let [origin, pitch] = [-1, areSpaced ? 0 : 1];
  for (const line of areSpaced ? characters : []) {
    for (const [at, character] of line.entries()) {
      if (character === GAP) continue;
      if (origin < 0) origin = at;
      pitch = greatestDivisor(Math.abs(at - origin), pitch);
    }
  }
  return lines.map(({ fields }, row) => {
    if (fields || !areSpaced) return fields ?? characters[row];
    return pitch > 1 ? characters[row].filter((_, at) => (at - origin) % pitch === 0) : tokens[row];
  });
}

/** In a real game no blank touches a hidden cell or a bomb, but only numbers and marks. */
function mayTouchBlank(token: string | undefined): boolean {
  return token === undefined || /^[ \dmf!\u{1f6a9}]$/iu.test(token);
}

function hasGapBesideHidden(cells: string[]): boolean {
  return cells.some(
    (cell, col) =>
      cell === GAP && !(mayTouchBlank(cells[col - 1]) && mayTouchBlank(cells[col + 1])),
  );
}

/** Whether a frame has a space on both sides of every row, which can't be blanks. */
function isPadded(rows: string[][]): boolean {
  return (
    rows.every((cells) => cells[0] === GAP && cells.at(-1) === GAP) && rows.some(hasGapBesideHidden)
  );
}

/** Returns the rows of a grid, and adds any margin that it drops to `body.leftOut`. */
export function rowsOf({ lines, cols, leftOut }: Body, rule: GapRule): Row[] {
  const tokens = tokensOf(lines);
  const filled = [...lines.keys()].filter((at) => tokens[at].length > 0);
  const named = (at: number, cells: string[]) => ({ name: `Line ${lines[at].number}`, cells });
  if (filled.length > MAX_GRID_SIZE) refuse(lines[filled[MAX_GRID_SIZE]], TOO_LARGE_GRID);
  if (rule === 'never') {
    checkNoEmptyField(filled.map((at) => lines[at]));
    return filled.map((at) => named(at, tokens[at]));
  }
  if (lines.length > 3 * MAX_GRID_SIZE) refuse(lines[3 * MAX_GRID_SIZE], TOO_LARGE_GRID);
  let cells = withGaps(lines, tokens, rule);
  const isFramed = filled.every((at) => lines[at].isFramed);
  if (
    rule !== 'always' &&
    isFramed &&
    !lines[filled[0]].fields &&
    isPadded(filled.map((at) => cells[at]))
  )
    cells = cells.map((row) => row.slice(1, -1));
  const width = cells[filled[0]].length;
  const shapes = filled.map((at) => cells[at].map((cell) => (cell === GAP ? GAP : '#')).join(''));
  /** Whether a row of blanks could stand at line `at`, or just above it if that line has cells. */
  const mayBeBlankRow = (at: number) =>
    rule === 'always' ||
    [filled.findLast((row) => row < at), filled.find((row) => row >= at)].every(
      (row) => row === undefined || tokens[row].every(mayTouchBlank),
    );
  const emptyRows = [...lines.keys()].filter(
    (at) => tokens[at].length === 0 && cells[at].length === width,
  );
  const innerRows = emptyRows.filter((at) => at > filled[0] && at < filled[filled.length - 1]);
  // Spaces that no real game could have are only layout, if the rows are whole without them.
  const areLayout =
    filled.every(
      (at) => !/[,;|]/.test(lines[at].text) && tokens[at].length === tokens[filled[0]].length,
    ) && filled.some((at) => hasGapBesideHidden(cells[at]));
  const isEven = shapes.every(({ length }) => length === width);
  const hasBlankRows = innerRows.length > 0 && innerRows.every(mayBeBlankRow);
  const isMoreThanMargin =
    shapes.some((shape) => /# +#/.test(shape)) ||
    (isEven && (isFramed || width === cols || new Set(shapes).size > 1 || hasBlankRows));
  const areGapsCells = rule === 'always' || (isMoreThanMargin && !areLayout);
  if (!areGapsCells) {
    if (emptyRows.length > 0 || shapes.some((shape) => shape.includes(GAP)))
      leftOut.push(isMoreThanMargin ? 'the spaces' : 'an empty margin');
    return filled.map((at) => named(at, tokens[at]));
  }
  const rows = [...filled, ...emptyRows.filter((at) => !isFramed || lines[at].isFramed)].sort(
    (first, second) => first - second,
  );
  for (const [index, at] of isFramed ? [] : rows.entries()) {
    if (tokens[at].length === 0 && !mayBeBlankRow(at))
      refuse(
        lines[at],
        'It could be an empty line or a row of blanks. Remove it, or write a blank as 0.',
      );
    const isAfterGap =
      index > 0 && !lines[at].fields && lines[at].number > lines[rows[index - 1]].number + 1;
    if (isAfterGap && mayBeBlankRow(at))
      refuse(
        lines[at],
        'The empty line above it may be a row that lost its spaces. Remove it, or put the grid in a frame.',
      );
  }
  return rows.map((at) => named(at, cells[at]));
}

/** Where a blank has a symbol, an empty field between commas is a missing cell. */
function checkNoEmptyField(lines: readonly SplitLine[]): void {
  const separated = lines.filter(({ fields, text }) => fields && /[,;|]/.test(text));
  const margin = separated.reduce(
    (least, { fields = [] }) =>
      Math.min(
        least,
        fields.findIndex((field) => field !== GAP),
      ),
    Number.POSITIVE_INFINITY,
  );
  for (const line of separated) {
    const col = line.fields?.slice(margin, margin + line.tokens.length).indexOf(GAP) ?? -1;
    if (col >= 0) refuse(line, `The cell in column ${col} is empty. Give each cell a symbol.`);
  }
}
