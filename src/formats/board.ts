import type { Board } from '../engine/bombs.ts';
import { ANSWER_SYMBOLS, countCells, gridLines, MAX_GRID_SIZE } from '../engine/grid.ts';
import { GameError, within } from '../errors.ts';
import { checkBombs } from './limits.ts';
import { checkLine, contentLines, type Line } from './lines.ts';
import { ANSWER_ALPHABET, parseRows } from './rows.ts';

function rowOf(line: Line): string {
  checkLine(line);
  if (!/[.*]|^[x\s]+$/i.test(line.text)) {
    throw new GameError('usage', `Expected ${ANSWER_ALPHABET.expected}. Put # before a title.`);
  }
  return line.text.replace(/\s+/g, '');
}

/** A board written as rows of `x` and `.`. Spaces, blank lines and `#` comments don't count. */
export function parseBoard(text: string): Board {
  const rows: string[] = [];
  const lineNumbers: number[] = [];
  for (const line of contentLines(text)) {
    const row = within(`Line ${line.number}`, () => rowOf(line));
    rows.push(row);
    lineNumbers.push(line.number);
    if (rows.length > MAX_GRID_SIZE || row.length > MAX_GRID_SIZE) break;
  }
  if (rows.length === 0) {
    throw new GameError('usage', `It has no rows. Write ${ANSWER_ALPHABET.expected}.`);
  }
  const size = { rows: rows.length, cols: rows[0].length };
  const answerGrid = parseRows(
    rows,
    size.cols,
    ANSWER_ALPHABET,
    (row) => `Line ${lineNumbers[row]}`,
  );
  checkBombs(size, countCells(answerGrid, 1));
  return { ...size, answerGrid };
}

/** The text that `parseBoard` reads. */
export function makeBoard(board: Board): string {
  return `${gridLines(board, board.answerGrid, ANSWER_SYMBOLS).join('\n')}\n`;
}
