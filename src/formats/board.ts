import { countBombs } from '../engine/bombs.ts';
import type { Board } from '../engine/grid.ts';
import { ANSWER_SYMBOLS, countCells, gridLines } from '../engine/grid.ts';
import { GameError } from '../errors.ts';
import { EMOJI, EXPLODED } from '../symbols.ts';
import { counted, quoted } from '../words.ts';
import type { GapRule } from './pasted/gaps.ts';
import { splitList } from './pasted/list.ts';
import type { Dialect, TokenGrid } from './pasted/read.ts';
import {
  checkNoReplay,
  isRunOfCells,
  readAs,
  readLines,
  readRows,
  refuseTokens,
  resultOf,
  valuesOf,
} from './pasted/read.ts';
import type { Row } from './pasted/split.ts';
import { GAP, plainLines, refuse } from './pasted/split.ts';
import { countForeignLetters, sizeIn, withoutWordyComment } from './pasted/trim.ts';
import type { Line } from './text.ts';
import { uncommented } from './text.ts';
import { checkBombs } from './values.ts';

// Maps the tokens of a pasted grid to bombs and safe cells.

const BOMBS = ['x', '*', 'm', 'b', '#', 'true', EMOJI.x, EMOJI[EXPLODED]];
const SAFE = ['.', 'o', '-', '_', '0', 'false', EMOJI[' ']];
/** Letters, puzzle sites, a matrix, and a solved board. A title is what none of them can read. */
const NOTATIONS = [`*xmb.o-_${EMOJI.x}${EMOJI[' ']}`, '#.-_', '10', '*x.012345678'];
const SYMBOLS = NOTATIONS.join('');
const EXPECTED = 'x or * for a bomb and . for none';

type MappedBoard = Board & { readings: string[] };

const isBomb = (token: string) => BOMBS.includes(token.toLowerCase());
const isSafe = (token: string) => SAFE.includes(token.toLowerCase());
const isNumber = (token: string) => /^[1-8]$/.test(token);

/** Where a row has `x` or `*`, a `#` always begins a comment. Otherwise it may be a bomb. */
function hasLetterBombs(lines: readonly Line[]): boolean {
  return lines.some(({ text }) => {
    const row = uncommented(text);
    return /[x*]/i.test(row) && !sizeIn(row) && countForeignLetters(row, SYMBOLS) < 2;
  });
}

function boardOf(
  rows: Row[],
  kinds: readonly string[],
  bombs: readonly string[],
  guessed: readonly string[],
): MappedBoard {
  const { grid: answerGrid, ...size } = valuesOf(
    rows,
    new Map([GAP, ...kinds].map((token) => [token, Number(bombs.includes(token))])),
  );
  const doubtful = rows.some(({ cells }) => cells.includes(GAP)) ? [...guessed, GAP] : guessed;
  return {
    ...size,
    answerGrid,
    readings: doubtful.map((token) => readAs(token, bombs.includes(token) ? 'a bomb' : 'safe')),
  };
}

/** Reads a board whose safe cells show their numbers, and checks those. */
function solvedBoard(
  grid: TokenGrid,
  rule: GapRule,
  bombs: string[],
  guessed: string[],
): MappedBoard {
  const rows = grid.rows(rule);
  const board = boardOf(rows, grid.kinds, bombs, guessed);
  for (const [at, row] of rows.entries()) {
    for (const [col, token] of row.cells.entries()) {
      const cell = at * board.cols + col;
      const count = countBombs(board, cell);
      if (board.answerGrid[cell] || count === (Number(token) || 0)) continue;
      refuse(
        row,
        `In a solved board, the ${token === GAP ? 'blank' : quoted(token)} in column ${col} is wrong: it has ${counted(count, 'bomb')} beside it.`,
      );
    }
  }
  return board;
}

