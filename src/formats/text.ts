import { GameError } from '../errors.ts';

/** Far more than any row or move needs. It keeps an endless line from filling memory. */
export const MAX_LINE_LENGTH = 1_000_000;

export interface Line {
  /** Counted from 1, as an editor does. */
  readonly number: number;
  readonly text: string;
}

/** Decodes UTF-8, and drops a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

function countLineEnds(text: string, start: number, end: number): number {
  const lineFeed = 10;
  const carriageReturn = 13;
  let count = 0;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === lineFeed || (code === carriageReturn && text.charCodeAt(at + 1) !== lineFeed))
      count++;
  }
  return count;
}

/** Yields each line that is not empty, without its line end. An empty line allocates nothing. */
function* nonEmptyLines(text: string): Generator<Line> {
  let number = 1;
  let end = 0;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    number += countLineEnds(text, end, index);
    end = index + line.length;
    yield { number, text: line };
  }
}

/** Yields each line that has content, trimmed and without its `#` comment. */
export function* contentLines(text: string): Generator<Line> {
  for (const { number, text: line } of nonEmptyLines(text)) {
    const content = line.split('#', 1)[0].trim();
    if (content !== '') yield { number, text: content };
  }
}

/** Throws for a line that is binary or too long. */
export function checkLine({ text }: Line): void {
  if (text.includes('\0'))
    throw new GameError('usage', 'This is binary, or not UTF-8 text. Save it as UTF-8 text.');
  if (text.length > MAX_LINE_LENGTH) {
    throw new GameError('usage', `A line has at most ${MAX_LINE_LENGTH} characters. Split it.`);
  }
}
