import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { GameError } from '../../errors.ts';
import type { SplitLine } from './split.ts';
import { charactersOf, isParted, refuse, splitLine } from './split.ts';

// Step 2 of reading a pasted grid: trim what surrounds it, which is comments, titles, prose, a size
// line and labels. A line that could be a row is never dropped: step 3 reads it or refuses it.

/** A line such as `9 9`, `30x16` or `30x16x99`. The sides may come in either order. */
const SIZE_LINE = /^[\s,;]*(\d{1,7})[\s,;x\u00d7]+(\d{1,7})(?:[\s,;x\u00d7]+(\d{1,7}))?[\s,;]*$/i;
const DATE = /^[\s,;]*20\d\d-[01]\d-[0-3]\d[\s,;]*$/;
const ROW_LABEL = /^\s*(\d{1,4})(\s*[:)] ?| *[|,;\t]| )/;
/** So many counting numbers along an edge can't be cells: the last would need too many bombs. */
const SURE_LABELS = 3;

/** The lines of a grid, and what was learned from those around it. */
export interface Body {
  readonly lines: SplitLine[];
  /** The number of column labels, if there were any. */
  readonly cols?: number;
  /** What was left out, in words. */
  readonly leftOut: string[];
  /** Whether the first line could be a title's underline. */
  readonly isBelowTitle: boolean;
}

function foreignIn(characters: readonly string[], symbols: string): string[] {
  return characters.filter((character) => !symbols.includes(character.toLowerCase()));
}

/** Counts the letters that are no symbols. Two make a word, where one may be a typo. */
export function countForeignLetters(text: string, symbols: string): number {
  return foreignIn(
    text
      .slice(0, 10 * MAX_GRID_SIZE)
      .replace(/true|false/gi, '')
      .match(/\p{L}/gu) ?? [],
    symbols,
  ).length;
}

