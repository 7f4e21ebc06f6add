import { countBombs } from '../engine/bombs.ts';
import { ANSWER_SYMBOLS, type Board, countCells, gridLines } from '../engine/grid.ts';
import { GameError } from '../errors.ts';
import { EMOJI, EXPLODED } from '../symbols.ts';
import { counted, quoted } from '../words.ts';
import { splitList } from './pasted/list.ts';
import type { Dialect, Mapped, TokenGrid } from './pasted/read.ts';
import * as read from './pasted/read.ts';
import { GAP, kindsIn, plainLines, plainText, type Row, refuse } from './pasted/split.ts';
import { countForeignLetters, sizeIn, withoutWordyComment } from './pasted/trim.ts';
import { type Line, uncommented } from './text.ts';
import { checkBombs } from './values.ts';

// Maps the tokens of a pasted grid to bombs and safe cells.

const BOMBS = ['x', '*', 'm', 'b', '#', 'true', EMOJI.x, EMOJI[EXPLODED]];
const SAFE = ['.', 'o', '-', '_', '0', 'false', EMOJI[' '], GAP];
/** Letters, puzzle sites, a matrix, and a solved board. A title is what none of them can read. */
const NOTATIONS = [`*xmb.o-_${EMOJI.x}${EMOJI[' ']}`, '#.-_', '10', '*x.012345678'];
const SYMBOLS = NOTATIONS.join('');
const EXPECTED = 'x or * for a bomb and . for none';

const isBomb = (token: string) => BOMBS.includes(token.toLowerCase());
const isSafe = (token: string) => SAFE.includes(token.toLowerCase());
const isNumber = (token: string) => /^[1-8]$/.test(token);
const isUnknown = (token: string) => !isBomb(token) && !isSafe(token) && !isNumber(token);

/** Where a row has `x` or `*`, a `#` always begins a comment. Otherwise it may be a bomb. */
function hasLetterBombs({ text }: Line): boolean {
  const row = uncommented(text);
  return /[x*]/i.test(row) && !sizeIn(row) && countForeignLetters(row, SYMBOLS) < 2;
}

/**
 * Returns whether each token is a bomb. Where there are only two tokens, `1` is the bomb, and an
 * unknown token means the opposite of the known one.
 */
function meaningsOf(kinds: readonly string[]): (boolean | undefined)[] {
  const isPair = new Set(kinds.map((token) => token.toLowerCase())).size <= 2;
  const known = kinds.map(
    (token) => !isSafe(token) && (isBomb(token) || (isPair && token === '1') || undefined),
  );
  const other = known.find((meaning) => meaning !== undefined);
  const isGuessed =
    isPair && other !== undefined && read.isOneSymbol(kinds.filter(isUnknown), SYMBOLS);
  return known.map((meaning) => meaning ?? (isGuessed ? !other : undefined));
}

function boardOf(rows: Row[], kinds: readonly string[], bombs: readonly string[]): Mapped {
  const values = new Map([GAP, ...kinds].map((token) => [token, Number(bombs.includes(token))]));
  const gaps = rows.some(({ cells }) => cells.includes(GAP)) ? [GAP] : [];
  const reading = (token: string) =>
    `${read.nameOf(token)} as ${values.get(token) ? 'a bomb' : 'safe'}`;
  const readings = [...kinds.filter(isUnknown), ...gaps].map(reading);
  return { ...read.valuesOf(rows, values), readings };
}

/** Reads a board whose safe cells show their numbers, and checks those. */
function solvedBoard(rows: Row[], kinds: readonly string[]): Mapped {
  const mapped = boardOf(rows, kinds, [...kinds.filter(isBomb), ...kinds.filter(isUnknown)]);
  const board = { ...mapped, answerGrid: mapped.grid };
  for (const [cell, isBombHere] of board.grid.entries()) {
    const [row, col] = [rows[Math.floor(cell / board.cols)], cell % board.cols];
    const [token, count] = [row.cells[col], countBombs(board, cell)];
    if (isBombHere || count === (Number(token) || 0)) continue;
    const wrong = `the ${token === GAP ? 'blank' : quoted(token)} in column ${col} is wrong`;
    refuse(row, `In a solved board, ${wrong}: it has ${counted(count, 'bomb')} beside it.`);
  }
  return mapped;
}

