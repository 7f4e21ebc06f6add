import { type Place, placeOf, type Side, type Size, type Window } from '../../engine/grid.ts';
import { GROUP_LETTERS } from '../../wording/cell-names.ts';
import type { Report } from '../report.ts';
import {
  ARROW,
  type Drawing,
  drawingOf,
  type Glyph,
  GUIDE_STEP,
  GUIDED_COLS,
  OPEN_SIDE,
  PARENTHESES,
} from './cells.ts';
import type { Span } from './spans.ts';
import { type Paint, plain, type Theme } from './theme.ts';

/** The top or the bottom of a frame. */
interface Edge extends Span {
  /** It shows letters of a proof, so it is never dropped. */
  readonly hasLetters: boolean;
}

/** A framed window of the board. It comes in parts, since a small screen may drop the edges. */
export interface Panel {
  readonly header: Span[];
  readonly top: Edge;
  readonly bottom: Edge;
  readonly rows: Span[];
}

/** Returns a panel's lines, with both edges, only the top one, or none. */
export function panelLines({ header, top, bottom, rows }: Panel, edges: number): Span[] {
  const above = edges > 0 || top.hasLetters ? top : [];
  const below = edges > 1 || bottom.hasLetters ? bottom : [];
  return header.concat(above, rows, below);
}

/** The most columns for which each cell has room for its own brackets within a width of 80. */
const MAX_ROOMY_COLS = 24;
const CURSOR = '[]';
const NO_CURSOR = { row: -1, col: -1 };

/** Builds a line, and paints neighbours of one style together, which keeps escape codes few. */
class StyledLine {
  private done = '';
  private run = '';
  private paint = plain;

  add(text: string, paint: Paint): void {
    if (paint !== this.paint) {
      this.done = this.text();
      this.run = '';
      this.paint = paint;
    }
    this.run += text;
  }

  text(): string {
    return this.done + this.paint(this.run);
  }
}

/**
 * Returns whether some other number stands between two circled ones. With one gap between cells, it
 * would seem circled too: `(1)2(1)`.
 */
function wouldSeemCircled({ clues, glyphAt }: Drawing, size: Size): boolean {
  return [...clues].some((cell) => {
    const { row, col } = placeOf(size, cell);
    const isFlanked = col + 2 < size.cols && clues.has(cell + 2) && !clues.has(cell + 1);
    return isFlanked && /\d/.test(glyphAt(row, col + 1).text);
  });
}

/** The grid in a frame, with row and column numbers, and the cursor in brackets. */
export class Frame {
  readonly drawing: Drawing;
  private readonly size: Size;
  private readonly cursor: Place;
  private readonly openSides: readonly Side[];
  private readonly labelWidth: number;
  /** Each cell has a gap on both sides. Otherwise neighbours share one. */
  private readonly isRoomy: boolean;
  /** The distance in characters from one cell to the next. */
  private readonly pitch: number;

  constructor(
    report: Report,
    private readonly theme: Theme,
    private readonly widthLimit: number,
    /** A pipe has no width limit, but optional parts are left out if they would exceed this. */
    private readonly usualWidth = widthLimit,
  ) {
    const { view } = report;
    this.size = view;
    this.cursor = report.isGridOnly ? NO_CURSOR : view.cursor;
    this.openSides = report.openSides ?? [];
    this.labelWidth = Math.max(String(view.rows - 1).length, 2);
    const room = widthLimit - this.labelWidth - 3;
    const drawing = drawingOf(report, theme, (room - 1) / 4);
    const glyphWidth = drawing.glyphAt(0, 0).text.length;
    this.isRoomy = glyphWidth === 1 && view.cols <= Math.min(MAX_ROOMY_COLS, room / 3);
    this.pitch = glyphWidth + (this.isRoomy ? 2 : 1);
    this.drawing =
      this.isRoomy || !wouldSeemCircled(drawing, view)
        ? drawing
        : drawingOf(report, theme, 0, ARROW);
  }

  private widthOf(cols: number): number {
    return this.labelWidth + 3 + cols * this.pitch + (this.isRoomy ? 0 : 1);
  }

  /** How many columns fit the width limit. */
  get colsThatFit(): number {
    const cols = Math.floor((this.widthLimit - this.widthOf(0)) / this.pitch);
    return Math.min(Math.max(cols, 1), this.size.cols);
  }

  /** Returns the whole board. One that is too wide is cut at multiples of ten columns. */
  panels(): Panel[] {
    const { rows, cols } = this.size;
    const fit = this.colsThatFit;
    const isCutAtTens = fit < cols && fit >= 10;
    const step = isCutAtTens ? fit - (fit % 10) : fit;
    return Array.from({ length: Math.ceil(cols / step) }, (_, at) =>
      this.panel({ row: 0, col: at * step, rows, cols: Math.min(step, cols - at * step) }),
    );
  }

  /** Returns how many characters of a row's line come before a cell of a window. */
  offsetOf(col: number, window: Window): number {
    return this.labelWidth + 3 + (col - window.col) * this.pitch;
  }

