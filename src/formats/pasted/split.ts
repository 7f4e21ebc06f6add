import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { GameError, within } from '../../errors.ts';
import { checkLine, type Line, nonEmptyLines } from '../text.ts';

// Step 1 of reading a pasted grid: split the text into lines, and each line into tokens, by the
// text's own structure. No space or empty field is dropped here, since it may be a cell.

/** The token for a space or an empty field. */
export const GAP = ' ';
export const TOO_LARGE_GRID = `A board has at most ${MAX_GRID_SIZE} rows and columns.`;

/** The limits leave room for any grid with its labels and comments, and bound time and memory. */
const MAX_LINES = 100_000;
const MAX_CHARACTERS = 16_000_000;
const MAX_TOKENS = 2.5 * MAX_GRID_SIZE * MAX_GRID_SIZE;
const MAX_TOKENS_A_LINE = 4 * MAX_GRID_SIZE;

/** A small number, or a word with two letters that are no cells. Neither is a run of cells. */
const LONG_TOKEN = /^(?:-?[1-9]\d?|(?!(.)\1+$)(?:[bfhmox]*[^\W\d_bfhmox]){2}[a-z]*)$/i;

/** `typed` is the line before it was `normalised`, and `name` stands for its number in messages. */
export type TypedLine = Line & { readonly typed?: string; readonly name?: string };

/** A line's tokens, each of which is one cell. */
export type Row = TypedLine & { readonly cells: string[] };

export interface SplitLine extends TypedLine {
  /** Whether it stood between bars or quotes, which `text` lacks. */
  readonly isFramed: boolean;
  /** Present if commas, semicolons, bars or tabs part its cells. An empty one is `GAP`. */
  readonly fields?: string[];
  /** Its fields, its words if each of those is one token, or else its characters. Never `GAP`. */
  readonly tokens: string[];
  /** Whether separators or spaces part all of its tokens. */
  readonly isParted: boolean;
  /** It could be a rule or a row, since no other line has its one symbol. */
  readonly mayBeRule?: boolean;
}

export const isFilled = ({ tokens }: SplitLine) => tokens.length > 0;

export function refuse({ number, name }: TypedLine, message: string): never {
  throw new GameError('usage', `${name ?? `Line ${number}`}: ${message}`);
}

/** Returns each token but `GAP`, in the order of first use. */
export function kindsIn(rows: readonly string[][]): string[] {
  const kinds = new Set<string>();
  // Most cells repeat the one before, and a comparison is much quicker than a lookup.
  let previous = GAP;
  for (const cells of rows)
    for (let at = 0; at < cells.length; previous = cells[at++])
      if (cells[at] !== previous) kinds.add(cells[at]);
  return [...kinds].filter((token) => token !== GAP);
}

/** Splits text into characters as a person sees them: an emoji may be several code points. */
export function charactersOf(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return text.split('');
  // Not a constant, since a pattern with Unicode properties would slow the start of every call.
  return text.match(/\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}]|\u200d.){0,16}/gsu) ?? [];
}

/** Undoes what editors and chat programs do to plain characters, and turns keycaps into digits. */
export function normalised(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text
    .replace(/(?<=[\p{M}\uff9e\uff9f]{8})[\p{M}\uff9e\uff9f]/gu, '') // NFKC is quadratic in marks.
    .normalize('NFKC')
    .replace(/\ufe0f|\ufe0e|\u20e3/g, '')
    .replace(/[\u201c\u201d]/g, '"')
    .replace(/[\u2502\u2503\u2551]/g, '|');
}

