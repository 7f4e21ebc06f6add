import { MAX_GRID_SIZE, type Size } from '../../engine/grid.ts';
import { GameError } from '../../errors.ts';
import { counted, listed, quoted } from '../../words.ts';
import { frameOf, type Meanings, withoutRules } from './frame.ts';
import { type GapRule, rowsOf, tokensOf } from './gaps.ts';
import type { Row, SplitLine, TypedLine } from './split.ts';
import {
  charactersOf,
  GAP,
  isFilled,
  kindsIn,
  lineOfFields,
  normalised,
  refuse,
  splitLine,
  TOO_LARGE_GRID,
} from './split.ts';
import type { Body } from './trim.ts';
import { isEndLine, sizeIn, withNumberedRows, withoutLabels, withoutProse } from './trim.ts';

// Reads a grid as people paste it, in three steps: `split.ts` makes tokens, `frame.ts` and `trim.ts`
// drop what surrounds them, and `board.ts` or `position.ts` maps them to cells, with `gaps.ts` to
// say whether spaces are cells. Where two readings fit, the text is refused.

/** A grid whose tokens are known, but whose rows depend on what those tokens mean. */
export interface TokenGrid {
  readonly kinds: readonly string[];
  rows(rule: GapRule): Row[];
}

/** A grid, and how each doubtful token was read. */
export type Mapped = Size & { readonly grid: Uint8Array; readonly readings: string[] };

/** What differs between boards and positions. */
export interface Dialect<Grid extends Mapped> {
  /** The sets of one-character symbols that a grid may be written in, in lower case. */
  readonly notations: readonly string[];
  uncomment(text: string): string;
  /** Whether a number beside some rows could be one of their cells. */
  hasDigitCells(lines: SplitLine[]): boolean;
  readonly meaningsOf: Meanings;
  /** The symbols that the user named as cells, which are never a frame. */
  readonly named?: readonly string[];
  map(grid: TokenGrid): Grid;
}

/** A grid, with the bomb count of its size line, and sentences on how it was read. */
type Pasted<Grid> = Grid & { statedBombs?: number; notes: string[] };

/** Names a token in a note. A note is printed unescaped, so an odd token is given by its code. */
export function nameOf(token: string): string {
  if (/^(?:-?[\p{L}\p{N}\p{So}]{1,12}|[-_.@+=%?$*/^~!#:])$/u.test(token)) return `"${token}"`;
  const code = token.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return token === GAP ? 'each gap' : `U+${code}`;
}

/** Whether tokens are one symbol. One such as `oo` is not: it is cells that lack a separator. */
export function isOneSymbol(tokens: readonly string[], symbols: string): boolean {
  const [token, ...others] = new Set(tokens.map((token) => token.toLowerCase()));
  if (token === undefined || others.length > 0) return false;
  return /^(?:.|-?\d+)$/.test(token) || [...token].some((part) => !symbols.includes(part));
}

/** Returns how often each value occurs, the rarest first. Ties keep their order. */
function tally<Value>(values: readonly Value[]): [Value, number][] {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, first], [, second]) => first - second);
}

/** Throws for the rarest of some tokens, which is the likeliest to be the typo. */
export function refuseTokens(rows: readonly Row[], tokens: string[], expected: string): never {
  const suspects = new Set(tokens);
  const [[token]] = tally(rows.flatMap(({ cells }) => cells.filter((cell) => suspects.has(cell))));
  const row = rows.find(({ cells }) => cells.includes(token)) as Row;
  // Between separators, a whole word was meant as the cell.
  const words = row.typed?.match(/[^\s,;|]+/g) ?? [];
  const written = words.length > 1 ? words : charactersOf(words.join(''));
  const typed = written.find((word) => normalised(word).includes(token)) ?? token;
  const isTitle = row === rows[0] && rows.length > 1 && /(\p{L})(?!\1)\p{L}{2}/u.test(row.text);
  const advice = isTitle ? ' If it is a title, put # before it.' : '';
  const col = row.cells.indexOf(token);
  return refuse(row, `Expected ${expected}, not ${quoted(typed)} in column ${col}.${advice}`);
}

/** Returns rows as a flat grid of the values of their tokens. Blames a row of an unusual width. */
export function valuesOf(rows: readonly Row[], values: ReadonlyMap<string, number>) {
  const [cols] = tally(rows.map(({ cells }) => cells.length).reverse()).at(-1) ?? [0];
  const usual = rows.find(({ cells }) => cells.length === cols) as Row;
  if (Math.max(cols, rows.length) > MAX_GRID_SIZE)
    refuse(rows[MAX_GRID_SIZE] ?? usual, TOO_LARGE_GRID);
  const grid = new Uint8Array(rows.length * cols);
  for (const [at, row] of rows.entries()) {
    const { cells } = row;
    if (cells.length !== cols) {
      const hasGaps = rows.some(({ cells }) => cells.includes(GAP));
      const gaps = hasGaps ? ' Spaces count as cells here, at the end of a row too.' : '';
      refuse(
        row,
        `Expected ${counted(cols, 'cell')} as in other rows, not ${cells.length}.${gaps}`,
      );
    }
    for (let col = 0; col < cols; col++) grid[at * cols + col] = values.get(cells[col]) as number;
  }
  return { rows: rows.length, cols, grid };
}

