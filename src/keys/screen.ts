import { isOnBoard, type Place, type Size, type Window } from '../engine/grid.ts';
import { stepsOnBoard } from '../render/display.ts';
import type { Report } from '../render/report.ts';
import {
  type Footer,
  footerOf,
  messageLines,
  packedLines,
  spreadLines,
} from '../render/text/footer.ts';
import { Frame, panelLines } from '../render/text/grid.ts';
import { flow, type Span, span } from '../render/text/spans.ts';
import type { Theme } from '../render/text/theme.ts';
import { seenFrom } from '../wording/cell-names.ts';
import { KEY_HELP, MINOR_KEY_HELP } from './bindings.ts';
import type { Scene } from './player.ts';

/** How near the edge of the window the cursor may come before the board scrolls. */
const SCROLL_MARGIN = 2;
/** The lines kept for messages, so that the board stays still as they come and go. */
const MESSAGE_LINES = 3;

/** A long proof takes rows from the board, down to this many. */
const FEWEST_ROWS = 3;

/** Returns the start of a window that holds `point`, and is as close to `start` as possible. */
function scrolled(start: number, length: number, point: number, total: number): number {
  const margin = Math.min(SCROLL_MARGIN, (length - 1) >> 1);
  const near = Math.max(Math.min(start, point - margin), point + margin - length + 1);
  return Math.min(Math.max(near, 0), total - length);
}

function isIn(window: Window, place: Place): boolean {
  return isOnBoard(window, seenFrom(window, place));
}

/** Returns such as `Rows 10-29 of 100`, for each direction in which the board scrolls. */
function describeWindow(window: Window, { rows, cols }: Size): Span[] {
  const range = (name: string, start: number, length: number, total: number) =>
    length < total ? [span(`${name} ${start}-${start + length - 1} of ${total}`)] : [];
  return [
    ...range('Rows', window.row, window.rows, rows),
    ...range('Columns', window.col, window.cols, cols),
  ];
}

/** Lays out the text below the board in `room` lines. It leaves `keyLines` free if it can. */
function footerLines(footer: Footer, width: number, room: number, keyLines: number): Span[] {
  const legend = flow(footer.legend, width, '  ');
  const roomy = [...legend, footer.count, ...spreadLines(footer, width), span('')];
  const isHint = footer.report.kind === 'hint';
  const tight = isHint
    ? messageLines(footer, width, Math.max(room, 0))
    : packedLines(footer, width);
  const lines = roomy.length <= room - keyLines ? roomy : tight;
  return [...lines, ...Array(Math.max(MESSAGE_LINES - lines.length, 0)).fill(span(''))];
}

/** Returns the places that a report points at, which are worth scrolling into sight. */
function placesPointedAt(report: Report): Place[] {
  if (report.kind === 'nudge') return [...report.nudge.numbers];
  return stepsOnBoard(report).flatMap(({ numbers, groups }) => [
    ...numbers,
    ...groups.flatMap(({ cells }) => cells),
  ]);
}

/** Returns the lines that fit. If some do not, the last says where to read them. */
function cutTo(lines: Span[], height: number, width: number): string[] {
  const texts = lines.map(({ text }) => text);
  if (texts.length <= height) return texts;
  return [...texts.slice(0, height - 1), 'More: minesweeper hint'.slice(0, width)];
}

function keyHelpLines(theme: Theme, width: number): Span[] {
  const linesOf = (entries: string[]) =>
    flow(
      entries.map((words) => span(words, theme.faint)),
      width,
      '  ',
    );
  const all = linesOf(KEY_HELP);
  const main = linesOf(KEY_HELP.filter((words) => !MINOR_KEY_HELP.includes(words)));
  return all.length > main.length ? main : all;
}

export interface ScreenLayout {
  /** They never exceed the terminal. */
  readonly lines: string[];
  /** Where the terminal's own cursor belongs. */
  readonly cursor: Place;
}

/** Lays scenes out on a terminal, and scrolls a board that is larger than that. */
export class Screen {
  private corner = { row: 0, col: 0 };

  constructor(private readonly theme: Theme) {}

  layOut({ report, alert, focus }: Scene, terminal: Size): ScreenLayout {
    const { theme, corner } = this;
    const { view } = report;
    // The last column stays free, since writing there makes some terminals wrap.
    const width = terminal.cols - 1;
    const frame = new Frame(report, theme, width);
    const cols = frame.colsThatFit;
    const inSight = [...placesPointedAt(report), focus];
    const col = inSight.reduce((at, place) => scrolled(at, cols, place.col, view.cols), corner.col);
    const keys = keyHelpLines(theme, width);
    const headerLines = frame.panel({ row: 0, rows: 0, col, cols }).header.length;

    /** Lays out the board in at most `room` lines, and the words below it. */
    const arranged = (room: number) => {
      // Drop the frame's edges if that makes the whole board fit.
      const edges = room >= view.rows ? Math.min(room - view.rows, 2) : 0;
      const rows = Math.min(Math.max(room, 1), view.rows);
      const row = inSight.reduce(
        (at, place) => scrolled(at, rows, place.row, view.rows),
        corner.row,
      );
      const window = { row, col, rows, cols };
      const grid = panelLines(frame.panel(window), edges);
      const legend = [...describeWindow(window, view), ...frame.drawing.legend];
      const drawn = frame.drawing.groups.filter(({ cells }) =>
        cells.every((cell) => isIn(window, cell)),
      );
      const footer = footerOf(report, legend, drawn, theme);
      if (alert) footer.alert = alert.split(' ').map((word) => span(word, theme.strong));
      const below = footerLines(footer, width, terminal.rows - grid.length, keys.length);
      return { window, edges, lines: [...grid, ...below] };
    };
    let room = terminal.rows - headerLines - MESSAGE_LINES - keys.length;
    let { window, edges, lines } = arranged(room);
    const isCutHint = () => report.kind === 'hint' && lines.length > terminal.rows;
    while (isCutHint() && room > FEWEST_ROWS) ({ window, edges, lines } = arranged(--room));
    this.corner = window;
    // A long message takes the place of the keys.
    const shown = isCutHint() ? lines : [...lines, ...keys].slice(0, terminal.rows);
    // A hint may have scrolled the game's cursor out of sight.
    const cell = isIn(window, view.cursor) ? view.cursor : focus;
    const cursor = {
      row: headerLines + Math.min(edges, 1) + cell.row - window.row,
      col: frame.offsetOf(cell.col, window),
    };
    return { lines: cutTo(shown, terminal.rows, width), cursor };
  }
}