/** Drops colours and a CI log's timestamps. Throws for what we recognise, but do not read. */
export function plainText(text: string): string {
  const unread = /^\s{0,99}RawVF/i.test(text) ? 'a replay (RAWVF)' : 'written as chat spoilers';
  if (/^\s{0,99}RawVF|\|\|:\w{1,20}:\|\|/i.test(text))
    throw new GameError('usage', `It is ${unread}, which we do not read. Give only the grid.`);
  const noise = /\p{Cc}(?<!\s)\[[\d;]*[A-Za-z]|^\d{4}-[\d-]+T[\d:.]+Z (?:\d\d[OE][ +])?/gmu;
  return text.length > 2 * MAX_CHARACTERS ? text : text.replace(noise, '');
}

/** Returns the lines that are not empty. */
export function plainLines(text: string): TypedLine[] {
  const lines: TypedLine[] = [];
  let characters = 0;
  for (const line of nonEmptyLines(text)) {
    within(`Line ${line.number}`, () => checkLine(line));
    const plain = { number: line.number, text: normalised(line.text), typed: line.text };
    within(`Line ${line.number}`, () => checkLine(plain)); // One character can turn into 18.
    characters += plain.text.length;
    if (lines.push(plain) > MAX_LINES || characters > MAX_CHARACTERS)
      refuse(line, `There is too much text for one grid. ${TOO_LARGE_GRID}`);
  }
  return lines;
}

function isOneToken(word: string): boolean {
  if (word.length === 1) return true;
  return word.length < 16 && (LONG_TOKEN.test(word) || charactersOf(word).length === 1);
}

/** Spreadsheets and NumPy write whole numbers as `1.0` or `1.`. */
export function fieldToken(field: string): string {
  return field.trim().replace(/^(-?\d+)\.0*$/, '$1') || GAP;
}

/** Returns a line whose cells are known. */
export function lineOfFields(line: TypedLine, fields: string[], isFramed = true): SplitLine {
  const tokens = fields.filter((field) => field !== GAP);
  return { ...line, isFramed, fields, tokens, isParted: true };
}

/** Splits `written`, which is a line's text or a part of that. */
export function splitLine(line: TypedLine, written: string, wasFramed = false): SplitLine {
  const inner = wasFramed ? null : /^(?:\|(.*)\||"([^",;]*)",?)$/.exec(written.trim());
  const isFramed = wasFramed || inner !== null;
  let text = (inner?.[1] ?? inner?.[2] ?? written).replaceAll('"', '');
  const separator = /[,;|]/.test(text) ? /[,;|]/ : '\t';
  const parts = text.split(separator, 2 * MAX_TOKENS_A_LINE);
  if (parts.length > 1) {
    const split = lineOfFields({ ...line, text }, parts.map(fieldToken), isFramed);
    // A lone `10` is likelier a row of two cells with a margin, unless it is a label in a table.
    const isLoneCell =
      isFramed || text.includes('|') || /^(?:.|-\d)?$/u.test(parts.join('').trim());
    const areCells = separator !== '\t' || split.tokens.every(isOneToken);
    if (split.tokens.length > 1 ? areCells : isLoneCell) return split;
    // The whole row is in one field, or tabs only indent it.
    text = separator === '\t' ? text.replace(/^\t+|\t$/, '').replaceAll('\t', ' ') : parts.join('');
  }
  if (/\d\.0+ +-?\d+\.0+(?!\S)/.test(text.slice(0, 100)))
    text = text.replace(/(?<=\d)\.0+(?!\S)/g, '');
  const words = text.trim().split(/\s+/, MAX_TOKENS_A_LINE + 1);
  const isParted = words.length > 1 && words.every(isOneToken);
  const tokens = isParted ? words : charactersOf(text.replace(/\s+/g, ''));
  return { ...line, text, isFramed, fields: undefined, tokens, isParted };
}

/** Splits each line. Lines of white space stay, since they may be blank rows. */
export function splitLines(lines: readonly TypedLine[]): SplitLine[] {
  let tokens = 0;
  return lines.map((line) => {
    const next = splitLine(line, line.text);
    tokens += (next.fields ?? next.tokens).length;
    if (next.tokens.length > MAX_TOKENS_A_LINE || tokens > MAX_TOKENS) refuse(line, TOO_LARGE_GRID);
    return next;
  });
}
