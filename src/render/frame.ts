import { cellAt } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { Face, Faces } from './faces.ts';
import { plain, type Theme } from './theme.ts';

/** Lines that may hold styles, each with the columns that it takes on screen. */
export interface Block {
  readonly lines: { readonly text: string; readonly width: number }[];
  readonly width: number;
}

/** Up to here a cell has room for brackets of its own, and the grid still fits 80 columns. */
const MAX_ROOMY_COLS = 24;

/** Paints neighbours of one style together, which keeps escape codes few. */
function paintRuns(faces: readonly Face[]): string {
  const runs: string[] = [];
  for (let at = 0; at < faces.length; ) {
    const { paint } = faces[at];
    let text = '';
    for (; at < faces.length && faces[at].paint === paint; at++) text += faces[at].text;
    runs.push(paint(text));
  }
  return runs.join('');
}

/** The grid in a frame, with row and column numbers. */
class Frame {
  private readonly labelWidth: number;
  /** Each cell has a gap on both sides. Otherwise neighbours share one. */
  private readonly isRoomy: boolean;
  /** From one cell to the next. */
  private readonly pitch: number;

  constructor(
    private readonly view: View,
    private readonly faceAt: Faces,
    private readonly theme: Theme,
  ) {
    const faceWidth = faceAt(0).text.length;
    this.labelWidth = Math.max(String(view.rows - 1).length, 2);
    this.isRoomy = faceWidth === 1 && view.cols <= MAX_ROOMY_COLS;
    this.pitch = faceWidth + (this.isRoomy ? 2 : 1);
  }

  /** The width of a panel of some columns. */
  widthOf(cols: number): number {
    return this.labelWidth + 3 + cols * this.pitch + (this.isRoomy ? 0 : 1);
  }

  /** How many columns fit a width: whole tens if need be, so that panels are easy to read. */
  colsWithin(width: number): number {
    if (this.widthOf(this.view.cols) <= width) return this.view.cols;
    const cols = Math.max(Math.floor((width - this.widthOf(0)) / this.pitch), 1);
    return cols < 10 ? cols : cols - (cols % 10);
  }

  /** The columns from `start` up to `end`. */
  panel(start: number, end: number): Block['lines'] {
    const { view, theme, labelWidth } = this;
    const width = this.widthOf(end - start);
    const edge =
      ' '.repeat(labelWidth + 1) + theme.faint(`+${'-'.repeat(width - labelWidth - 3)}+`);
    const side = theme.faint('|');
    const cursorRow = view.cursor.row;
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
    const downwards = Array.from({ length: digits }, (_, digit) =>
      labels.map((label) => label[digit]),
    );
    const indent = ' '.repeat(this.labelWidth + (pitch === 2 ? 2 : 1));
    const cursorAt = view.cursor.col - start;
    return (digits < pitch ? [labels] : downwards).map((line) => {
      const faces = line.map((label, at) => ({
        text: label.padStart(pitch),
        paint: at === cursorAt ? theme.strong : theme.faint,
      }));
      return { text: indent + paintRuns(faces), width: indent.length + line.length * pitch };
    });
  }

  private cells(start: number, end: number): string {
    const { view, theme, isRoomy } = this;
    const [opening, closing] = [...'[]'].map((text) => ({ text, paint: theme.strong }));
    const [plainGap, faintGap] = [plain, theme.faint].map((paint) => ({ text: ' ', paint }));
    const faces: Face[] = [];
    for (let cell = start; cell < end; cell++) {
      const face = this.faceAt(cell);
      // Hidden cells come in long runs, which their gaps should not break.
      const gap = face.paint === theme.faint ? faintGap : plainGap;
      const isCursor = cell === cellAt(view, view.cursor);
      if (isRoomy || cell === start) faces.push(gap);
      if (isCursor) faces[faces.length - 1] = opening;
      faces.push(face, isCursor ? closing : gap);
    }
    return paintRuns(faces);
  }
}

/** The framed grid with the cursor in brackets, cut into panels where it is over `widthLimit`. */
export function frameGrid(view: View, faceAt: Faces, theme: Theme, widthLimit: number): Block {
  const frame = new Frame(view, faceAt, theme);
  const cols = frame.colsWithin(widthLimit);
  const lines: Block['lines'] = [];
  for (let start = 0; start < view.cols; start += cols) {
    if (start > 0) lines.push({ text: '', width: 0 });
    lines.push(...frame.panel(start, Math.min(start + cols, view.cols)));
  }
  return { lines, width: frame.widthOf(cols) };
}
