import type { Size } from '../engine/grid.ts';
import { GameError } from '../errors.ts';
import { pastedLines } from './pasted/cells.ts';
import { withoutWordyComment } from './pasted/comments.ts';
import { type PastedGrid, readPasted } from './pasted/grid.ts';
import type { Notation } from './pasted/notation.ts';
import { PLAYER_ALPHABET, parseRows } from './rows.ts';
import { parseBoundedObject } from './save/schema.ts';

/** What a symbol may stand for, as its symbol in a `playerGrid`. */
type Meaning = 'o' | 'M' | '0';

/** A position as it was written, not yet checked against the rules. */
export interface WrittenPosition {
  /** The fields of a view, as far as the file has them. */
  readonly fields: {
    readonly playerGrid: unknown;
    readonly bombs?: unknown;
    readonly firstClear?: unknown;
  };
  /** How each symbol that could go two ways was read. */
  readonly readings: readonly (readonly [symbol: string, meaning: Meaning])[];
}

const MARKS = 'mf*!';
const HIDDEN = 'oh?#';
/**
 * In a file with none of `HIDDEN`, the first of these that it has is hidden. Otherwise they are:
 */
const TWO_WAY: Record<string, Meaning> = { x: 'M', '-': '0', _: '0', '.': '0' };
/** The odds in the command's JSON are a value a cell, and the hint's clues three. */
const VALUES_OF_A_REPORT = 1_000_000;

function notationFor(hidden: string | undefined): Notation {
  return {
    symbols: `012345678${MARKS}${Object.keys(TWO_WAY).join('')}${hidden ?? HIDDEN}`,
    spaces: hidden?.includes(' ') ? 'always' : undefined,
    expected: `0 to 8, a mark such as M, or ${hidden === undefined ? 'a hidden cell such as o' : 'a symbol given as hidden'}`,
  };
}

function interpret(
  { rows, nameRow, statedBombs }: PastedGrid<Notation>,
  given: string | undefined,
): WrittenPosition & Size {
  const has = (symbol: string) => rows.some((row) => row.includes(symbol));
  const twoWay = Object.keys(TWO_WAY).filter(has);
  const hidden = given ?? ([...HIDDEN].some(has) ? HIDDEN : (twoWay[0] ?? ''));
  const meanings = new Map<string, Meaning>([
    ...[...MARKS].map((symbol) => [symbol, 'M'] as const),
    ...Object.entries(TWO_WAY),
    ...[...hidden].map((symbol) => [symbol, 'o'] as const),
  ]);
  const playerGrid = rows.map((row) =>
    Array.from(row, (symbol) => meanings.get(symbol) ?? symbol).join(''),
  );
  const cols = playerGrid[0].length;
  parseRows(playerGrid, cols, PLAYER_ALPHABET, nameRow);
  const readings = twoWay.map((symbol) => [symbol, meanings.get(symbol) as Meaning] as const);
  return { rows: rows.length, cols, fields: { playerGrid, bombs: statedBombs }, readings };
}

function positionInJson(text: string): WrittenPosition {
  const { playedGrid, playerGrid, bombs, firstClear } =
    parseBoundedObject(text, VALUES_OF_A_REPORT)?.values ?? {};
  if (playerGrid === undefined) throw new GameError('usage', 'This JSON has no "playerGrid".');
  return { fields: { playerGrid: playedGrid ?? playerGrid, bombs, firstClear }, readings: [] };
}

/** A position from any game, or in our own JSON. `hidden` names the symbols of hidden cells. */
export function parsePosition(text: string, hidden?: string): WrittenPosition {
  if (/^\s*\{\s*"/.test(text)) return positionInJson(text);
  const given = hidden?.toLowerCase();
  const notation = notationFor(given);
  const lines = pastedLines(text, (line) => withoutWordyComment(line, notation.symbols));
  return readPasted(lines, [notation], (grid) => interpret(grid, given));
}
