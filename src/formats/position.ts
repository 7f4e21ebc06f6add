import { parsing, withAdvice } from '../errors.ts';
import { parseJsonPosition, type WrittenPosition } from './json-position.ts';
import { plainLines } from './pasted/lines.ts';
import { readPrinted } from './pasted/printed.ts';
import { readGrid } from './pasted/read.ts';
import { dialectOf, inPlainForm, type PositionOptions } from './position-symbols.ts';

const PLAIN_FORM = 'The plain form is a line for each row: 0 to 8, o for hidden, M for a mark.';

/** Parses a position from any game, such as `0 1 ?`, or from our own output. */
export function parsePosition(text: string, given: PositionOptions = {}): WrittenPosition {
  return parsing('bad-position', () => readPosition(text, given));
}

function readPosition(text: string, given: PositionOptions): WrittenPosition {
  if (/^\s*\{\s*"/.test(text)) return parseJsonPosition(text);
  const lines = plainLines(text);
  const logged = lines.map((line) => line.text).filter((line) => line.startsWith('{"ok":'));
  const printed = logged.length > 0 ? parseJsonPosition(logged.join('\n')) : readPrinted(lines);
  if (printed) return printed;
  return withAdvice(PLAIN_FORM, () => {
    const { rows, bombs, labels } = readGrid(lines, dialectOf(given));
    const playerGrid = inPlainForm(rows, { ...given, bombs: given.bombs ?? bombs });
    return { playerGrid, bombs, labels };
  });
}
