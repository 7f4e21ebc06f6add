import type { Line } from '../text.ts';
import { refuse } from './lines.ts';

/** A bar that opens the row, a label, and the sign that ends the label. */
const ROW_LABEL = /^\s*(?:(\|) *)?(\d{1,4}|[a-z])(?: *([|:),;\t])| |$)/i;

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
function areNoCells(labels: string[], line: Line, isWhole: boolean): boolean {
  if (labels.length < 3) return false;
  if (isWhole || labels.some((label) => !/^[0-7]$/.test(label))) return true;
  if (labels.length > 4) refuse(line, 'Its numbers may be labels or cells. Remove any labels.');
  return false;
}

/** Cuts the label off each row. Labels are set apart by a sign that does not separate the cells. */
function splitRowLabels(lines: Line[]) {
  const matches = lines.map(({ text }) => ROW_LABEL.exec(text));
  const rest = lines.map((line) => ({ ...line, text: line.text.replace(ROW_LABEL, '$1') }));
  const areApart = rest.every(({ text }, at) => {
    const cells = text.replace(/^\||\|\s?$/g, '').trim();
    const sign = matches[at]?.[3];
    return sign !== undefined && cells.length > 1 && !cells.includes(sign);
  });
  return { labels: matches.map((match) => match?.[2] ?? ''), rest, areApart };
}

/**
 * Drops labels that count up, where they can't be cells or are set apart: by a sign, by an empty
 * corner, or by a rule below the column labels. Returns those too, to be checked against the width.
 */
export function withoutLabels(lines: Line[], isUnderlined: boolean, isWhole: boolean) {
  const [first, ...others] = lines;
  const words: string[] = first.text.match(/[^\s,;|"]+/g) ?? [];
  const parts = words.length === 1 ? [...words[0]] : words;
  const columns = countUp(parts) || /^\d/.test(parts[0]) ? parts : parts.slice(1);
  const below = splitRowLabels(others);
  const hasBoth = countUp(below.labels) && countUp(columns);
  const hasEmptyCorner = countUp(parts) && first.text.search(/\w/) > others[0]?.text.search(/\w/);
  if (hasBoth && (hasEmptyCorner || below.areApart || areNoCells(below.labels, others[0], isWhole)))
    return { rows: below.rest, columns, hasRowLabels: true };
  const isPlainForm = lines.every(({ text }) => /^[0-8oM]+$/.test(text));
  const isHeader = others.length > 0 && countUp(parts) && !isPlainForm;
  if (isHeader && (isUnderlined || areNoCells(columns, first, isWhole)))
    return { rows: hasBoth ? below.rest : others, columns, hasRowLabels: hasBoth };
  const { labels, rest, areApart } = splitRowLabels(lines);
  const isCounting = countUp(labels) || countUp(labels.toReversed());
  if (!isCounting || !(areApart || areNoCells(labels, first, isWhole)))
    return { rows: lines, hasRowLabels: false };
  if (!countUp(labels)) refuse(first, 'The row labels count down, and ours count up. Remove them.');
  return { rows: rest, hasRowLabels: true };
}
