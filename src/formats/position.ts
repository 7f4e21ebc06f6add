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
import type { Dialect, Mapped, TokenGrid } from './pasted/read.ts';
import * as read from './pasted/read.ts';
import type { Row } from './pasted/split.ts';
import { charactersOf, GAP, normalised, plainLines, plainText, refuse } from './pasted/split.ts';
import { withoutWordyComment } from './pasted/trim.ts';
import { parseBoundedObject } from './save/schema.ts';

// Maps the tokens of a pasted grid to what a player sees.

/** A position as it was written, not yet checked against the rules. */
export interface WrittenPosition {
  /** The fields of a view, as far as the file has them. */
  readonly fields: { playerGrid: unknown; bombs?: unknown; firstClear?: unknown };
  /** Sentences on how doubtful tokens were read, and on what was left out. */
  readonly notes: string[];
  readonly hasGuess?: boolean;
}

/** The symbols that the user gave for hidden and for blank cells. */
type Given = { readonly hidden?: readonly string[]; readonly blank?: readonly string[] };

const NUMBERS = [...'012345678'];
const MARKS = ['m', 'f', '*', WRONG_MARK, EMOJI.M, EMOJI[WRONG_MARK]];
/** A lost game's bombs were hidden to its player. */
const HIDDEN_SYMBOLS = ['o', 'h', '#', HINTED, EMOJI.o, EMOJI[HINTED], EMOJI.x, EMOJI[EXPLODED]];
/**
 * Where no other token means a hidden cell, the first of these that the grid has takes that meaning.
 * Otherwise `x` is a mark, and the rest are blanks.
 */
const TWO_WAY = ['x', '-', '_', '.', EMOJI[' ']];
const SYMBOLS = [...NUMBERS, ...MARKS, ...TWO_WAY].join('');
const WORDS: Record<number, string> = { 0: 'a blank', [HIDDEN]: 'hidden', [MARKED]: 'a mark' };
/** The odds in the command's JSON are a value a cell, and the hint's clues three. */
const VALUES_OF_A_REPORT = 1_000_000;

/** Returns the value of each token that can be read, and which of those were worked out. */
function legendOf(kinds: readonly string[], { hidden, blank }: Given) {
  const values = new Map([[GAP, hidden?.includes(GAP) ? HIDDEN : 0]]);
  const assign = (symbols: readonly string[], value: number, tokens = kinds) => {
    for (const token of tokens) if (symbols.includes(token.toLowerCase())) values.set(token, value);
  };
  for (const digit of NUMBERS) assign([digit], Number(digit));
  assign(MARKS, MARKED);
  assign(hidden ?? HIDDEN_SYMBOLS, HIDDEN);
  assign(blank ?? [], 0);
  const open = kinds.filter((token) => !values.has(token));
  assign(['x'], MARKED, open);
  if (!hidden || !blank) assign(TWO_WAY.slice(1), 0, open);
  const twoWay = TWO_WAY.flatMap((symbol) =>
    open.filter((token) => token.toLowerCase() === symbol),
  );
  const unknown = open.filter((token) => !values.has(token));
  // A position has a hidden cell, so where no token is known to be one, the likeliest is.
  const [guess] = read.isOneSymbol(unknown, SYMBOLS + HIDDEN_SYMBOLS.join('')) ? unknown : twoWay;
  if (guess && !hidden && ![...values.values()].includes(HIDDEN))
    assign([guess.toLowerCase()], HIDDEN);
  return { values, guessed: [...twoWay, ...unknown].filter((token) => values.has(token)) };
}

/** A title such as `# 10` or `Day 1` can pass for a row, but its first token is in no other. */
function checkFirstRow([first, ...rest]: Row[], hasOtherHidden: boolean): void {
  const [token, ...others] = first.cells;
  const isHeading = (token === '#' && hasOtherHidden) || /^\p{L}{3,}$/u.test(token);
  const isAlone = !rest.some(({ cells }) => cells.includes(token));
  if (isHeading && isAlone && others.every((cell) => /[\d ]/.test(cell)))
    refuse(
      first,
      `It could be a title or a row, since no other row uses ${quoted(token)}. Remove a title.`,
    );
}

