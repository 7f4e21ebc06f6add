import { findBoardLines, looksLikeBoard } from './board-lines.ts';

// Puts the board into the user's Markdown page. Telling a real marker from an example takes a
// guess, but that guess only decides where the board goes: no line is split, and only the lines of
// an old board are removed.

const START = '<!-- minesweeper -->';
const END = '<!-- /minesweeper -->';

/** Returns a page's lines with their ends. Latin-1 keeps every byte, whatever the real encoding. */
function linesOf(page: Buffer): string[] {
  return page.toString('latin1').match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** Returns the lines, with those of each closed code fence hidden. It may be in a list or a quote. */
function withoutFences(lines: readonly string[]): string[] {
  const shown = [...lines];
  let fence: { at: number; mark: string } | undefined;
  for (const [at, line] of lines.entries()) {
    const [, mark, rest] = /^[ \t>*+\-\d.)]*(`{3,}|~{3,})(.*)/.exec(line) ?? [];
    if (mark === undefined || rest.includes('`')) continue;
    if (!fence) fence = { at, mark };
    else if (mark.startsWith(fence.mark) && rest.trim() === '') {
      shown.fill('code', fence.at, at + 1);
      fence = undefined;
    }
  }
  return shown;
}

/** Returns the lines, with indented code and each closed `pre` or `code` element hidden. */
function withoutOtherCode(lines: readonly string[]): string[] {
  const shown = [...lines];
  let element: number | undefined;
  let isBetweenBlocks = true;
  for (const [at, line] of lines.entries()) {
    if (isBetweenBlocks && /^(?: {4}|\t)/.test(line)) shown[at] = 'code';
    else isBetweenBlocks = /^(?:#|\s*$)/.test(line);
    if (/<(?:pre|code)\b/i.test(line)) element = at;
    if (element === undefined || !/<\/(?:pre|code)>/i.test(line)) continue;
    shown.fill('code', element, at + 1);
    element = undefined;
  }
  return shown;
}

/** The indexes of the lines of two markers. */
type MarkerPair = [start: number, end: number];

/** Pairs each end marker that begins a line with the first start marker before it that ends one. */
function pairsIn(lines: readonly string[]): MarkerPair[] {
  const pairs: MarkerPair[] = [];
  let start: number | undefined;
  for (const [at, line] of lines.entries()) {
    if (start !== undefined && line.trimStart().startsWith(END)) {
      pairs.push([start, at]);
      start = undefined;
    }
    if (line.trimEnd().endsWith(START)) start ??= at;
  }
  return pairs;
}

/** Returns the pair that holds a board, or else the likeliest one, with its lines that are ours. */
function findPlace(lines: readonly string[]): { pair: MarkerPair; isOurs: boolean[] } | undefined {
  const unfenced = withoutFences(lines);
  const placesIn = (shown: string[]) =>
    pairsIn(shown).map((pair) => ({
      pair,
      isOurs: findBoardLines(unfenced.slice(pair[0] + 1, pair[1])),
    }));
  const inProse = placesIn(withoutOtherCode(unfenced));
  return (
    // Earlier releases took markers in such code for real, and may have left a board there.
    [...inProse, ...placesIn(unfenced)].find(({ isOurs }) => isOurs.includes(true)) ??
    inProse.find(({ pair }) => lines[pair[1]].trim() === END) ??
    inProse[0]
  );
}

/** Puts a board between a page's markers, in place of the old one. Missing markers go last. */
export function withBoard(page: Buffer, board: string): Buffer {
  const lineEnd = /\r?\n/.exec(page.toString('latin1'))?.[0] ?? '\n';
  const emptyPair = [START + lineEnd, END + lineEnd];
  const isEmptyPair = (line: string) => line.trim().replace(/>\s*</, '><') === START + END;
  const lines = linesOf(page);
  const oneLine = withoutOtherCode(withoutFences(lines)).findIndex(isEmptyPair);
  if (!findPlace(lines) && oneLine >= 0) lines.splice(oneLine, 1, ...emptyPair);
  if (!findPlace(lines)) {
    if (lines.length > 0) lines.push(lineEnd.repeat(/[\r\n]$/.test(lines.at(-1) ?? '') ? 1 : 2));
    lines.push(...emptyPair);
  }
  const { pair, isOurs } = findPlace(lines) as NonNullable<ReturnType<typeof findPlace>>;
  const [start, end] = pair;
  const between = lines.slice(start + 1, end);
  const kept = between.filter((_, at) => !isOurs[at]);
  const place = isOurs.includes(true) ? isOurs.indexOf(true) : kept.length;
  const gap = place > 0 && kept[place - 1].trim() !== '' ? '\n' : '';
  kept.splice(place, 0, `${gap}${board}\n\n`.replaceAll('\n', lineEnd));
  // After an empty line, an indented marker would be shown as code.
  const parts = [lines.slice(0, start + 1), kept, lines[end].trimStart(), lines.slice(end + 1)];
  return Buffer.from(parts.flat().join(''), 'latin1');
}

/**
 * Returns whether two versions of a page have the same text, apart from markers, white space and
 * what looks like a board. It makes no guess at where the board stands.
 */
export function hasSameText(oldPage: Buffer, newPage: Buffer): boolean {
  const textOf = (page: Buffer) =>
    linesOf(page)
      .map((line) => line.replaceAll(START, '').replaceAll(END, '').trim())
      .filter((line) => line !== '' && !looksLikeBoard(line))
      .join('\n');
  return textOf(oldPage) === textOf(newPage);
}
