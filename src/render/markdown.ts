import { cellAt, type Size } from '../engine/grid.ts';
import { markdownCode, markdownUrl } from '../escape.ts';
import { EMOJI } from '../symbols.ts';
import { describeCells } from '../wording/hints.ts';
import {
  countLine,
  hintCommand,
  lookBackOf,
  messagePassages,
  numberedSteps,
  sizeLine,
} from './captions.ts';
import { clueCells, displayGrid, shownChance, symbolsToExplain, wholePercent } from './display.ts';
import type { Renderer, Report } from './report.ts';
import { reviewMarkdown } from './review.ts';

/** A job summary holds 1 MiB. This leaves room for the lines around the table. */
const MAX_TABLE_BYTES = 1_000_000;
const MAX_STEPS = 50;
const KEYCAP = '\ufe0f\u20e3';
/** The most bytes that a cell takes, without its link or parentheses. */
const CELL_BYTES = 10;
/** The most bytes that the label of a row or a column takes. */
const LABEL_BYTES = 16;

/** From proved safe to proved bomb, each with the highest whole percentage that it stands for. */
const HEAT_EMOJI = [
  [0, '🟩'],
  [20, '🟨'],
  [99, '🟧'],
  [100, '🟥'],
] as const;

function emojiOf(symbol: string): string {
  return EMOJI[symbol] ?? symbol + KEYCAP;
}

/** Returns what looks like a placeholder in a link template but is not ours, such as `{column}`. */
export function unknownPlaceholders(template: string): string[] {
  return [...new Set(template.match(/\{(?!(?:row|col|turn)\})[\w ]{0,20}\}/g))];
}

/** Returns a function that fills a link template. The rest of the template is percent-encoded. */
function linker(template: string, turn: number): (row: number, col: number) => string {
  // `a{row}b` splits into `a`, `row` and `b`, so every second part names a placeholder.
  const isName = (at: number) => at % 2 === 1;
  const parts = template
    .split(/\{(row|col|turn)\}/)
    .map((part, at) => (isName(at) ? part : markdownUrl(part)));
  return (row, col) =>
    parts.map((part, at) => (isName(at) ? { row, col, turn }[part] : part)).join('');
}

/** Returns the size of the largest part of a board that fits the limit, as square as possible. */
function sizeThatFits({ rows, cols }: Size, cellBytes: number): Size {
  for (let side = Math.max(rows, cols); ; side--) {
    const size = { rows: Math.min(rows, side), cols: Math.min(cols, side) };
    const bytes = size.rows * size.cols * cellBytes + (size.rows + size.cols) * LABEL_BYTES;
    if (bytes <= MAX_TABLE_BYTES || side === 1) return size;
  }
}

function rangeAround(middle: number, length: number, limit: number): number[] {
  const start = Math.min(Math.max(middle - (length >> 1), 0), limit - length);
  return Array.from({ length }, (_, at) => start + at);
}

function table(report: Report, symbols: readonly string[], template: string | undefined): string[] {
  const { view } = report;
  const clues = clueCells(report);
  const link =
    template !== undefined && view.status === 'playing' ? linker(template, view.turn) : undefined;
  const linkBytes = link ? '[]()'.length + link(view.rows, view.cols).length : 0;
  const clueBytes = clues.size > 0 ? '()'.length : 0;
  const size = sizeThatFits(view, CELL_BYTES + linkBytes + clueBytes);
  const { cursor } = view;
  const rows = rangeAround(cursor.row, size.rows, view.rows);
  const cols = rangeAround(cursor.col, size.cols, view.cols);
  const cellText = (row: number, col: number) => {
    const symbol = symbols[row][col];
    const chance = shownChance(report, row, col);
    const glyph = chance === null ? emojiOf(symbol) : `${wholePercent(chance)}%`;
    if (clues.has(cellAt(view, { row, col }))) return `(${glyph})`;
    return link && view.playerGrid[row][col] === 'o' ? `[${glyph}](${link(row, col)})` : glyph;
  };
  const lines = [
    ['', ...cols],
    ['--:', ...cols.map(() => ':-:')],
    ...rows.map((row) => [`**${row}**`, ...cols.map((col) => cellText(row, col))]),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
  if (size.rows === view.rows && size.cols === view.cols) return [lines];
  const part = `rows ${rows[0]} to ${rows.at(-1)} and columns ${cols[0]} to ${cols.at(-1)}`;
  return [lines, `To stay within 1 MiB, this shows only ${part}, around the cursor.`];
}

function emojiRows(report: Report, symbols: readonly string[]): string {
  const cell = (symbol: string, row: number, col: number) => {
    const chance = shownChance(report, row, col);
    if (chance === null) return emojiOf(symbol);
    return HEAT_EMOJI.find(([limit]) => wholePercent(chance) <= limit)?.[1];
  };
  return symbols
    .map((line, row) => Array.from(line, (symbol, col) => cell(symbol, row, col)).join(''))
    .join('\n');
}

export interface MarkdownOptions {
  /** A URL template for the link on each hidden cell. */
  readonly link?: string;
}

/** An emoji table, in at most 1 MiB. */
export const markdown: Renderer<MarkdownOptions> = {
  render: (report, { link }) =>
    withParagraphs(report, (shown, symbols) =>
      // The cells of an earlier turn, which a review may show too, must not be links.
      table(shown, symbols, shown === report && !report.isOfTurn ? link : undefined),
    ),
  shows: {
    game: 'all',
    hint: 'all',
    nudge: 'all',
    odds: 'all',
    'cell-odds': 'answer',
    review: 'all',
  },
};

/** Lines of emoji, for a chat that has no tables. */
export const emoji: Renderer = {
  render: (report) => withParagraphs(report, (shown, symbols) => [emojiRows(shown, symbols)]),
  shows: markdown.shows,
};

/** Puts the text that `markdown` and `emoji` share around a board. */
function withParagraphs(
  report: Report,
  board: (shown: Report, symbols: readonly string[]) => string[],
): string {
  if (report.kind === 'review') {
    const verdict = report.missed
      ? withParagraphs(report.missed, board)
      : `**${report.headline}**\n\n`;
    const lookBack = lookBackOf(report);
    const offer = lookBack ? `${lookBack.purpose} \`${lookBack.command}\`\n\n` : '';
    return verdict + reviewMarkdown(report.reviewed) + offer;
  }
  if (report.kind === 'cell-odds')
    return `- ${describeCells(report.odds, report.cells).join('\n- ')}\n\n`;
  const { view } = report;
  const { status, seed } = view;
  const symbols = displayGrid(report);
  const command = hintCommand(report);
  const passages = [...messagePassages(report), ...numberedSteps(report, undefined, MAX_STEPS)];
  const paragraphs = [
    report.kind === 'game' && report.step && `**${report.step}**`,
    ...board(report, symbols),
    symbolsToExplain(symbols)
      .map(([symbol, meaning]) => `${EMOJI[symbol]} ${meaning}`)
      .join(', '),
    sizeLine(report),
    countLine(report),
    ...passages.flatMap(({ lead, points }) => [lead, points.map((one) => `- ${one}`).join('\n')]),
    command && `\`${command}\``,
    status !== 'playing' && `**YOU ${status.toUpperCase()}**`,
    seed !== undefined && `Seed: ${markdownCode(seed)}`,
  ];
  // The final blank line keeps a board that is appended from merging into this one.
  return `${paragraphs.filter(Boolean).join('\n\n')}\n\n`;
}
