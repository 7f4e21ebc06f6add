import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseBoard } from '../../src/formats/board.ts';
import { resultOf } from '../../src/formats/pasted/read.ts';
import { parsePosition } from '../../src/formats/position.ts';
import { GameError, makeSave, printGrid } from '../../src/index.ts';
import { cliOn } from '../helpers/cli.ts';
import {
  boardsWithMoves,
  dealt,
  gameOf,
  gridOf,
  playAllowed,
  refusalOf,
  spelled,
} from '../helpers/games.ts';
import {
  BOARD_NOTATIONS,
  isAmbiguous,
  POSITION_NOTATIONS,
  playedGrids,
  solvedBoards,
  spelling,
} from '../helpers/spellings.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 1000);
const linesOf = (text) => text.replaceAll('/', '\n');
const positionOf = (text) => parsePosition(text).fields.playerGrid.join('/').replaceAll(' ', '0');
const boardOf = (text) => spelled(parseBoard(text));

test.each([
  ['oo1 1oo/oo1 1oo/oo1 1oo', 'oo101oo/oo101oo/oo101oo', /each gap as a blank/],
  ['+-----+/| 1???|/| 1121|/+-----+', '01ooo/01121', /each gap as a blank/],
  [',1,o/,1,o/,1,o', '1o/1o/1o', /Left out an empty margin/],
  [' 1???/ 1121', '1ooo/1121', /Left out an empty margin/],
  ['Board/-----/o2oo/oooo', 'o2oo/oooo', /the title up to line 2/],
  ['  0 1 2 3/0 0 1 ? ?/1 0 1 ? ?/2 0 1 ? ?', '01oo/01oo/01oo', /row and column labels/],
  ['  1 2 3 4/1 0 1 ? ?/2 0 1 ? ?/3 0 1 ? ?', '01oo/01oo/01oo', /row and column labels/],
  ['0 1 -1 -1/0 1 -1 -1/0 1 -1 -1', '01oo/01oo/01oo', /"-1" as hidden/],
  ["[['0', '1', '?', '?'],/ ['0', '1', '?', '?']]", '01oo/01oo', /^$/],
  ['01??/01??/01??/2 mines left', '01oo/01oo/01oo', /the text from line 4/],
  ['2026-12-26/00001-----/00001-----', '00001ooooo/00001ooooo', /the title/],
  ['Monday/-,-,-/1,2,1/?,?,?', '000/121/ooo', /the title/],
  ['0 | ? | ? | ? |/1 | ? | 1 | ? |/2 | ? | ? | ? |', 'ooo/o1o/ooo', /the row labels/],
  [
    '2|2|1|  |/M|M|1|  |/2|2|1|  |/ | | |  |/1|1|1|1 |/?|?|?|? |',
    '2210/MM10/2210/0000/1111/oooo',
    /gap/,
  ],
  ["['?', '?', '?']/[1, 2, '?']/[0, 1, '?']", 'ooo/12o/01o', /^$/],
  ['    0 1 2/    -----/0 | 0 1 ?/1 | 0 1 ?/2 | 0 1 ?', '01o/01o/01o', /row and column labels/],
  [' |123|/-|---|/1|01?|/2|01?|/3|01?|/-|---|', '01o/01o/01o', /row and column labels/],
  ['  1 2 3/A 0 1 _/B 0 1 _/C 0 1 _', '01o/01o/01o', /"_" as hidden.*row and column labels/],
  ['r,1,2,3/1,0,1,?/2,0,1,?/3,0,1,?', '01o/01o/01o', /row and column labels/],
  ['0 1 2 3/1 0 1 ?/2 0 1 ?/3 0 1 ?', '01o/01o/01o', /row and column labels/],
  ['#####/#01.#/#01.#/#####', '01o/01o', /"." as hidden.*a frame of "#"/],
  ['###/111/000', 'ooo/111/000', /^$/],
  ['1o?', '1oo', /^$/],
  ['=====/U U U/1 3 M/  1 1', 'ooo/13M/011', /"U" as hidden and each gap/],
  ['| 0 | 1 | 2 |/| - | - | - |/| 0 | 1 | ? |/| 0 | 1 | ? |', '01o/01o', /column labels/],
  ['2026-12-26T10:11:12.1234567Z {"ok":true,"playerGrid":[" 1o"]}', '01o', /^$/],
  ['0️⃣1️⃣🟪/0️⃣1️⃣🟪', '01o/01o', /"🟪" as hidden/],
])('the position %j is %s, and the notes say how', (text, grid, notes) => {
  expect(positionOf(linesOf(text))).toBe(grid);
  expect(parsePosition(linesOf(text)).notes.join(' ')).toMatch(notes);
});

