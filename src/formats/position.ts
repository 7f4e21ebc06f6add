import type { Size } from '../engine/grid.ts';
import {
  countCells,
  gridLines,
  HIDDEN,
  MARKED,
  neighboursOf,
  SOLID_SYMBOLS,
} from '../engine/grid.ts';
import { GameError } from '../errors.ts';
import { EMOJI, EXPLODED, HINTED, WRONG_MARK } from '../symbols.ts';
import { quoted } from '../words.ts';
import { splitList } from './pasted/list.ts';
import { splitPrinted } from './pasted/printed.ts';
import type { Dialect, TokenGrid } from './pasted/read.ts';
import {
  checkNoReplay,
  isRunOfCells,
  readAs,
  readLines,
  readRows,
  refuseTokens,
  valuesOf,
} from './pasted/read.ts';
import type { Row } from './pasted/split.ts';
import { charactersOf, GAP, normalised, plainLines, refuse } from './pasted/split.ts';
import { withoutWordyComment } from './pasted/trim.ts';
import { parseBoundedObject } from './save/schema.ts';

// Maps the tokens of a pasted grid to what a player sees.

/** A position as it was written, not yet checked against the rules. */
export interface WrittenPosition {
  /** The fields of a view, as far as the file has them. */
  readonly fields: {
    readonly playerGrid: unknown;
    readonly bombs?: unknown;
    readonly firstClear?: unknown;
  };
  /** Sentences on how doubtful tokens were read, and on what was left out. */
  readonly notes: string[];
}

const MARKS = ['m', 'f', '*', WRONG_MARK, EMOJI.M, EMOJI[WRONG_MARK]];
/** A lost game's bombs were hidden to its player. */
const HIDDEN_SYMBOLS = ['o', 'h', '#', HINTED, EMOJI.o, EMOJI[HINTED], EMOJI.x, EMOJI[EXPLODED]];
/** If no other token is hidden, the first of these that a grid has is. Otherwise they mean this. */
const TWO_WAY = new Map([
  ['x', MARKED],
  ['-', 0],
  ['_', 0],
  ['.', 0],
  [EMOJI[' '], 0],
]);
const NUMBERS = [...'012345678'];
/** The odds in the command's JSON are a value a cell, and the hint's clues three. */
const VALUES_OF_A_REPORT = 1_000_000;

type Mapped = { grid: Uint8Array };

function describeValue(value: number | undefined): string {
  return value === HIDDEN ? 'hidden' : value === MARKED ? 'a mark' : 'a blank';
}

/** Returns the first cell that holds a blank, and touches a hidden cell. A real game has none. */
function blankBesideHidden({ grid, ...size }: Size & Mapped): number {
  return grid.findIndex(
    (value, cell) => value === 0 && neighboursOf(size, cell).some((near) => grid[near] === HIDDEN),
  );
}

/**
 * An underline, or a title such as `# 10` or `Day 1`, can pass for a row. Its symbols give it away.
 */
function checkFirstRow(
  [first, ...rest]: Row[],
  isBelowTitle: boolean,
  hidden: readonly string[],
): void {
  const [symbol] = first.cells;
  // Above a row with no hidden cell, a line of `-` is a row of blanks.
  const touchesHidden = rest[0]?.cells.some((cell) => hidden.includes(cell));
  const isUnderline =
    isBelowTitle &&
    touchesHidden &&
    /^(-{3,}|_{3,})$/.test(first.cells.join('')) &&
    !hidden.includes(symbol);
  const isHeading = (symbol === '#' && hidden.length > 1) || /^\p{L}{3,}$/u.test(symbol);
  const isNumberedTitle = isHeading && first.cells.slice(1).every((cell) => /[\d ]/.test(cell));
  if ((isUnderline || isNumberedTitle) && !rest.some(({ cells }) => cells.includes(symbol)))
    refuse(
      first,
      `It could be a title or a row, since no other row uses ${quoted(symbol)}. Remove it, or write the row like the others.`,
    );
}

