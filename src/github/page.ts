import { findBoardLines, findBoards, looksLikeBoard } from './board-lines.ts';
import { withoutFences, withoutOtherCode } from './markdown-code.ts';

// Puts the board into the user's Markdown page, between two markers:
//
//     <!-- minesweeper -->
//     ...the board, and perhaps lines of the owner's...
//     <!-- /minesweeper -->
//
// Telling a real marker from an example takes a guess, but that guess only decides where the board
// goes: no line is split, and only the lines of an old board are removed.

const START = '<!-- minesweeper -->';
const END = '<!-- /minesweeper -->';

/** UTF-8's byte order mark, as Latin-1 shows it. */
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;
/** A line with its end, or a last line that has none. */
const LINE = /[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g;

/** A pair of markers, where a board could go. */
interface Slot {
  /** The indexes of the markers' lines. */
  readonly start: number;
  readonly end: number;
  /** For each line between them, whether it belongs to a board of ours. */
  readonly isOurs: boolean[];
}

/** Returns a page's lines with their ends. Latin-1 keeps every byte, whatever the real encoding. */
function splitLines(page: Buffer): string[] {
  return page.toString('latin1').replace(BYTE_ORDER_MARK, '').match(LINE) ?? [];
}

/**
 * Returns the slots whose markers are in `shown`. A start marker ends its line, and an end marker
 * begins one. Of several start markers in a row, the first counts.
 */
function slotsIn(shown: readonly string[], unfenced: readonly string[]): Slot[] {
  const slots: Slot[] = [];
  let start: number | undefined;
  for (const [at, line] of shown.entries()) {
    if (start !== undefined && line.trimStart().startsWith(END)) {
      slots.push({ start, end: at, isOurs: findBoardLines(unfenced.slice(start + 1, at)) });
      start = undefined;
    }
    if (line.trimEnd().endsWith(START)) start ??= at;
  }
  return slots;
}

function isFilled(slot: Slot | undefined): boolean {
  return slot?.isOurs.includes(true) === true;
}

/** Returns the slot that holds a board, or else the likeliest one. */
function findSlot(lines: readonly string[]): Slot | undefined {
  const unfenced = withoutFences(lines);
  const inProse = slotsIn(withoutOtherCode(unfenced), unfenced);
  // Earlier releases took markers in indented code for real, and may have left a board there.
  const filled = inProse.find(isFilled) ?? slotsIn(unfenced, unfenced).find(isFilled);
  const endsOnOwnLine = ({ end }: Slot) => lines[end].trim() === END;
  return filled ?? inProse.find(endsOnOwnLine) ?? inProse[0];
}

/** Returns the index of a line that has both markers and nothing else, or -1. */
function findPairOnOneLine(lines: readonly string[]): number {
  const isPair = (line: string) => line.trim().replace(/>\s*</, '><') === START + END;
  return withoutOtherCode(withoutFences(lines)).findIndex(isPair);
}

function withLineEnds(lines: readonly string[], lineEnd: string): string[] {
  return lines.map((line) => (/[\r\n]$/.test(line) ? line : line + lineEnd));
}

/** Returns the lines with markers around the last board, if they have one that has lost a marker. */
function withMarkersAroundBoard(lines: string[], lineEnd: string): string[] | undefined {
  const board = findBoards(withoutFences(lines)).at(-1);
  if (!board) return undefined;
  const after = board[board.length - 1] + 1;
  const upToEnd = withLineEnds(lines.slice(0, after), lineEnd);
  const withEnd = [...upToEnd, END + lineEnd, ...lines.slice(after)];
  const addStart = (some: string[]) => some.toSpliced(board[0], 0, START + lineEnd);
  // One of the markers may still be there, so add as few as will do.
  const choices = [withEnd, addStart(lines), addStart(withEnd)];
  return choices.find((choice) => isFilled(findSlot(choice)));
}

/** Returns the lines with a slot. A new one goes around an old board, or else last. */
function withSlot(lines: string[], lineEnd: string): string[] {
  if (findSlot(lines)) return lines;
  const markers = [START + lineEnd, END + lineEnd];
  const pair = findPairOnOneLine(lines);
  if (pair >= 0) return lines.toSpliced(pair, 1, ...markers);
  const emptyLine = lines.length > 0 ? [lineEnd] : [];
  const appended = [...withLineEnds(lines, lineEnd), ...emptyLine, ...markers];
  return withMarkersAroundBoard(lines, lineEnd) ?? appended;
}

/**
 * Returns the lines without the old board, if the owner has moved the markers away from any of it.
 * Where a board is still between them, any other is the owner's copy, and stays.
 */
function withoutStrayBoard(lines: string[]): string[] {
  const slot = findSlot(lines) as Slot;
  const isInside = (at: number) => at > slot.start && at < slot.end;
  const boards = findBoards(withoutFences(lines));
  const old = isFilled(slot) ? boards.filter((board) => board.some(isInside)) : boards;
  const oldLines = new Set(old.flat());
  if ([...oldLines].every(isInside)) return lines;
  return lines.filter((_, at) => !oldLines.has(at));
}

/** Returns what goes between the markers: the owner's lines, with the board where the old one began. */
function filling(between: string[], { isOurs }: Slot, board: string, lineEnd: string): string[] {
  const kept = between.filter((_, at) => !isOurs[at]);
  const at = isOurs.includes(true) ? isOurs.indexOf(true) : kept.length;
  const followsText = at > 0 && kept[at - 1].trim() !== '';
  const paragraph = `${followsText ? '\n' : ''}${board}\n\n`;
  return kept.toSpliced(at, 0, paragraph.replaceAll('\n', lineEnd));
}

/** Puts a board between a page's markers, in place of the old one. */
export function withBoard(page: Buffer, board: string): Buffer {
  const text = page.toString('latin1');
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  const tidy = withoutStrayBoard(withSlot(splitLines(page), lineEnd));
  // Markers in code count only while they hold a board, so the page may now need others.
  const lines = withSlot(tidy, lineEnd);
  const slot = findSlot(lines) as Slot;
  const parts = [
    BYTE_ORDER_MARK.exec(text)?.[0] ?? '',
    lines.slice(0, slot.start + 1),
    filling(lines.slice(slot.start + 1, slot.end), slot, board, lineEnd),
    // After an empty line, an indented marker would be shown as code.
    lines[slot.end].trimStart(),
    lines.slice(slot.end + 1),
  ];
  return Buffer.from(parts.flat().join(''), 'latin1');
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
