import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseBoard } from '../../src/formats/board.ts';
import { parsePosition } from '../../src/formats/position.ts';
import { makeSave, printGrid } from '../../src/index.ts';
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
  POSITION_NOTATIONS,
  playedGrids,
  solvedBoards,
  spellings,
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
  ['0️⃣1️⃣🟪/0️⃣1️⃣🟪', '01o/01o', /"🟪" as hidden/],
])('the position %j is %s, and the notes say how', (text, grid, notes) => {
  expect(positionOf(linesOf(text))).toBe(grid);
  expect(parsePosition(linesOf(text)).notes.join(' ')).toMatch(notes);
});

test.each([
  ['Board/-----/o2ooo/ooooo', /Line 2: It could be a title or a row/],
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
  ['92291/12921/01110', 'x..x./..x../.....'],
])('the board %j is %s', (text, board) => {
  expect(boardOf(linesOf(text))).toBe(board);
});

describe('what we print, we read', () => {
  function expectReadBack(text, game) {
    expect(positionOf(text), text).toBe(gridOf(game));
  }

  test.each(['text', 'grid', 'markdown', 'emoji', 'json'])('in %s', (format) => {
    const games = boardsWithMoves(13)
      .map(([board, moves]) => playAllowed(gameOf(board), moves))
      .filter(({ status }) => status === 'playing');
    fc.assert(
      fc.property(games, (game) => {
        const text = printGrid(game.view(), { format });
        expectReadBack(text, game);
        if (format !== 'grid') expect(parsePosition(text).fields.bombs).toBe(game.view().bombs);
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

  function check(texts, parse, gridIn, expectedOf, blank) {
    let refusals = 0;
    fc.assert(
      fc.property(texts, ({ text, rows }) => {
        if (refusalOf(() => parse(text))) return void refusals++;
        const expected = expectedOf(rows);
        if (/empty margin/.test(parse(text).notes.join()))
          expect(lacksOnlyMargin(gridIn(text), expected, blank), text).toBe(true);
        else expect(gridIn(text), text).toBe(expected.join('/'));
      }),
      { numRuns: RUNS },
    );
    expect(refusals / RUNS).toBeLessThan(0.05);
  }

  test('as a position', () => {
    check(
      spellings(playedGrids(), POSITION_NOTATIONS),
      parsePosition,
      positionOf,
      (rows) => rows,
      '0',
    );
  });

  test('as a board', () => {
    // With only bombs and spaces, nothing shows whether a space parts cells or is one.
    const hasNoPitch = ({ notation, layout }) =>
      notation[1] === ' ' && /spaced|aligned|padded/.test(layout);
    const texts = spellings(solvedBoards(), BOARD_NOTATIONS).filter((text) => !hasNoPitch(text));
    check(texts, parseBoard, boardOf, (rows) => rows.map((row) => row.replace(/\d/g, '.')), '\\.');
  });
});
