import { shellWord } from '../../escape.ts';
import type { Drawn } from '../cell-names.ts';
import type { Renderer, Report } from '../report.ts';
import { countLine, hintCommand, messageLine, numberedSteps, sizeLine } from '../report.ts';
import { reviewLines } from '../review.ts';
import { describeCells } from '../solver-messages.ts';
import { Frame, panelLines } from './grid.ts';
import { helpMenu, shortMenu } from './menu.ts';
import { flow, heightOf, joined, type Span, span, widest, wordsIn } from './spans.ts';
import type { Theme } from './theme.ts';

export type Footer = ReturnType<typeof footerOf>;

/**
 * Returns the text below a board, in pieces that must not be broken across lines. Each piece of the
 * `ending` takes a line of its own, where there is room.
 */
export function footerOf(report: Report, legend: Span[], drawn: Drawn, theme: Theme) {
  const { status, seed } = report.view;
  const paint = status === 'won' ? theme.good : theme.bad;
  const ending = status === 'playing' ? [] : [span(`*** YOU ${status.toUpperCase()} ***`, paint)];
  if (seed !== undefined) ending.push(span(`Seed: ${shellWord(seed)}`, theme.faint));
  const words = wordsIn(messageLine(report, drawn));
  return { report, legend, drawn, count: span(countLine(report)), words, ending };
}

/**
 * Returns the message, the steps of a proof and the ending, each starting on its own line. To fit
 * `room` lines, it runs the steps together and then leaves out easy ones, with `advice` on those.
 */
export function messageLines(footer: Footer, width: number, room = Infinity, advice = ''): Span[] {
  const { words, ending, report, drawn } = footer;
  const wrapped = (parts: Span[][]) => [...parts.flatMap((part) => flow(part, width)), ...ending];
  let lines = wrapped([words, ...numberedSteps(report, drawn).map(wordsIn)]);
  const mostSteps = Math.min(report.steps?.length ?? 0, room + 1);
  for (let most = mostSteps; lines.length > room && most > 0; most--)
    lines = wrapped([[...words, ...numberedSteps(report, drawn, most, advice).flatMap(wordsIn)]]);
  return lines;
}

/** Returns the whole footer in as few lines as the width allows. */
export function packedLines({ legend, count, words, ending }: Footer, width: number): Span[] {
  const spaced = ({ text, width }: Span) => ({ text: `${text} `, width: width + 1 });
  const lines = flow([...[count, ...legend].map(spaced), ...words, ...ending], width);
  return lines.map(({ text, width }) => ({ text: text.trimEnd(), width }));
}

export interface TextOptions {
  readonly theme: Theme;
  /** Where to wrap. Without it, messages are never wrapped, and the rest fits `USUAL_WIDTH`. */
  readonly width?: number;
  /** The terminal's height. Undefined for a pipe, where each row of the grid stays on one line. */
  readonly height?: number;
  readonly menu?: boolean;
  /** The `--save` path that suggested commands must include, quoted for the user's shell. */
  readonly saveWord?: string;
}

export const USUAL_WIDTH = 80;
const GUTTER = 3;
/** How many lines the menu starts below the header, so that it lines up with the frame. */
const MENU_DROP = 1;
const BLANK = span('');

function sideBySide(left: Span[], right: Span[]): Span[] {
  const indent = widest(left) + GUTTER;
  return Array.from({ length: Math.max(left.length, MENU_DROP + right.length) }, (_, at) => {
    const line = left[at] ?? BLANK;
    const beside = right[at - MENU_DROP];
    return beside ? joined([line, beside], ' '.repeat(indent - line.width)) : line;
  });
}

