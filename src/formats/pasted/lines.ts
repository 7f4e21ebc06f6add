import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { ParseError } from '../../errors.ts';
import { checkLine, type Line } from '../text.ts';

export const TOO_LARGE = `A board has at most ${MAX_GRID_SIZE} rows and columns.`;
const MAX_LINES = 100_000;
const MAX_CHARACTERS = 16_000_000;
const TIMESTAMP = /^\d{4}-[\d-]+T[\d:.]+Z(?: \d\d[OE][ +]| |$)/;

export function refuse({ number }: { number: number }, message: string): never {
  throw new ParseError(`Line ${number}: ${message}`);
}

/** Undoes what editors and chat programs do to plain characters, and turns keycaps into digits. */
export function normalised(text: string): string {
  return text
    .replace(/[\xa0\u2000-\u200a\u2026\u3000\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\ufe0f|\u20e3|\ufeff/g, '')
    .replace(/[\u201c\u201d]/g, '"')
    .replace(/[\u2502\u2503\u2551]/g, '|');
}

/** Splits text into lines. Colours and a CI log's timestamps go, since no cell is written so. */
export function plainLines(text: string): Line[] {
  const texts = text.slice(0, MAX_CHARACTERS).split(/\r\n?|\n/, MAX_LINES + 1);
  checkLine({ number: 1, text: text.slice(0, MAX_LINES) });
  if (text.length > MAX_CHARACTERS || texts.length > MAX_LINES)
    throw new ParseError(`There is too much text for one grid. ${TOO_LARGE}`);
  if (texts.at(-1) === '') texts.pop();
  const colour = /\p{Cc}(?<!\s)\[[\d;]*[A-Za-z]/gu;
  return texts.map((line, at) => ({
    number: at + 1,
    text: normalised(line).replace(colour, '').replace(TIMESTAMP, ''),
  }));
}

/**
 * Returns where a line's first word, date or code fence begins, or -1. A word has two different
 * letters that are no `symbols`, so it can't be cells: a grid has at most one unknown symbol.
 */
export function findWord(text: string, symbols: readonly string[]): number {
  const lettersDateOrFence = /\p{L}{2,}|\b20\d\d-\d\d-\d\d\b|^ *(?:```|~~~$)/gu;
  for (const { 0: match, index } of text.toLowerCase().matchAll(lettersDateOrFence)) {
    if (!/^\p{L}/u.test(match)) return index;
    const unknown = [...new Set(match)].filter((letter) => !symbols.includes(letter));
    if (unknown.length > 1 && !symbols.includes(match)) return index;
  }
  return -1;
}

/** Drops a comment after a row. It has a word, and a space before its `#`, so it is no cells. */
export function withoutComment(line: Line, symbols: readonly string[]): Line {
  const word = line.text.includes('#') ? findWord(line.text, symbols) : -1;
  const row = line.text.slice(0, Math.max(line.text.lastIndexOf('#', word), 0));
  const hasRow = word >= 0 && /\s$/.test(row) && /[^\s|]/.test(row);
  return hasRow ? { ...line, text: row.trimEnd() } : line;
}
