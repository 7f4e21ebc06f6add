import { neighboursOf } from '../engine/grid.ts';
import { GameError } from '../errors.ts';
import { EMOJI } from '../symbols.ts';
import { listed, quoted } from '../words.ts';
import { CHARACTER_OR_NUMBER, GAP, kindsIn, type Row, refuseKinds } from './pasted/cells.ts';
import type { Dialect, GapRole } from './pasted/dialect.ts';
import { normalised } from './pasted/lines.ts';

// Gives each symbol of a pasted position its meaning: a number, a blank, hidden, or a mark.

/** What the user said about a position. */
export interface PositionOptions {
  /** The value of each use of these three options. */
  readonly hidden?: readonly string[];
  readonly blank?: readonly string[];
  readonly marked?: readonly string[];
  readonly bombs?: number;
  /** False if it may be only a part of a board. */
  readonly isWhole?: boolean;
}

/** The plain form's symbol for each kind of cell, or for each symbol that the user named. */
type Meanings = Map<string, string>;

const MARKS = ['m', 'f', '!', '⚑', '⚐', EMOJI.M];
const HIDDENS = ['o', 'h', '?', '#', EMOJI.o];
const HIDDENS_OR_BLANKS = ['.', '-', '_', EMOJI[' '], GAP];
const HIDDENS_OR_MARKS = ['x', '*'];
const SYMBOLS = [...MARKS, ...HIDDENS, ...HIDDENS_OR_BLANKS, ...HIDDENS_OR_MARKS];

/** The meanings that an option can give, by their symbols in the plain form. */
const NAMEABLE: Record<string, { option: 'hidden' | 'blank' | 'marked'; words: string }> = {
  o: { option: 'hidden', words: 'hidden' },
  0: { option: 'blank', words: 'a blank' },
  M: { option: 'marked', words: 'a mark' },
};
const OPTIONS = '--hidden, --blank or --marked';

/** Returns the symbols that an option names: each character, or a whole such as `-1` or `null`. */
function symbolsIn(option: string): string[] {
  const text = normalised(option).toLowerCase();
  return CHARACTER_OR_NUMBER.test(text) ? [text] : [text, ...text];
}

/** Returns the symbols that the user named. Throws for one that has two meanings. */
function namedIn(given: PositionOptions): Meanings {
  const named: Meanings = new Map();
  for (const [meaning, { option }] of Object.entries(NAMEABLE)) {
    for (const text of given[option] ?? []) {
      // Words such as `null` and `flag` may share a letter.
      const isWord = /^\p{L}{3}/u.test(text);
      for (const symbol of symbolsIn(text)) {
        const other = NAMEABLE[named.get(symbol) ?? meaning].option;
        if (other !== option && !isWord)
          throw new GameError('usage', `--${other} and --${option} both name ${quoted(symbol)}.`);
        named.set(symbol, meaning);
      }
    }
  }
  return named;
}

/** Returns the meanings that a kind may have. An unknown character or whole number is hidden. */
function meaningsFor(kind: string, named: Meanings): string[] {
  const symbol = kind.toLowerCase();
  if (named.has(symbol)) return [named.get(symbol) as string];
  if (/^[0-8]$/.test(symbol)) return [symbol];
  if (MARKS.includes(symbol)) return ['M'];
  if (HIDDENS_OR_BLANKS.includes(symbol)) return ['o', '0'];
  if (HIDDENS_OR_MARKS.includes(symbol)) return ['o', 'M'];
  return CHARACTER_OR_NUMBER.test(symbol) ? ['o'] : [];
}

/** A gap is hidden or blank, whichever has no symbol, so it never touches the one that has. */
function roleOfGaps(kinds: string[], hasGaps: boolean, named: Meanings): GapRole {
  const kindsFor = (...meanings: string[]) =>
    kinds.filter((kind) => meaningsFor(kind, named).join() === meanings.join());
  const isNeeded = !kinds.some((kind) => meaningsFor(kind, named).includes('o'));
  if (named.has(GAP))
    return { meaning: named.get(GAP) === '0' ? 'blank' : 'hidden', neighbours: kinds, isNeeded };

  const blanks = kindsFor('0');
  // Beside `0`, an `x` is a mark only if there are gaps to be the hidden cells.
  const hiddens = kindsFor('o').concat(blanks.length > 0 && !hasGaps ? kindsFor('o', 'M') : []);
  const doubtful = kindsFor('o', '0');
  const taken = Math.min(blanks.length, 1) + Math.min(hiddens.length, 1) + doubtful.length;
  if (taken > 1) return { meaning: 'none', neighbours: [], isNeeded };
  const rivals = [...blanks, ...hiddens, ...doubtful];
  const neighbours = kinds.filter((kind) => !rivals.includes(kind));
  if (blanks.length > 0) return { meaning: 'hidden', neighbours, isNeeded };
  return { meaning: hiddens.length > 0 ? 'blank' : 'blank or hidden', neighbours, isNeeded };
}

