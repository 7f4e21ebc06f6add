import { SetupError } from './runner.ts';

// Finds the board's place in the user's Markdown page. Pages are decoded as Latin-1, which gives
// every byte back as it was, whatever the real encoding.

const START = '<!-- minesweeper -->';
const END = '<!-- /minesweeper -->';
/** A closed code fence, which may stand in a list or a quote. */
const FENCE = /^[ \t>*+\-\d.)]*(`{3,}|~{3,})[^`\n]*\n.*?^[ \t>]*\1[`~]*[ \t]*$/gms;
const CODE_SPAN = /(`+)[^`\n]+\1/g;

/** Blanks out code, since a marker there is only an example. Every index stays the same. */
function withoutCode(text: string): string {
  const blank = (code: string) => '_'.repeat(code.length);
  return text.replace(FENCE, blank).replace(CODE_SPAN, blank);
}

/** Returns the index of the first marker on a line of its own, or else of the first anywhere. */
function indexOf(text: string, marker: string, from: number): number {
  const onOwnLine = text.slice(from).search(new RegExp(`(?<=^[ \\t]*)${marker}(?=\\s*$)`, 'm'));
  return onOwnLine >= 0 ? from + onOwnLine : text.indexOf(marker, from);
}

/** Returns the text before and after the marked block. Without markers, the block goes last. */
function surroundings(page: Buffer): { before: string; after: string; lineEnd: string } {
  const text = page.toString('latin1');
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  const prose = withoutCode(text);
  const start = indexOf(prose, START, 0);
  const end = indexOf(prose, END, Math.max(start, 0));
  if (start < 0 && end < 0) {
    const gap = text === '' ? '' : lineEnd.repeat(text.endsWith('\n') ? 1 : 2);
    return { before: text + gap, after: lineEnd, lineEnd };
  }
  if (start < 0 || end < 0)
    throw new SetupError(`The readme needs ${START} and then ${END}, or neither.`);
  return { before: text.slice(0, start), after: text.slice(end + END.length), lineEnd };
}

/** Puts a board between a page's markers, which are added if missing. No other byte changes. */
export function withBoard(page: Buffer, board: string): Buffer {
  const { before, after, lineEnd } = surroundings(page);
  const block = `${START}\n${board}\n\n${END}`.replaceAll('\n', lineEnd);
  return Buffer.from(before + block + after, 'latin1');
}

/** Returns whether two versions of a page have the same bytes outside the markers. */
export function isSameOutsideBoard(oldPage: Buffer, newPage: Buffer): boolean {
  const [was, is] = [surroundings(oldPage), surroundings(newPage)];
  return was.before === is.before && was.after === is.after;
}
