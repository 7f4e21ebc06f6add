import { counted } from '../../words.ts';
import type { Line } from '../text.ts';
import { isOneCell } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { GIVE_ONE_GRID, type GridLines, isRule, refuse } from './lines.ts';

// Finds the labels of rows and columns, which may look just like cells.

/** `3 `, `B:`, `3. ` or `| 3 |`. It captures a bar that opens the row, the label, and the sign after it. */
const ROW_LABEL = /^\s*(?:(\|) *)?(\d{1,4}|[a-z])(?: *([|:),;\t]|(?<! )\.(?=\s))| |$)/i;
/** These follow a label, and never separate cells. */
const LABEL_SIGNS = [':', ')', '.'];
/** A number as a cell, as in `o 2` or `o2`. The 1 of a spaced `-1` is none. */
const HAS_NUMBER = /(?<![-\d])[0-8]\b|^\S*[0-8]/;
const MAY_BE_LABELS =
  'Its numbers may be labels or cells. Remove any labels, and write the cells with nothing between them.';

interface ColumnLabels {
  readonly line: Line;
  readonly labels: string[];
}

export interface Unlabelled extends GridLines {
  /** The solid lines that are rows, without their labels. */
  readonly rowLines: Line[];
  readonly rowLabels?: string[];
  readonly columns?: ColumnLabels;
}

/** The first words of some lines, which may be their labels. */
interface FirstWords {
  readonly labels: string[];
  /** The lines without them. */
  readonly rest: Line[];
  /** Whether a sign that separates no cells follows each, as in `0 | 1 o`. */
  readonly areApart: boolean;
}

/** Returns whether each word is the one after the last: `3 4 5`, `C D`, or by last digits `8 9 0`. */
function areInOrder(words: string[]): boolean {
  const start = Number(words[0]);
  const isNumber = (word: string, at: number) =>
    word === String(start + at) || word === String((start + at) % 10);
  const isLetter = (word: string, at: number) =>
    /^[a-z]$/i.test(word) && word.charCodeAt(0) === words[0].charCodeAt(0) + at;
  return words.length > 0 && (Number.isNaN(start) ? words.every(isLetter) : words.every(isNumber));
}

function isFirstLabel(label: string): boolean {
  return /^[01a]$/i.test(label);
}

/** Returns whether two or more words count up from 0, 1 or A. */
function countUp(words: string[]): boolean {
  return words.length > 1 && isFirstLabel(words[0]) && areInOrder(words);
}

function areNamed(labels: string[], { named }: Dialect): boolean {
  return labels.some((label) => named.includes(label.toLowerCase()));
}

/**
 * Returns whether words that count up, along one side of the `others`, must be labels. As cells on a
 * board's edge, `1 2 3 4` is impossible: the last has too few neighbours for its bombs. Beside an
 * open side such cells are possible, so it throws, unless they are a few numbers beside hidden
 * cells, which is a common pattern.
 */
function areNoCells(words: string[], line: Line, others: Line[], dialect: Dialect): boolean {
  if (words.length < 3 || areNamed(words, dialect)) return false;
  if (dialect.isWhole || words.some((word) => !/^[0-7]$/.test(word))) return true;
  const areOnlyNumbers = !others.some(({ text }) => HAS_NUMBER.test(text));
  if (words.length > 4 || words.includes('0') || !areOnlyNumbers) refuse(line, MAY_BE_LABELS);
  return false;
}

/** Throws for labels that begin late, which is how a grid looks after `tail` or `cut`. */
function checkFirstLabel([first]: string[], line: Line, noun: 'row' | 'column'): void {
  if (isFirstLabel(first)) return;
  const problem = `The ${noun} labels begin at ${first}, so the grid is cut off.`;
  refuse(line, `${problem} Give all of it, or remove the labels to ask about this part.`);
}

/** Returns whether the numbers after a first one are written as NumPy writes floats, as in `1. 0. -1.`. */
function areFloats(lines: Line[]): boolean {
  const numbers = lines.flatMap((line) =>
    wordsOf(line)
      .slice(1)
      .filter((word) => /\d/.test(word)),
  );
  return numbers.length > 0 && numbers.every((word) => /^-?\d+\.0*$/.test(word));
}

/** Returns a line without its label. A bar that opens the first of several barred cells stays. */
function afterLabel(line: Line, match: RegExpExecArray | null): Line {
  if (!match) return line;
  const [start, openingBar, , sign] = match;
  // A list's `1.` may have a tab after it, which separates no cells.
  const rest = line.text.slice(start.length).replace(sign === '.' ? /^\t/ : '', '');
  const hasBar = openingBar !== undefined || (sign === '|' && /\|.*\S/.test(rest));
  return { ...line, text: hasBar ? `|${rest}` : rest };
}