/** Returns what the reader of pasted grids must know of a position's symbols. */
export function dialectOf(given: PositionOptions): Dialect {
  const named = namedIn(given);
  return {
    symbols: [...SYMBOLS, ...named.keys()],
    // `--blank 0` only states the default, so a 0 may still be a label.
    named: [...named.keys()].filter((symbol) => named.get(symbol) !== symbol),
    isWhole: given.isWhole ?? true,
    hasCount: given.bombs !== undefined,
    hasTurns: true,
    // Nobody asks about a grid whose cells are all clear.
    isEnough: (kinds) => kinds.some((kind) => !/^\d$/.test(meaningsFor(kind, named).join())),
    roleOfGaps: (kinds, hasGaps) => roleOfGaps(kinds, hasGaps, named),
  };
}

/** Returns the option that gives some kinds a meaning, as it is typed: `--hidden '.?'`. */
function optionNaming(kinds: string[], meaning: string, named: Meanings): string | undefined {
  const earlier = [...named.keys()].filter((one) => named.get(one) === meaning);
  const characters = earlier.filter((one) => CHARACTER_OR_NUMBER.test(one));
  const symbols = [...new Set([...characters, ...kinds])].filter((kind) => kind !== '0');
  const text = symbols.join('');
  // No option can name `-1` together with another symbol.
  const isNameable = symbols.length === 1 || [...text].length === symbols.length;
  if (!isNameable || text.includes("'")) return undefined;
  return `--${NAMEABLE[meaning].option} '${text}'`;
}

/** Returns whether some cell of one kind has a neighbour of another. */
function touches(rows: Row[], kind: string, others: string[]): boolean {
  const size = { rows: rows.length, cols: rows[0].cells.length };
  const cells = rows.flatMap((row) => row.cells);
  const isBeside = (cell: number) =>
    neighboursOf(size, cell).some((near) => others.includes(cells[near]));
  return cells.some((one, cell) => one === kind && isBeside(cell));
}

/** Two kinds that would have one meaning. */
interface Clash {
  readonly kind: 'clash';
  readonly rivals: string[];
  readonly meaning: string;
}

interface Ways {
  readonly kind: 'ways';
  readonly ways: Meanings[];
}

/** Lists each way to give the kinds meanings, with one symbol for each unless all are named. */
function listWays(kinds: string[], named: Meanings): Ways | Clash {
  const isNamed = (kind: string) => kind === '0' || named.has(kind.toLowerCase());
  const rivalIn = (way: Meanings, kind: string, meaning: string) =>
    [...way.keys()].find((other) => {
      if (other.toLowerCase() === kind.toLowerCase()) return way.get(other) !== meaning;
      return way.get(other) === meaning && !(isNamed(kind) && isNamed(other));
    });
  let ways: Meanings[] = [new Map()];
  for (const kind of kinds) {
    const meanings = meaningsFor(kind, named);
    const longer = ways.flatMap((way) =>
      meanings.filter((one) => !rivalIn(way, kind, one)).map((one) => new Map(way).set(kind, one)),
    );
    const [meaning] = meanings;
    if (longer.length === 0)
      return { kind: 'clash', rivals: [rivalIn(ways[0], kind, meaning) as string, kind], meaning };
    ways = longer;
  }
  return { kind: 'ways', ways };
}

/** Returns the clash to blame. A gap that touches nothing hidden is likely a blank, as it looks. */
function likeliestClash(rows: Row[], kinds: string[], clash: Clash, named: Meanings): Clash {
  const others = kinds.filter((kind) => kind !== GAP);
  const hiddens = others.filter((kind) => meaningsFor(kind, named).includes('o'));
  if (!kinds.includes(GAP) || touches(rows, GAP, hiddens)) return clash;
  const besideBlanks = listWays([...new Set(['0', ...others])], named);
  if (besideBlanks.kind === 'clash') return besideBlanks;
  const blank = others.find((kind) => meaningsFor(kind, named).join() === '0');
  return blank ? { kind: 'clash', rivals: [blank, GAP], meaning: '0' } : clash;
}