/** Returns the ways to lay out a report, from the roomiest to the tightest. */
function listLayouts(report: Report, options: TextOptions): (() => Span[])[] {
  const step = report.kind === 'game' ? report.step : undefined;
  const { theme, width = USUAL_WIDTH, height, saveWord } = options;
  const frame = new Frame(report, theme, height === undefined ? Infinity : width, width);
  const panels = frame.panels();
  const title = step === undefined ? [] : [span(`> ${step}`, theme.strong)];
  const grid = (edges: number) =>
    panels.flatMap((panel, at) => (at > 0 ? [BLANK] : []).concat(panelLines(panel, edges)));
  const footer = footerOf(report, frame.drawing.legend, frame.drawing.groups, theme);
  // Without its first panels, a board could pass for a narrower one.
  if (panels.length > 1) footer.count = joined([span(sizeLine(report)), footer.count], '  ');
  const command = hintCommand(report, saveWord);
  if (command) footer.ending.push(span(`  ${command}`, theme.strong));
  const legend = flow(footer.legend, width, '  ');
  const message = messageLines(footer, options.width ?? Infinity);
  const status = [footer.count, ...message];
  const hasMenu = options.menu && !report.isPasted;
  const menuLine = () => (hasMenu ? [shortMenu(report, theme, width)] : []);
  const roomy = () => {
    const lines = grid(2);
    const layout = (...parts: Span[][]) => title.concat(...parts, BLANK, status);
    if (!hasMenu) return layout(lines, legend);
    const menu = helpMenu(report, theme, saveWord);
    if (widest(lines) + GUTTER + widest(menu) <= width)
      return layout(sideBySide(lines, menu), legend);
    if (height !== undefined && widest(menu) > width)
      return layout(lines, legend).concat(menuLine());
    return layout(lines, legend, [BLANK], menu);
  };
  const packed = (edges: number) => () =>
    title.concat(grid(edges), packedLines(footer, width), menuLine());
  const snug = (edges: number) => () => title.concat(grid(edges), legend, status, menuLine());
  if (report.kind !== 'hint') return [roomy, snug(2), snug(1), packed(2), packed(1), packed(0)];
  // A hint keeps lines of its own. The menu gives way first, and its own easy steps last.
  const bare = (edges: number, below: Span[]) => () => grid(edges).concat(below);
  const room = () => Math.max((height ?? 0) - 1 - grid(0).length, 0);
  const cut = () => grid(0).concat(messageLines(footer, width, room(), ': add "| cat"'));
  const tight = [bare(1, [...legend, ...status]), bare(1, status), bare(0, status), cut];
  return [roomy, snug(2), snug(1), ...tight];
}

/** Returns the first layout that fits a terminal, with a line to spare for the prompt. */
function firstThatFits(layouts: (() => Span[])[], width: number, height: number) {
  for (const layout of layouts) {
    const lines = layout();
    if (heightOf(lines, width) < height) return lines;
  }
  return undefined;
}

/**
 * On a terminal, a review stands below its board if both fit. A missed proof has the board of its
 * own turn, and comes last there, so that it stays on the screen.
 */
function reviewLayout(report: Extract<Report, { kind: 'review' }>, options: TextOptions): Span[] {
  const { reviewed, missed, message } = report;
  const { theme, width = Infinity, height } = options;
  const lines = reviewLines(missed ? undefined : message, reviewed, theme, width);
  if (missed && height !== undefined) return [...lines, BLANK, ...boardLayout(missed, options)];
  if (missed) {
    const frame = new Frame(missed, theme, Infinity, options.width ?? USUAL_WIDTH);
    const verdict = messageLines(footerOf(missed, [], frame.drawing.groups, theme), width);
    const board = [...panelLines(frame.panels()[0], 2), joined(frame.drawing.legend, '  ')];
    return [...verdict, BLANK, ...board, BLANK, ...lines];
  }
  if (height === undefined || report.view.rows >= height) return lines;
  const frame = new Frame(report, theme, width);
  if (frame.colsThatFit < report.view.cols) return lines;
  const below = [...flow(frame.drawing.legend, width, '  '), BLANK, ...lines];
  const [panel] = frame.panels();
  const withBoard = (edges: number) => () => [...panelLines(panel, edges), ...below];
  return firstThatFits([2, 1, 0].map(withBoard), width, height) ?? lines;
}

function boardLayout(report: Report, options: TextOptions): Span[] {
  const { width = USUAL_WIDTH, height } = options;
  const layouts = listLayouts(report, options);
  if (height === undefined) return layouts[0]();
  // Where only the words overflow, the tightest layout pushes the least of the board out of sight.
  const fallback = report.kind === 'hint' && report.view.rows < height - 4 ? layouts.length - 1 : 1;
  return firstThatFits(layouts, width, height) ?? layouts[fallback]();
}

/** The format for people. It must read the same without colour. */
export const text: Renderer<TextOptions> = {
  render(report, options) {
    if (report.kind === 'cell-odds')
      return `${describeCells(report.odds, report.cells).join('\n')}\n`;
    const lines =
      report.kind === 'review' ? reviewLayout(report, options) : boardLayout(report, options);
    return `${lines.map((line) => line.text).join('\n')}\n`;
  },
  shows: { game: 'all', hint: 'all', odds: 'all', 'cell-odds': 'answer', review: 'all' },
  gap: '\n',
};
