import { type Paint, plain } from './theme.ts';

/** Text that may hold escape codes, with its visible width. */
export interface Span {
  readonly text: string;
  readonly width: number;
}

export function span(text: string, paint: Paint = plain): Span {
  return { text: paint(text), width: text.length };
}

export function joined(spans: readonly Span[], gap = ''): Span {
  let width = gap.length * (spans.length - 1);
  for (const part of spans) width += part.width;
  return { text: spans.map(({ text }) => text).join(gap), width };
}

export function wordsIn(sentences: string): Span[] {
  return sentences.split(' ').map((word) => span(word));
}

/** Wraps pieces into lines of a width. A piece is never broken. */
export function flow(pieces: readonly Span[], width: number, gap = ' '): Span[] {
  const lines: Span[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (!last || last.width + gap.length + piece.width > width) lines.push(piece);
    else
      lines[lines.length - 1] = {
        text: last.text + gap + piece.text,
        width: last.width + gap.length + piece.width,
      };
  }
  return lines;
}

/** Wraps each line of plain text. What stands in quotes may be a command to copy, so it stays whole if it fits. */
export function wrapped(text: string, width = Infinity): string {
  const wrapLine = (line: string) => {
    if (line.length <= width) return [line];
    // `run "minesweeper undo".` has the pieces `run` and `"minesweeper undo".`
    const pieces = line.match(/"[^"]*"\S*|\S+/g) ?? [];
    const spans = pieces.flatMap((piece) => (piece.length > width ? wordsIn(piece) : span(piece)));
    return flow(spans, width).map((one) => one.text);
  };
  return text.split('\n').flatMap(wrapLine).join('\n');
}

export function widest(lines: readonly Span[]): number {
  return lines.reduce((most, { width }) => Math.max(most, width), 0);
}

/** Returns how many screen lines some lines take, once the terminal has wrapped the long ones. */
export function heightOf(lines: readonly Span[], width: number): number {
  return lines.reduce((sum, line) => sum + Math.max(Math.ceil(line.width / width), 1), 0);
}
