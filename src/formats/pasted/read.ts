import type { Size } from '../../engine/grid.ts';
import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { GameError } from '../../errors.ts';
import { counted, listed, quoted } from '../../words.ts';
import type { Line } from '../text.ts';
import type { GapRule } from './gaps.ts';
import { rowsOf, tokensOf } from './gaps.ts';
import type { Row, SplitLine } from './split.ts';
import { GAP, isParted, refuse, splitLines, TOO_LARGE_GRID } from './split.ts';
import type { Body } from './trim.ts';
import { isEndLine, sizeIn, withoutLabels, withoutProse } from './trim.ts';

// Reads a grid as people paste it, in three steps: `split.ts` makes tokens, `trim.ts` drops what
// surrounds the grid, and `board.ts` or `position.ts` maps tokens to cells, with `gaps.ts` to say
// whether spaces are cells. Where two readings fit, the text is refused.

/** A grid whose tokens are known, but whose rows depend on what those tokens mean. */
export interface TokenGrid {
  /** Each token but `GAP`, as it was written, in the order of first use. */
  readonly kinds: readonly string[];
  readonly isBelowTitle: boolean;
  rows(rule: GapRule): Row[];
}

/** What differs between boards and positions. */
export interface Dialect<Grid> {
  /** The sets of one-character symbols that a grid may be written in, in lower case. */
  readonly notations: readonly string[];
  uncomment(text: string): string;
  /** Whether a number beside some rows could be one of their cells. */
  hasDigitCells(lines: SplitLine[]): boolean;
  /** Step 3. `readings` says how each doubtful token was read. */
  map(grid: TokenGrid): Grid & Size & { readings: string[] };
}

/** A grid, with the bomb count of its size line, and sentences on how it was read. */
export type Pasted<Grid> = Grid & Size & { statedBombs?: number; notes: string[] };

/**
 * Says how a token was read. A message is printed unescaped, so an odd token is given by its code.
 */
export function readAs(token: string, meaning: string): string {
  if (token === GAP) return `each gap as ${meaning}`;
  const isPlain = /^(?:-?[\p{L}\p{N}\p{So}]{1,12}|[-_.@+=%?$])$/u.test(token);
  const code = token.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return `${isPlain ? `"${token}"` : `U+${code}`} as ${meaning}`;
}

/** Whether a token such as `oo` is several cells that lack a separator, and so is no symbol. */
export function isRunOfCells(token: string, symbols: string): boolean {
  return (
    token.length > 1 &&
    !/^-?\d+$/.test(token) &&
    [...token.toLowerCase()].every((character) => symbols.includes(character))
  );
}

/** Throws for the first cell that holds one of some tokens. */
export function refuseTokens(
  rows: readonly Row[],
  tokens: readonly string[],
  expected: string,
): never {
  const row = rows.find(({ cells }) => cells.some((cell) => tokens.includes(cell))) as Row;
  const col = row.cells.findIndex((cell) => tokens.includes(cell));
  const advice = row === rows[0] && rows.length > 1 ? ' If it is a title, put # before it.' : '';
  return refuse(
    row,
    `Expected ${expected}, not ${quoted(row.cells[col])} in column ${col}.${advice}`,
  );
}

/**
 * Returns rows as a flat grid of the values of their tokens. Throws if they are not a rectangle.
 */
export function valuesOf(
  rows: readonly Row[],
  values: ReadonlyMap<string, number>,
): Size & { grid: Uint8Array } {
  const cols = rows[0].cells.length;
  if (cols > MAX_GRID_SIZE || rows.length > MAX_GRID_SIZE)
    refuse(rows[cols > MAX_GRID_SIZE ? 0 : MAX_GRID_SIZE], TOO_LARGE_GRID);
  const grid = new Uint8Array(rows.length * cols);
  for (const [at, row] of rows.entries()) {
    const { cells } = row;
    if (cells.length !== cols) {
      const gaps = rows.some(({ cells }) => cells.includes(GAP))
        ? ' Spaces count as cells here, at the end of a row too.'
        : '';
      refuse(
        row,
        `Expected ${counted(cols, 'cell')} as in the first row, not ${cells.length}: they differ from column ${Math.min(cols, cells.length)}.${gaps}`,
      );
    }
    for (let col = 0; col < cols; col++) grid[at * cols + col] = values.get(cells[col]) as number;
  }
  return { rows: rows.length, cols, grid };
}

function kindsIn(rows: readonly string[][]): string[] {
  const kinds = new Set<string>();
  for (const cells of rows) for (const cell of cells) kinds.add(cell);
  kinds.delete(GAP);
  return [...kinds];
}

function withNotes<Grid>(
  grid: Grid & Size & { readings: string[] },
  leftOut: string[],
): Pasted<Grid> {
  const notes = [
    grid.readings.length > 0 && `Read ${listed(grid.readings, 'and')}.`,
    leftOut.length > 0 && `Left out ${listed([...new Set(leftOut)], 'and')}.`,
  ];
  return { ...grid, notes: notes.filter((note) => note !== false) };
}