/** `mark` is the symbol of the marks, if it could be that of the hidden cells. */
function mapPosition({ kinds, rows: rowsBy }: TokenGrid, given: Given): Mapped & { mark?: string } {
  const { values, guessed } = legendOf(kinds, given);
  const [blanks, hidden, marks, unknown] = [0, HIDDEN, MARKED, undefined].map((value) =>
    kinds.filter((token) => values.get(token) === value),
  );
  const areGapsNamed = given.hidden?.includes(GAP) || given.blank?.includes(GAP);
  const rows = rowsBy(areGapsNamed ? 'always' : blanks.length > 0 ? 'never' : 'by layout');
  const expected = given.hidden ? 'a symbol of --hidden or --blank' : 'a hidden cell such as o';
  if (unknown.length > 0)
    read.refuseTokens(rows, unknown, `0 to 8, a mark such as M, or ${expected}`);
  checkFirstRow(rows, hidden.length > 1);
  const { grid, ...size } = read.valuesOf(rows, values);
  // In a real game no blank touches a hidden cell. A guessed blank that does is misread, if it
  // fills whole lines as a rule does, or if the hidden symbol is one that we don't know.
  for (const blank of blanks.filter((token) => guessed.includes(token))) {
    const isMixed = ({ cells }: Row) =>
      cells.includes(blank) && cells.some((cell) => cell !== blank);
    const isHiddenUnknown =
      guessed.includes(hidden[0]) && !TWO_WAY.includes(hidden[0].toLowerCase());
    if (rows.some(isMixed) && !isHiddenUnknown) continue;
    const touchesHidden = (cell: number) =>
      neighboursOf(size, cell).some((near) => grid[near] === HIDDEN);
    const row = rows.find(({ cells }, at) =>
      cells.some((token, col) => token === blank && touchesHidden(at * size.cols + col)),
    );
    const cause = `As a blank, ${quoted(blank)} would touch a hidden cell.`;
    if (row) refuse(row, `${cause} Remove a rule, or name the symbols with --hidden and --blank.`);
  }
  const doubtful = guessed.filter((token) => token !== EMOJI[' '] || hidden.includes(token));
  if (!areGapsNamed && rows.some(({ cells }) => cells.includes(GAP))) doubtful.push(GAP);
  const readings = doubtful.map(
    (token) => `${read.nameOf(token)} as ${WORDS[values.get(token) ?? 0]}`,
  );
  const isHiddenKnown = given.hidden || hidden.some((token) => !guessed.includes(token));
  return { ...size, grid, readings, mark: isHiddenKnown ? undefined : marks[0] };
}

function positionInJson(text: string): WrittenPosition {
  const { playedGrid, playerGrid, bombs, firstClear } =
    parseBoundedObject(text, VALUES_OF_A_REPORT)?.values ?? {};
  if (playerGrid !== undefined)
    return { fields: { playerGrid: playedGrid ?? playerGrid, bombs, firstClear }, notes: [] };
  const advice = "Of another program's JSON, give only the list of rows.";
  throw new GameError('usage', `This JSON has no "playerGrid". ${advice}`);
}

/** `--hidden=-1` names one token if the grid has it, and otherwise two. */
function symbolsIn(option: string | undefined, kinds: readonly string[]): string[] | undefined {
  const word = option && normalised(option).toLowerCase();
  if (!word) return undefined;
  return kinds.some((token) => token.toLowerCase() === word) ? [word] : charactersOf(word);
}

/** Parses a position from any game, or from our own output. */
export function parsePosition(
  written: string,
  options: { hidden?: string; blank?: string; bombs?: number } = {},
): WrittenPosition {
  const text = plainText(written);
  const json = /^\s*\{\s*"/.test(text) ? text : /^\{"ok":.*/m.exec(text)?.[0];
  if (json) return positionInJson(json);
  const list = splitList(text);
  const printed = list ? { lines: [], rows: list } : splitPrinted(plainLines(text));
  const given = (kinds: readonly string[]) => ({
    hidden: symbolsIn(options.hidden, kinds) ?? printed.hidden,
    blank: symbolsIn(options.blank, kinds),
  });
  const { hidden, blank = [] } = given([]);
  const symbols = [SYMBOLS, ...(hidden ?? HIDDEN_SYMBOLS), ...blank].join('');
  const dialect: Dialect<ReturnType<typeof mapPosition>> = {
    notations: [symbols],
    named: [...(hidden ?? []), ...blank],
    uncomment: (line) => withoutWordyComment(line, symbols),
    hasDigitCells: () => true,
    meaningsOf(kinds) {
      const { values } = legendOf(kinds, given(kinds));
      return kinds.map((token) => values.get(token));
    },
    map: (grid) => mapPosition(grid, given(grid.kinds)),
  };
  const { remainingBombs } = printed;
  const grid = read.readGrid(printed, dialect);
  const marks = countCells(grid.grid, MARKED);
  const bombs =
    options.bombs ?? (remainingBombs === undefined ? grid.statedBombs : remainingBombs + marks);
  // Nobody has more marks than bombs, so then their symbol is the hidden cell's.
  if (grid.mark && marks > (bombs ?? marks)) {
    const { fields, notes } = parsePosition(written, { ...options, hidden: grid.mark });
    return {
      fields,
      notes: [`Read ${read.nameOf(grid.mark)} as hidden.`, ...notes],
      hasGuess: true,
    };
  }
  const fields = { playerGrid: gridLines(grid, grid.grid, SOLID_SYMBOLS), bombs };
  return { fields, notes: grid.notes, hasGuess: grid.readings.length > 0 };
}
