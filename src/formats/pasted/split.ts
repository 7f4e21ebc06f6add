import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { GameError, within } from '../../errors.ts';
import type { Line } from '../text.ts';
import { checkLine, nonEmptyLines } from '../text.ts';

// Step 1 of reading a pasted grid: split the text into lines, and each line into tokens, by the
// text's own structure. No space or empty field is dropped here, since it may be a cell.

/** The token for a space or an empty field. */
export const GAP = ' ';
export const TOO_LARGE_GRID = `A board has at most ${MAX_GRID_SIZE} rows and columns.`;

/** The limits leave room for any grid with its titles and comments, and bound time and memory. */
const MAX_LINES = 100_000;
const MAX_CHARACTERS = 16_000_000;
const MAX_TOKENS = 2.5 * MAX_GRID_SIZE * MAX_GRID_SIZE;
const MAX_TOKENS_A_LINE = 2 * MAX_GRID_SIZE;

/** A small number, or a word with two letters that are no cells. Neither is a run of cells. */
const LONG_TOKEN = /^(?:-?[1-9]\d?|(?!(.)\1+$)(?:[bfhmox]*[^\W\d_bfhmox]){2}[a-z]*)$/i;
/** The top or bottom of a frame, or of a block of code in Markdown. */
const EDGE = /^\s*(?:\+[-+]*\+|[\u2500-\u257f]{3,}|```\w*)\s*$/;
const TABLE_RULE = /^\s*\|?(?:\s*:?-+:?\s*\|)+\s*:?-+:?\s*\|?\s*$/;

/** A row of tokens, each of which is one cell. */
export interface Row {
  /** Where it is, for messages. */
  readonly name: string;
  readonly cells: string[];
}

export interface SplitLine extends Line {
  /** Whether it stood between bars or quotes, which `text` lacks. */
  readonly isFramed: boolean;
  /** Present if commas, semicolons, bars or tabs part its cells. An empty one is `GAP`. */
  readonly fields?: string[];
  /** Its fields, its words if each of those is one token, or else its characters. Never `GAP`. */
  readonly tokens: string[];
  /** Whether spaces part all of its tokens. */
  readonly isSpaced: boolean;
}

/** Whether anything stands between the cells of a line. */
export function isParted({ isSpaced, fields }: SplitLine): boolean {
  return isSpaced || fields !== undefined;
}

export function refuse(where: Line | Row, message: string): never {
  throw new GameError(
    'usage',
    `${'name' in where ? where.name : `Line ${where.number}`}: ${message}`,
  );
}

/** Splits text into characters as a person sees them: an emoji may be several code points. */
export function charactersOf(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return text.split('');
  // Not a constant, since a pattern with Unicode properties would slow the start of every call.
  return text.match(/\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}]|\u200d.)*/gsu) ?? [];
}

/** Undoes what editors and chat programs do to plain characters, and turns keycaps into digits. */
export function normalised(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\ufe0f|\ufe0e|\u20e3/g, '')
    .replace(/[\u201c\u201d]/g, '"')
    .replace(/[\u2502\u2503\u2551]/g, '|');
}

/** Returns the lines that are not empty, without colours or a CI log's timestamps. */
export function plainLines(text: string): Line[] {
  const lines: Line[] = [];
  let characters = 0;
  for (const line of nonEmptyLines(text)) {
    within(`Line ${line.number}`, () => checkLine(line));
    const plain = normalised(line.text.replace(/\p{Cc}\[[\d;]*[A-Za-z]/gu, '')).replace(
      /^\d{4}-[\d-]+T[\d:.]+Z (?:\d\d[OE][ +])?/,
      '',
    );
    characters += plain.length;
    if (lines.push({ number: line.number, text: plain }) > MAX_LINES || characters > MAX_CHARACTERS)
      refuse(line, `There is too much text for one grid. ${TOO_LARGE_GRID}`);
  }
  return lines;
}

function isOneToken(word: string): boolean {
  return (
    word.length === 1 ||
    (word.length < 16 && (LONG_TOKEN.test(word) || charactersOf(word).length === 1))
  );
}

/** Spreadsheets and NumPy write whole numbers as `1.0` or `1.`. */
export function fieldToken(field: string): string {
  return field.trim().replace(/^(-?\d+)\.0*$/, '$1') || GAP;
}

export function splitLine(number: number, written: string, wasFramed = false): SplitLine {
  const inner = wasFramed ? null : /^\s*(?:\|(.*)\||"([^",;]*)",?)\s*$/.exec(written);
  const isFramed = wasFramed || inner !== null;
  let text = (inner?.[1] ?? inner?.[2] ?? written).replaceAll('"', '');
  const separator = /[,;|]/.test(text) ? /[,;|]/ : '\t';
  const parts = text.split(separator, 2 * MAX_TOKENS_A_LINE);
  if (parts.length > 1) {
    const fields = parts.map(fieldToken);
    const tokens = fields.filter((field) => field !== GAP);
    // A lone `10` is likelier a row of two cells with a margin, unless it is a label in a table.
    const areCells =
      tokens.length > 1
        ? separator !== '\t' || tokens.every(isOneToken)
        : isFramed || /^(?:.|-\d)?$/u.test(parts.join('').trim());
    if (areCells) return { number, text, isFramed, fields, tokens, isSpaced: false };
    // The whole row is in one field, or tabs only indent it.
    text = separator === '\t' ? text.replace(/^\t+|\t$/, '').replaceAll('\t', ' ') : parts.join('');
  }
  const words = text.trim().split(/\s+/, MAX_TOKENS_A_LINE + 1);
  const isSpaced = words.length > 1 && words.every(isOneToken);
  const tokens = isSpaced ? words : charactersOf(text.replace(/\s+/g, ''));
  return { number, text, isFramed, tokens, isSpaced };
}

/**
 * If the lines hold a Markdown table, drops its rule, an empty header, and the markup in its cells.
 */
function withoutTableMarkup(lines: readonly Line[]): readonly Line[] {
  const rule = lines.findIndex(({ text }) => text.includes('|')) + 1;
  if (
    rule === 0 ||
    !TABLE_RULE.test(lines[rule]?.text.slice(0, 10 * MAX_GRID_SIZE).replace(/\|[^|]*$/, '|') ?? '')
  )
    return lines;
  // `| - | - |` is a row, where other rows use `-` too.
  const isRow =
    !/--|:/.test(lines[rule].text) &&
    lines.some(({ text }, at) => at !== rule && /\| ?- ?\|/.test(text));
  if (isRow) return lines;
  return lines
    .filter(({ text }, at) => at !== rule && (at !== rule - 1 || /[^\s|]/.test(text)))
    .map(({ number, text }) => ({
      number,
      text: text.replace(/\[([^[\]]+)\]\([^()]*\)|\*\*(\d+)\*\*|[`(]([^`()|]+)[`)]/g, '$1$2$3'),
    }));
}

/** Splits each line, after `uncomment`. Lines of white space stay, since they may be blank rows. */
export function splitLines(
  lines: readonly Line[],
  uncomment: (text: string) => string,
): SplitLine[] {
  const split: SplitLine[] = [];
  let tokens = 0;
  for (const line of withoutTableMarkup(lines)) {
    const text = uncomment(line.text);
    if (text === '' || EDGE.test(text)) continue;
    const next = splitLine(line.number, text);
    tokens += (next.fields ?? next.tokens).length;
    if (next.tokens.length > MAX_TOKENS_A_LINE || tokens > MAX_TOKENS) refuse(line, TOO_LARGE_GRID);
    split.push(next);
  }
  return split;
}
