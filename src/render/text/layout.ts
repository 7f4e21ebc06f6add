import { describeCells } from '../../wording/hints.ts';
import { hintCommand, lookBackOf, sizeLine } from '../captions.ts';
import type { Renderer, Report, ReviewReport } from '../report.ts';
import { reviewLines } from '../review.ts';
import type { Footer } from './footer.ts';
import { footerOf, messageLines, packedLines, spreadLines } from './footer.ts';
import type { Panel } from './grid.ts';
import { Frame, panelLines } from './grid.ts';
import { helpMenu, shortMenu } from './menu.ts';
import { flow, heightOf, joined, type Span, span, widest, wordsIn } from './spans.ts';
import type { Theme } from './theme.ts';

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

/** Returns the lines of a report in one layout. It is a function, since most layouts are never needed. */
type Layout = () => Span[];

/** How many of the frame's edges are drawn: both, only the top one, or none. */
type Edges = 0 | 1 | 2;

/** The parts of a report, and the ways to put them together. */
class Arrangement {
  private readonly width: number;
  private readonly panels: Panel[];
  private readonly title: Span[];
  private readonly footer: Footer;
  private readonly legend: Span[];
  /** The count and the message. */
  private readonly status: Span[];

  constructor(
    private readonly report: Report,
    private readonly options: TextOptions,
  ) {
    const { theme, width = USUAL_WIDTH, height, saveWord } = options;
    const frame = new Frame(report, theme, height === undefined ? Infinity : width, width);
    const footer = footerOf(report, frame.drawing.legend, frame.drawing.groups, theme);
    this.panels = frame.panels();
    // State the size, or a board that lost its first panels could pass for a narrower one.
    if (this.panels.length > 1) footer.count = joined([span(sizeLine(report)), footer.count], '  ');
    const command = hintCommand(report, saveWord);
    if (command) footer.ending.push(span(`  ${command}`, theme.strong));
    const step = report.kind === 'game' ? report.step : undefined;
    this.width = width;
    this.title = step === undefined ? [] : [span(`> ${step}`, theme.strong)];
    this.footer = footer;
    this.legend = flow(footer.legend, width, '  ');
    this.status = [footer.count, ...spreadLines(footer, options.width ?? Infinity)];
  }

  private get hasMenu(): boolean {
    const { kind, isGridOnly, isOfTurn } = this.report;
    // A menu may name a cell, or the kind of move that is left, which a nudge must not.
    return this.options.menu === true && !isGridOnly && !isOfTurn && kind !== 'nudge';
  }

  private menuLine(): Span[] {
    return this.hasMenu ? [shortMenu(this.report, this.options.theme, this.width)] : [];
  }

  private grid(edges: Edges): Span[] {
    return this.panels.flatMap((panel, at) =>
      (at > 0 ? [BLANK] : []).concat(panelLines(panel, edges)),
    );
  }

  /** The whole menu, beside the board if it fits there, and an empty line above the status. */
  readonly roomy: Layout = () => {
    const { report, options, width, legend } = this;
    const grid = this.grid(2);
    const around = (...parts: Span[][]) => this.title.concat(...parts, BLANK, this.status);
    if (!this.hasMenu) return around(grid, legend);
    const menu = helpMenu(report, options.theme, options.saveWord);
    if (widest(grid) + GUTTER + widest(menu) <= width)
      return around(sideBySide(grid, menu), legend);
    const isMenuTooWide = options.height !== undefined && widest(menu) > width;
    if (isMenuTooWide) return around(grid, legend).concat(this.menuLine());
    return around(grid, legend, [BLANK], menu);
  };

  /** No empty line, and the menu on one. */
  snug(edges: Edges): Layout {
    return () => this.title.concat(this.grid(edges), this.legend, this.status, this.menuLine());
  }

  /** The legend, the count and the message run together. */
  private packed(edges: Edges): Layout {
    return () =>
      this.title.concat(this.grid(edges), packedLines(this.footer, this.width), this.menuLine());
  }

  /** Only the grid and some lines below it. */
  private bare(edges: Edges, below: Span[]): Layout {
    return () => this.grid(edges).concat(below);
  }

  /** Only the grid and as much of a proof as there is room for. */
  readonly shortened: Layout = () => {
    const grid = this.grid(0);
    const room = Math.max((this.options.height ?? 0) - 1 - grid.length, 0);
    return grid.concat(messageLines(this.footer, this.width, room, ': add "| cat"'));
  };

  /** Returns the layouts to try, from the roomiest to the tightest. */
  layouts(): Layout[] {
    const { legend, status } = this;
    const first = [this.roomy, this.snug(2), this.snug(1)];
    if (this.report.kind !== 'hint')
      return [...first, this.packed(2), this.packed(1), this.packed(0)];
    // A hint keeps lines of its own. The menu gives way first, and its own easy steps last.
    const paragraphs = [this.footer.count, ...messageLines(this.footer, this.width)];
    const withoutMenu = [
      this.bare(1, [...legend, ...status]),
      this.bare(1, status),
      this.bare(1, [...legend, ...paragraphs]),
      this.bare(1, paragraphs),
      this.bare(0, paragraphs),
    ];
    return [...first, ...withoutMenu, this.shortened];
  }
}

/** Returns the first layout that fits a terminal, with a line to spare for the prompt. */
function firstThatFits(layouts: Layout[], width: number, height: number): Span[] | undefined {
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
function reviewLayout(report: ReviewReport, options: TextOptions): Span[] {
  const { reviewed, missed, headline } = report;
  const { theme, width = Infinity, height } = options;
  const lines = reviewLines(missed ? undefined : headline, reviewed, theme, width);
  const lookBack = lookBackOf(report, options.saveWord);
  if (lookBack)
    lines.push(
      ...flow(wordsIn(lookBack.purpose), width),
      span(`  ${lookBack.command}`, theme.strong),
    );
  if (missed && height !== undefined) return [...lines, BLANK, ...boardLayout(missed, options)];
  if (missed) {
    const frame = new Frame(missed, theme, Infinity, options.width ?? USUAL_WIDTH);
    const verdict = spreadLines(footerOf(missed, [], frame.drawing.groups, theme), width);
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
  const arrangement = new Arrangement(report, options);
  if (height === undefined) return arrangement.roomy();
  // If nothing fits but the board itself does, cutting a hint's words keeps the most of it in sight.
  const doesBoardFit = report.view.rows < height - 4;
  const fallback =
    report.kind === 'hint' && doesBoardFit ? arrangement.shortened : arrangement.snug(2);
  return firstThatFits(arrangement.layouts(), width, height) ?? fallback();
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
  shows: {
    game: 'all',
    hint: 'all',
    nudge: 'all',
    odds: 'all',
    'cell-odds': 'answer',
    review: 'all',
  },
  gap: '\n',
};
