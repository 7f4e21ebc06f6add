import { MAX_FILE_BYTES } from '../limits.ts';

/** `mark 3,4 5,6` or `undo 2`, with the operands captured, or else a comment. */
const MARK_OR_UNDO = /#.*|(?:mark|flag)([^;#\r\n]*)|undo[ \t]*(\d*)/gi;
/** What a move takes in a save besides the digits of its cell: `    "mark  ",` and a line end. */
const MOVE_BYTES = 14;
const LONGEST_MOVE_BYTES = 21;

/** Returns the bytes that the marks in `3,4 5,6` add to a save. With no cell, it marks one. */
function bytesOfMarks(operands: string): number {
  let digits = 0;
  let numbers = 0;
  for (let at = 0, wasDigit = false; at < operands.length; at++) {
    const isDigit = operands[at] >= '0' && operands[at] <= '9';
    if (isDigit) digits++;
    if (isDigit && !wasDigit) numbers++;
    wasDigit = isDigit;
  }
  return Math.max(digits, 2) + MOVE_BYTES * Math.max(numbers >> 1, 1);
}

/**
 * Returns whether a script names more marks than a save has room for. It only skims the text, since
 * to play millions of moves and then refuse them takes many seconds. Clears can't fill a save, as a
 * board has at most a million cells.
 */
export function overfillsSave(script: string): boolean {
  // The densest script, `mark 0,0 0,0`, grows to four times its size in a save.
  if (4 * script.length < MAX_FILE_BYTES) return false;
  let bytes = 0;
  for (const [, marks, undone] of script.matchAll(MARK_OR_UNDO)) {
    if (marks !== undefined) bytes += bytesOfMarks(marks);
    if (undone !== undefined) bytes -= LONGEST_MOVE_BYTES * Number(undone || 1);
    if (bytes > MAX_FILE_BYTES) return true;
  }
  return false;
}
