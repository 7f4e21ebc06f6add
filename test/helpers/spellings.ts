import { createRandom } from '../../src/engine/random.ts';
import { dealt, gridOf } from './games.ts';
import { clearWhere } from './positions.ts';

// The ways in which people write a grid down, combined freely. `grid` is a list of rows of tokens.

const quoted = (quote) => (cell) =>
  /^(-?\d+|true|false)$/.test(cell) ? cell : quote + cell + quote;
const rowList = (separator, quote) => (row) => `[${row.map(quoted(quote)).join(separator)}]`;
const listOf = (separator, quote) => (grid) =>
  `[${grid.map(rowList(separator, quote)).join(`${separator.trim()}\n `)}]`.split('\n');

const LISTS = {
  json: listOf(',', '"'),
  python: listOf(', ', "'"),
  numpy: listOf(' ', "'"),
  'a list a row': (grid) => grid.map(rowList(', ', "'")),
  strings: (grid) => [JSON.stringify(grid.map((row) => row.join('')))],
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
  ['#', '#'],
];

/** Each makes a rule for a line, whose columns are `width` wide. */
const RULES = {
  dashes: (line) => '-'.repeat(line.length),
  equals: (line) => '='.repeat(line.length),
  corners: (line) => `+${'-'.repeat(line.length - 2)}+`,
  crossings: (line) => line.replace(/[^|]/g, '-').replaceAll('|', '+'),
  table: (line) => line.replace(/[^|]/g, '-'),
  box: (line) => `┌${'─'.repeat(line.length - 2)}┐`,
  columns: (line) => line.replace(/\S/g, '-'),
};

const DRESSINGS = [
  (lines) => lines,
  (lines) => lines,
  (lines) => ['Stuck on Friday', '', ...lines],
  (lines) => ['My puzzle of the day', '====================', ...lines],
  (lines) => ['# a hard one', ...lines],
  (lines) => [...lines, '', 'What shall I try next?'],
  (lines) => ['```text', ...lines, '```'],
  (lines) => lines.map((line) => `2026-12-26T10:11:12.1234567Z ${line}`),
];

function tableOf(cells, pick) {
  const isNarrow = cells.flat().every((token) => [...token].length === 1);
  const separator = pick(SEPARATORS.filter((text) => text || isNarrow));
  const [rowLabel, colLabel, sides] = [pick(LABELS), pick(LABELS), pick(SIDES)];
  const [left, right] =
    sides[0] === '#' && (rowLabel || colLabel || cells.flat().includes('#')) ? ['', ''] : sides;
  const header =
    colLabel && cells[0].map((_, col) => (separator ? colLabel(col) : colLabel(col).at(-1)));
  const grid = header ? [header, ...cells] : cells;
  const width = /^ +$| \| /.test(separator)
    ? Math.max(...grid.flat().map(({ length }) => length))
    : 0;
  const joint = separator
    ? pick(/[ |]/.test(separator[0]) ? [separator, ' | '] : [separator])
    : pick([' ', ': ', '|']);
  const lines = grid.map((row, at) => {
    const label = rowLabel && (header && at === 0 ? '' : rowLabel(at - Number(Boolean(header))));
    const start = rowLabel
      ? label.padStart(/^[,;\t]/.test(joint) ? 0 : 2) + (label || joint !== ': ' ? joint : '  ')
      : '';
    const tokens = row.map((cell) =>
      /^[,;\t]/.test(separator) ? cell.trim() : cell.padStart(width),
    );
    const gap = left === '#' ? separator : '';
    return left + gap + start + tokens.join(separator) + gap + right;
  });
  if (left === '#') {
    const edge = Array(cells[0].length + 2)
      .fill('#')
      .join(separator);
    return { lines: [edge, ...lines, edge], separator, sides: '#' };
  }
  const ruleName = pick([undefined, undefined, ...Object.keys(RULES)]);
  const rule = RULES[ruleName]?.(
    lines.reduce((longest, line) => (line.length > longest.length ? line : longest)),
  );
  const place = rule && pick(['around', 'around', 'between', header ? 'below labels' : 'around']);
  const ruled = {
    around: [rule, ...lines, rule],
    between: [rule, ...lines.flatMap((line) => [line, rule])],
    'below labels': lines.toSpliced(1, 0, rule),
  };
  return {
    lines: ruled[place] ?? lines,
    separator,
    sides: left + right,
    rule,
    hasRowLabels: Boolean(rowLabel),
    hasHeader: Boolean(header),
  };
}

/** Spells one of some grids in the way that a seed picks. Each notation maps symbols to tokens. */
export function spelling(grids, notations, seed) {
  const random = createRandom('spelling', String(seed));
  const pick = (choices) => choices[random(choices.length)];
  const [rows, notation] = [pick(grids), pick(notations)];
  const cells = rows.map((row) => [...row].map((symbol) => notation[symbol] ?? symbol));
  const lists = Object.keys(LISTS).filter(
    (name) => name !== 'strings' || cells.flat().every((token) => [...token].length === 1),
  );
  const list = random(6) === 0 && pick(lists);
  const { lines, ...layout } = list ? { lines: LISTS[list](cells), list } : tableOf(cells, pick);
  const text = pick(DRESSINGS)(lines).join(pick(['\n', '\r\n']));
  return { rows, notation, cells, text, ...layout };
}

export const POSITION_NOTATIONS = [
  {},
  { 0: ' ' },
  { o: '?', M: 'F' },
  { o: '#', 0: '.', M: '!' },
  { o: 'H', 0: '_', M: '*' },
  { o: '?', 0: '-' },
  { o: '-1' },
  { o: '10', M: 'F' },
  { o: 'U', 0: ' ' },
  { o: '.', M: 'F' },
  { o: '-', M: 'F' },
  { o: '🟪', 0: '⬜', M: '🚩' },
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

/** The grids of games in progress, with `0` for a blank. */
export function playedGrids(count) {
  return gamesOf(count, 6)
    .map((game, seed) => {
      game.auto({ steps: 1 + (seed % 13), noGuess: true });
      return gridOf(game).split('/');
    })
    .filter((rows) => rows.join().includes('o'));
}

/** Solved boards: rows of `x` and digits. */
export function solvedBoards(count) {
  return gamesOf(count, 7).map((game) =>
    gridOf(clearWhere(game, () => true))
      .replaceAll('o', 'x')
      .split('/'),
  );
}

/** Whether no reader could tell this spelling from that of another grid. */
export function isAmbiguous({
  cells,
  notation,
  separator = ',',
  sides = '',
  rule = '',
  hasRowLabels,
}) {
  const tokens = cells.flat();
  // Dashes as wide as the rows are a row, if dashes are cells or nothing else is a blank.
  const hasBlank = tokens.some((token) => /^(?:[0._⬜]|false)$/u.test(token));
  if (/^[-\s|]+$/.test(rule) && (tokens.includes('-') || !hasBlank)) return true;
  // A bar that closes every row is a frame, and not the start of a blank cell.
  if (separator.includes('|') && cells.every((row) => row.at(-1) === ' ')) return true;
  // With nothing but bombs and spaces, every space is a cell.
  const isPadded = sides.includes(' ') || hasRowLabels || /^ +$/.test(separator);
  if (notation[1] === ' ') return isPadded;
  // A space inside a frame is a blank, unless it touches a hidden cell.
  return separator === '' && isPadded && !hasBlank;
}
