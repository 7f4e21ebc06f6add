import { counted } from '../../words.ts';
import type { Line } from '../text.ts';
import type { Dialect } from './dialect.ts';
import { type GridLines, isRule, refuse } from './lines.ts';

// Finds the labels of rows and columns, which may look just like cells.

/** `3 `, `B:` or `| 3 |`. It captures a bar that opens the row, the label, and the sign after it. */
const ROW_LABEL = /^\s*(?:(\|) *)?(\d{1,4}|[a-z])(?: *([|:),;\t])| |$)/i;

interface ColumnLabels {
  readonly line: Line;
  readonly labels: string[];
}

export interface Unlabelled extends GridLines {
  /** The solid lines that are rows, without their labels. */
  readonly rowLines: Line[];
  readonly hasRowLabels: boolean;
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

/** Returns whether labels count up from 0, 1 or A. They may show only their last digit. */
function countUp(labels: string[]): boolean {
  const isFrom = (start: number) =>
    labels.every((label, at) => [start + at, (start + at) % 10].map(String).includes(label));
  const isFromA = labels.every((label, at) => Number.parseInt(label, 36) === 10 + at);
  return labels.length > 1 && (isFrom(0) || isFrom(1) || isFromA);
}

/**
 * Returns whether counting labels can't be cells. Along a board's edge, the last of three or more has
 * no room for its bombs. Beside an open side there is room up to 7, and a short run is common.
 */
function areNoCells(labels: string[], line: Line, { isWhole }: Dialect): boolean {
  if (labels.length < 3) return false;
  if (isWhole || labels.some((label) => !/^[0-7]$/.test(label))) return true;
  if (labels.length > 4) refuse(line, 'Its numbers may be labels or cells. Remove any labels.');
  return false;
}

function splitFirstWords(lines: Line[]): FirstWords {
  const matches = lines.map(({ text }) => ROW_LABEL.exec(text));
  const rest = lines.map((line) => ({ ...line, text: line.text.replace(ROW_LABEL, '$1') }));
  const areApart = rest.every(({ text }, at) => {
    const cells = text.replace(/^\||\|\s?$/g, '').trim();
    const sign = matches[at]?.[3];
    return sign !== undefined && cells.length > 1 && !cells.includes(sign);
  });
  return { labels: matches.map((match) => match?.[2] ?? ''), rest, areApart };
}

/** Returns `0`, `1` and `2` for `| 0 | 1 | 2 |`, and for `012`. */
function wordsOf({ text }: Line): string[] {
  const words: string[] = text.match(/[^\s,;|"]+/g) ?? [];
  return words.length === 1 ? [...words[0]] : words;
}

/** Returns whether a rule stands below the first solid line, and not below every one. */
function isUnderlined({ lines, solid }: GridLines): boolean {
  const hasRuleBelow = (line: Line) => isRule(lines[lines.indexOf(line) + 1]);
  return solid.length > 1 && hasRuleBelow(solid[0]) && !hasRuleBelow(solid[1]);
}

/** Returns the grid without its labels, if its first line labels the columns. */
function belowHeader(grid: GridLines, dialect: Dialect): Unlabelled | undefined {
  const [line, ...others] = grid.solid;
  const words = wordsOf(line);
  // A word such as `r` may stand in the corner, above the row labels.
  const labels = countUp(words) || /^\d/.test(words[0]) ? words : words.slice(1);
  const below = splitFirstWords(others);
  const hasRowLabels = countUp(below.labels) && countUp(labels);
  const rowLines = hasRowLabels ? below.rest : others;
  const unlabelled = { ...grid, rowLines, hasRowLabels, columns: { line, labels } };
  if (hasRowLabels) {
    const hasEmptyCorner = countUp(words) && line.text.search(/\w/) > others[0].text.search(/\w/);
    if (hasEmptyCorner || below.areApart || areNoCells(below.labels, others[0], dialect))
      return unlabelled;
  }
  const isPlainForm = grid.solid.every(({ text }) => /^[0-8oM]+$/.test(text));
  if (others.length === 0 || !countUp(words) || isPlainForm) return undefined;
  return isUnderlined(grid) || areNoCells(labels, line, dialect) ? unlabelled : undefined;
}

/** Returns a grid that has no column labels without its row labels, if it has those. */
function besideRowLabels(grid: GridLines, dialect: Dialect): Unlabelled | undefined {
  const { labels, rest, areApart } = splitFirstWords(grid.solid);
  const [first] = grid.solid;
  if (!countUp(labels) && !countUp(labels.toReversed())) return undefined;
  if (!areApart && !areNoCells(labels, first, dialect)) return undefined;
  if (!countUp(labels)) refuse(first, 'The row labels count down, and ours count up. Remove them.');
  return { ...grid, rowLines: rest, hasRowLabels: true };
}

/**
 * Drops labels that count up, where they can't be cells or are set apart: by a sign, by an empty
 * corner, or by a rule below the column labels.
 *
 *       A B C
 *     1 0 1 o    gives    0 1 o
 *     2 0 1 o             0 1 o
 */
export function removeLabels(grid: GridLines, dialect: Dialect): Unlabelled {
  const unchanged = { ...grid, rowLines: grid.solid, hasRowLabels: false };
  return belowHeader(grid, dialect) ?? besideRowLabels(grid, dialect) ?? unchanged;
}

/** Throws if the column labels are more or fewer than the cells of a row. */
export function checkColumnLabels({ columns }: Unlabelled, width: number): void {
  if (!columns || columns.labels.length === width) return;
  const labelled = counted(columns.labels.length, 'column');
  refuse(columns.line, `It labels ${labelled}, but the rows have ${width}.`);
}
