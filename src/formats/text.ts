import { ParseError } from '../errors.ts';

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

/** Yields each line that has content, trimmed and without its `#` comment. */
export function* contentLines(text: string): Generator<Line> {
  let number = 1;
  let at = 0;
  // Empty lines are only counted, so that millions of them allocate nothing.
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    for (; at < index; at++) {
      const isStartOfCrLf = text[at] === '\r' && text[at + 1] === '\n';
      if (!isStartOfCrLf) number++;
    }
    at += line.length;
    const content = line.split('#', 1)[0].trim();
    if (content !== '') yield { number, text: content };
  }
}

/** Throws for a line that is binary or too long. */
export function checkLine({ text }: Line): void {
  if (text.includes('\0'))
    throw new ParseError('This is binary, or not UTF-8 text. Save it as UTF-8 text.');
  if (text.length > MAX_LINE_LENGTH) {
    throw new ParseError(`A line has at most ${MAX_LINE_LENGTH} characters. Split it.`);
  }
}