/** A title such as `Bob`, or the line under one, can pass for a row. Its symbols give it away. */
function checkFirstRow([first, ...rest]: Row[]): void {
  if (
    !/^([a-z]+|-+|_+)$/i.test(first.cells.join('')) ||
    first.cells.some(({ length }) => length > 1)
  )
    return;
  const used = new Set(
    rest.flatMap(({ cells }) => [...new Set(cells)]).map((token) => token.toLowerCase()),
  );
  const respelled = first.cells.find(
    (token) =>
      !/x/i.test(token) &&
      !used.has(token.toLowerCase()) &&
      (isBomb(token) ? BOMBS : SAFE).some((other) => used.has(other)),
  );
  if (respelled === undefined) return;
  refuse(
    first,
    `It could be a title or a row, since no other row uses ${quoted(respelled)}. Put # before a title, or write the row like the others.`,
  );
}

function mapBoard(grid: TokenGrid): MappedBoard {
  const { kinds } = grid;
  const [bombs, safe, numbers] = [isBomb, isSafe, isNumber].map((test) => kinds.filter(test));
  const unknown = kinds.filter((token) => !isBomb(token) && !isSafe(token) && !isNumber(token));
  const isOneUnknown =
    new Set(unknown.map((token) => token.toLowerCase())).size === 1 &&
    !isRunOfCells(unknown[0], SYMBOLS);
  const hasTwoKinds = new Set(kinds.map((token) => token.toLowerCase())).size === 2;
  if (
    numbers.length > 0 &&
    (unknown.length === 0 ? bombs.length > 0 : isOneUnknown && bombs.length === 0)
  ) {
    // The digits prove a reading right, so spaces can be tried both ways.
    const solve = (rule: GapRule) =>
      resultOf(() => solvedBoard(grid, rule, [...bombs, ...unknown], unknown));
    const likelier = solve(safe.length > 0 ? 'never' : 'by layout');
    const board =
      likelier instanceof GameError ? solve(safe.length > 0 ? 'by layout' : 'never') : likelier;
    if (!(board instanceof GameError)) return board;
    if (unknown.length === 0) throw likelier;
    if (!hasTwoKinds || numbers[0] !== '1')
      refuseTokens(grid.rows('never'), unknown, `${EXPECTED}, or digits that agree`);
  }
  // In a matrix, 1 is a bomb.
  if (numbers.join() === '1' && kinds.length <= 2) bombs.push(...numbers.splice(0));
  const rows = grid.rows(safe.length > 0 || unknown.length > 0 ? 'never' : 'always');
  const guessed = isOneUnknown && hasTwoKinds && numbers.length === 0 ? unknown : [];
  if (guessed !== unknown && unknown.length > 0) refuseTokens(rows, unknown, EXPECTED);
  if (numbers.length > 0)
    refuseTokens(
      rows,
      numbers.length > 1 ? numbers.filter((token) => token !== '1') : numbers,
      EXPECTED,
    );
  if (guessed.length === 0) checkFirstRow(rows);
  return boardOf(rows, kinds, bombs.length > 0 ? bombs : guessed, guessed);
}

/** Parses a board in any of the notations that people write. `notes` says how it was read. */
export function parseBoard(text: string): Board & { notes: string[] } {
  checkNoReplay(text);
  if (/^\s*\{\s*"/.test(text))
    throw new GameError('usage', 'It is a JSON object. Give only its list of rows.');
  const list = splitList(text);
  const lines = list ? [] : plainLines(text);
  const dialect: Dialect<Board> = {
    notations: NOTATIONS,
    uncomment: hasLetterBombs(lines) ? uncommented : (line) => withoutWordyComment(line, SYMBOLS),
    hasDigitCells: (rows) =>
      rows.some(({ text }) => /\d/.test(text)) || !rows.some(({ tokens }) => tokens.some(isSafe)),
    map: mapBoard,
  };
  const { rows, cols, answerGrid, statedBombs, notes } = list
    ? readRows(list, dialect)
    : readLines(lines, dialect);
  const bombs = countCells(answerGrid, 1);
  checkBombs({ rows, cols }, bombs);
  if (statedBombs === undefined || statedBombs === bombs) return { rows, cols, answerGrid, notes };
  throw new GameError(
    'usage',
    `Its size line gives ${counted(statedBombs, 'bomb')}, but its rows hold ${bombs}.`,
  );
}

/** The inverse of `parseBoard`. */
export function makeBoard(board: Board): string {
  return `${gridLines(board, board.answerGrid, ANSWER_SYMBOLS).join('\n')}\n`;
}