/** `given` names the hidden tokens. Without it, they are worked out. */
function mapPosition(
  grid: TokenGrid,
  given: readonly string[] | undefined,
): Size & Mapped & { readings: string[] } {
  const among = (symbols: readonly string[]) =>
    grid.kinds.filter((token) => symbols.includes(token.toLowerCase()));
  const twoWay = [...TWO_WAY.keys()].flatMap((symbol) => among([symbol]));
  const named = among(given ?? HIDDEN_SYMBOLS);
  const known = new Set([...among([...NUMBERS, ...MARKS]), ...twoWay, ...named]);
  const unknown = grid.kinds.filter((token) => !known.has(token));
  const mustGuess = !given && named.length === 0;
  const isWorkedOut =
    mustGuess &&
    new Set(unknown.map((token) => token.toLowerCase())).size === 1 &&
    !isRunOfCells(
      unknown[0],
      [...NUMBERS, ...MARKS, ...HIDDEN_SYMBOLS, ...TWO_WAY.keys()].join(''),
    );
  const hidden = !mustGuess ? named : isWorkedOut ? unknown : among([twoWay[0]?.toLowerCase()]);
  const values = new Map([[GAP, given?.includes(GAP) ? HIDDEN : 0]]);
  for (const token of known)
    values.set(
      token,
      TWO_WAY.get(token.toLowerCase()) ?? (NUMBERS.includes(token) ? Number(token) : MARKED),
    );
  for (const token of hidden) values.set(token, HIDDEN);
  const hasBlankSymbol = grid.kinds.some((token) => values.get(token) === 0);
  const rows = grid.rows(given?.includes(GAP) ? 'always' : hasBlankSymbol ? 'never' : 'by layout');
  if (unknown.length > 0 && !isWorkedOut)
    refuseTokens(
      rows,
      unknown,
      `0 to 8, a mark such as M, or ${given ? 'a symbol given as hidden' : 'a hidden cell such as o'}`,
    );
  checkFirstRow(rows, grid.isBelowTitle, hidden);
  const position = valuesOf(rows, values);
  const doubtfulBlank = twoWay.find((token) => values.get(token) === 0);
  if (isWorkedOut && doubtfulBlank && blankBesideHidden(position) >= 0)
    refuseTokens(
      rows,
      unknown,
      `one symbol for a hidden cell, which may be ${quoted(doubtfulBlank)}`,
    );
  const doubtful = [
    ...twoWay.filter((token) => token !== EMOJI[' '] || hidden.includes(token)),
    ...unknown,
    ...(rows.some(({ cells }) => cells.includes(GAP)) ? [GAP] : []),
  ];
  return {
    ...position,
    readings: doubtful.map((token) => readAs(token, describeValue(values.get(token)))),
  };
}

function positionInJson(text: string): WrittenPosition {
  const { playedGrid, playerGrid, bombs, firstClear } =
    parseBoundedObject(text, VALUES_OF_A_REPORT)?.values ?? {};
  if (playerGrid === undefined)
    throw new GameError(
      'usage',
      'This JSON has no "playerGrid". Of another program\'s JSON, give only the list of rows.',
    );
  return { fields: { playerGrid: playedGrid ?? playerGrid, bombs, firstClear }, notes: [] };
}

/** Parses a position from any game, or from our own output. `hidden` names the hidden symbols. */
export function parsePosition(text: string, hidden?: string): WrittenPosition {
  if (/^\s*\{\s*"/.test(text)) return positionInJson(text);
  checkNoReplay(text);
  const list = splitList(text);
  const printed = list ? { lines: [], rows: list } : splitPrinted(plainLines(text));
  const word = hidden === undefined ? undefined : normalised(hidden).toLowerCase();
  const given = word === undefined ? printed.hidden : charactersOf(word);
  const symbols = [...NUMBERS, ...MARKS, ...TWO_WAY.keys(), ...(given ?? HIDDEN_SYMBOLS)].join('');
  const dialect: Dialect<Mapped> = {
    notations: [symbols],
    uncomment: (line) => withoutWordyComment(line, symbols),
    hasDigitCells: () => true,
    // `--hidden=-1` names one token if the grid has it, and otherwise two.
    map: (grid) =>
      mapPosition(
        grid,
        word && grid.kinds.some((token) => token.toLowerCase() === word) ? [word] : given,
      ),
  };
  const read = printed.rows ? readRows(printed.rows, dialect) : readLines(printed.lines, dialect);
  const { remainingBombs } = printed;
  const bombs =
    remainingBombs === undefined
      ? read.statedBombs
      : remainingBombs + countCells(read.grid, MARKED);
  return {
    fields: { playerGrid: gridLines(read, read.grid, SOLID_SYMBOLS), bombs },
    notes: read.notes,
  };
}
