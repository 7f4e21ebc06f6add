import type { Line } from '../text.ts';
import type { Unlabelled } from './labels.ts';

/** Something that stands around every row, and is never a cell. */
export interface RowFrame {
  /** Captures the cells. */
  readonly pattern: RegExp;
  readonly hasLeft: boolean;
  readonly hasRight: boolean;
}

/** A lone bar is a frame only if the cells have no bars between them. */
const FRAMES: RowFrame[] = [
  // |1|o|o|
  { pattern: /^\|(.*)\|$/, hasLeft: true, hasRight: true },
  // "1oo",
  { pattern: /^\s*"([^"]*)",?\s*$/, hasLeft: true, hasRight: true },
  // [1, o, o], after a label
  { pattern: /^\s*\[([^[\]]*)\],?\s*$/, hasLeft: true, hasRight: true },
  // |1oo|, with spaces around it
  { pattern: /^\s*\|([^|]*)\|\s*$/, hasLeft: true, hasRight: true },
  // |1oo
  { pattern: /^\s*\|([^|]*)(?:\|\s*)?$/, hasLeft: true, hasRight: false },
  // 1oo|
  { pattern: /^([^|]*)\|\s*$/, hasLeft: false, hasRight: true },
];

/** `|1|o|␣`. After a label, whose bar may be the first, the spaces could be a cell. */
const PADDED_BARS: RowFrame = { pattern: /^\|(.*)\|\s*$/, hasLeft: true, hasRight: true };

/** `| 1 | o`, with no closing bar. Only a label before it, or padded cells, rule out an empty field. */
const OPENING_BAR: RowFrame = { pattern: /^\|(.*)$/, hasLeft: true, hasRight: false };

export interface Unframed extends Unlabelled {
  readonly frame?: RowFrame;
  /** Whether each row has bars with a space on both sides, as in `| 1oo |`. */
  readonly hasLooseBars: boolean;
}

/** Returns what a line has inside a frame, or all of it if it has no such frame. */
export function inside(frame: RowFrame | undefined, line: Line): Line {
  return { ...line, text: frame?.pattern.exec(line.text)?.[1] ?? line.text };
}

/** Takes the frame off the rows: `|1oo|` gives `1oo`. */
export function removeFrame(grid: Unlabelled): Unframed {
  const { rowLines } = grid;
  const mayOpenWithBar = grid.rowLabels || rowLines.every(({ text }) => text.startsWith('| '));
  const frames = [...FRAMES];
  if (!grid.rowLabels) frames.push(PADDED_BARS);
  if (mayOpenWithBar) frames.push(OPENING_BAR);
  const frame = frames.find(({ pattern }) => rowLines.every(({ text }) => pattern.test(text)));
  const hasLooseBars = rowLines.every(({ text }) => text.includes('|') && !/\|\S|\S\|/.test(text));
  return { ...grid, frame, hasLooseBars, rowLines: rowLines.map((line) => inside(frame, line)) };
}