test.each([
  ['Board/-----/o2ooo/ooooo', /Line 2: As a blank, "-" would touch a hidden cell/],
  ['_1U/U__', /Line 1: As a blank, "_" would touch a hidden cell/],
  ['Minesweeper/===========/[1][o]/[1][o]', /Line 3: .* not "\[" in column 0\.$/],
  ['3/3/01./01./01.', /Line 1: Expected 3 cells as in other rows, not 1/],
  ['1/0 1 x/0 1 x/0 1 x', /Line 1: Expected 3 cells as in other rows, not 1/],
  ['01o/０１ｑ/01o', /Line 2: .* not "ｑ" in column 2\.$/],
  ['|1|2/1|1|?/2|1|?', /Line 1: It could be labels or a row/],
  ['o1  1o/      /oo11oo', /Line 2: It could be an empty line or a row of blanks/],
  ['||:one:||||:bomb:||', /chat spoilers/],
  ['# 10/1oo/ooo', /Line 1: It could be a title or a row/],
  ['10x2x1/o o o o o 1        /o o o o o 1        ', /Line 1: It gives the size/],
  ['0 1 U/0 1 V', /Line 1: .* not "U" in column 2/],
  ['oo1 1oo/oo11oo', /Line 2: Expected 7 cells .* Spaces count as cells/],
])('the position %j is refused with its cause', (text, cause) => {
  expect(refusalOf(() => parsePosition(linesOf(text))).message).toMatch(cause);
});

test.each([
  ['*1 1*/11 11', 'x...x/.....'],
  ['……/.x..../..x...', '....../.x..../..x...'],
  ['.x./...//..x/x..', '.x./.../..x/x..'],
  ['[[false,true,false],[false,false,false]]', '.x./...'],
  ['0*0/000', '.x./...'],
  ['[[1,-1,1],[1,1,1]]', '.x./...'],
  ['[[0 1 0]/ [0 0 0]]', '.x./...'],
  ['[" * ","   "]', '.x./...'],
  ['.@./...', '.x./...'],
  ['-  -  -/.  *  ./.  .  ./-  -  -', '.x./...'],
  ['---/.x./.../---', '.x./...'],
  ['Title/---/..x/x..', '..x/x..'],
  ['---/-x-/---', '.../.x./...'],
  ['#####/#.x.#/#...#/#####', '.x./...'],
  ['###/#../...', 'xxx/x../...'],
  ['+*+/+++/*++', '.x./.../x..'],
  ['[0, 1, 0]/[0, 0, 0]', '.x./...'],
  ['| - | * |/| - | - |/| * | - |', '.x/../x.'],
  ['92291/12921/01110', 'x..x./..x../.....'],
])('the board %j is %s', (text, board) => {
  expect(boardOf(linesOf(text))).toBe(board);
});

test.each([
  ['*\t \t*/ \t*\t ', /Line 1: Its tabs or its spaces could be cells/],
  ['+---+', /no rows/],
])('the board %j is refused with its cause', (text, cause) => {
  expect(refusalOf(() => parseBoard(linesOf(text))).message).toMatch(cause);
});

test('the spaces between column labels do not count against the limit', () => {
  const labels = Array.from({ length: 704 }, (_, col) => String(col));
  const row = labels.map((_, col) => (col ? '.' : 'x'));
  const lines = [labels, row].map((cells) => cells.map((cell) => cell.padStart(4)).join(''));
  expect(parseBoard(lines.join('\n'))).toMatchObject({ rows: 1, cols: 704 });
});

