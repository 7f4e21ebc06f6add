import { placeOf } from '../engine/grid.ts';
import type { PlayerView } from '../engine/player-view.ts';
import { type Paint, plain, type Theme } from './theme.ts';

/** How a cell is drawn. All the faces of a grid have one width. */
export interface Face {
  readonly text: string;
  readonly paint: Paint;
}

export interface Drawing {
  readonly faceAt: (cell: number) => Face;
  /** A cell to point at with parentheses. */
  readonly pointer?: number;
}

/** Lines that are all `width` columns wide on screen, once padded. */
export interface Block {
  readonly lines: { readonly text: string; readonly width: number }[];
  readonly width: number;
}

/** Up to here a cell has room for its own brackets, and the grid still fits 80 columns. */
const MAX_ROOMY_COLS = 24;

/** The grid in a frame with row and column numbers. */
class Frame {
  private readonly labelWidth: number;
  private readonly faceWidth: number;
  /** From one cell to the next. Where cells are packed, neighbours share the gap for brackets. */
  private readonly pitch: number;
  private readonly isRoomy: boolean;

  constructor(
    private readonly view: PlayerView,
    private readonly drawing: Drawing,
    private readonly theme: Theme,
  ) {
    this.labelWidth = Math.max(String(view.rows - 1).length, 2);
    this.faceWidth = drawing.faceAt(0).text.length;
    this.isRoomy = this.faceWidth === 1 && view.cols <= MAX_ROOMY_COLS;
    this.pitch = this.faceWidth + (this.isRoomy ? 2 : 1);
  }

  /** The width of a panel of some columns. */
  widthOf(cols: number): number {
    return this.labelWidth + 3 + cols * this.pitch + (this.isRoomy ? 0 : 1);
  }

  /** How many columns fit a width: whole tens where there is room, so that panels are easy to read. */
  colsWithin(width: number): number {
    if (this.widthOf(this.view.cols) <= width) return this.view.cols;
    const cols = Math.max(Math.floor((width - this.widthOf(0)) / this.pitch), 1);
    return cols < 10 ? cols : cols - (cols % 10);
  }

  panel(start: number, end: number): Block['lines'] {
    const { view, theme, labelWidth } = this;
    const width = this.widthOf(end - start);
    const edge = `${' '.repeat(labelWidth + 1)}${theme.faint(`+${'-'.repeat(width - labelWidth - 3)}+`)}`;
    const side = theme.faint('|');
    const cursorRow = placeOf(view, view.cursor).row;
    const rows = Array.from({ length: view.rows }, (_, row) => {
      const label = (row === cursorRow ? theme.strong : theme.faint)(
        String(row).padStart(labelWidth),
      );
      return `${label} ${side}${this.cells(row * view.cols + start, row * view.cols + end)}${side}`;
    });
    return [...this.header(start, end), ...[edge, ...rows, edge].map((text) => ({ text, width }))];
  }

  /** Column numbers side by side where they fit, and otherwise written downwards. */
  private header(start: number, end: number): Block['lines'] {
    const { view, theme, pitch } = this;
    const digits = String(end - 1).length;
    const labels = Array.from({ length: end - start }, (_, at) =>
      String(start + at).padStart(digits),
    );
    const lines =
      digits < pitch
        ? [labels]
        : Array.from({ length: digits }, (_, digit) => labels.map((label) => label[digit]));
    const indent = ' '.repeat(this.labelWidth + (pitch === 3 ? 1 : 2));
    const cursorAt = placeOf(view, view.cursor).col - start;
    return lines.map((line) => {
      const faces = line.map((label, at) => ({
        text: label.padStart(pitch),
        paint: at === cursorAt ? theme.strong : theme.faint,
      }));
      return { text: indent + paintRuns(faces), width: indent.length + line.length * pitch };
    });
  }

  private cells(start: number, end: number): string {
    const { view, drawing, theme } = this;
    const brackets = new Map([
      [drawing.pointer, '()'],
      [view.cursor, '[]'],
    ]);
    const faces: Face[] = [];
    for (let cell = start; cell <= end; cell++) {
      const closing = cell > start ? (brackets.get(cell - 1)?.[1] ?? ' ') : '';
      const opening = cell < end ? (brackets.get(cell)?.[0] ?? ' ') : '';
      const shared = closing === ']' || opening.trim() === '' ? closing || opening : opening;
      const gap = this.isRoomy ? closing + opening : shared;
      const face = cell < end ? drawing.faceAt(cell) : undefined;
      // A gap inside a run of one style joins it, which keeps escape codes few.
      const joinsRun = face?.paint === faces.at(-1)?.paint && face?.paint === theme.faint;
      faces.push({ text: gap, paint: gap.trim() ? theme.strong : joinsRun ? theme.faint : plain });
      if (face) faces.push(face);
    }
    return paintRuns(faces);
  }
}

function paintRuns(faces: readonly Face[]): string {
  const runs: string[] = [];
  for (let at = 0; at < faces.length; ) {
    const { paint } = faces[at];
    let text = '';
    for (; faces[at]?.paint === paint; at++) text += faces[at].text;
    runs.push(paint(text));
  }
  return runs.join('');
}

/** The framed grid with the cursor in brackets, cut into panels where it is over `widthLimit`. */
export function printGrid(
  view: PlayerView,
  drawing: Drawing,
  theme: Theme,
  widthLimit: number,
): Block {
  const frame = new Frame(view, drawing, theme);
  const cols = frame.colsWithin(widthLimit);
  const lines: Block['lines'] = [];
  for (let start = 0; start < view.cols; start += cols) {
    if (start > 0) lines.push({ text: '', width: 0 });
    lines.push(...frame.panel(start, Math.min(start + cols, view.cols)));
  }
  return { lines, width: frame.widthOf(cols) };
}
