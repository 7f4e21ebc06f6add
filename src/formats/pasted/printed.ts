import type { Size } from '../../engine/grid.ts';
import { EMOJI, WRONG_MARK } from '../../symbols.ts';
import type { WrittenPosition } from '../json-position.ts';
import type { Line } from '../text.ts';
import { refuse } from './lines.ts';

// Reads back a board that we printed as `text`, `markdown` or `emoji`. Its bomb count is true only
// of the whole board, so it is used only if the print shows that no row and no column is missing.

/**
 * ` 3 |[1] o  M |`, after any prefix that a log gives its lines, and before a second label or the
 * menu. It captures the label and the cells.
 */
const TEXT_ROW =
  /(?<!\d)(\d{1,3}) [|~]([ 1-8oxA-Z?![\]()>]{3,})[|~](?: \d+)?(?: *$| +(?:minesweeper|#) )/;
/** `+-:----+`, or `+~~~+` on an open side. */
const EDGE = /\+[-:~]{3,}\+/;
/** `+~A~~A~B`, where a hint on a part has letters beyond the top and a corner. */
const LETTERED_EDGE = /(?<= )[+A-Z][~:A-Z]{3,}[+A-Z](?= *$)/;
/** The `A` in ` 3 A(1) o B`. */
const LEFT_SIDE = /(?<=\d )[|~A-Z](?=[ (>])/;
/** The `B` in that row, which a second label may follow. */
const RIGHT_LETTER = /(?<=[ )])[A-Z](?=(?: \d{1,3})? *$)/;
/** `| **3** | 🟦 |`, perhaps indented or quoted. It captures the label and the cells. */
const MARKDOWN_ROW = /^[\s>]*\| \*\*(\d+)\*\* \|(.*)/;
/** `🟦🚩1`, once the keycaps are digits. */
const EMOJI_ROW = /^[\d\p{So}]+$/u;
/** What a Markdown row has besides its symbols: `](URL)`, brackets, bars and spaces. */
const MARKUP = /\]\([^()]*\)|[[()|\s]/g;
/** `3⇥4⇥o`, which is a line of the format `cells`. */
const CELLS_LINE = /^\s*(\d+)\t(\d+)\t[0-8oMx](?:\t\S+)?\s*$/;
const SIZE = /Size: (\d+) rows?, (\d+) columns?/;
const COUNT = /Bombs remaining: (\d+|unknown)/;
const TURN = /(?:^| )Turn \d+\. /;
/** The note on a Markdown board that is too large, or the legend of a heat map. */
const PARTIAL = /this shows only rows|(?:^| )\. safe {2}/;

const SYMBOLS = new Map([...' oMx?X!'].map((symbol) => [EMOJI[symbol], symbol]));
const GIVE_ALL = 'Give all that was printed, down to the line after "Bombs remaining".';
const CUT_OFF = `This board is cut off. ${GIVE_ALL}`;

/** The lines that follow a board of ours, as far as the text has them. */
interface PrintedFooter {
  readonly size?: Size & { readonly line: Line };
  readonly count?: Line;
  readonly hasTurn: boolean;
}

function findFooter(lines: Line[]): PrintedFooter {
  const [count, another] = lines.filter(({ text }) => COUNT.test(text));
  if (another) refuse(another, 'Another board ends here. Give one at a time.');
  const line = lines.slice(0, count?.number).findLast(({ text }) => SIZE.test(text));
  const [, rows, cols] = SIZE.exec(line?.text ?? '')?.map(Number) ?? [];
  const hasTurn = lines.some(({ text }) => TURN.test(text));
  return { size: line && { rows, cols, line }, count, hasTurn };
}

/** Returns the lines of column numbers above a row, whose digits are stacked if they are wide. */
function headerAbove(lines: Line[], { number }: Line, row: RegExpExecArray): string[] {
  const start = row.index + row[1].length + 2;
  const above = lines.slice(Math.max(number - 5, 0), number - 1);
  const texts = above
    .filter(({ text }) => !EDGE.test(text))
    // A chat drops the spaces that a message begins with.
    .map(({ text }) =>
      /^\d(?: +\d+)* *$/.test(text) ? ` ${text}` : text.substr(start, row[2].length),
    )
    .map((text) => text.trimEnd());
  return texts.slice(texts.findLastIndex((text) => !/^ +\d[\d ]*$/.test(text)) + 1);
}

/** Takes the letters of a proof out of a part's frame: `A~B~~+` becomes `+~~~~+`, and ` 1 A 2 B` becomes ` 1 ~ 2 ~`. */
function withPlainFrame({ number, text }: Line): Line {
  const plainEdge = (edge: string) =>
    edge.includes('~') ? `+${'~'.repeat(edge.length - 2)}+` : edge;
  const plain = LEFT_SIDE.test(text)
    ? text.replace(LEFT_SIDE, (side) => (side === '|' ? side : '~')).replace(RIGHT_LETTER, '~')
    : text.replace(LETTERED_EDGE, plainEdge);
  return { number, text: plain };
}

/** Returns the rows of a board in `text`, with its panels joined, or none if it is another's. */
function textRows(lines: Line[], hasFooter: boolean): string[] {
  const labelled = lines.filter(({ text }) => /\d [|~]/.test(text));
  const matches = labelled.map(({ text }) => TEXT_ROW.exec(text)).filter((match) => match !== null);
  if (matches.length === 0 || matches.length < labelled.length) return [];
  const isEdge = (number: number) => EDGE.test(lines[number - 1]?.text ?? '');
  const hasHeader = headerAbove(lines, labelled[0], matches[0]).length > 0;
  const hasOurTop = hasHeader && isEdge(labelled[0].number - 1) && matches[0][1] === '0';
  if (!hasFooter && !hasOurTop) return [];

  const rows: string[] = [];
  let header: string[] = [];
  for (const [at, { 1: label, 2: inner }] of matches.entries()) {
    const row = Number(label);
    if (row > 0 && row - 1 !== Number(matches[at - 1]?.[1])) refuse(labelled[at], CUT_OFF);
    if (row === 0) header = headerAbove(lines, labelled[at], matches[at]);
    const pitch = header.at(-1)?.match(/(?<=\d) +\d/)?.[0].length ?? inner.length;
    const cells = [...inner.slice(1)].filter((_, offset) => offset % pitch === 0);
    rows[row] = (rows[row] ?? '') + cells.join('');
  }

  const last = labelled[labelled.length - 1];
  const lastLabel = header.map((text) => text.split(' ').at(-1)).join('');
  const cols = Number.parseInt(lastLabel, 10) + 1;
  // Only a board of 16 columns or more has ticks in its edge.
  const lacksPanel = cols < 16 && lines[last.number]?.text.includes('+-:');
  // A panel of a wider board has a multiple of ten columns, so there an edge does not prove the end.
  const isClosed = hasFooter || (isEdge(last.number + 1) && cols % 10 > 0);
  if (!isClosed || lacksPanel || rows.some(({ length }) => length !== cols)) refuse(last, CUT_OFF);
  return rows;
}

/** Returns the rows of a board in `markdown` or `emoji`, in the symbols of `text`. */
function emojiRows(lines: Line[], hasFooter: boolean): string[] {
  const table = lines.filter(({ text }) => MARKDOWN_ROW.test(text));
  const matches = table.map(({ text }) => MARKDOWN_ROW.exec(text) as RegExpExecArray);
  const texts = hasFooter ? lines.map(({ text }) => text.replace(/^[\s>]+/, '').trimEnd()) : [];
  const rows =
    table.length > 0
      ? matches.map((match) => match[2].replace(MARKUP, ''))
      : texts.filter((text) => EMOJI_ROW.test(text));
  const hasEmoji = rows.some((row) => /\p{So}/u.test(row));
  if (!hasEmoji) return [];
  const cut = table.find((_, row) => !hasFooter || Number(matches[row][1]) !== row);
  if (cut) refuse(cut, CUT_OFF);
  return rows.map((row) => row.replace(/\D/gu, (one) => SYMBOLS.get(one) ?? one));
}

/** Throws for the format `cells`, which would pass for a grid of three columns. */
function refuseCellsFormat(lines: Line[]): void {
  const places = lines.slice(0, 3).map(({ text }) => CELLS_LINE.exec(text)?.slice(1).map(Number));
  const follows = (place: number[] | undefined, at: number) => {
    const [row, col] = places[at] ?? [Number.NaN, Number.NaN];
    return place?.join() === `${row},${col + 1}` || place?.join() === `${row + 1},0`;
  };
  if (places.length > 1 && places.slice(1).every(follows))
    refuse(
      lines[0],
      'This looks like our format "cells", which is no grid. Give that of "-f grid".',
    );
}

/** Returns the board's bombs by its count line. Throws if `cut` may have taken that line's last digit. */
function bombsIn(playerGrid: string[], count: Line, lines: Line[]): number | undefined {
  const remaining = Number(COUNT.exec(count.text)?.[1]);
  if (Number.isNaN(remaining)) return undefined;
  const cellsWith = (symbol: string) => playerGrid.join('').split(symbol).length - 1;
  const isLongest = lines.every(({ text }) => text.trimEnd().length <= count.text.trimEnd().length);
  if (isLongest && remaining > 0 && 10 * remaining <= cellsWith('o')) refuse(count, CUT_OFF);
  return remaining + cellsWith('M');
}

/** Returns the position that one of our commands printed, or undefined if the text is another's. */
export function readPrinted(all: Line[]): WrittenPosition | undefined {
  const partial = all.find(({ text }) => PARTIAL.test(text));
  if (partial) refuse(partial, 'This output does not show every cell. Give that of "show".');
  refuseCellsFormat(all);
  const { size, count, hasTurn } = findFooter(all);
  const lines = all.slice(0, count?.number);
  const hasFooter = size !== undefined || count !== undefined || hasTurn;
  const emoji = emojiRows(lines, hasFooter);
  const isPart = count?.text.includes('unknown') === true;
  const rows =
    emoji.length > 0 ? emoji : textRows(isPart ? lines.map(withPlainFrame) : lines, hasFooter);
  if (rows.length === 0) {
    // Another program may print one of these lines, but hardly two.
    if (count && (size || hasTurn)) refuse(count, CUT_OFF);
    return undefined;
  }
  if (size && (rows.length !== size.rows || rows.some(({ length }) => length !== size.cols)))
    refuse(
      size.line,
      `This board is cut off, since it is not ${size.rows}x${size.cols}. ${GIVE_ALL}`,
    );
  // A lost game's bombs were hidden to its player, and so are the cells that a hint points at.
  const playerGrid = rows.map((row) => row.replace(/[?xA-LN-Z]/g, 'o').replaceAll(WRONG_MARK, 'M'));
  // The labels and the frame of `text` show that it is whole.
  const isWhole = size !== undefined || emoji.length === 0;
  return { playerGrid, bombs: count && isWhole ? bombsIn(playerGrid, count, all) : undefined };
}
