import { createHash, fromHex, toHex } from '#platform';
import type { GivenBoard } from '../engine/grid.ts';
import { countCells, isOnBoard, type Place, placeOf, type Size } from '../engine/grid.ts';
import { ParseError, parsing } from '../errors.ts';
import { placeName } from '../words.ts';
import { cellOnBoard, checkBombs, checkSize } from './values.ts';

// A game ID of Simon Tatham's Mines is SETTINGS:[COL,ROW,][m|u]HEX, with one bit a cell. After `m`
// each half of the bytes is masked by a hash of the other; otherwise they are plain. The settings
// are COLS[xROWS][nBOMBS], and then a start as XCOL and YROW, among letters that Mines passes over.

/** `9x9n10:8,0,m7309`. It captures the columns, the other settings, the start, the `m` and the hex. */
const GAME_ID = /^(\d+)([^:#]*):(?:(\d+),(\d+),)?([mu]?)([\da-f]*)$/;
/** `x9n10x8y0`. It captures the rows, the bombs and the rest. An `x8` before a `y` is the start's. */
const SETTINGS = /^(?:x(\d+)(?![\dy]))?(?:n(\d+))?(.*)/;
const SHA1_BYTES = 20;

function maskWith(target: Uint8Array, source: Uint8Array): void {
  const prefix = createHash('sha1').update(source);
  for (let start = 0; start < target.length; start += SHA1_BYTES) {
    const mask = prefix
      .copy()
      .update(String(start / SHA1_BYTES))
      .digest();
    for (let at = start; at < Math.min(start + SHA1_BYTES, target.length); at++) {
      target[at] ^= mask[at - start];
    }
  }
}

function halves(bytes: Uint8Array): [Uint8Array, Uint8Array] {
  const middle = bytes.length >> 1;
  return [bytes.subarray(0, middle), bytes.subarray(middle)];
}

function zeroPadding(bytes: Uint8Array, cells: number): void {
  bytes[bytes.length - 1] &= 255 << (bytes.length * 8 - cells);
}

function decodeBombs(hex: string, isMasked: boolean, cells: number): Uint8Array {
  const digits = Math.ceil(cells / 4);
  if (hex.length !== digits) {
    throw new ParseError(
      `A board of that size takes ${digits} hex digits, not ${hex.length}. Copy the whole ID.`,
    );
  }
  const bytes = fromHex(digits % 2 ? `${hex}0` : hex);
  if (isMasked) {
    const [first, second] = halves(bytes);
    maskWith(second, first);
    zeroPadding(bytes, cells);
    maskWith(first, second);
  }
  return new Uint8Array(cells).map((_, cell) => (bytes[cell >> 3] >> (7 - (cell & 7))) & 1);
}

/** Returns `9x9:m7309` for a link such as `mines.html#9x9%3Am7309`. Returns other text unchanged. */
function withoutLink(text: string): string {
  const id = /^[^#:]*(?::\/\/[^#]*|\.html)#(.*)$/.exec(text)?.[1] ?? text;
  return id.replace(/%([\da-f]{2})/g, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

/** Returns the settings' start cell. Like Mines, it ignores an incomplete or off-board one. */
function startAmong(settings: string, size: Size): Place | undefined {
  const [col, row] = [/x(\d+)/, /y(\d+)/].map((pattern) => Number(pattern.exec(settings)?.[1]));
  return isOnBoard(size, { row, col }) ? { row, col } : undefined;
}

/** Parses a game ID, or a link that holds one. */
export function parseGameId(text: string): GivenBoard {
  return parsing('bad-game-id', () => readGameId(text));
}

function readGameId(text: string): GivenBoard {
  // PowerShell hands on `8,0,m73` as `8 0 m73`. Any other space is from a line that was wrapped.
  const withCommas = text.toLowerCase().replace(/:(\d+) (\d+) (?=[mu])/, ':$1,$2,');
  const id = withoutLink(withCommas.replace(/\s+/g, ''));
  const match = GAME_ID.exec(id);
  if (!match) {
    throw new ParseError(
      /#|:r/.test(id)
        ? 'An ID with "#" or ":r" holds no layout. Make the first click in Mines, then copy the ID from Game > Specific.'
        : 'Expected COLSxROWS:COL,ROW,mHEX, such as 9x9:8,0,m73094da48f92ca80f4af8.',
    );
  }
  const [, cols, settings, startCol, startRow, masking, hex] = match;
  const [, rows = cols, statedBombs, otherSettings] = SETTINGS.exec(settings) ?? [];
  const size = { rows: Number(rows), cols: Number(cols) };
  checkSize(size);
  const answerGrid = decodeBombs(hex, masking === 'm', size.rows * size.cols);
  const bombs = countCells(answerGrid, 1);
  checkBombs(size, bombs);
  if (statedBombs !== undefined && Number(statedBombs) !== bombs) {
    throw new ParseError(`It says n${Number(statedBombs)} but holds ${bombs}. Copy it again.`);
  }
  const place =
    startRow === undefined
      ? startAmong(otherSettings, size)
      : { row: Number(startRow), col: Number(startCol) };
  if (!place) return { ...size, answerGrid };
  const start = cellOnBoard(size, place);
  if (answerGrid[start]) {
    throw new ParseError(`Its start cell, ${placeName(place)}, is a bomb. Copy it again.`);
  }
  return { ...size, answerGrid, start };
}

/** Returns a masked game ID, which `parseGameId` and Mines both read. */
export function makeGameId(board: GivenBoard): string {
  const cells = board.answerGrid.length;
  const bytes = new Uint8Array(Math.ceil(cells / 8));
  for (let cell = 0; cell < cells; cell++) {
    bytes[cell >> 3] |= board.answerGrid[cell] << (7 - (cell & 7));
  }
  const [first, second] = halves(bytes);
  maskWith(first, second);
  maskWith(second, first);
  zeroPadding(bytes, cells);
  const start = board.start === undefined ? undefined : placeOf(board, board.start);
  const startPart = start ? `${start.col},${start.row},` : '';
  return `${board.cols}x${board.rows}:${startPart}m${toHex(bytes).slice(0, Math.ceil(cells / 4))}`;
}
