import type { Line } from '../text.ts';
import type { Unlabelled } from './labels.ts';

/** What may stand around every row, and is never a cell. Each pattern captures the cells. */
const FRAMES = [
  // |1|o|o|
  /^\|(.*)\|$/,
  // "1oo",
  /^"([^"]*)",?$/,
  // |1oo, perhaps indented or closed. A lone bar is a frame only if the cells have no bars.
  /^\s*\|([^|]*)(?:\|\s*)?$/,
  // 1oo|
  /^([^|]*)\|\s*$/,
];

export interface Unframed extends Unlabelled {
  /** The pattern that every row matched, if any. */
  readonly frame?: RegExp;
  /** Whether each row has bars with a space on both sides, as in `| 1oo |`. */
  readonly hasLooseBars: boolean;
}

/** Returns what a line has inside a frame, or all of it if it has no such frame. */
export function inside(frame: RegExp | undefined, line: Line): Line {
  return { ...line, text: frame?.exec(line.text)?.[1] ?? line.text };
}

/** Takes the frame off the rows: `|1oo|` gives `1oo`. */
export function removeFrame(grid: Unlabelled): Unframed {
  const { rowLines } = grid;
  const frame = FRAMES.find((pattern) => rowLines.every(({ text }) => pattern.test(text)));
  const hasLooseBars = rowLines.every(({ text }) => text.includes('|') && !/\|\S|\S\|/.test(text));
  return { ...grid, frame, hasLooseBars, rowLines: rowLines.map((line) => inside(frame, line)) };
}
