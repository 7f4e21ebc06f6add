import { type Board, cellsWith, placeOf } from '../engine/grid.ts';
import { GameError, ParseError, parsing } from '../errors.ts';
import { counted } from '../words.ts';
import { cellOnBoard, checkBombs, checkSize } from './values.ts';

// Columns, rows, the bomb count in two bytes (high first), then a column and a row for each bomb.
const HEADER_BYTES = 4;
const MAX_SIDE = 255;

/** Returns whether bytes are MBF and not a text board, which has no byte below the tab. */
export function looksLikeMbf(bytes: Uint8Array): boolean {
  const longestMbf = HEADER_BYTES + 2 * MAX_SIDE * MAX_SIDE;
  return bytes.length <= longestMbf && bytes.some((byte) => byte < 9);
}

/** Parses the binary Minesweeper Board Format: the bytes 3, 1, 0, 1, 1, 0 are the board `.x.`. */
export function parseMbf(bytes: Uint8Array): Board {
  return parsing('bad-board', () => readMbf(bytes));
}

function readMbf(bytes: Uint8Array): Board {
  const [cols, rows, highByte = 0, lowByte = 0] = bytes;
  const bombs = highByte * 256 + lowByte;
  const length = HEADER_BYTES + 2 * bombs;
  if (bytes.length !== length) {
    throw new ParseError(
      `As MBF with ${counted(bombs, 'bomb')} it would have ${length} bytes, not ${bytes.length}. Give a whole MBF file, or text saved as UTF-8. Replays such as AVF are not read.`,
    );
  }
  const size = { rows, cols };
  checkSize(size);
  checkBombs(size, bombs);
  const answerGrid = new Uint8Array(rows * cols);
  for (let at = HEADER_BYTES; at < length; at += 2) {
    const [col, row] = bytes.subarray(at, at + 2);
    const cell = cellOnBoard(size, { row, col });
    if (answerGrid[cell]) throw new ParseError(`It lists the bomb at ${row},${col} twice.`);
    answerGrid[cell] = 1;
  }
  return { rows, cols, answerGrid };
}

/** The inverse of `parseMbf`. Throws for a board that is too large for the format. */
export function makeMbf(board: Board): Uint8Array {
  const { rows, cols, answerGrid } = board;
  if (rows > MAX_SIDE || cols > MAX_SIDE) {
    throw new GameError(
      'usage',
      `MBF holds at most ${MAX_SIDE} rows and columns, and this board is ${rows}x${cols}. Use another form.`,
    );
  }
  const places = cellsWith(answerGrid, 1).map((cell) => placeOf(board, cell));
  const header = [cols, rows, places.length >> 8, places.length & 255];
  return Uint8Array.from(header.concat(places.flatMap(({ row, col }) => [col, row])));
}