/** Where `#` can be a cell, it begins a comment only if words follow it, and no more cells. */
export function withoutWordyComment(text: string, symbols: string): string {
  if (!text.includes('#') || countForeignLetters(text, symbols) < 2) return text;
  const starts = Array.from(text.matchAll(/(?<!\S)#(?![^\s#,;]*[,;]\S)/g), ({ index }) => index);
  const firstWord = text.search(/#[^#]*$|\p{L}{2}/u);
  const start = starts.findLast((at) => at <= firstWord) ?? starts.at(-1);
  const isComment =
    start !== undefined &&
    countForeignLetters(text.slice(start), symbols) > 1 &&
    countForeignLetters(text.slice(0, start), symbols) === 0;
  return isComment ? text.slice(0, start) : text;
}

export function sizeIn(text: string): { sides: number[]; bombs?: number } | undefined {
  const [, first, second, bombs] = (text.length < 2 * MAX_GRID_SIZE && SIZE_LINE.exec(text)) || [];
  if (first === undefined) return undefined;
  return { sides: [Number(first), Number(second)], bombs: bombs ? Number(bombs) : undefined };
}

/**
 * A line's characters, without separators or what may be a label. `true` and `false` count as
 * one.
 */
function lettersOf({ text }: SplitLine): string[] {
  return charactersOf(
    text
      .replace(/^\s*(?:\d+[:)]|\d{2,4}(?=[\s,;|]+\S|\s+$))/, '')
      .replace(/\b(?:true|false)\b/gi, '0')
      .replace(/[\s,;|]+/g, ''),
  );
}

function countUnknown(tokens: readonly string[], symbols: string): number {
  return new Set(foreignIn([...new Set(tokens)], symbols).map((token) => token.toLowerCase())).size;
}

/** Whether a line is a row with a word in place of some cells, as a spreadsheet's `#N/A` is. */
function isRowWithWord(line: SplitLine, symbols: string, row: SplitLine): boolean {
  const width = row.tokens.length;
  const words = line.text.split(/[\s,;|]+/).filter(Boolean);
  if (words.length === 1) {
    const intact = line.tokens.filter((token) => row.tokens.includes(token));
    return intact.length >= Math.max(width - 1, 2);
  }
  if (words.length === width && new Set(words).size < width && countUnknown(words, symbols) < 2)
    return true;
  const intact = words.filter((word) => word.length === 1 && symbols.includes(word.toLowerCase()));
  return intact.length >= Math.max(width - 1, words.length - 1);
}

/**
 * Whether a line is a title or other prose, as opposed to a row like `row`, perhaps with a typo.
 */
function isProse(line: SplitLine, symbols: string, row: SplitLine): boolean {
  const letters = lettersOf(line);
  const foreign = foreignIn(letters, symbols);
  const isAsWide = letters.length === lettersOf(row).length;
  if (DATE.test(line.text)) return true;
  if (isRowWithWord(line, symbols, row)) return false;
  if (/^\s*(?:([=~*#+])\1+|([-_])\2{2,})[\s,;]*$/.test(line.text))
    return (
      foreign.length > 0 ||
      (/[-_]/.test(letters[0]) && !isAsWide && !row.tokens.includes(letters[0]))
    );
  if (foreign.length < 2 || (isAsWide && foreign.length === 2 && letters.length > 2)) return false;
  // One unknown symbol may be a cell: see step 3.
  if (new Set(foreign).size === 1 && (isAsWide || foreign[0] > '~')) return false;
  return (
    2 * foreign.length > letters.length ||
    (!isAsWide && countForeignLetters(line.text, symbols) > 2)
  );
}

/**
 * Returns the notation that reads the most lines whole. A tie goes to one that lacks a single
 * symbol in several lines, and then to the one that reads the most of the last line.
 */
function notationOf(lines: readonly string[][], notations: readonly string[]): string {
  const scores = notations.map((symbols) => {
    const unknown = lines.map((kinds) => countUnknown(kinds, symbols));
    const [whole, nearly] = [0, 1].map((wanted) => unknown.filter((count) => count === wanted));
    return 4 * whole.length + (nearly.length > 1 ? 2 : 0) + 1 / (1 + unknown[unknown.length - 1]);
  });
  return notations[scores.indexOf(Math.max(...scores))];
}

/**
 * Drops the prose above and below a grid. `notations` are the sets of symbols that a grid may be
 * written in. A size line counts as part of the grid, and ends the titles.
 */
export function withoutProse(lines: readonly SplitLine[], notations: readonly string[]): Body {
  const filled = lines.filter(({ tokens }) => tokens.length > 0);
  if (filled.length === 0) throw new GameError('usage', 'It has no rows.');
  const kinds = filled.map((line) => [...new Set(lettersOf(line))]);
  const notation = notationOf(kinds, notations);
  const known = notations.join('');
  // An unknown symbol that stands among known ones is part of the notation.
  const extras = kinds
    .filter((kind) => kind.length > 1 && countUnknown(kind, notation) === 1)
    .flatMap((kind) => foreignIn(kind, notation));
  const symbols = notation + [...new Set(extras)].join('').toLowerCase();
  // Each line is compared with the last one that is surely a row.
  const isSureRow = (line: SplitLine, at: number) =>
    countUnknown(kinds[at], known) < Math.min(2, kinds[at].length) ||
    (countUnknown(line.tokens, known) < 2 && line.tokens.length === filled[at - 1]?.tokens.length);
  const row =
    filled.findLast((line, at) => !isEndLine(line) && isSureRow(line, at)) ??
    filled[filled.length - 1];
  const isKept = (line: SplitLine) =>
    line === row || sizeIn(line.text) || !isProse(line, symbols, row);
  const first = filled.findIndex(isKept);
  const above = filled[first - 1]?.number ?? 0;
  const below = filled[filled.findLastIndex(isKept) + 1]?.number ?? Number.POSITIVE_INFINITY;
  return {
    lines: lines.filter(({ number }) => number > above && number < below),
    leftOut: [
      ...(above > 0 ? [`the title up to line ${above}`] : []),
      ...(Number.isFinite(below) ? [`the text from line ${below}`] : []),
    ],
    isBelowTitle: above > 0 && !isParted(filled[first]),
  };
}

/** Whether a line is the `0 0` that puzzle sites end their input with. */
export function isEndLine({ text }: SplitLine): boolean {
  return /^[\s,;]*0[\s,;]+0[\s,;]*$/.test(text);
}

/** Whether numbers count up from 0 or 1. Column labels often show only their last digit. */
function countsUp(labels: readonly (string | undefined)[]): boolean {
  const start = Number(labels[0]);
  return (
    (start === 0 || start === 1) &&
    labels.every((label, at) => label === String(start + at) || label === String((start + at) % 10))
  );
}

/** Returns a line's column labels, if it could hold some. A corner such as `r` is passed over. */
function columnLabels({ text, fields, tokens }: SplitLine): string[] | undefined {
  const words = text.trim().split(/\s+/);
  const labels = fields || words.length === 1 ? tokens : words;
  if (countsUp(labels)) return labels;
  return labels.length > SURE_LABELS && !/\d/.test(labels[0]) && countsUp(labels.slice(1))
    ? labels.slice(1)
    : undefined;
}

/** Returns rows without their labels, or undefined unless each begins with the next number. */
function splitRowLabels(
  rows: SplitLine[],
): { lines: SplitLine[]; isPunctuated: boolean } | undefined {
  const labels = rows.map(({ text }) => ROW_LABEL.exec(text) ?? []);
  if (!countsUp(labels.map(([, label]) => label))) return undefined;
  // As in `0 |1oo|`, where the bar is no separator of fields.
  const isBarred = rows.every(
    ({ text, isFramed }) => !isFramed && /^[^|]*\|[^|]{2,}\|?\s*$/.test(text),
  );
  // In a table of one column, the spaces around a cell are only padding.
  const isOneColumn = rows.every(
    ({ fields, isFramed }) => isFramed && fields?.length === 2 && [...fields[1]].length === 1,
  );
  const cells = rows.map(({ text, fields }, at) =>
    isOneColumn ? (fields as string[])[1] : text.slice(labels[at][0]?.length),
  );
  // Gaps beside a label are cells where a bar or a separator bounds them, or a row has nothing
  // else.
  const isFramed =
    cells.some((text) => text.trim() === '') ||
    rows.every(({ text, fields }) => (isBarred ? /\|\s*$/.test(text) : fields));
  return {
    lines: rows.map(({ number }, at) =>
      splitLine(number, isBarred ? cells[at].replace(/\|\s*$/, '') : cells[at], isFramed),
    ),
    isPunctuated: isBarred || labels.every(([, , separator]) => /[:)]/.test(separator ?? '')),
  };
}

/**
 * Drops row and column labels. One or two numbers could be cells, so they need other evidence:
 * punctuation, labels on the other side, or rows in which no digit can be a cell.
 */
export function withoutLabels(body: Body, hasDigitCells: (lines: SplitLine[]) => boolean): Body {
  const [first, ...rest] = body.lines.filter(({ tokens }) => tokens.length > 0);
  const without = (what: string, lines: SplitLine[], cols?: number): Body => ({
    lines,
    cols,
    leftOut: [...body.leftOut, `the ${what} labels`],
    isBelowTitle: false,
  });
  const areSure = (rows: ReturnType<typeof splitRowLabels>) =>
    rows && (rows.lines.length >= SURE_LABELS || rows.isPunctuated || !hasDigitCells(rows.lines));
  const header = rest.length > 0 ? columnLabels(first) : undefined;
  const isSureHeader = header && (header.length >= SURE_LABELS || !hasDigitCells(rest));
  const rows = header && splitRowLabels(rest);
  if (header && rows) {
    const width = Math.max(...rows.lines.map(({ tokens }) => tokens.length));
    // In `0 1 2` above rows from 1, the 0 is the corner.
    const hasCorner = header[0] === '0' && rest[0].tokens[0] === '1' && width < header.length;
    if (areSure(rows) || (width === header.length && (isSureHeader || header[0] === '0')))
      return without('row and column', rows.lines, header.length - Number(hasCorner));
    if (width === header.length)
      refuse(
        first,
        'It could be column labels or the first row. Count labels from 0, or write a blank as 0.',
      );
  }
  if (isSureHeader)
    return without(
      'column',
      body.lines.filter(({ number }) => number > first.number),
      header.length,
    );
  const labelled = splitRowLabels([first, ...rest]);
  return labelled && areSure(labelled) ? without('row', labelled.lines) : body;
}
