import { EMOJI, WRONG_MARK } from '../../symbols.ts';
import type { Line } from '../text.ts';
import { refuse } from './lines.ts';

// Reads back a board that we printed as `text`, `markdown` or `emoji`, which must be whole.

/** The label and the cells of a row of `text`, after any prefix that a log gives its lines. */
const TEXT_ROW =
  /(?<!\d)(\d{1,3}) [|~]([ 1-8oxA-Z?![\]()]{3,})[|~](?: \d+)?(?: *$| +(?:minesweeper|#) )/;
const EDGE = /\+[-:~]{3,}\+/;
const MARKUP = /\*\*\d+\*\*|\]\([^()]*\)|[[()| ]/g;
const SYMBOLS = new Map([...' oMx?X!'].map((symbol) => [EMOJI[symbol], symbol]));
const FOOTER = /Bombs remaining: (\d+|unknown)/;
const CUT_OFF = 'This board is cut off. Give all that was printed, down to "Bombs remaining".';

/** Returns the lines of column numbers above a row, whose digits are stacked if they are wide. */
function headerAbove(lines: Line[], { number }: Line, row: RegExpExecArray): string[] {
  const start = row.index + row[1].length + 2;
  const above = lines.slice(Math.max(number - 5, 0), number - 1);
  const labels = above.filter(({ text }) => !EDGE.test(text));
  const texts = labels.map(({ text }) => text.slice(start, start + row[2].length).trimEnd());
  return texts.slice(texts.findLastIndex((text) => !/^ +\d[\d ]*$/.test(text)) + 1);
}

/** Returns the rows of a board in `text`, with its panels joined, or none if it is another's. */
function textRows(lines: Line[], hasFooter: boolean): string[] {
  const labelled = lines.filter(({ text }) => /\d [|~]/.test(text));
  const matches = labelled.map(({ text }) => TEXT_ROW.exec(text)).filter((match) => match !== null);
  if (matches.length === 0 || matches.length < labelled.length) return [];
  const isEdge = (number: number) => EDGE.test(lines[number - 1]?.text ?? '');
  const hasHeader = headerAbove(lines, labelled[0], matches[0]).length > 0;
  if (!hasFooter && !(hasHeader && isEdge(labelled[0].number - 1) && matches[0][1] === '0'))
    return [];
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
  const cols = Number.parseInt(header.map((text) => text.split(' ').at(-1)).join(''), 10) + 1;
  // Only a board of 16 columns or more has ticks in its edge.
  const lacksPanel = cols < 16 && lines[last.number]?.text.includes('+-:');
  // A panel of a wider board has a multiple of ten columns, so there an edge does not prove the end.
  const isClosed = hasFooter || (isEdge(last.number + 1) && cols % 10 > 0);
  if (!isClosed || lacksPanel || rows.some(({ length }) => length !== cols)) refuse(last, CUT_OFF);
  return rows;
}

/** Returns the rows of a board in `markdown` or `emoji`, in the symbols of `text`. */
function emojiRows(lines: Line[], hasFooter: boolean): string[] {
  const table = lines.filter(({ text }) => /^\| \*\*\d+\*\* \|/.test(text));
  const bare = hasFooter ? lines.filter(({ text }) => /^[\d\p{So}]+$/u.test(text.trim())) : [];
  const rows = [...table, ...bare].map(({ text }) => text.replace(MARKUP, ''));
  if (!rows.some((row) => /\p{So}/u.test(row))) return [];
  const cut = table.find(({ text }, at) => !hasFooter || !text.startsWith(`| **${at}**`));
  if (cut) refuse(cut, CUT_OFF);
  return rows.map((row) => row.replace(/\D/gu, (one) => SYMBOLS.get(one) ?? one));
}

/** Returns the position that one of our commands printed, or undefined if the text is another's. */
export function readPrinted(all: Line[]): { playerGrid: string[]; bombs?: number } | undefined {
  const partial = all.find(({ text }) => /this shows only rows|(?:^| )\. safe {2}/.test(text));
  if (partial) refuse(partial, 'This output does not show every cell. Give that of "show".');
  const [footer, another] = all.filter(({ text }) => FOOTER.test(text));
  if (another) refuse(another, 'Another board ends here. Give one at a time.');
  const lines = all.slice(0, footer?.number);
  const hasFooter = footer !== undefined || all.some(({ text }) => /(?:^| )Turn \d+\. /.test(text));
  const emoji = emojiRows(lines, hasFooter);
  const rows = emoji.length > 0 ? emoji : textRows(lines, hasFooter);
  if (rows.length === 0) return undefined;
  // A lost game's bombs were hidden to its player, and so are the cells that a hint points at.
  const playerGrid = rows.map((row) => row.replace(/[?xA-LN-Z]/g, 'o').replaceAll(WRONG_MARK, 'M'));
  const marks = playerGrid.join('').split('M').length - 1;
  const bombs = Number(footer && FOOTER.exec(footer.text)?.[1]) + marks;
  return { playerGrid, bombs: Number.isNaN(bombs) ? undefined : bombs };
}