function refuseClash(rows: Row[], { rivals, meaning }: Clash, named: Meanings): never {
  const option = optionNaming(rivals, meaning, named);
  const ifSo = option ? `add ${option}` : 'use only one of them';
  const advice = `If they do, ${ifSo}. If not, name each with ${OPTIONS}.`;
  return refuseKinds(rows, rivals, `would both mean ${NAMEABLE[meaning].words}. ${advice}`);
}

/** A position's rows in the plain form, by one way to read its symbols. */
interface Reading {
  readonly way: Meanings;
  readonly plain: string[];
}

/**
 * Returns whether a game could look like a reading. Of its blanks, only those whose symbol could
 * mean something else are checked.
 */
function isPossible({ way, plain }: Reading, doubtful: string[], given: PositionOptions): boolean {
  const size = { rows: plain.length, cols: plain[0].length };
  const cells = plain.join('');
  const marks = cells.split('M').length - 1;
  if (marks > (given.bombs ?? marks)) return false;
  const hasHidden = cells.includes('o');
  const made = doubtful.map((kind) => way.get(kind));
  // Nobody asks about a grid with no hidden cell, unless it has cells that surely are marks.
  if (!hasHidden && (marks === 0 || made.includes('M'))) return false;
  const mayGoOn = given.isWhole === false && given.bombs === undefined;
  const checked = made.includes('0') ? /\d/g : /[1-8]/g;
  return [...cells.matchAll(checked)].every(({ 0: symbol, index: cell }) => {
    const around = neighboursOf(size, cell).map((near) => cells[near]);
    // A blank may touch a wrong mark, but that is too rare to rest a whole reading on.
    if (symbol === '0') return !around.includes(hasHidden ? 'o' : 'M');
    const covered = around.filter((near) => near === 'o' || near === 'M').length;
    return Number(symbol) <= covered + (mayGoOn ? 8 - around.length : 0);
  });
}

/** Throws for a kind that two readings give different meanings, with the option for each. */
function refuseReadings(rows: Row[], [first, second]: Reading[], named: Meanings): never {
  const kinds = [...first.way.keys()].filter((one) => first.way.get(one) !== second.way.get(one));
  const kind = kinds.find((one) => one !== GAP) ?? GAP;
  const options = [first, second].flatMap(
    ({ way }) => optionNaming([kind], way.get(kind) as string, named) ?? [],
  );
  const advice = options.length > 1 ? `Add ${listed(options)}.` : `Name each with ${OPTIONS}.`;
  return refuseKinds(rows, kinds, `could be read in two ways. ${advice}`);
}

/**
 * Returns rows in the plain form, if their doubtful symbols have exactly one possible meaning.
 * `.1#` gives `01o`, since `#` is hidden and that leaves `.` to be a blank.
 */
export function inPlainForm(rows: Row[], given: PositionOptions): string[] {
  const named = namedIn(given);
  const kinds = kindsIn(rows);
  const sure = [...'012345678', ...MARKS, ...HIDDENS, ...named.keys()];
  const doubtful = kinds.filter((kind) => !sure.includes(kind.toLowerCase()));
  const unknown = kinds.find((kind) => meaningsFor(kind, named).length === 0);
  if (unknown)
    refuseKinds(
      rows,
      [unknown],
      `is no cell. Write it as one character, or name it with ${OPTIONS}.`,
    );
  const found = listWays(kinds, named);
  if (found.kind === 'clash') refuseClash(rows, likeliestClash(rows, kinds, found, named), named);
  const readings = found.ways.map((way) => {
    const isPlain = kinds.every((kind) => way.get(kind) === kind);
    const spelled = (cells: string[]) => (isPlain ? cells : cells.map((kind) => way.get(kind)));
    return { way, plain: rows.map(({ cells }) => spelled(cells).join('')) };
  });
  const possible = readings.filter(
    (one) => doubtful.length === 0 || isPossible(one, doubtful, given),
  );
  if (possible.length > 1) refuseReadings(rows, possible, named);
  if (possible.length === 0)
    refuseKinds(rows, doubtful, `would not fit the rest. Name each symbol with ${OPTIONS}.`);
  return possible[0].plain;
}
