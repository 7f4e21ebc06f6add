import { MAX_GRID_SIZE, type Size } from '../../engine/grid.ts';
import { GameError } from '../../errors.ts';
import { quoted } from '../../words.ts';
import { MAX_LINES, type PastedLine } from './cells.ts';
import { foreignTo, isTitle, likeliest, type Notation } from './notation.ts';
import { countGrids, fitsSize, isEndLine, type SizeLine, sizeIn } from './size-lines.ts';

// The one reader of boards and positions as people paste them. It finds the rows among titles and
// size lines, and the notation that they are in. What the symbols mean is for its callers.

/** Rows that hold only the symbols of their notation. They may differ in length. */
export interface PastedGrid<Known extends Notation> {
  readonly notation: Known;
  readonly rows: string[];
  nameRow(row: number): string;
  /** The bomb count of a size line. */
  readonly statedBombs?: number;
}

function refuse(line: PastedLine, message: string): never {
  throw new GameError('usage', `${line.name}: ${message}`);
}

function hasSeparators({ text }: PastedLine): boolean {
  return /[^\s",;][\s",;]+[^\s",;]/.test(text);
}

function areSpacesCells({ spaces }: Notation, filled: PastedLine[]): boolean {
  if (spaces !== 'where they line up') return spaces === 'always';
  const [first] = filled;
  if (filled.some(({ text }) => text.length !== first.text.length || /[,;]/.test(text)))
    return false;
  if (filled.some(({ cells }) => cells.length !== first.cells.length)) return true;
  return first.isFramed && filled.some(({ text }) => !/^ ?(\S )*\S ?$/.test(text));
}

/** Where spaces are cells, a line of them is a row, and an empty line may be one that lost them. */
function spacedRows(lines: PastedLine[], first: PastedLine): PastedLine[] {
  const rows = lines.filter(({ text, cells, isFramed }) =>
    first.isFramed ? isFramed || cells !== '' : cells !== '' || text.length === first.text.length,
  );
  const afterGap = rows.find(({ number }, at) => at > 0 && number > rows[at - 1].number + 1);
  if (afterGap && !first.isFramed) {
    refuse(
      afterGap,
      'The empty line above it may be a row that lost its spaces. Remove it, or put the board in a frame.',
    );
  }
  return rows.map((line) => ({ ...line, cells: line.text }));
}

function checkRow(line: PastedLine, { symbols, expected }: Notation, isFirst: boolean): void {
  const advice = isFirst ? ' If it is a title, put # before it.' : '';
  const col = line.cells.search(foreignTo(`${symbols} `));
  if (col >= 0) {
    const [symbol] = line.cells.slice(col, col + 2);
    refuse(line, `Expected ${expected}, not ${quoted(symbol)} in column ${col}.${advice}`);
  }
  if (line.fault) refuse(line, line.fault);
}

class Reader<Known extends Notation, Grid extends Size> {
  private readonly filled: PastedLine[];

  constructor(
    private readonly lines: PastedLine[],
    private readonly notations: readonly Known[],
    private readonly interpret: (grid: PastedGrid<Known>) => Grid,
  ) {
    this.filled = lines.filter(({ cells }) => cells !== '');
  }

  /** The lines from the first that is no title. A size line ends the titles. */
  private withoutTitles(filled: PastedLine[]): PastedLine[] {
    const lastRow = filled.findLast((line) => !isEndLine(line)) ?? filled[0];
    const notation = likeliest(this.notations, filled.slice(0, filled.indexOf(lastRow) + 1));
    const first = filled.findIndex(
      (line) => line === lastRow || sizeIn(line.text) || !isTitle(line, notation, lastRow),
    );
    return filled.slice(first);
  }

  /** Reads lines that are all rows. */
  private readRows(filled: PastedLine[], statedBombs?: number): Grid {
    const notation = likeliest(this.notations, filled);
    const others = new Set(
      this.filled.filter(
        (line) => line.number < filled[0].number || line.number > filled[filled.length - 1].number,
      ),
    );
    const rows = areSpacesCells(notation, filled)
      ? spacedRows(
          this.lines.filter((line) => !others.has(line)),
          filled[0],
        )
      : filled;
    for (const [at, line] of rows.slice(0, MAX_GRID_SIZE).entries())
      checkRow(line, notation, at === 0);
    const nameRow = (row: number) => rows[row].name;
    return this.interpret({ notation, rows: rows.map(({ cells }) => cells), nameRow, statedBombs });
  }

  /** Reads the lines below a size line, whose last may be `0 0`. */
  private readSized(sizeLine: PastedLine, size: SizeLine, below: PastedLine[]): Grid {
    if (below.length === 0) refuse(sizeLine, 'No rows follow this size.');
    const body = this.withoutTitles(below);
    const isRowLike = body[0].cells.length === 2 && fitsSize(size, { rows: body.length, cols: 2 });
    const hasEnd = body.length > 1 && isEndLine(body[body.length - 1]) && !isRowLike;
    const grid = this.readRows(hasEnd ? body.slice(0, -1) : body, size.bombs);
    if (fitsSize(size, grid)) return grid;
    return refuse(
      sizeLine,
      `It gives the size ${size.sides.join('x')}, but the rows below are ${grid.rows}x${grid.cols}.`,
    );
  }

  private readUnsized(body: PastedLine[]): Grid {
    const [first] = body;
    const last = body[body.length - 1];
    const isRowLike = first.cells.length === 2 && hasSeparators(first);
    return this.readRows(
      body.length > 1 && isEndLine(last) && !isRowLike ? body.slice(0, -1) : body,
    );
  }

  /** A first line such as `2 2` may be a size or a row, so both readings are tried. */
  private readEitherWay(body: PastedLine[], size: SizeLine): Grid {
    const [first, ...below] = body;
    const [next = first] = below;
    const mayBeRow =
      first.cells.length === next.cells.length && hasSeparators(first) === hasSeparators(next);
    const asSized = outcomeOf(() => this.readSized(first, size, below));
    const isSized = !(asSized instanceof GameError);
    if (isSized && (!mayBeRow || /x.*x/.test(first.text))) return asSized;
    const asRow = outcomeOf(() => this.readUnsized(body));
    if (asRow instanceof GameError) {
      if (isSized) return asSized;
      throw mayBeRow ? asRow : asSized;
    }
    if (!isSized) return asRow;
    return refuse(
      first,
      'It could be the size or the first row. If it is the size, remove it; if it is a row, put the size above it.',
    );
  }

  read(): Grid {
    if (this.filled.length === 0) throw new GameError('usage', 'It has no rows.');
    const body = this.withoutTitles(this.filled);
    const size = sizeIn(body[0].text);
    if (!size) return this.readUnsized(body);
    const grid = outcomeOf(() => this.readEitherWay(body, size));
    if (!(grid instanceof GameError)) return grid;
    const count = countGrids(body);
    if (count < 2) throw grid;
    const atLeast = this.lines.length === MAX_LINES ? 'at least ' : '';
    throw new GameError(
      'usage',
      `It holds ${atLeast}${count} boards, each under its size. Give one at a time.`,
    );
  }
}

function outcomeOf<Value>(read: () => Value): Value | GameError {
  try {
    return read();
  } catch (error) {
    if (error instanceof GameError) return error;
    throw error;
  }
}

/** The grid in some lines, by the likeliest of some notations. It never guesses between two. */
export function readPasted<Known extends Notation, Grid extends Size>(
  lines: PastedLine[],
  notations: readonly Known[],
  interpret: (grid: PastedGrid<Known>) => Grid,
): Grid {
  return new Reader(lines, notations, interpret).read();
}