/** Maps rows whose structure left no doubt about their cells. */
export function readRows<Grid>(
  rows: Row[],
  dialect: Dialect<Grid>,
  leftOut: string[] = [],
): Pasted<Grid> {
  if (!rows[0]?.cells.length) throw new GameError('usage', 'It has no rows.');
  const isSpaced = rows.every(
    ({ cells }) =>
      cells.length % 2 === 1 && cells.every((cell, at) => (cell === GAP) === (at % 2 === 1)),
  );
  const tight = () =>
    rows.map(({ name, cells }) => ({ name, cells: cells.filter((cell) => cell !== GAP) }));
  const kinds = kindsIn(rows.map(({ cells }) => cells));
  return withNotes(
    dialect.map({
      kinds,
      isBelowTitle: false,
      rows: (rule) => (rule === 'never' && isSpaced ? tight() : rows),
    }),
    leftOut,
  );
}

function readBody<Grid>(labelled: Body, dialect: Dialect<Grid>): Pasted<Grid> {
  const body = withoutLabels(
    { ...labelled, leftOut: [...labelled.leftOut] },
    dialect.hasDigitCells,
  );
  const kinds = kindsIn(tokensOf(body.lines));
  if (kinds.length === 0) throw new GameError('usage', 'It has labels, but no cells.');
  const grid = dialect.map({
    kinds,
    isBelowTitle: body.isBelowTitle,
    rows: (rule) => rowsOf(body, rule),
  });
  if (body.cols !== undefined && body.cols !== grid.cols)
    refuse(
      body.lines[0],
      `The labels above it count ${counted(body.cols, 'column')}, but it has ${grid.cols}.`,
    );
  return withNotes(grid, body.leftOut);
}

/** Drops a last line of `0 0`, unless `mayBeRow`. */
function withoutEndLine(body: Body, mayBeRow: (rows: SplitLine[]) => boolean): Body {
  const rows = body.lines.filter(({ tokens }) => tokens.length > 0);
  const last = rows[rows.length - 1];
  if (rows.length < 2 || !isEndLine(last) || (rows[0].tokens.length === 2 && mayBeRow(rows)))
    return body;
  return {
    ...body,
    lines: body.lines.filter(({ number }) => number < last.number),
    leftOut: [...body.leftOut, 'the closing 0 0'],
  };
}

/** Returns what `read` returns, or the `GameError` that it throws. */
export function resultOf<Value>(read: () => Value): Value | GameError {
  try {
    return read();
  } catch (error) {
    if (error instanceof GameError) return error;
    throw error;
  }
}

/** Reads the lines below a size line, and checks them against it. */
function readSized<Grid>(body: Body, sizeLine: SplitLine, dialect: Dialect<Grid>): Pasted<Grid> {
  const { sides, bombs } = sizeIn(sizeLine.text) ?? { sides: [] };
  const fits = (rows: number, cols: number) =>
    [`${rows},${cols}`, `${cols},${rows}`].includes(String(sides));
  const lines = body.lines.filter(({ number }) => number > sizeLine.number);
  if (!lines.some(({ tokens }) => tokens.length > 0)) refuse(sizeLine, 'No rows follow this size.');
  const below = withoutProse(lines, dialect.notations);
  const leftOut = [...body.leftOut, `the size on line ${sizeLine.number}`, ...below.leftOut];
  const grid = readBody(
    withoutEndLine({ ...below, leftOut }, (rows) => fits(rows.length, 2)),
    dialect,
  );
  if (fits(grid.rows, grid.cols)) return { ...grid, statedBombs: bombs };
  return refuse(
    sizeLine,
    `It gives the size ${sides.join('x')}, but the rows below are ${grid.rows}x${grid.cols}.`,
  );
}

/** Reads lines of text. A first line such as `2 2` may be a size or a row, so both are tried. */
export function readLines<Grid>(lines: readonly Line[], dialect: Dialect<Grid>): Pasted<Grid> {
  const body = withoutProse(splitLines(lines, dialect.uncomment), dialect.notations);
  const filled = body.lines.filter(({ tokens }) => tokens.length > 0);
  const [first, next = first] = filled;
  const readUnsized = () =>
    readBody(
      withoutEndLine(body, () => isParted(first)),
      dialect,
    );
  if (!sizeIn(first.text)) return readUnsized();
  const mayBeRow = first.tokens.length === next.tokens.length && isParted(first) === isParted(next);
  const sized = resultOf(() => readSized(body, first, dialect));
  if (!(sized instanceof GameError) && (!mayBeRow || /x.*x|9|\d\d/i.test(first.text))) return sized;
  if (!mayBeRow && /x.*x/i.test(first.text)) throw sized;
  const unsized = resultOf(readUnsized);
  if (!(unsized instanceof GameError)) {
    if (sized instanceof GameError) return unsized;
    // Read as column labels, the line leaves the same rows.
    if (unsized.rows === sized.rows) return sized;
    refuse(
      first,
      'It could be the size or the first row. If it is the size, remove it; if it is a row, put the size above it.',
    );
  }
  if (!(sized instanceof GameError)) return sized;
  const sizeLines = filled.filter(
    (line, at) => sizeIn(line.text)?.sides.includes(filled[at + 1]?.tokens.length) && !mayBeRow,
  );
  if (sizeLines.length > 1)
    refuse(
      sizeLines[1],
      `It holds ${sizeLines.length} boards, each under its size. Give one at a time.`,
    );
  throw mayBeRow ? unsized : sized;
}

/** Throws for the formats of other programs that we recognise, but do not read. */
export function checkNoReplay(text: string): void {
  if (/^\s*RawVF/i.test(text.slice(0, 100)))
    throw new GameError(
      'usage',
      'It is a replay (RAWVF), which we do not read. Give only the grid.',
    );
}
