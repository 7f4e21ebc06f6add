import type { Size } from '../../engine/grid.ts';
import type { PastedLine } from './cells.ts';

/** A line such as `9 9`, `30x16` or `30x16x99`. */
export interface SizeLine {
  /** The rows and the columns, in either order. */
  readonly sides: readonly [number, number];
  readonly bombs?: number;
}

const SIZE_LINE =
  /^[\s",;]*(\d{1,7})[\s",;x\u00d7]+(\d{1,7})(?:[\s",;x\u00d7]+(\d{1,7}))?[\s",;]*$/;

/** What a line says, if it can be read as a size. */
export function sizeIn(text: string): SizeLine | undefined {
  const [, first, second, bombs] = SIZE_LINE.exec(text) ?? [];
  if (first === undefined) return undefined;
  return {
    sides: [Number(first), Number(second)],
    bombs: bombs === undefined ? undefined : Number(bombs),
  };
}

export function fitsSize({ sides: [first, second] }: SizeLine, { rows, cols }: Size): boolean {
  return (first === rows && second === cols) || (first === cols && second === rows);
}

/** Whether a line is the `0 0` that puzzle sites end their input with. */
export function isEndLine({ text, cells }: PastedLine): boolean {
  return cells === '00' && sizeIn(text) !== undefined;
}

/** How many grids there are that each stand under a size line of their own. */
export function countGrids(lines: readonly PastedLine[]): number {
  let count = 0;
  for (let at = 0; at < lines.length - 1; at++) {
    const sides = sizeIn(lines[at].text)?.sides;
    const cols = lines[at + 1].cells.length;
    if (!sides?.includes(cols) || sides.includes(0)) continue;
    const rows = sides[0] + sides[1] - cols;
    if (lines[at + rows]?.cells.length !== cols) continue;
    count++;
    at += rows;
  }
  return count;
}
