import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { GameError } from '../../errors.ts';
import type { SplitLine, TypedLine } from './split.ts';
import { charactersOf, isFilled, kindsIn, refuse, splitLine } from './split.ts';

// Step 2 of reading a pasted grid: trim what surrounds it, which is comments, titles, prose, a size
// line and labels. A line that could be a row is never dropped: step 3 reads it or refuses it.

/** A line such as `9 9`, `30x16` or `30x16x99`. The sides may come in either order. */
const SIZE_LINE = /^[\s,;]*(\d{1,7})[\s,;x\u00d7]+(\d{1,7})(?:[\s,;x\u00d7]+(\d{1,7}))?[\s,;]*$/i;
const DATE = /^[\s,;]*20\d\d-[01]\d-[0-3]\d[\s,;]*$/;
const ROW_LABEL = /^\s*(\d{1,4})(\s*[:)] ?| *[|,;\t]| )/;
/** So many counting numbers along an edge can't be cells: the last would need too many bombs. */
const SURE_LABELS = 3;

/** The lines of a grid, the number of its column labels if it had any, and what was left out. */
export interface Body {
  readonly lines: SplitLine[];
  readonly cols?: number;
  readonly leftOut: string[];
}

function foreignIn(characters: readonly string[], symbols: string): string[] {
  return characters.filter((character) => !symbols.includes(character.toLowerCase()));
}

/** Counts the different letters that are no symbols. Two make a word, where one may be a typo. */
export function countForeignLetters(text: string, symbols: string): number {
  const start = text.slice(0, 10 * MAX_GRID_SIZE).replace(/true|false/gi, '');
  return countUnknown(start.match(/\p{L}/gu) ?? [], symbols);
}

