import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { ParseError } from '../../errors.ts';
import { checkLine, type Line } from '../text.ts';
import type { Dialect } from './dialect.ts';

// Turns a file into plain lines, and tells the lines with cells from those that only fill space.

export const TOO_LARGE = `A board has at most ${MAX_GRID_SIZE} rows and columns.`;
export const GIVE_ONE_GRID = 'Give only one grid.';
export const ANOTHER_GRID = `Another grid may begin here. ${GIVE_ONE_GRID}`;
/** Room for 1000 cells that are padded or quoted. */
export const MAX_ROW_LENGTH = 12 * MAX_GRID_SIZE;
const MAX_LINES = 100_000;
const MAX_CHARACTERS = 16_000_000;

/** `2026-12-26T10:11:12.1234567Z `, after which GitLab adds a stream such as `01O `. */
const TIMESTAMP = /^\d{4}-[\d-]+T[\d:.]+Z(?: \d\d[OE][ +]| |$)/;
/** A control character and `[1;34m`. With `\p{Cc}`, setting it up would slow every call. */
const COLOUR = /[^\s -~\xa0-\uffff]\[[\d;]*[A-Za-z]/g;
/** `-----`, `+---+---+`, `|:-:|:-:|` or `┌───┐`. */
const RULE = /^[\s|:]*[-=+\u2500-\u257f][-=+\u2500-\u257f\s|:]*$/;

/** Lines that hold one grid and no text. */
export interface GridLines {
  readonly lines: Line[];
  /** Those that are neither a rule nor made of gaps. Each is a row, or holds column labels. */
  readonly solid: Line[];
}

export function refuse({ number }: { number: number }, message: string): never {
  throw new ParseError(`Line ${number}: ${message}`);
}

/**
 * Undoes what editors and chat programs do to plain characters: `…` is `...`, `1️⃣` is `1`, and what
 * can't be seen, such as a zero-width space, goes.
 */
export function normalised(text: string): string {
  return text
    .replace(/[\xa0\u2000-\u200a\u2026\u3000\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\p{Default_Ignorable_Code_Point}|\u20e3/gu, '')
    .replace(/[\u201c\u201d]/g, '"')
    .replace(/[\u2502\u2503\u2551]/g, '|');
}

/** Splits text into lines. Colours, other control characters and a CI log's timestamps go, since no cell is written so. */
export function plainLines(text: string): Line[] {
  const texts = text.slice(0, MAX_CHARACTERS).split(/\r\n?|\n/, MAX_LINES + 1);
  checkLine({ number: 1, text: text.slice(0, MAX_LINES) });
  if (text.length > MAX_CHARACTERS || texts.length > MAX_LINES)
    throw new ParseError(`There is too much text for one grid. ${TOO_LARGE}`);
  if (texts.at(-1) === '') texts.pop();
  return texts.map((line, at) => ({
    number: at + 1,
    text: normalised(line)
      .replace(COLOUR, '')
      .replace(/[^\P{Cc}\s]/gu, '')
      .replace(TIMESTAMP, ''),
  }));
}

/** Returns whether a line is a rule. `----` and `- -` are none if the user named `-` as a cell. */
export function isRule(line: Line | undefined, { named }: Dialect): boolean {
  if (line === undefined || !RULE.test(line.text)) return false;
  const words: string[] = line.text.match(/[^\s|]+/g) ?? [];
  const cells = words.length === 1 ? [...words[0]] : words;
  return !cells.every((cell) => named.includes(cell));
}

/** Returns whether a line is neither a rule nor made of gaps: `1 o` is, but not `---` or `,,`. */
export function isSolid(line: Line, dialect: Dialect): boolean {
  return /[^\s,;|"]/.test(line.text) && !isRule(line, dialect);
}

/** Finds the solid lines. Throws if they are too many or too long for a grid. */
export function sortLines(lines: Line[], dialect: Dialect): GridLines {
  const solid = lines.filter((line) => isSolid(line, dialect));
  const large = solid[MAX_GRID_SIZE + 1] ?? lines.find(({ text }) => text.length > MAX_ROW_LENGTH);
  if (large) refuse(large, TOO_LARGE);
  return { lines, solid };
}