  panel(window: Window): Panel {
    const { theme, labelWidth } = this;
    const width = this.widthOf(window.cols);
    const hasBothLabels = window.cols >= GUIDED_COLS && width + 1 + labelWidth <= this.usualWidth;
    const [leftBar, rightBar] = (['left', 'right'] as const).map((side) =>
      theme.faint(this.openSides.includes(side) ? OPEN_SIDE : '|'),
    );
    const letterAt = (row: number, col: number) => {
      const letter = this.drawing.letterBeyond(row, col);
      return letter?.paint(letter.text);
    };
    const rows = Array.from({ length: window.rows }, (_, at) => {
      const row = window.row + at;
      const paint = row === this.cursor.row ? theme.strong : theme.faint;
      const left = letterAt(row, window.col - 1) ?? leftBar;
      const right = letterAt(row, window.col + window.cols) ?? rightBar;
      const text = `${paint(String(row).padStart(labelWidth))} ${left}${this.cells(row, window)}${right}`;
      if (!hasBothLabels) return { text, width };
      return { text: `${text} ${paint(String(row))}`, width: width + 1 + String(row).length };
    });
    const header = this.header(window);
    return { header, top: this.edge(window, 'top'), bottom: this.edge(window, 'bottom'), rows };
  }

  /**
   * Returns the top or bottom edge. On a wide board it has a tick at every fifth column. On an open
   * side it stands for the row beyond, and shows any letters of that: `+~A~~A~~~~+`.
   */
  private edge({ col: start, cols }: Window, side: 'top' | 'bottom'): Edge {
    const { pitch, labelWidth, drawing } = this;
    const faint = (text: string): Glyph => ({ text, paint: this.theme.faint });
    const dash = faint(this.openSides.includes(side) ? OPEN_SIDE : '-');
    const dashes: Glyph[] = Array(this.widthOf(cols) - labelWidth - 3).fill(dash);
    const row = side === 'top' ? -1 : this.size.rows;
    for (let at = 0; at < cols; at++) {
      const isTick = this.size.cols >= GUIDED_COLS && (start + at) % GUIDE_STEP === 0;
      const glyph = drawing.letterBeyond(row, start + at) ?? (isTick ? faint(':') : dash);
      dashes[at * pitch + (pitch >> 1)] = glyph;
    }
    const corner = (col: number) => drawing.letterBeyond(row, col) ?? faint('+');
    const indent = faint(' '.repeat(labelWidth + 1));
    const glyphs = [indent, corner(start - 1), ...dashes, corner(start + cols)];
    const styled = new StyledLine();
    for (const { text, paint } of glyphs) styled.add(text, paint);
    const hasLetters = glyphs.some(({ text }) => GROUP_LETTERS.includes(text));
    return { text: styled.text(), width: this.widthOf(cols), hasLetters };
  }

  /**
   * Returns the column numbers. If they don't fit one line, their digits are stacked:
   *
   *         1 1
   *     8 9 0 1
   */
  private header({ col: start, cols }: Window): Span[] {
    const { theme, pitch } = this;
    const digits = String(start + cols - 1).length;
    const labels = Array.from({ length: cols }, (_, at) => String(start + at).padStart(digits));
    const downwards = Array.from({ length: digits }, (_, digit) =>
      labels.map((label) => label[digit]),
    );
    const indent = ' '.repeat(this.labelWidth + (pitch === 2 ? 2 : 1));
    return (digits < pitch ? [labels] : downwards).map((line) => {
      const styled = new StyledLine();
      for (let at = 0; at < cols; at++) {
        styled.add(
          line[at].padStart(pitch),
          start + at === this.cursor.col ? theme.strong : theme.faint,
        );
      }
      return { text: indent + styled.text(), width: indent.length + cols * pitch };
    });
  }

  /**
   * Returns a cell's brackets, if any. A proof's take priority over the cursor, which is also left out
   * where it would have to share a gap with them.
   */
  private bracketsAt(row: number, col: number): string | undefined {
    const { clues, circle } = this.drawing;
    const isClue = (at: number) =>
      at >= 0 && at < this.size.cols && clues.has(row * this.size.cols + at);
    if (clues.size > 0 && isClue(col)) return circle;
    if (row !== this.cursor.row || col !== this.cursor.col) return undefined;
    return this.isRoomy || !(isClue(col - 1) || isClue(col + 1)) ? CURSOR : undefined;
  }

  /** Adds the gap between two cells, which may hold a bracket. Adjacent clues share their parentheses. */
  private addGap(styled: StyledLine, before: string | undefined, after: string | undefined): void {
    const { clue, strong } = this.theme;
    const brackets = after ?? before;
    if (brackets === undefined) styled.add(' ', plain);
    else if (before === PARENTHESES && after === PARENTHESES) styled.add(' ', clue);
    else styled.add(brackets[after ? 0 : 1], brackets === CURSOR ? strong : clue);
  }

  private cells(row: number, { col: start, cols }: Window): string {
    const { drawing, isRoomy, theme } = this;
    const styled = new StyledLine();
    const mayHaveBrackets = row === this.cursor.row || drawing.clues.size > 0;
    let open: string | undefined;
    for (let col = start; col < start + cols; col++) {
      const { text, paint } = drawing.glyphAt(row, col);
      const brackets = mayHaveBrackets ? this.bracketsAt(row, col) : undefined;
      const isClosed = isRoomy || col === start + cols - 1;
      // Give the gap a hidden cell's style, so that a run of hidden cells needs one escape code.
      if (!open && !brackets && (paint === theme.faint || paint === theme.shaded)) {
        styled.add(isClosed ? ` ${text} ` : ` ${text}`, paint);
        continue;
      }
      this.addGap(styled, open, brackets);
      styled.add(text, paint);
      if (isClosed) this.addGap(styled, brackets, undefined);
      else open = brackets;
    }
    return styled.text();
  }
}