/** Where `#` can be a cell, it begins a comment only if words follow it, and no more cells. */
export function withoutWordyComment(text: string, symbols: string): string {
  if (!text.includes('#') || countForeignLetters(text, symbols) < 2) return text;
  const starts = Array.from(text.matchAll(/(?<!\S)#(?![^\s#,;]*[,;]\S)/g), ({ index }) => index);
  const firstWord = text.search(/#[^#]*$|\p{L}{2}/u);
  const start = starts.findLast((at) => at <= firstWord) ?? starts.at(-1) ?? text.length;
  const [row, rest] = [text.slice(0, start), text.slice(start)];
  return countForeignLetters(rest, symbols) > 1 && !countForeignLetters(row, symbols) ? row : text;
}

export function sizeIn(text: string): { sides: number[]; bombs?: number } | undefined {
  const [, first, second, bombs] = (text.length < 2 * MAX_GRID_SIZE && SIZE_LINE.exec(text)) || [];
  if (first === undefined) return undefined;
  return { sides: [Number(first), Number(second)], bombs: bombs ? Number(bombs) : undefined };
}

/** Whether a line is the `0 0` that puzzle sites end their input with. */
export function isEndLine({ text }: SplitLine): boolean {
  return /^[\s,;]*0[\s,;]+0[\s,;]*$/.test(text);
}

/** Turns the row labels A, B, C and so on into digits, so that no letter makes its row prose. */
export function withNumberedRows(lines: readonly TypedLine[]): readonly TypedLine[] {
  let count = 0;
  const numbered = lines.map((line) => {
    const [, before, letter] = /^([\s|]*)([A-Z])[\s,;|:)]/i.exec(line.text) ?? [];
    // Column labels may begin with A too.
    if (Number.parseInt(letter, 36) !== 10 + count || /\bA\W+B\b/i.test(line.text)) return line;
    return { ...line, text: before + (++count % 10) + line.text.slice(before.length + 1) };
  });
  return count < SURE_LABELS ? lines : numbered;
}

/** A line's characters, without separators or what may be a label. `true` and `false` are one. */
function lettersOf({ text }: SplitLine): string[] {
  const cells = text.replace(/^\s*(?:\d+[:)]|\d{2,4}(?=[\s,;|]+\S|\s+$))/, '');
  return charactersOf(cells.replace(/\b(?:true|false)\b/gi, '0').replace(/[\s,;|]+/g, ''));
}

function countUnknown(tokens: readonly string[], symbols: string): number {
  return new Set(foreignIn([...new Set(tokens)], symbols).map((token) => token.toLowerCase())).size;
}

/** Whether a line is a row with a word in place of some cells, as a spreadsheet's `#N/A` is. */
function isRowWithWord({ text, tokens }: SplitLine, symbols: string, row: SplitLine): boolean {
  const [words, width] = [text.match(/[^\s,;|]+/g) ?? [], row.tokens.length];
  const used = new Set(row.tokens);
  if (words.length === 1)
    return tokens.filter((token) => used.has(token)).length >= Math.max(width - 1, 2);
  const repeats = words.length === width && new Set(words).size < width;
  const intact = words.filter((word) => word.length === 1 && symbols.includes(word.toLowerCase()));
  return (
    (repeats && countUnknown(words, symbols) < 2) ||
    intact.length >= Math.max(width, words.length) - 1
  );
}

/** Whether a line is a title or other prose, and no row like `row`, even one with a typo. */
function isProse(line: SplitLine, symbols: string, row: SplitLine): boolean {
  if (DATE.test(line.text)) return true;
  if (isRowWithWord(line, symbols, row)) return false;
  const letters = lettersOf(line);
  const foreign = foreignIn(letters, symbols);
  const isAsWide = letters.length === lettersOf(row).length;
  // An underline is of a symbol that is no cell, or is not as wide as the rows.
  if (/^\s*(?:([=~*#+])\1+|([-_])\2{2,})[\s,;]*$/.test(line.text))
    return (
      foreign.length > 0 ||
      (/[-_]/.test(letters[0]) && !isAsWide && !row.tokens.includes(letters[0]))
    );
  // A typo or two, or symbols that form no word, leave a line as wide as the rows a row.
  const mayBeRow = (foreign.length === 2 && letters.length > 2) || !/\p{L}/u.test(line.text);
  if (foreign.length < 2 || (isAsWide && mayBeRow)) return false;
  // One unknown letter or emoji, over and over, may be a cell: see step 3.
  const repeated = foreign.filter((token) => /[a-z]|[^ -~]/i.test(token));
  if (repeated.length > 1 && new Set(repeated).size === 1) return false;
  return (
    2 * foreign.length > letters.length ||
    (!isAsWide && countForeignLetters(line.text, symbols) > 2)
  );
}

/** Drops the prose above and below a grid. A size line counts as grid, and ends the titles. */
export function withoutProse(lines: SplitLine[], notations: readonly string[], leftOut: string[]) {
  const filled = lines.filter(isFilled);
  if (filled.length === 0) throw new GameError('usage', 'It has no rows.');
  const kinds = filled.map((line) => kindsIn([lettersOf(line)]));
  // Each line is compared with the last one that is surely a row, which is never a lone rule.
  const known = notations.join('');
  const isSureRow = (line: SplitLine, at: number) =>
    countUnknown(kinds[at], known) < Math.min(2, kinds[at].length) ||
    (countUnknown(line.tokens, known) < 2 && line.tokens.length === filled[at - 1]?.tokens.length);
  const isCandidate = (line: SplitLine) => !isEndLine(line) && !line.mayBeRule;
  const row =
    filled.findLast((line, at) => isCandidate(line) && isSureRow(line, at)) ??
    filled[filled.length - 1];
  // The grid's notation misses the fewest symbols. A title counts for no more than a row's typo.
  const misses = (symbols: string) =>
    kinds.reduce((sum, kind) => sum + Math.min(countUnknown(kind, symbols), 2), 0);
  const [notation] = notations.toSorted((first, second) => misses(first) - misses(second));
  // An unknown symbol that stands among known ones is part of the notation.
  const extras = kinds.filter((kind) => kind.length > 1 && countUnknown(kind, notation) === 1);
  const symbols = notation + [...new Set(extras.flat())].join('').toLowerCase();
  const isKept = (line: SplitLine) =>
    line === row || sizeIn(line.text) || !isProse(line, symbols, row);
  const above = filled[filled.findIndex(isKept) - 1]?.number ?? 0;
  const below = filled[filled.findLastIndex(isKept) + 1]?.number;
  if (above > 0) leftOut.push(`the title up to line ${above}`);
  if (below) leftOut.push(`the text from line ${below}`);
  return lines.filter(({ number }) => number > above && !(number >= below));
}

/** Whether labels count up from 0, 1 or A. Column labels often show only their last digit. */
function countsUp(labels: readonly (string | undefined)[]): boolean {
  const isNext =
    (start: number) =>
    (label = '', at: number) =>
      label === String(start + at) || label === String((start + at) % 10);
  const areLetters =
    labels.length > 1 && labels.every((label = '', at) => Number.parseInt(label, 36) === 10 + at);
  return areLetters || (labels.length > 0 && [0, 1].some((start) => labels.every(isNext(start))));
}

/** Returns a line's column labels, if it could hold some. A corner such as `r` is passed over. */
function columnLabels({ text }: SplitLine): string[] | undefined {
  const words: string[] = text.match(/[^\s,;|]+/g) ?? [];
  const labels = words.length === 1 ? charactersOf(words[0]) : words;
  const hasCorner = labels.length > SURE_LABELS && !/\d/.test(labels[0]);
  return [labels, labels.slice(Number(hasCorner))].find(countsUp);
}

/** Returns rows without their labels, or undefined unless each begins with the next number. */
function splitRowLabels(all: SplitLine[]) {
  // Among labelled rows, a line of dashes with no label is a rule.
  const rows = all.filter(({ mayBeRule }) => !mayBeRule);
  const labels = rows.map(({ text }) => ROW_LABEL.exec(text) ?? []);
  if (!countsUp(labels.map(([, label]) => label))) return undefined;
  const cells = rows.map(({ text }, at) => text.slice(labels[at][0]?.length));
  // As in `0 |1oo`, where the bar is no separator of fields.
  const isBarred = labels.every(
    ([, , joint], at) => joint?.endsWith('|') && /^[^|]{2,}$/.test(cells[at]),
  );
  // In a table of one column, the spaces around a cell are only padding.
  const isOneColumn = isBarred && cells.every((text) => /^ \S $/u.test(text));
  // Gaps beside a label are cells where a bar or a separator bounds them, or a row is all gaps.
  const isBounded = rows.every(({ isFramed, fields }) => (isBarred ? isFramed : fields));
  const isFramed = isBounded || cells.some((text) => text.trim() === '');
  return {
    lines: rows.map((row, at) =>
      splitLine(row, isOneColumn ? cells[at].trim() : cells[at], isFramed),
    ),
    isPunctuated: isBarred || labels.every(([, , joint = '']) => /[:)]/.test(joint)),
  };
}

/**
 * Drops row and column labels. One or two numbers could be cells, so they need other evidence:
 * punctuation, labels on the other side, or rows in which no digit can be a cell.
 */
export function withoutLabels(body: Body, hasDigitCells: (lines: SplitLine[]) => boolean): Body {
  const filled = body.lines.filter(isFilled);
  const [first, ...rest] = filled.slice(Number(filled.length > 1 && filled[0].mayBeRule === true));
  const without = (what: string, lines: SplitLine[], cols?: number): Body => {
    return { lines, cols, leftOut: [...body.leftOut, `the ${what} labels`] };
  };
  const areSure = (rows: ReturnType<typeof splitRowLabels>) =>
    rows && (rows.lines.length >= SURE_LABELS || rows.isPunctuated || !hasDigitCells(rows.lines));
  const header = rest.length > 0 ? columnLabels(first) : undefined;
  const isSureHeader = header && (header.length >= SURE_LABELS || !hasDigitCells(rest));
  const rows = header && splitRowLabels(rest);
  if (header && rows) {
    const width = rows.lines.reduce((most, { tokens }) => Math.max(most, tokens.length), 0);
    // In `0 1 2` above rows from 1, the 0 is the corner.
    const hasCorner =
      first.isParted && header[0] === '0' && rest[0].tokens[0] === '1' && width < header.length;
    if (areSure(rows) || (width === header.length && (isSureHeader || header[0] === '0')))
      return without('row and column', rows.lines, header.length - Number(hasCorner));
    if (width === header.length)
      refuse(first, 'It could be labels or a row. Count labels from 0, or write a blank as 0.');
  }
  if (isSureHeader)
    return without('column', body.lines.slice(body.lines.indexOf(first) + 1), header.length);
  const labelled = splitRowLabels(filled);
  return labelled && areSure(labelled) ? without('row', labelled.lines) : body;
}
