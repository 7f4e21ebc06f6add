import { countBombs } from '../engine/bombs.ts';
import { ANSWER_SYMBOLS, type Board, countCells, gridLines } from '../engine/grid.ts';
import { ParseError, parsing, withAdvice } from '../errors.ts';
import { EMOJI } from '../symbols.ts';
import { counted, quoted } from '../words.ts';
import { CHARACTER_OR_NUMBER, GAP, kindsIn, type Row, refuseKinds } from './pasted/cells.ts';
import type { Dialect, GapRole } from './pasted/dialect.ts';
import { plainLines, refuse } from './pasted/lines.ts';
import { readGrid } from './pasted/read.ts';
import { checkBombs } from './values.ts';

const BOMBS = ['x', '*', 'm', 'b', '#', 'true', EMOJI.x];
const SAFE = ['.', 'o', '-', '_', '0', 'false', EMOJI[' '], GAP];
const PLAIN_FORM = 'The plain form is a line for each row, with x for a bomb and . for none.';

const isBomb = (kind: string) => BOMBS.includes(kind.toLowerCase());
const isSafe = (kind: string) => SAFE.includes(kind.toLowerCase());
/** Returns the numbers of a solved board. If the only other symbol is a safe cell, `1` means a bomb. */
function numbersIn(kinds: string[]): string[] {
  const isMatrix = kinds.every((kind) => kind === '1' || isSafe(kind));
  return isMatrix ? [] : kinds.filter((kind) => /^[1-8]$/.test(kind));
}

/** A gap is a safe cell, unless another symbol is. On a solved board, it touches only numbers. */
function roleOfGaps(kinds: string[]): GapRole {
  const numbers = numbersIn(kinds);
  const isTaken = kinds.some(isSafe) || kinds.length > numbers.length + 1;
  return {
    meaning: isTaken ? 'none' : 'safe',
    neighbours: numbers.length > 0 ? numbers : kinds,
    isNeeded: !isTaken && kinds.length === 1,
  };
}

/** A board needs at least one bomb and one safe cell. */
function isEnough(kinds: string[]): boolean {
  const numbers = numbersIn(kinds);
  return kinds.length > 1 && kinds.some((kind) => !isSafe(kind) && !numbers.includes(kind));
}

const DIALECT: Dialect = {
  symbols: [...BOMBS, ...SAFE],
  named: [],
  isWhole: true,
  hasCount: true,
  hasTurns: false,
  isEnough,
  roleOfGaps,
};

/** Returns the board in some rows. One unknown symbol has the meaning that is left. */
function readCells(rows: Row[]): Board {
  const kinds = kindsIn(rows);
  const numbers = numbersIn(kinds);
  const values = new Map<string, number>();
  for (const kind of kinds.filter((one) => !numbers.includes(one))) {
    const isKnown = isBomb(kind) || isSafe(kind);
    if (!isKnown && !CHARACTER_OR_NUMBER.test(kind)) refuseKinds(rows, [kind], 'is no cell.');
    const value = Number(isKnown ? isBomb(kind) : !kinds.some(isBomb));
    const rival = kinds.find((other) => values.get(other) === value) ?? kind;
    if (rival.toLowerCase() !== kind.toLowerCase())
      refuseKinds(rows, [rival, kind], `would both mean ${value ? 'a' : 'no'} bomb. Use one.`);
    values.set(kind, value);
  }
  const cols = rows[0].cells.length;
  const answerGrid = new Uint8Array(rows.length * cols);
  for (const [row, { cells }] of rows.entries())
    for (let col = 0; col < cols; col++) answerGrid[row * cols + col] = values.get(cells[col]) ?? 0;
  const board = { rows: rows.length, cols, answerGrid };
  if (numbers.length > 0) checkNumbers(rows, board);
  return board;
}

/** Throws for a number or a blank of a solved board that its bombs do not give. */
function checkNumbers(rows: Row[], board: Board): void {
  for (let cell = 0; cell < board.answerGrid.length; cell++) {
    const row = rows[Math.floor(cell / board.cols)];
    const col = cell % board.cols;
    const count = countBombs(board, cell);
    if (board.answerGrid[cell] || count === (Number(row.cells[col]) || 0)) continue;
    const wrong = `the ${quoted(row.cells[col])} in column ${col} is wrong`;
    refuse(row, `In a solved board, ${wrong}: it has ${counted(count, 'bomb')} beside it.`);
  }
}

/** Parses a board in any of the notations that people write, such as `.x.` or `[[0, 1, 0]]`. */
export function parseBoard(text: string): Board {
  return parsing('bad-board', () => {
    if (/^\s*\{\s*"/.test(text)) throw new ParseError('It is a JSON object. Give its rows.');
    const table = withAdvice(PLAIN_FORM, () => readGrid(plainLines(text), DIALECT));
    const board = withAdvice(PLAIN_FORM, () => readCells(table.rows));
    const bombs = countCells(board.answerGrid, 1);
    checkBombs(board, bombs);
    if ((table.bombs ?? bombs) === bombs) return board;
    throw new ParseError(`Its size line has ${table.bombs} for the bombs, not ${bombs}.`);
  });
}

/** The inverse of `parseBoard`. */
export function makeBoard(board: Board): string {
  return `${gridLines(board, board.answerGrid, ANSWER_SYMBOLS).join('\n')}\n`;
}
