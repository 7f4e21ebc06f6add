import { findBoardLines, findBoards, looksLikeBoard } from './board-lines.ts';

// Puts the board into the user's Markdown page. Telling a real marker from an example takes a
// guess, but that guess only decides where the board goes: no line is split, and only the lines of
// an old board are removed.

const START = '<!-- minesweeper -->';
const END = '<!-- /minesweeper -->';

/** UTF-8's byte order mark, as Latin-1 shows it. */
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

/** Returns a page's lines with their ends. Latin-1 keeps every byte, whatever the real encoding. */
function splitLines(page: Buffer): string[] {
  return (
    page
      .toString('latin1')
      .replace(BYTE_ORDER_MARK, '')
      .match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []
  );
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

/** A pair of markers, and for each line between them whether it is ours. */
interface Place {
  readonly pair: MarkerPair;
  readonly isOurs: boolean[];
}

/** Returns the pair that holds a board, or else the likeliest one. */
function findPlace(lines: readonly string[]): Place | undefined {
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

function holdsBoard(lines: readonly string[]): boolean {
  return findPlace(lines)?.isOurs.includes(true) === true;
}

/** Returns the lines with a pair of markers. They go around an old board, or else last. */
function withMarkers(lines: string[], lineEnd: string): string[] {
  if (findPlace(lines)) return lines;
  const start = START + lineEnd;
  const end = END + lineEnd;
  const isEmptyPair = (line: string) => line.trim().replace(/>\s*</, '><') === START + END;
  const oneLine = withoutOtherCode(withoutFences(lines)).findIndex(isEmptyPair);
  if (oneLine >= 0) return lines.toSpliced(oneLine, 1, start, end);
  const ended = lines.map((line) => (/[\r\n]$/.test(line) ? line : line + lineEnd));
  const appended = [...ended, ...(lines.length > 0 ? [lineEnd] : []), start, end];
  const board = findBoards(withoutFences(lines)).at(-1);
  if (!board) return appended;
  const after = board[board.length - 1] + 1;
  const withStart = (some: string[]) => some.toSpliced(board[0], 0, start);
  const withEnd = [...ended.slice(0, after), end, ...lines.slice(after)];
  // One of the markers may still be there.
  return [withEnd, withStart(lines), withStart(withEnd)].find(holdsBoard) ?? appended;
}

/**
 * Returns the lines without the old board, if the owner has moved the markers away from any of it.
 * Where a board is still between them, any other is the owner's copy, and stays.
 */
function withoutStrayBoard(lines: string[]): string[] {
  const [start, end] = (findPlace(lines) as Place).pair;
  const isInside = (at: number) => at > start && at < end;
  const boards = findBoards(withoutFences(lines));
  const old = holdsBoard(lines) ? boards.filter((board) => board.some(isInside)) : boards;
  const stray = new Set(old.flat());
  return [...stray].every(isInside) ? lines : lines.filter((_, at) => !stray.has(at));
}

/** Puts a board between a page's markers, in place of the old one. */
export function withBoard(page: Buffer, board: string): Buffer {
  const text = page.toString('latin1');
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  const tidy = withoutStrayBoard(withMarkers(splitLines(page), lineEnd));
  // Markers in code count only while they hold a board, so the page may now need others.
  const lines = withMarkers(tidy, lineEnd);
  const { pair, isOurs } = findPlace(lines) as Place;
  const [start, end] = pair;
  const between = lines.slice(start + 1, end);
  const kept = between.filter((_, at) => !isOurs[at]);
  const place = isOurs.includes(true) ? isOurs.indexOf(true) : kept.length;
  const gap = place > 0 && kept[place - 1].trim() !== '' ? '\n' : '';
  kept.splice(place, 0, `${gap}${board}\n\n`.replaceAll('\n', lineEnd));
  // After an empty line, an indented marker would be shown as code.
  const parts = [lines.slice(0, start + 1), kept, lines[end].trimStart(), lines.slice(end + 1)];
  return Buffer.from((BYTE_ORDER_MARK.exec(text)?.[0] ?? '') + parts.flat().join(''), 'latin1');
}

/**
 * Returns whether two versions of a page have the same text, apart from markers, white space and
 * what looks like a board. It makes no guess at where the board stands.
 */
export function hasSameText(oldPage: Buffer, newPage: Buffer): boolean {
  const ownersText = (page: Buffer) =>
    splitLines(page)
      .map((line) => line.replaceAll(START, '').replaceAll(END, '').trim())
      .filter((line) => line !== '' && !looksLikeBoard(line))
      .join('\n');
  return ownersText(oldPage) === ownersText(newPage);
}
