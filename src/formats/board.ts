import { countBombs } from '../engine/bombs.ts';
import type { Board } from '../engine/grid.ts';
import { ANSWER_SYMBOLS, countCells, gridLines } from '../engine/grid.ts';
import { GameError } from '../errors.ts';
import { counted, quoted } from '../words.ts';
import { MAX_LINES, pastedLines } from './pasted/cells.ts';
import { withoutWordyComment } from './pasted/comments.ts';
import { type PastedGrid, readPasted } from './pasted/grid.ts';
import { countForeignLetters, type Notation } from './pasted/notation.ts';
import { sizeIn } from './pasted/size-lines.ts';
import { alphabet, parseRows } from './rows.ts';
import { MAX_LINE_LENGTH, nonEmptyLines, uncommented } from './text.ts';
import { checkBombs } from './values.ts';

interface BoardNotation extends Notation {
  readonly bombs: string;
  /** Its other cells give the count of the bombs beside them. */
  readonly isSolved?: boolean;
}

/** Of those that read a file equally well, the first is taken. */
const NOTATIONS: readonly BoardNotation[] = [
  {
    symbols: '*x',
    bombs: '*x',
    spaces: 'always',
    expected: 'x or * for a bomb and . or a space for none',
  },
  { symbols: '*xmb.o-_', bombs: '*xmb', expected: 'x or * for a bomb and . for none' },
  { symbols: '#.-_', bombs: '#', expected: '# for a bomb and . for none' },
  { symbols: '10', bombs: '1', expected: '1 for a bomb and 0 for none' },
  {
    symbols: '*x.012345678',
    bombs: '*x',
    spaces: 'where they line up',
    isSolved: true,
    expected: 'x or * for a bomb and a digit for none',
  },
];
const ALL_SYMBOLS = NOTATIONS.map(({ symbols }) => symbols).join('');

/** Where a row has `x` or `*`, a `#` always begins a comment. Otherwise it may be a bomb. */
function hasLetterBombs(text: string): boolean {
  let seen = 0;
  for (const written of nonEmptyLines(text)) {
    const line = uncommented(written.text).trim().slice(0, MAX_LINE_LENGTH).toLowerCase();
    if (line === '') continue;
    if (/[x*]/.test(line) && !sizeIn(line) && countForeignLetters(line, ALL_SYMBOLS) < 2)
      return true;
    if (++seen === MAX_LINES) break;
  }
  return false;
}

/** A title such as `Bob`, or the line under one, can pass for a row. Its symbols give it away. */
function checkFirstRow({
  rows: [first, ...rest],
  notation,
  nameRow,
}: PastedGrid<BoardNotation>): void {
  if (!/^([a-z]+|-+|_+)$/.test(first)) return;
  const isUsed = (symbol: string) => rest.some((row) => row.includes(symbol));
  const isBomb = (symbol: string) => notation.bombs.includes(symbol);
  const respelled = [...new Set(first.replaceAll('x', ''))].find(
    (symbol) =>
      !isUsed(symbol) &&
      [...notation.symbols].some((other) => isBomb(other) === isBomb(symbol) && isUsed(other)),
  );
  if (respelled === undefined) return;
  throw new GameError(
    'usage',
    `${nameRow(0)}: It could be a title or a row, since no other row uses ${quoted(respelled)}. Put # before a title, or write the row like the others.`,
  );
}

function checkDigits(board: Board, { rows, nameRow }: PastedGrid<BoardNotation>): void {
  for (const [row, symbols] of rows.entries()) {
    for (let col = 0, cell = row * board.cols; col < board.cols; col++, cell++) {
      const bombs = countBombs(board, cell);
      if (board.answerGrid[cell] || bombs === (Number(symbols[col]) || 0)) continue;
      throw new GameError(
        'usage',
        `${nameRow(row)}: In a solved board, the ${quoted(symbols[col])} in column ${col} is wrong: it has ${counted(bombs, 'bomb')} beside it.`,
      );
    }
  }
}

function boardOf(grid: PastedGrid<BoardNotation>): Board {
  const { notation, rows, nameRow, statedBombs } = grid;
  const spellings = [...`${notation.symbols} `].filter(
    (symbol) => !notation.bombs.includes(symbol),
  );
  const symbols = alphabet(
    notation.expected,
    ...spellings,
    ...[...notation.bombs].map((bomb) => ` ${bomb}`),
  );
  const cols = rows[0].length;
  const board = { rows: rows.length, cols, answerGrid: parseRows(rows, cols, symbols, nameRow) };
  checkFirstRow(grid);
  if (notation.isSolved) checkDigits(board, grid);
  const bombs = countCells(board.answerGrid, 1);
  checkBombs(board, bombs);
  if (statedBombs === undefined || statedBombs === bombs) return board;
  throw new GameError(
    'usage',
    `Its size line gives ${counted(statedBombs, 'bomb')}, but its rows hold ${bombs}.`,
  );
}

/** A board in any of the notations that people write. */
export function parseBoard(text: string): Board {
  const uncomment = hasLetterBombs(text)
    ? uncommented
    : (line: string) => withoutWordyComment(line, ALL_SYMBOLS);
  return readPasted(pastedLines(text, uncomment), NOTATIONS, boardOf);
}

/** Text that `parseBoard` reads. */
export function makeBoard(board: Board): string {
  return `${gridLines(board, board.answerGrid, ANSWER_SYMBOLS).join('\n')}\n`;
}