/** Drops a frame of symbols, and with each of its sides the separator beside it. */
function withoutFrame(body: Body, { meaningsOf, named }: Dialect<Mapped>): Body {
  const filled = body.lines.filter(isFilled);
  if (filled.length === 0) throw new GameError('usage', 'It has no rows of cells.');
  const frame = frameOf(tokensOf(filled), meaningsOf);
  if (!frame || named?.includes(frame.symbol.toLowerCase())) return body;
  const { symbol, isEdge, left, right } = frame;
  const edges = new Set(filled.filter((_, at) => isEdge[at]));
  const inside = (line: SplitLine) => {
    const { text, fields, isFramed } = line;
    if (left + right === 0 || !isFilled(line)) return line;
    if (fields) return lineOfFields(line, fields.slice(left, fields.length - right));
    const end = right ? text.lastIndexOf(symbol) : undefined;
    return splitLine(
      line,
      text.slice(left && text.indexOf(symbol) + 1, end),
      isFramed || left === right,
    );
  };
  const lines = body.lines.filter((line) => !edges.has(line)).map(inside);
  return { ...body, lines, leftOut: [...body.leftOut, `a frame of ${nameOf(symbol)}`] };
}

/** Reads lines that are rows, perhaps in a frame. */
function readRows<Grid extends Mapped>(framed: Body, dialect: Dialect<Grid>): Pasted<Grid> {
  const body = withoutFrame({ ...framed, leftOut: [...framed.leftOut] }, dialect);
  const { lines, cols, leftOut } = body;
  const grid = dialect.map({ kinds: kindsIn(tokensOf(lines)), rows: (rule) => rowsOf(body, rule) });
  if (cols !== undefined && cols !== grid.cols)
    refuse(
      lines[0],
      `The labels above it count ${counted(cols, 'column')}, but it has ${grid.cols}.`,
    );
  const notes = grid.readings.length > 0 ? [`Read ${listed(grid.readings, 'and')}.`] : [];
  if (leftOut.length > 0) notes.push(`Left out ${listed([...new Set(leftOut)], 'and')}.`);
  return { ...grid, notes };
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

/** Reads lines of text. A first line such as `2 2` may be a size or a row, so both are tried. */
function readLines<Grid extends Mapped>(
  typed: readonly TypedLine[],
  dialect: Dialect<Grid>,
): Pasted<Grid> {
  const leftOut: string[] = [];
  const uncommented = typed.map((line) => ({ ...line, text: dialect.uncomment(line.text) }));
  const all = withoutRules(withNumberedRows(uncommented), leftOut);
  const lines = withoutProse(all, dialect.notations, leftOut);
  const filled = lines.filter(isFilled);
  const [first, next = first] = filled;
  /** A closing `0 0` is a row only below rows of two cells, and if `mayBeRow` agrees. */
  const read = (lines: SplitLine[], leftOut: string[], mayBeRow: (rows: number) => boolean) => {
    const rows = lines.filter(isFilled);
    const last = rows[rows.length - 1];
    const isEnd =
      rows.length > 1 && isEndLine(last) && !(rows[0].tokens.length === 2 && mayBeRow(rows.length));
    const body = isEnd
      ? { lines: lines.slice(0, lines.indexOf(last)), leftOut: [...leftOut, 'the closing 0 0'] }
      : { lines, leftOut };
    return readRows(withoutLabels(body, dialect.hasDigitCells), dialect);
  };
  const readUnsized = () => read(lines, leftOut, () => first.isParted);
  const size = sizeIn(first.text);
  if (!size) return readUnsized();
  const fits = (...sides: number[]) => String(sides.sort()) === String(size.sides.toSorted());
  const sized = resultOf(() => {
    if (next === first) refuse(first, 'No rows follow this size.');
    const told = [...leftOut, `the size on line ${first.number}`];
    const below = withoutProse(lines.slice(lines.indexOf(first) + 1), dialect.notations, told);
    const grid = read(below, told, (rows) => fits(rows, 2));
    if (fits(grid.rows, grid.cols)) return { ...grid, statedBombs: size.bombs };
    return refuse(
      first,
      `It gives the size ${size.sides.join('x')}, but the rows below are ${grid.rows}x${grid.cols}.`,
    );
  });
  const isLikeRow = first.tokens.length === next.tokens.length && first.isParted === next.isParted;
  // No cell shows 9 or more, and a row with two `x` between digits is seldom a true size as well.
  const isSurelySize = !isLikeRow || /x.*x|9|\d\d/i.test(first.text);
  if (!(sized instanceof GameError) && isSurelySize) return sized;
  if (!isLikeRow && /x.*x/i.test(first.text)) throw sized;
  const unsized = resultOf(readUnsized);
  if (!(sized instanceof GameError)) {
    // Read as column labels, the line leaves the same rows.
    if (unsized instanceof GameError || unsized.rows === sized.rows) return sized;
    refuse(first, 'It could be the size or the first row. Remove a size, or put one above a row.');
  }
  if (!(unsized instanceof GameError)) return unsized;
  if (isLikeRow) throw unsized;
  const sizes = filled.filter((line, at) =>
    sizeIn(line.text)?.sides.includes(filled[at + 1]?.tokens.length),
  );
  if (sizes.length < 2) throw sized;
  return refuse(
    sizes[1],
    `It holds ${sizes.length} boards, each under its size. Give one at a time.`,
  );
}

/** Reads a grid from its `rows`, if a list or our own output gave those, and otherwise from text. */
export function readGrid<Grid extends Mapped>(
  { lines, rows }: { lines: readonly TypedLine[]; rows?: SplitLine[] },
  dialect: Dialect<Grid>,
): Pasted<Grid> {
  return rows ? readRows({ lines: rows, leftOut: [] }, dialect) : readLines(lines, dialect);
}
