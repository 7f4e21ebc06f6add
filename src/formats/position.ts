import { neighboursOf } from '../engine/grid.ts';
import { parsing, withAdvice } from '../errors.ts';
import { EMOJI } from '../symbols.ts';
import { parseJsonPosition, type WrittenPosition } from './json-position.ts';
import { CHARACTER_OR_NUMBER, GAP, kindsIn, type Row, refuseKinds } from './pasted/cells.ts';
import type { Dialect } from './pasted/dialect.ts';
import { normalised, plainLines } from './pasted/lines.ts';
import { readPrinted } from './pasted/printed.ts';
import { readGrid } from './pasted/read.ts';

/** What the user said about a position. `isWhole` is false if it may be only a part of a board. */
type Given = Readonly<{ hidden?: string; blank?: string; bombs?: number; isWhole?: boolean }>;
/** The plain form's symbol for each kind of cell, or for each symbol that the user named. */
type Meanings = Map<string, string>;

const MARKS = ['m', 'f', '!', EMOJI.M];
const HIDDENS = ['o', 'h', '?', '#', EMOJI.o];
const HIDDENS_OR_BLANKS = ['.', '-', '_', EMOJI[' '], GAP];
const HIDDENS_OR_MARKS = ['x', '*'];
const SYMBOLS = [...MARKS, ...HIDDENS, ...HIDDENS_OR_BLANKS, ...HIDDENS_OR_MARKS];
const NAMES: Record<string, string> = { 0: 'a blank', o: 'hidden', M: 'a mark' };
const NAME_THEM = 'Name the symbols with --hidden and --blank.';
const PLAIN_FORM = 'The plain form is a line for each row: 0 to 8, o for hidden, M for a mark.';

/** Returns the symbols that an option names: each character, or a whole number such as `-1`. */
function namedBy(option: string | undefined, meaning: string): [string, string][] {
  const text = normalised(option ?? '').toLowerCase();
  const symbols = CHARACTER_OR_NUMBER.test(text) ? [text] : [text, ...text];
  return symbols.map((symbol) => [symbol, meaning]);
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
function besideGaps(kinds: string[], hasGaps: boolean, named: Meanings): string[] {
  if (named.has(GAP)) return kinds;
  const may = (kind: string, meaning: string) => meaningsFor(kind, named).includes(meaning);
  // Beside `0`, an `x` is a mark only if there are gaps to be the hidden cells.
  const isMark = (kind: string) => (hasGaps || !kinds.includes('0')) && may(kind, 'M');
  const rivals = kinds.filter((kind) => (may(kind, '0') || may(kind, 'o')) && !isMark(kind));
  return rivals.length > 1 ? [] : kinds.filter((kind) => !rivals.includes(kind));
}

/** Lists each way to give the kinds meanings, with one symbol for each unless all are named. */
function listWays(rows: Row[], kinds: string[], named: Meanings): Meanings[] {
  const isNamed = (kind: string) => kind === '0' || named.has(kind.toLowerCase());
  let ways: Meanings[] = [new Map()];
  for (const kind of kinds) {
    const meanings = meaningsFor(kind, named);
    if (meanings.length === 0) refuseKinds(rows, [kind], `is no cell. ${NAME_THEM}`);
    const rivalIn = (way: Meanings, meaning: string) =>
      [...way.keys()].find((other) => {
        if (other.toLowerCase() === kind.toLowerCase()) return way.get(other) !== meaning;
        return way.get(other) === meaning && !(isNamed(kind) && isNamed(other));
      });
    const rival = rivalIn(ways[0], meanings[0]) as string;
    ways = ways.flatMap((way) =>
      meanings.filter((one) => !rivalIn(way, one)).map((one) => new Map(way).set(kind, one)),
    );
    if (ways.length === 0)
      refuseKinds(rows, [rival, kind], `would both mean ${NAMES[meanings[0]]}. ${NAME_THEM}`);
  }
  return ways;
}

/** Returns whether a game could look so. Only blanks that a doubtful symbol made are checked. */
function isPossible(plain: string[], madeBlanks: boolean, given: Given): boolean {
  const size = { rows: plain.length, cols: plain[0].length };
  const cells = plain.join('');
  const marks = cells.split('M').length - 1;
  if (!cells.includes('o') || marks > (given.bombs ?? marks)) return false;
  return [...cells.matchAll(madeBlanks ? /\d/g : /[1-8]/g)].every(({ 0: symbol, index: cell }) => {
    const around = neighboursOf(size, cell).map((near) => cells[near]);
    if (symbol === '0') return !around.includes('o');
    const beyond = given.isWhole === false && given.bombs === undefined ? 8 - around.length : 0;
    return Number(symbol) <= beyond + around.filter((near) => near === 'o' || near === 'M').length;
  });
}

/** Returns rows in the plain form, if their doubtful symbols have exactly one possible meaning. */
function readCells(rows: Row[], named: Meanings, given: Given): string[] {
  const kinds = kindsIn(rows);
  const sure = [...'012345678', ...MARKS, ...HIDDENS, ...named.keys()];
  const doubtful = kinds.filter((kind) => !sure.includes(kind.toLowerCase()));
  const readings = listWays(rows, kinds, named).flatMap((way) => {
    const isPlain = kinds.every((kind) => way.get(kind) === kind);
    const spelled = (cells: string[]) => (isPlain ? cells : cells.map((kind) => way.get(kind)));
    const plain = rows.map(({ cells }) => spelled(cells).join(''));
    const madeBlanks = doubtful.some((kind) => way.get(kind) === '0');
    return doubtful.length === 0 || isPossible(plain, madeBlanks, given) ? [plain] : [];
  });
  if (readings.length === 1) return readings[0];
  const problem = readings.length > 1 ? 'could be read in two ways' : 'would not fit the rest';
  return refuseKinds(rows, doubtful, `${problem}. ${NAME_THEM}`);
}

/** Parses a position from any game, or from our own output. */
export function parsePosition(text: string, given: Given = {}): WrittenPosition {
  return parsing('bad-position', () => readPosition(text, given));
}

function readPosition(text: string, given: Given): WrittenPosition {
  if (/^\s*\{\s*"/.test(text)) return parseJsonPosition(text);
  const lines = plainLines(text);
  const logged = lines.map((line) => line.text).filter((line) => line.startsWith('{"ok":'));
  const printed = logged.length > 0 ? parseJsonPosition(logged.join('\n')) : readPrinted(lines);
  if (printed) return printed;
  const named = new Map([...namedBy(given.hidden, 'o'), ...namedBy(given.blank, '0')]);
  const dialect: Dialect = {
    symbols: [...SYMBOLS, ...named.keys()],
    isWhole: given.isWhole ?? true,
    besideGaps: (kinds, hasGaps) => besideGaps(kinds, hasGaps, named),
  };
  return withAdvice(PLAIN_FORM, () => {
    const { rows, bombs } = readGrid(lines, dialect);
    return { playerGrid: readCells(rows, named, { ...given, bombs: given.bombs ?? bombs }), bombs };
  });
}
