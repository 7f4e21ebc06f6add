import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { EMOJI, EXPLODED, HINTED, MEANINGS } from '../../symbols.ts';
import type { Line } from '../text.ts';
import { GAP, lineOfFields, refuse, type SplitLine, TOO_LARGE_GRID } from './split.ts';

// Recognises what our own commands print around a position, and the fixed columns of `text`.

/** A row of `text`, after any prefix that a log gives its lines. */
const TEXT_ROW =
  /(?<!\d)(\d{1,3}) \|([ 1-8oMxX?![\]()]{3,})\|(?: \d+)?(?:\s*$| +(?:minesweeper|#) )/;
/** Each cell has a gap or a bracket on both sides, or shares those with its neighbours. */
const CELLS_BY_PITCH: Partial<Record<number, RegExp>> = {
  3: /^(?:[ [(][^[\]()][ \])])+$/,
  2: /^(?:[ [\]()][^[\]()])+[ \])]$/,
};
const MENU = / minesweeper .*/;
const LEGEND = new RegExp(`^\\S+ (?:${Object.values(MEANINGS).join('|')})(?:,|$)`);
/** In our own output these are the hidden symbols, so that no other is guessed to be one. */
const OUR_HIDDEN = ['o', 'x', HINTED, EMOJI.o, EMOJI[HINTED], EMOJI.x, EMOJI[EXPLODED]];

export interface Printed {
  /** The lines above our footer, or all of them. */
  readonly lines: readonly Line[];
  /** Present if those lines hold a board in `text`. */
  readonly rows?: SplitLine[];
  readonly remainingBombs?: number;
  readonly hidden?: readonly string[];
}

/** Returns the lines of column numbers above a panel's first row, the nearest last. */
function headerAbove(lines: readonly Line[], first: number): string[] {
  const nearest = lines.slice(Math.max(first - 4, 0), first);
  const above = nearest.map(({ text }) => text.replace(MENU, '').trimEnd());
  if (/\+[-:]+\+/.test(above.at(-1) ?? '')) above.pop();
  const isOther = (text: string) => !/(?<!\S)\d+$/.test(text) || TEXT_ROW.test(text);
  return above.slice(above.findLastIndex(isOther) + 1);
}

/** Returns the rows of a board in `text`, joining its panels, or undefined if there is none. */
function textRows(lines: readonly Line[]): SplitLine[] | undefined {
  const rows: [Line, string[]][] = [];
  let [pitch, nextRow] = [0, 0];
  for (const [at, line] of lines.entries()) {
    const match = TEXT_ROW.exec(line.text);
    if (!match) continue;
    const [, label, inner] = match;
    if (label === '0') {
      const header = headerAbove(lines, at);
      if (!/^[\d ]+$/.test(header.at(-1)?.slice(match.index) ?? '')) return undefined;
      // A cell is as wide as the last column number with the spaces before it.
      const [lastNumber = ''] = / +\d+$/.exec(header[header.length - 1].slice(-10)) ?? [];
      pitch = inner.length === 3 ? 3 : lastNumber.length;
      const firstCol = Number(header.map((text) => text[match.index + '0 | '.length]).join(''));
      if (rows.length > 0 && firstCol !== rows[0][1].length)
        refuse(line, 'Another board begins here. Give one at a time.');
      nextRow = 0;
    }
    if (Number(label) !== nextRow++ || !CELLS_BY_PITCH[pitch]?.test(inner)) return undefined;
    rows[nextRow - 1] ??= [{ ...line, text: '' }, []];
    const [, cells] = rows[nextRow - 1];
    if (cells.length + inner.length / pitch > MAX_GRID_SIZE + 1) refuse(line, TOO_LARGE_GRID);
    for (let col = 1; col < inner.length; col += pitch)
      cells.push(inner[col] === GAP ? '0' : inner[col]);
  }
  return rows.length > 0 ? rows.map((row) => lineOfFields(...row)) : undefined;
}

export function splitPrinted(all: readonly Line[]): Printed {
  const partial = all.find(({ text }) => /this shows only rows|(?:^| )\. safe {2}/.test(text));
  if (partial)
    refuse(partial, 'This output does not show every cell. Give that of "show", as text or grid.');
  const footers = all.filter(({ text }) => /Bombs remaining: \d/.test(text));
  if (footers.length > 1) refuse(footers[1], 'Another board ends here. Give one at a time.');
  const [footer] = footers;
  const remainingBombs = footer && Number(/Bombs remaining: (\d+)/.exec(footer.text)?.[1]);
  // Another program may print the count above its grid.
  const above = all.filter(({ number }) => footer && number < footer.number);
  const isBelowGrid = above.some(({ text }) => /\||\p{So}|^\d+$/u.test(text));
  const lines = isBelowGrid ? above.filter(({ text }) => !LEGEND.test(text)) : all;
  const rows = textRows(lines);
  // With no hidden cell left, our emoji for a blank must not be taken for one.
  const hasMarks = isBelowGrid && lines.some(({ text }) => text.includes(EMOJI.M));
  const isOurs = rows || (hasMarks && all.some(({ text }) => /^Turn \d+\. /.test(text)));
  return { lines, rows, remainingBombs, hidden: isOurs ? OUR_HIDDEN : undefined };
}