test('a heat map is not taken for a position', async () => {
  const cli = await cliOn('x.', 'new beginner --seed 52 --force', 'clear 4 4');
  const { out } = await cli('odds -f emoji');
  expect(refusalOf(() => parsePosition(out)).message).toMatch(/Line \d+: Expected/);
});

describe('what we print, we read', () => {
  function expectReadBack(text, game) {
    expect(positionOf(text), text).toBe(gridOf(game));
  }

  test('in every format that holds a position', () => {
    const games = boardsWithMoves(13)
      .map(([board, moves]) => playAllowed(gameOf(board), moves))
      .filter(({ status }) => status === 'playing');
    fc.assert(
      fc.property(games, (game) => {
        for (const format of ['text', 'grid', 'markdown', 'emoji', 'json']) {
          const text = printGrid(game.view(), { format });
          expectReadBack(text, game);
          if (format !== 'grid') expect(parsePosition(text).fields.bombs).toBe(game.view().bombs);
        }
      }),
      { numRuns: RUNS / 5 },
    );
  });

  test.each([
    [9, 9],
    [16, 30],
    [12, 120],
    [101, 4],
  ])('at %ix%i, however the command lays it out, and from a CI log', async (rows, cols) => {
    const game = dealt({ rows, cols, bombs: Math.floor((rows * cols) / 7) }, 1);
    game.auto({ steps: 9, noGuess: true });
    const cli = await cliOn('x.');
    cli.file('game.json', makeSave(game));
    for (const words of ['show', 'show --color always', 'show --no-menu', 'hint']) {
      for (const [kind, columns] of [
        ['pipe'],
        ['terminal', 40],
        ['terminal', 80],
        ['terminal', 200],
      ]) {
        const { out } = await cli(words, { kind, columns, rows: 24 });
        expectReadBack(out, game);
        expectReadBack(out.replace(/^/gm, '2026-12-26T10:11:12.1234567Z '), game);
      }
    }
  });
});

describe('a respelled grid is that grid or is refused', () => {
  /** Whether `read` is `rows` without blank rows and columns at its edges. */
  function lacksOnlyMargin(read, rows, blank) {
    const core = (grid) => {
      const kept = grid.join('/').replace(new RegExp(`^(${blank}+/)+|(/${blank}+)+$`, 'g'), '');
      let lines = kept.split('/');
      for (const edge of [new RegExp(`^${blank}`), new RegExp(`${blank}$`)])
        while (lines.every((line) => edge.test(line)))
          lines = lines.map((line) => line.replace(edge, ''));
      return lines.join('/');
    };
    return core(read.split('/')) === core(rows);
  }

  function check(grids, notations, parse, gridIn, blank) {
    const firstSeed = (fc.readConfigureGlobal().seed - 1) * RUNS;
    const read = Array.from({ length: RUNS }, (_, at) => spelling(grids, notations, firstSeed + at))
      .map((one) => ({ ...one, parsed: resultOf(() => parse(one.text)) }))
      .filter(({ parsed }) => !(parsed instanceof GameError));
    expect(read.length / RUNS).toBeGreaterThan(0.95);
    for (const { text, rows, parsed } of read.filter((spelled) => !isAmbiguous(spelled))) {
      const expected = rows.map((row) => (blank === '0' ? row : row.replace(/\d/g, '.')));
      if (/empty margin/.test(parsed.notes.join()))
        expect(lacksOnlyMargin(gridIn(text), expected, blank), text).toBe(true);
      else expect(gridIn(text), text).toBe(expected.join('/'));
    }
  }

  test('as a position', () => {
    check(playedGrids(RUNS / 20), POSITION_NOTATIONS, parsePosition, positionOf, '0');
  });

  test('as a board', () => {
    check(solvedBoards(RUNS / 20), BOARD_NOTATIONS, parseBoard, boardOf, '\\.');
  });
});
