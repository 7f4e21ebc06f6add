import { SetupError } from '../github/runner.ts';

const START = '<!-- minesweeper -->';
const END = '<!-- /minesweeper -->';
/** GitHub cuts a README off here. */
export const MAX_PAGE_BYTES = 500 * 1024;

/** Where a marker first stands on a line of its own, or else anywhere but in a code span. */
function indexOf(text: string, marker: string, from = 0): number {
  const rest = text.slice(from);
  const at = [`(?<=^[ \\t]*)${marker}(?=\\s*$)`, `(?<!\`)${marker}`]
    .map((pattern) => rest.search(new RegExp(pattern, 'm')))
    .find((index) => index >= 0);
  return at === undefined ? -1 : from + at;
}

/** A page with a board between its markers, which are added if missing. No other byte changes. */
export function withBoard(page: Buffer, board: string): Buffer {
  // Latin-1 gives every byte back as it was, whatever the page's encoding.
  const text = page.toString('latin1');
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  const block = `${START}\n${board}\n\n${END}`.replaceAll('\n', lineEnd);
  const start = indexOf(text, START);
  const end = indexOf(text, END, Math.max(start, 0));
  if (start < 0 && end < 0) {
    const gap = text === '' ? '' : lineEnd.repeat(text.endsWith('\n') ? 1 : 2);
    return Buffer.from(text + gap + block + lineEnd, 'latin1');
  }
  if (start < 0 || end < 0)
    throw new SetupError(`The readme needs ${START} and then ${END}, or neither.`);
  return Buffer.from(text.slice(0, start) + block + text.slice(end + END.length), 'latin1');
}