function splitFirstWords(lines: Line[], dialect: Dialect): FirstWords {
  const found = lines.map(({ text }) => ROW_LABEL.exec(text));
  const matches = found[0]?.[3] === '.' && areFloats(lines) ? lines.map(() => null) : found;
  const rest = lines.map((line, at) => afterLabel(line, matches[at]));
  const areApart = rest.every(({ text }, at) => {
    const sign = matches[at]?.[3];
    if (sign === undefined) return false;
    if (LABEL_SIGNS.includes(sign)) return true;
    const cells = text.replace(/^\||\|\s*$/g, '').trim();
    return cells !== '' && !isOneCell(cells, dialect) && !cells.includes(sign);
  });
  return { labels: matches.map((match) => match?.[2] ?? ''), rest, areApart };
}

/** Returns `0`, `1` and `2` for `| 0 | 1 | 2 |`. */
function wordsOf({ text }: Line): string[] {
  return text.match(/[^\s,;|"]+/g) ?? [];
}

/** Returns the labels that a line may hold: its words, or the characters of `012`. */
function labelsOn(line: Line): string[] {
  const words = wordsOf(line);
  return words.length === 1 ? [...words[0]] : words;
}

/** Returns whether a rule stands between a line and its neighbour, and not between all lines. */
function isRuledOff(line: Line, { lines, solid }: GridLines, dialect: Dialect): boolean {
  const inwards = line === solid[0] ? 1 : -1;
  const hasRule = (one: Line) => isRule(lines[lines.indexOf(one) + inwards], dialect);
  return hasRule(line) && !hasRule(solid[solid.indexOf(line) + inwards]);
}

/** Returns whether the empty corner between two lines of numbers could itself be a cell. */
function mayCornerBeCell(line: Line, neighbour: Line, grid: GridLines, dialect: Dialect): boolean {
  // A row would have bars if the others do.
  if (neighbour.text.includes('|') && !line.text.includes('|')) return false;
  const kinds = [...new Set(grid.solid.flatMap(wordsOf))];
  if (!kinds.every((kind) => isOneCell(kind, dialect))) return false;
  const { neighbours } = dialect.roleOfGaps(kinds, true);
  const beside = [wordsOf(line)[0], ...wordsOf(neighbour).slice(0, 2)];
  return beside.every((kind) => /^[1-9]/.test(kind) && neighbours.includes(kind));
}

/** Words along the top or bottom and along the left, which both count up. They may still be cells. */
interface LabelPair {
  readonly columns: ColumnLabels;
  readonly rows: FirstWords;
  /** Whether the columns' line is indented, with nothing above the rows' words. */
  readonly hasEmptyCorner: boolean;
}

function findLabelPair(line: Line, others: Line[], dialect: Dialect): LabelPair | undefined {
  const words = labelsOn(line);
  // A word such as `r` may stand in the corner.
  const labels = countUp(words) || /^\d/.test(words[0]) ? words : words.slice(1);
  if (!countUp(labels)) return undefined;
  const rows = splitFirstWords(others, dialect);
  const areCells = !rows.areApart && areNamed([...labels, ...rows.labels], dialect);
  if (areCells || !isFirstLabel(rows.labels[0]) || !areInOrder(rows.labels)) return undefined;
  const hasEmptyCorner = labels === words && line.text.search(/\w/) > others[0].text.search(/\w/);
  return { columns: { line, labels }, rows, hasEmptyCorner };
}

/** Returns whether a pair can't be cells, by the rows' words or by the corner. */
function isSurePair(pair: LabelPair, others: Line[], grid: GridLines, dialect: Dialect): boolean {
  const { columns, rows, hasEmptyCorner } = pair;
  const neighbour = columns.line === grid.solid[0] ? others[0] : others[others.length - 1];
  return (
    rows.areApart ||
    (hasEmptyCorner && !mayCornerBeCell(columns.line, neighbour, grid, dialect)) ||
    areNoCells(rows.labels, others[0], grid.solid, dialect)
  );
}

/** Returns whether the lines are rows such as `01oM`, perhaps with a margin. */
function isPlainForm({ solid }: GridLines): boolean {
  const rows = solid.map(({ text }) => text.trim());
  return rows.every((row) => /^[0-8oM]+$/.test(row) && row.length === rows[0].length);
}

/** Returns whether a line labels the columns, by its own look. */
function labelsColumns(line: Line, others: Line[], grid: GridLines, dialect: Dialect): boolean {
  const labels = labelsOn(line);
  if (labels.length < 2 || !areInOrder(labels) || areNamed(labels, dialect)) return false;
  if (wordsOf(line).length === 1) {
    // `123` is more often a row than three labels, and in the plain form it always is.
    if (isPlainForm(grid) || !countUp(labels)) return false;
    const isShortRow = !dialect.isWhole && /^\d{2,4}$/.test(labels.join(''));
    if (isShortRow) return isRuledOff(line, grid, dialect);
  }
  if (countUp(labels) && isRuledOff(line, grid, dialect)) return true;
  return areNoCells(labels, line, others, dialect);
}

/** Throws for words that are set apart as labels are, and do not count. */
function refuseDisorder(labels: string[], lines: Line[]): never {
  const restart = labels.indexOf(labels[0], 1);
  if (restart > 1) refuse(lines[restart], `The row labels begin again. ${GIVE_ONE_GRID}`);
  return refuse(
    lines[0],
    'What stands before the rows does not count up. Remove it from each line.',
  );
}

/** Takes off the rows' labels, if they have any. Throws for labels that we can't follow. */
function removeRowLabels(grid: Unlabelled, dialect: Dialect): Unlabelled {
  const { labels, rest, areApart } = splitFirstWords(grid.rowLines, dialect);
  const [first] = grid.rowLines;
  if (!dialect.named.includes(':') && grid.rowLines.every(({ text }) => /^\s*:/.test(text)))
    refuse(first, 'Every row begins with ":", which may be the end of a label. Remove it.');
  const isUp = areInOrder(labels);
  if (!isUp && !areInOrder(labels.toReversed()))
    return areApart ? refuseDisorder(labels, grid.rowLines) : grid;
  const isWiderThanHeader = grid.columns && wordsOf(first).length > grid.columns.labels.length;
  if (!areApart && !isWiderThanHeader && !areNoCells(labels, first, rest, dialect)) return grid;
  if (!isUp) refuse(first, 'The row labels count down, and ours count up. Remove the labels.');
  checkFirstLabel(labels, first, 'row');
  return { ...grid, rowLines: rest, rowLabels: labels };
}

/** Returns the grid without any labels, if `line` has those of the columns. */
function removeHeader(line: Line, grid: GridLines, dialect: Dialect): Unlabelled | undefined {
  const others = grid.solid.filter((other) => other !== line);
  const pair = findLabelPair(line, others, dialect);
  if (pair && isSurePair(pair, others, grid, dialect))
    return {
      ...grid,
      rowLines: pair.rows.rest,
      rowLabels: pair.rows.labels,
      columns: pair.columns,
    };
  if (!labelsColumns(line, others, grid, dialect))
    return pair?.hasEmptyCorner ? refuse(line, MAY_BE_LABELS) : undefined;
  const labels = labelsOn(line);
  checkFirstLabel(labels, line, 'column');
  return removeRowLabels({ ...grid, rowLines: others, columns: { line, labels } }, dialect);
}

/** Returns the part of a grid that lies above one of its lines. */
function above(line: Line, { lines, solid }: GridLines): GridLines {
  const isAbove = ({ number }: Line) => number < line.number;
  return { lines: lines.filter(isAbove), solid: solid.filter(isAbove) };
}

function removeLabelsOnTop(grid: GridLines, dialect: Dialect): Unlabelled | undefined {
  const [top] = grid.solid;
  const bottom = grid.solid[grid.solid.length - 1];
  const isRepeated = grid.solid.length > 2 && labelsOn(top).join() === labelsOn(bottom).join();
  const found = removeHeader(top, isRepeated ? above(bottom, grid) : grid, dialect);
  return found && { ...found, lines: found.lines.filter(({ number }) => number > top.number) };
}

function removeLabelsBelow(grid: GridLines, dialect: Dialect): Unlabelled | undefined {
  const bottom = grid.solid[grid.solid.length - 1];
  // Under rows 0 to 9, a line of column labels begins with 0, which could be mistaken for the label
  // of row 10.
  const isLabelledRow =
    grid.solid.length <= 10 && areInOrder(splitFirstWords(grid.solid, dialect).labels);
  const found = isLabelledRow ? undefined : removeHeader(bottom, grid, dialect);
  return found && { ...found, lines: above(bottom, found).lines };
}

/**
 * Drops labels that count up, where they can't be cells or are set apart: by a sign, by an empty
 * corner, or by a rule. Those of the columns may stand above the rows, below them, or both.
 *
 *       A B C
 *     1 0 1 o    gives    0 1 o
 *     2 0 1 o             0 1 o
 */
export function removeLabels(grid: GridLines, dialect: Dialect): Unlabelled {
  const hasColumns =
    grid.solid.length > 1 && (removeLabelsOnTop(grid, dialect) ?? removeLabelsBelow(grid, dialect));
  return hasColumns || removeRowLabels({ ...grid, rowLines: grid.solid }, dialect);
}

/** Throws if the column labels are more or fewer than the cells of a row. */
export function checkColumnLabels({ columns }: Unlabelled, width: number): void {
  if (!columns || columns.labels.length === width) return;
  const labelled = counted(columns.labels.length, 'column');
  refuse(columns.line, `It labels ${labelled}, but the rows have ${width}.`);
}