/** A title such as `Bob` can pass for a row, but spells cells in a way that no other row does. */
function checkFirstRow([first, ...rest]: Row[]): void {
  if (!first.cells.every((token) => /^[a-z]$/i.test(token))) return;
  const used = kindsIn(rest.map(({ cells }) => cells)).map((token) => token.toLowerCase());
  const isRespelled = (token: string) =>
    !`x${used}`.includes(token.toLowerCase()) && used.some(isBomb(token) ? isBomb : isSafe);
  const token = first.cells.find(isRespelled);
  const cause = `It could be a title or a row, since no other row uses ${quoted(token ?? '')}.`;
  if (token) refuse(first, `${cause} Put # before a title, or write the row like the others.`);
}

function mapBoard({ kinds, rows }: TokenGrid): Mapped {
  const [unknown, meanings] = [kinds.filter(isUnknown), meaningsOf(kinds)];
  const hasSafe = kinds.some(isSafe);
  const hasOneBomb = kinds.some(isBomb) ? unknown.length === 0 : read.isOneSymbol(unknown, SYMBOLS);
  if (kinds.some(isNumber) && hasOneBomb) {
    // The digits prove a reading right, so spaces can be tried both ways.
    const solve = (hasGaps: boolean) =>
      read.resultOf(() => solvedBoard(rows(hasGaps ? 'by layout' : 'never'), kinds));
    const likelier = solve(!hasSafe);
    const board = likelier instanceof GameError ? solve(hasSafe) : likelier;
    if (!(board instanceof GameError)) return board;
    if (unknown.length === 0) throw likelier;
    if (meanings.includes(undefined))
      read.refuseTokens(rows('never'), unknown, `${EXPECTED}, or digits that agree`);
  }
  const cells = rows(hasSafe || unknown.length > 0 ? 'never' : 'always');
  const unread = kinds.filter((_, at) => meanings[at] === undefined);
  if (unread.length > 0)
    read.refuseTokens(cells, unread.some(isUnknown) ? unknown : unread, EXPECTED);
  if (unknown.length === 0) checkFirstRow(cells);
  return boardOf(
    cells,
    kinds,
    kinds.filter((_, at) => meanings[at]),
  );
}

/** Parses a board in any of the notations that people write. `notes` says how it was read. */
export function parseBoard(written: string): Board & { notes: string[] } {
  const text = plainText(written);
  if (/^\s*\{\s*"/.test(text))
    throw new GameError('usage', 'It is a JSON object. Give only its list of rows.');
  const list = splitList(text);
  const lines = list ? [] : plainLines(text);
  const dialect: Dialect<Mapped> = {
    notations: NOTATIONS,
    uncomment: lines.some(hasLetterBombs)
      ? uncommented
      : (line) => withoutWordyComment(line, SYMBOLS),
    hasDigitCells: (rows) =>
      rows.some(({ text }) => /\d/.test(text)) || !rows.some(({ tokens }) => tokens.some(isSafe)),
    meaningsOf,
    map: mapBoard,
  };
  const board = read.readGrid({ lines, rows: list }, dialect);
  const bombs = countCells(board.grid, 1);
  const { rows, cols, grid: answerGrid, notes, statedBombs = bombs } = board;
  checkBombs(board, bombs);
  if (statedBombs === bombs) return { rows, cols, answerGrid, notes };
  const stated = counted(statedBombs, 'bomb');
  throw new GameError('usage', `Its size line gives ${stated}, but its rows hold ${bombs}.`);
}

/** The inverse of `parseBoard`. */
export function makeBoard(board: Board): string {
  return `${gridLines(board, board.answerGrid, ANSWER_SYMBOLS).join('\n')}\n`;
}
