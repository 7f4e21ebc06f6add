import { createRandom } from '../../src/engine/random.ts';
import { autoplay } from '../../src/game/autoplay.ts';
import { dealt, gridOf } from './games.ts';
import { clearWhere } from './positions.ts';

// The ways in which people write a grid down, combined freely. `cells` is a list of rows of tokens.

const quoted = (quote) => (cell) =>
  /^(-?\d+|true|false)$/.test(cell) ? cell : quote + cell + quote;
const rowList = (separator, quote) => (row) => `[${row.map(quoted(quote)).join(separator)}]`;
const listOf = (separator, quote) => (cells) =>
  `[${cells.map(rowList(separator, quote)).join(`${separator.trim()}\n `)}]`.split('\n');

const LISTS = {
  json: listOf(',', '"'),
  python: listOf(', ', "'"),
  numpy: listOf(' ', "'"),
  'a list a row': (cells) => cells.map(rowList(', ', "'")),
  'a cell a line': (cells) => JSON.stringify(cells, null, 2).split('\n'),
  strings: (cells) => [JSON.stringify(cells.map((row) => row.join('')))],
};

const SEPARATORS = ['', '', ' ', ' ', '  ', ',', ', ', ';', '\t', ' | ', '|'];
const counting = (first) => (at) =>
  first === 'A' ? String.fromCharCode(65 + at) : String(first + at);
const LABELS = [undefined, undefined, undefined, counting(0), counting(1), counting('A')];
const SIDES = [
  ['', ''],
  ['', ''],
  ['', ''],
  ['|', '|'],
  ['| ', ' |'],
  ['', ' |'],
  ['│', '│'],
];

/** Each makes a rule for a line. */
const RULES = {
  dashes: (line) => '-'.repeat(line.length),
  equals: (line) => '='.repeat(line.length),
  corners: (line) => `+${'-'.repeat(line.length - 2)}+`,
  crossings: (line) => line.replace(/[^|]/g, '-').replaceAll('|', '+'),
  table: (line) => line.replace(/[^|]/g, '-'),
  box: (line) => `┌${'─'.repeat(line.length - 2)}┐`,
  columns: (line) => line.replace(/\S/g, '-'),
};

const DRESSINGS = {
  none: (lines) => lines,
  title: (lines) => ['Stuck on Friday', '', ...lines],
  'underlined title': (lines) => ['My puzzle of the day', '====================', ...lines],
  comment: (lines) => ['# a hard one', ...lines],
  question: (lines) => [...lines, '', 'What shall I try next?'],
  fence: (lines) => ['```text', ...lines, '```'],
  timestamps: (lines) => lines.map((line) => `2026-12-26T10:11:12.1234567Z ${line}`),
  colours: (lines) => lines.map((line) => line.replace(/[1-8]/g, '\x1b[1;34m$&\x1b[0m')),
  'size line': (lines, cells) => [`${cells.length} ${cells[0].length}`, ...lines],
  'empty lines around': (lines) => ['', ...lines, '', ''],
};

/** What people, editors and other programs do to a table. `at` is one of its lines. */
const MISHAPS = {
  'note after the first line': (lines) => lines.with(0, `${lines[0]} <- began here`),
  'note after the last line': (lines) => lines.with(-1, `${lines.at(-1)} <- stuck here`),
  'comment after a line': (lines, at) => lines.with(at, `${lines[at]} # this one`),
  'empty line inside': (lines, at) => lines.toSpliced(at, 0, ''),
  'double spacing': (lines) => lines.flatMap((line) => [line, '']),
  trimmed: (lines) => lines.map((line) => line.trimEnd()),
  indented: (lines) => lines.map((line) => `    ${line}`),
  'trailing spaces': (lines) => lines.map((line) => `${line}  `),
  'given twice': (lines) => [...lines, '', ...lines],
};

function tableOf(cells, pick) {
  const isNarrow = cells.flat().every((token) => [...token].length === 1);
  const separator = pick(SEPARATORS.filter((text) => text || isNarrow));
  const [rowLabel, colLabel, [left, right]] = [pick(LABELS), pick(LABELS), pick(SIDES)];
  const header =
    colLabel && cells[0].map((_, col) => (separator ? colLabel(col) : colLabel(col).at(-1)));
  const grid = header ? [header, ...cells] : cells;
  const width = /^ +$| \| /.test(separator)
    ? Math.max(...grid.flat().map(({ length }) => length))
    : 0;
  const joint = separator
    ? pick(/[ |]/.test(separator[0]) ? [separator, ' | '] : [separator])
    : pick([' ', ': ', '|']);
  const hasFields = /^[,;\t]/.test(separator);
  const closing = hasFields && !right ? pick(['', '', '', separator]) : '';
  const lines = grid.map((row, at) => {
    const label = rowLabel && (header && at === 0 ? '' : rowLabel(at - Number(Boolean(header))));
    const start = rowLabel
      ? label.padStart(hasFields ? 0 : 2) + (label || joint !== ': ' ? joint : '  ')
      : '';
    const tokens = row.map((cell) => (hasFields ? cell.trim() : cell.padStart(width)));
    return left + start + tokens.join(separator) + closing + right;
  });
  const rule = RULES[pick([undefined, undefined, ...Object.keys(RULES)])]?.(
    lines.reduce((longest, line) => (line.length > longest.length ? line : longest)),
  );
  const place =
    rule?.trim() && pick(['around', 'around', 'between', header ? 'below labels' : 'around']);
  const ruled = {
    around: [rule, ...lines, rule],
    between: [rule, ...lines.flatMap((line) => [line, rule])],
    'below labels': lines.toSpliced(1, 0, rule),
  };
  return { lines: ruled[place] ?? lines, separator, sides: left + right, closing, rule };
}

