import fc from 'fast-check';
import { dealt, gridOf } from './games.ts';
import { clearWhere } from './positions.ts';

// The ways in which people write a grid down. `grid` is a list of rows of tokens.

const widthOf = (grid) => Math.max(...grid.flat().map(({ length }) => length));
const joinedBy = (separator) => (grid) => grid.map((row) => row.join(separator));
const listOf = (separator, quote) => (grid) =>
  grid.map((row, at) => {
    const cells = row.map((cell) =>
      /^(-?\d+|true|false)$/i.test(cell) ? cell : quote + cell + quote,
    );
    return `${at ? ' ' : '['}[${cells.join(separator)}]${at === grid.length - 1 ? ']' : separator.trim()}`;
  });
const aligned = (grid) =>
  grid.map((row) => row.map((cell) => cell.padStart(widthOf(grid))).join(' '));
const framed = (lines) => {
  const edge = `+${'-'.repeat(lines[0].length)}+`;
  return [edge, ...lines.map((line) => `|${line}|`), edge];
};
const withLabels = (grid, from) => [
  [' ', ...grid[0].map((_, col) => String(from + col))],
  ...grid.map((row, at) => [String(from + at), ...row]),
];
const table = (grid) => {
  const [header, ...rows] = grid.map((row) => `| ${row.join(' | ')} |`);
  return [header, `|${' --- |'.repeat(grid[0].length)}`, ...rows];
};
const csv = (separator) => (grid) =>
  grid.map((row) => row.map((cell) => cell.trim()).join(separator));

/** Layouts that need every token to be one character. */
export const COMPACT_LAYOUTS = {
  compact: joinedBy(''),
  framed: (grid) => framed(joinedBy('')(grid)),
  strings: (grid) => [JSON.stringify(joinedBy('')(grid))],
  'labelled rows': (grid) => grid.map((row, at) => `${at}: ${row.join('')}`),
};

export const SEPARATED_LAYOUTS = {
  spaced: joinedBy(' '),
  aligned,
  commas: csv(','),
  semicolons: csv(';'),
  tabs: csv('\t'),
  'padded frame': (grid) => framed(aligned(grid).map((line) => ` ${line} `)),
  'labels from 0': (grid) => aligned(withLabels(grid, 0)),
  'labels from 1': (grid) => aligned(withLabels(grid, 1)),
  'labelled commas': (grid) => csv(',')(withLabels(grid, 0)),
  table: (grid) => table(withLabels(grid, 0)),
  json: listOf(',', '"'),
  python: listOf(', ', "'"),
  numpy: listOf(' ', "'"),
};

const DRESSINGS = {
  bare: (lines) => lines,
  title: (lines) => ['Stuck on Friday', '', ...lines],
  comment: (lines) => ['# a hard one', ...lines],
  prose: (lines) => [...lines, '', 'What shall I try next?'],
  fence: (lines) => ['```text', ...lines, '```'],
};

/** Spells rows of symbols in a random way, with `notations` to map each symbol to its token. */
export function spellings(grids, notations) {
  const layouts = { ...COMPACT_LAYOUTS, ...SEPARATED_LAYOUTS };
  const oneOf = (choices) => fc.constantFrom(...Object.keys(choices));
  return fc
    .tuple(
      grids,
      fc.constantFrom(...notations),
      oneOf(layouts),
      oneOf(DRESSINGS),
      fc.constantFrom('\n', '\r\n'),
    )
    .filter(
      ([, notation, layout]) =>
        layout in SEPARATED_LAYOUTS ||
        Object.values(notation).every((token) => [...token].length === 1),
    )
    .map(([rows, notation, layout, dressing, lineEnd]) => {
      const grid = rows.map((row) => [...row].map((symbol) => notation[symbol] ?? symbol));
      return {
        rows,
        layout,
        notation,
        text: DRESSINGS[dressing](layouts[layout](grid)).join(lineEnd),
      };
    });
}

export const POSITION_NOTATIONS = [
  {},
  { 0: ' ' },
  { o: '?', M: 'F' },
  { o: '#', 0: '.', M: '!' },
  { o: 'H', 0: '_', M: '*' },
  { o: '-1' },
  { o: '10', M: 'F' },
  { o: 'U', 0: ' ' },
  { o: '.', M: 'F' },
  { o: '🟪', 0: '⬜', M: '🚩' },
];

/** For rows of `x` and the digits of a solved board. */
export const BOARD_NOTATIONS = [
  ...[
    ['x', '.'],
    ['*', '0'],
    ['*', ' '],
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

/** The grids of games in progress, with `0` for a blank. */
export function playedGrids() {
  const side = fc.integer({ min: 3, max: 12 });
  return fc
    .tuple(side, side, fc.nat(), fc.integer({ min: 1, max: 15 }))
    .map(([rows, cols, seed, steps]) => {
      const game = dealt({ rows, cols, bombs: Math.ceil((rows * cols) / 6) }, seed);
      game.auto({ steps, noGuess: true });
      return gridOf(game).split('/');
    })
    .filter((rows) => rows.join().includes('o'));
}

/** Solved boards: rows of `x` and digits. */
export function solvedBoards() {
  const side = fc.integer({ min: 3, max: 12 });
  return fc.tuple(side, side, fc.nat()).map(([rows, cols, seed]) => {
    const game = clearWhere(
      dealt({ rows, cols, bombs: Math.ceil((rows * cols) / 7) }, seed),
      () => true,
    );
    return gridOf(game).replaceAll('o', 'x').split('/');
  });
}
