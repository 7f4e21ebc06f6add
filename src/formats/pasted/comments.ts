import { MAX_LINE_LENGTH } from '../text.ts';
import { countForeignLetters } from './notation.ts';

/** Where `#` is a cell, it begins a comment only if words follow it, and no more cells. */
export function withoutWordyComment(line: string, symbols: string): string {
  if (
    !line.includes('#') ||
    line.length > MAX_LINE_LENGTH ||
    countForeignLetters(line, symbols) < 2
  )
    return line;
  const starts = Array.from(line.matchAll(/(?<!\S)#(?![^\s#,;]*[,;]\S)/g), ({ index }) => index);
  const firstLetter = line.search(/#[^#]*$|\p{L}{2}/u);
  const start = starts.findLast((at) => at <= firstLetter) ?? starts.at(-1);
  if (start === undefined || countForeignLetters(line.slice(0, start), symbols) > 0) return line;
  return line.slice(0, start);
}