/** Writes some cells of one kind with a second symbol, which the cells of a whole side all get. */
function withSecondSymbol(cells, [symbol, second], pick) {
  const isChanged = pick([
    (row) => row === 0,
    (_, col) => col === 0,
    (row, col) => (row + col) % 3,
  ]);
  return cells.map((tokens, row) =>
    tokens.map((token, col) => (token === symbol && isChanged(row, col) ? second : token)),
  );
}

function anySpelling(grids, notations, pick) {
  const [grid, { twice, ...notation }] = [pick(grids), pick(notations)];
  const tokens = grid.rows.map((row) => [...row].map((symbol) => notation[symbol] ?? symbol));
  const cells = twice ? withSecondSymbol(tokens, twice, pick) : tokens;
  const lists = Object.keys(LISTS).filter(
    (name) => name !== 'strings' || cells.flat().every((token) => [...token].length === 1),
  );
  const list = pick([true, false, false, false, false, false]) && pick(lists);
  const { lines, ...layout } = list ? { lines: LISTS[list](cells), list } : tableOf(cells, pick);
  const mishap = !list && pick([true, false, false]) && pick(Object.keys(MISHAPS));
  const dressing = pick(['none', ...Object.keys(DRESSINGS)]);
  const marred = mishap ? MISHAPS[mishap](lines, pick([...lines.keys()])) : lines;
  const text = DRESSINGS[dressing](marred, cells).join(pick(['\n', '\r\n']));
  return { ...grid, ...layout, cells, text, mishap, dressing, twice };
}

/** Spells one of some grids in the way that a seed picks. Each notation maps symbols to tokens. */
export function spelling(grids, notations, seed) {
  const random = createRandom('spelling', String(seed));
  for (;;) {
    const spelled = anySpelling(grids, notations, (choices) => choices[random(choices.length)]);
    if (!isAlsoAnotherGrid(spelled)) return spelled;
  }
}

export const POSITION_NOTATIONS = [
  {},
  { 0: ' ' },
  { o: ' ', M: 'F' },
  { o: '?', M: 'F' },
  { o: '#', 0: '.', M: '!' },
  { o: 'H', 0: '_', M: '*' },
  { o: '?', 0: '-' },
  { o: 'x', M: 'F' },
  { o: '-1' },
  { o: '10', M: 'F' },
  { o: 'U', 0: ' ' },
  { o: '.', M: 'F' },
  { o: '-', M: 'F' },
  { o: '🟪', 0: '⬜', M: '🚩' },
  { o: '?', M: '!', twice: ['?', '.'] },
];

/** For rows of `x` and the digits of a solved board. */
export const BOARD_NOTATIONS = [
  ...[
    ['x', '.'],
    ['*', '0'],
    ['*', ' '],
    ['*', '-'],
    ['*', '+'],
    ['#', '.'],
    ['1', '0'],
    ['true', 'false'],
    ['M', '_'],
    ['@', '.'],
    ['-1', '0'],
    ['💣', '⬜'],
  ].map(([x, safe]) => ({ x, ...Array(9).fill(safe) })),
  { ...Array(9).fill('.'), twice: ['x', '#'] },
  { x: '*' },
  { x: '*', 0: ' ' },
  { x: '-1' },
  { x: '9' },
];

function gamesOf(count, cellsABomb) {
  return Array.from({ length: count }, (_, seed) => {
    const [rows, cols] = [3 + (seed % 10), 3 + ((seed * 7 + (seed >> 3)) % 10)];
    return dealt({ rows, cols, bombs: Math.ceil((rows * cols) / cellsABomb) }, seed);
  });
}

/** The `rows` and `bombs` of games in progress, with `0` for a blank. */
export function playedGrids(count) {
  return gamesOf(count, 6)
    .map((game, seed) => {
      autoplay(game, { steps: 1 + (seed % 13), noGuess: true });
      return { rows: gridOf(game).split('/'), bombs: game.view().bombs };
    })
    .filter(({ rows }) => rows.join().includes('o'));
}

/** Solved boards, whose `rows` are of `x` and digits. */
export function solvedBoards(count) {
  return gamesOf(count, 7).map((game) => ({
    rows: gridOf(clearWhere(game, () => true))
      .replaceAll('o', 'x')
      .split('/'),
  }));
}

/** Whether an ordinary file of another grid has the same text, so that no reader could refuse it. */
function isAlsoAnotherGrid({ cells, list, separator, sides, closing, rule, mishap }) {
  if (list) return false;
  const tokens = new Set(cells.flat());
  const mayHaveGaps = tokens.has(' ') || !/(^|,)([0._⬜+-]|false)(,|$)/u.test([...tokens].join());
  // A rule with a dash for each column is a row of dashes.
  if (tokens.has('-') && rule?.split('-').length === cells[0].length + 1) return true;
  // A separator that closes every row is a column of empty cells.
  if (closing && mayHaveGaps) return true;
  // Between bombs and nothing else, spaces that separate or pad are safe cells.
  if (tokens.size === 2 && tokens.has(' ') && tokens.has('*') && /^ +$/.test(separator))
    return true;
  // Spaces beside unseparated rows are columns of blanks.
  if (/indented|trailing/.test(mishap) && !separator && !sides && mayHaveGaps) return true;
  // A last row or column of spaces leaves no trace when it is trimmed.
  const isLost = (side) => side.every((token) => token === ' ');
  return mishap === 'trimmed' && (isLost(cells.at(-1)) || isLost(cells.map((row) => row.at(-1))));
}
