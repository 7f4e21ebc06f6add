import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseBoard } from '../../src/formats/board.ts';
import { parsePosition } from '../../src/formats/position.ts';
import { autoplay } from '../../src/game/autoplay.ts';
import { makeSave, newGame, odds, printGrid } from '../../src/index.ts';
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
  spelling,
} from '../helpers/spellings.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 2000);
const linesOf = (text) => text.replaceAll('/', '\n');
const positionOf = (text, given) =>
  parsePosition(text, given).playerGrid.join('/').replaceAll(' ', '0');
const boardOf = (text) => spelled(parseBoard(text));

test.each([
  ['oo1 1oo/oo1 1oo/oo1 1oo', 'oo101oo/oo101oo/oo101oo'],
  ['+-----+/| 1???|/| 1121|/+-----+', '01ooo/01121'],
  [',1,o/,1,o/,1,o', '01o/01o/01o'],
  ['1111 /1o11 ', '1111/1o11'],
  ['1111 /1o11   ', '1111/1o11'],
  ['  011/  01o', '011/01o'],
  ['0,1,/0,1,/0,0,', '01o/01o/00o'],
  ['[0][1][?]/[0][1][?]', '01o/01o'],
  ['[#][1][ ]/[#][1][ ]', 'o10/o10'],
  ['   A  B  C/1 [#][1][ ]/2 [#][1][ ]', 'o10/o10'],
  ['[0], [1], [-1]/[0], [1], [-1]', '01o/01o'],
  ['Row 1: ? 1 0/Row 2: ? 1 0', 'o10/o10'],
  ['row 0: [?, 1, 0]', 'o10'],
  ['? 1 0/? 1 0/a b c', 'o10/o10'],
  ['  1 2 3/1 ? 1 0/2 ? 1 0/  1 2 3', 'o10/o10'],
  ['| ? | 1 | 0 |/| ? | 1 | 0 |/|---|---|---|/| 0 | 1 | 2 |', 'o10/o10'],
  ['⚑1/■1', 'M1/o1'],
  ['⚐1/?1', 'M1/o1'],
  ['? ? ?/? 1 ?/0 1 ?//n = 6', 'ooo/o1o/01o'],
  ['111/1?1/111//n = 6', '111/1o1/111'],
  ['⬜⬜⬜/1️⃣2️⃣1️⃣', 'ooo/121'],
  ['Board/-----/o2ooo/ooooo', 'o2ooo/ooooo'],
  ['123/ooo', '123/ooo'],
  ['  0 1 2 3/0 0 1 ? ?/1 0 1 ? ?/2 0 1 ? ?', '01oo/01oo/01oo'],
  ['  1 2 3 4/1 0 1 ? ?/2 0 1 ? ?/3 0 1 ? ?', '01oo/01oo/01oo'],
  ['? 1 2/1 ? ?/2 ? ?/? ? ?', 'o12/1oo/2oo/ooo'],
  ['0 1 -1 -1/0 1 -1 -1/0 1 -1 -1', '01oo/01oo/01oo'],
  ["[['0', '1', '?', '?'],/ ['0', '1', '?', '?']]", '01oo/01oo'],
  ["[['0', '1', 'F', ' '], ['0', '1', '1', ' '], ['0', '0', '0', ' ']]", '01Mo/011o/000o'],
  ["[['0', '1', ' ', ' '], ['0', '1', '2', ' '], ['0', '0', '1', ' ']]", '01oo/012o/001o'],
  ['array([[ 0.,  1., -1.],/       [ 0.,  1., -1.]], dtype=float32)', '01o/01o'],
  ['0,1,?,/0,1,?,', '01o/01o'],
  ['01??/01??/01??/2 mines left', '01oo/01oo/01oo'],
  ['0 1 x/1 1 x/x x x//', '01o/11o/ooo'],
  ['2026-12-26/00001-----/00001-----', '00001ooooo/00001ooooo'],
  ['0 | ? | ? | ? |/1 | ? | 1 | ? |/2 | ? | ? | ? |', 'ooo/o1o/ooo'],
  ["['?', '?', '?']/[1, 2, '?']/[0, 1, '?']", 'ooo/12o/01o'],
  ['    0 1 2/    -----/0 | 0 1 ?/1 | 0 1 ?/2 | 0 1 ?', '01o/01o/01o'],
  [' |123|/-|---|/1|01?|/2|01?|/3|01?|/-|---|', '01o/01o/01o'],
  ['  1 2 3/A 0 1 _/B 0 1 _/C 0 1 _', '01o/01o/01o'],
  ['r,1,2,3/1,0,1,?/2,0,1,?/3,0,1,?', '01o/01o/01o'],
  ['###/111/000', 'ooo/111/000'],
  ['=====/U U U/1 3 M/  1 1', 'ooo/13M/011'],
  ['| 0 | 1 | 2 |/| - | - | - |/| 0 | 1 | ? |/| 0 | 1 | ? |', '01o/01o'],
  ['2026-12-26T10:11:12.1234567Z {"ok":true,"playerGrid":[" 1o"]}', '01o'],
  ['[001o/ 012o]', '001o/012o'],
  ['Puzzle 123/01?/01?', '01o/01o'],
  ['01o/---/011/---/000', '01o/011/000'],
  ['0: 01o/1: 011/# the rest/2: 000', '01o/011/000'],
  ['[1 1 ?/ 0 1 ?]', '11o/01o'],
  ["['1', '1', '?',/ '0', '1', '?']", '11o/01o'],
  ['[[0, 1,/ -1], [0, 1,/ -1]]', '01o/01o'],
  ['> * 1 0/> 1 1 0', 'o10/110'],
  ['Help me/> > 01o/> > 011/Thanks', '01o/011'],
  ['#10/#10', 'o10/o10'],
  ['- 1 0/- 2 -', 'o10/o2o'],
  ['-1 1 0/-1 2 -1', 'o10/o2o'],
  ['#,1,0/#,2,#', 'o10/o2o'],
  ['1. 1 1/2. . 1/3. . .', '11/o1/oo'],
  ['1.\t0\t1\t?/2.\t0\t1\t?', '01o/01o'],
  ['0. 1. -1./1. 2. -1./-1. -1. -1.', '01o/12o/ooo'],
  ['1 x\ufe0e/1\u200b ?', '1M/1o'],
  ['1 |   | 1 | 0 |/2 |   | 1 | 0 |/3 |   | 1 | 0 |', 'o10/o10/o10'],
  ['| 0 | 1 |   | /| 0 | 1 |   | ', '01o/01o'],
  ['0️⃣1️⃣🟪/0️⃣1️⃣🟪', '01o/01o'],
])('the position %j is %s', (text, grid) => {
  expect(positionOf(linesOf(text))).toBe(grid);
});

test.each([
  ['/1111/oooo', /Line 1: It may be a row whose spaces were trimmed/],
  ['??1. <- began here/??1./??21/????', /Line 1: .* could be a row/],
  ['01???../01???../01???..', /"\?" and "\." would both mean hidden.*--hidden/],
  ['01??./01??./01??.', /"\?" and "\." would both mean hidden/],
  ['0,1,?,,/0,1,?,,', /"\?" and a gap would both mean hidden/],
  ['#####/#01.#/#01.#/#####', /"#" and "\." would both mean hidden/],
  ['0 1 U/0 1 V', /"U" and "V" would both mean hidden/],
  ['_1U/U__', /Line 1: "_" and "U" would not fit the rest/],
  ['.1-/.1-', /Line 1: "\." and "-" could be read in two ways/],
  ['-----/12321/ooooo', /Line 1: It could be a rule or a row/],
  ['|   |   |/|---|---|/| 1 | 1 |/| ? | ? |', /Line 1: It could be an empty header or a row/],
  ['|   1 ? |/|   1 ? |', /Line 1: The gaps beside the rows may be cells/],
  ['  1?./  1../111?.', /"\?" and "\." would both mean hidden/],
  ['  A B C/3 ? 1 0/2 ? 1 0/1 ? 1 0', /Line 2: The row labels count down/],
  ['3 0 1 ?/2 0 1 ?/1 0 1 ?', /Line 1: The row labels count down/],
  ['  0 1 2 3/0 0 1 ?/1 0 1 ?', /Line 1: It labels 4 columns, but the rows have 3/],
  ['alice: ooo/1oo/1oo', /Line 1: .* could be a row. If it is one, keep only its cells/],
  ['INFO:root:? ? ?/1 ? ?/1 ? ?', /Line 1: .* could be a row/],
  ['[12:00] alice:/01?/01?', /Line 1: .* and otherwise remove it/],
  ['* 1??/  2??/  1??', /Line 1: The rows begin with "\*"/],
  [' 01o/-01o/+01M', /Keep only the old lines or the new ones/],
  ['01oo/01oo/****/01oo/011o', /Line 4: Another grid may begin here/],
  ['| o | o |/|---|---|/| 1 | 1 |/| 0 | 0 |', /only ends a table's header, remove that line/],
  ['3/3/01./01./01.', /Line 1: Expected 3 cells as in other rows, not 1/],
  ['oo1 1oo/oo11oo', /Line 2: Expected 7 cells .* Gaps are cells/],
  ['[[0, 1, null]]', /Line 1: "null" is no cell/],
  ['[[0, 1, "?"],/ [0, 1, "?"],', /Line 1: Expected one whole list/],
])('the position %j is refused with its cause, and the plain form', (text, cause) => {
  const { message } = refusalOf(() => parsePosition(linesOf(text)));
  expect(message).toMatch(cause);
  expect(message).toMatch(/The plain form is/);
});

test.each([
  ['01???../01???..', { hidden: '.?' }, '01ooooo/01ooooo'],
  ['[[0, 1, null]]', { hidden: 'null' }, '01o'],
  ['0 1 -1/0 1 -1', { hidden: '-1' }, '01o/01o'],
  ['.1-/.1-', { blank: '.' }, '01o/01o'],
  ['+1/■1', { marked: '+' }, 'M1/o1'],
  ['1221/----', { hidden: '-' }, '1221/oooo'],
  ['0 1/- -/1 1', { hidden: '-' }, '01/oo/11'],
  ['A B C/1 2 1', { hidden: 'abc' }, 'ooo/121'],
  ['| - | 1 |/|---|---|/| - | 1 |', { hidden: '-' }, 'o1/o1'],
  ['0,1,*,/0,1,1,/0,0,1,', { bombs: 2 }, '01Mo/011o/001o'],
  ['   /121/ooo', { bombs: 2 }, '000/121/ooo'],
  ['o1  /11  ', { bombs: 1 }, 'o1/11'],
  ['o1 /11 /   ', { bombs: 1 }, 'o10/110/000'],
])('the position %j with %j is %s', (text, { bombs, ...symbols }, grid) => {
  const options = Object.entries(symbols).map(([name, value]) => [name, [value]]);
  const given = { bombs, ...Object.fromEntries(options) };
  expect(positionOf(linesOf(text), given)).toBe(grid);
});

test.each([
  ['*1 1*/11 11', 'x...x/.....'],
  ['……/.x..../..x...', '....../.x..../..x...'],
  ['.x.//...//..x', '.x./.../..x'],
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
  ['###/#../...', 'xxx/x../...'],
  ['+*+/+++/*++', '.x./.../x..'],
  ['[0, 1, 0]/[0, 0, 0]', '.x./...'],
  ['| - | * |/| - | - |/| * | - |', '.x/../x.'],
  ['[0 1 0/ 0 0 0]', '.x./...'],
  ['> .x./> ...', '.x./...'],
  ['1. . x/2. . .', '.x/..'],
  ['*../*..', 'x../x..'],
  ['.x./---/.../x..', '.x./.../x..'],
  ['    1   2   3/1 |   | 1 | * |/2 |   | 1 | 1 |', '..x/...'],
  ['92291/12921/01110', 'x..x./..x../.....'],
])('the board %j is %s', (text, board) => {
  expect(boardOf(linesOf(text))).toBe(board);
});

test.each([
  ['#..x/..../x...', /Line 1: "#" and "x" would both mean a bomb/],
  ['x..#/...#/.x.#', /"x" and "#" would both mean a bomb/],
  ['#####/#.x.#/#...#/#####', /"#" and "x" would both mean a bomb/],
  ['B B B/B X B/B B B', /Line 2: "B" and "X" would both mean a bomb/],
  ['XXX/XMX/XXX', /Line 2: "X" and "M" would both mean a bomb/],
  ['0E+00,1,0/1E+00,0,0/0E+00,0,0', /Line 1: "0E\+00" is no cell/],
  ['.x/..//x./..', /Line 4: Another grid may begin here/],
  ['3 4/1 1/0 0 0 1/0 0 0 0/0 0 1 0', /Line 2: Expected 4 cells/],
  ['+---+', /no rows/],
  ['board = .x../..../x...', /Line 1: .* could be a row/],
  ['+.x/+..', /Line 1: The rows begin with "\+"/],
])('the board %j is refused with its cause, in the library too', (text, cause) => {
  expect(refusalOf(() => newGame({ board: linesOf(text) })).message).toMatch(cause);
});

describe('whoever follows the advice of a refusal gets the grid that was meant', () => {
  const messageFor = (text) => refusalOf(() => parsePosition(text, { isWhole: false })).message;

  test.each([
    '01o/011/---/01M/011',
    '01o/011/# next turn/01M/011',
    '01o/011//01M/011',
    '01o/011/Turn two/01M/011',
    '[0 1 -1/ 0 1 1]/[0 1 -1/ 0 1 1]',
    '> 01o/> 011/01M/011',
    '0: 01o/1: 011/0: 01M/1: 011',
    '[0, 1, -1]/[0, 1, 1]//[0, 1, -1]/[0, 1, 1]',
    '+---+/|01o|/+---+/|011|/+---+/+---+/|01M|/+---+/|011|/+---+',
    ' 1o/ 11// 1M/ 11',
  ])('two turns: %j', (turns) => {
    const message = messageFor(linesOf(turns));
    expect(message).toMatch(/Give only/);
    expect(message).not.toMatch(/Remove|add --/);
    const above = turns.split('/').slice(0, Number(/Line (\d+)/.exec(message)[1]) - 1);
    const plain = above.join('\n').replace(/^ (?=1)/gm, '0');
    expect(positionOf(plain)).toBe('01o/011');
  });

  test('the trace of a script', async () => {
    const cli = await cliOn('..x/.../x..');
    const { out } = await cli('run --trace -f grid', { input: 'clear 0 0; mark 0 2' });
    expect(messageFor(out)).toMatch(/^Line 5: Another grid may begin here. Give only one grid/);
  });

  test.each([
    ['-Mo/-2o', 'Mo/2o'],
    ['[0] [F][?]/[0] [2][?]', 'Mo/2o'],
    ['+01o/+011', '01o/011'],
    ['-- 1 ?/-- 1 ?', '1o/1o'],
    ['* 1 ?/* 1 ?', '1o/1o'],
    ['# 11#/# 011', '11o/011'],
    ['#   1 1 #/#   0 1 1', '11o/011'],
  ])('a prefix: %j', (text, grid) => {
    const message = messageFor(linesOf(text));
    expect(message).toMatch(/Remove .* each line/);
    expect(message).not.toMatch(/--[a-z]/);
    const prefixes = [...message.matchAll(/"(.*?)"/g)].map(([, prefix]) => prefix);
    const mended = (line) => line.slice(prefixes.find((one) => line.startsWith(one)).length);
    expect(positionOf(text.split('/').map(mended).join('\n'))).toBe(grid);
  });

  test('numbers of a list that do not count', () => {
    expect(messageFor('1. 0 1 ?\n1. 0 1 ?')).toMatch(
      /before the rows does not count up. Remove it/,
    );
    expect(positionOf('0 1 ?\n0 1 ?')).toBe('01o/01o');
  });
});

test.each([0, 1])('ten barred rows from %i, with gaps and the column labels below', (first) => {
  const rows = ['0001oooooo', '0112oooooo', ...Array(8).fill('o'.repeat(10))];
  const lines = rows.map((row, at) => `${at + first} | ${[...row].join(' | ')} |`.padStart(44));
  const labels = rows.map((_, col) => String(col + first).padStart(4)).join('');
  expect(positionOf([...lines, `  ${labels}`].join('\n').replaceAll('o', ' '))).toBe(
    rows.join('/'),
  );
});

test('on a part, 1. is a label beside dots, and no label beside floats', () => {
  const partOf = (text) => positionOf(linesOf(text), { isWhole: false });
  expect(['1. 2 1/2. . 1/3. . .', '1. 1. -1./2. 2. -1.'].map(partOf)).toEqual([
    '21/o1/oo',
    '11o/22o',
  ]);
});

test('the spaces between column labels do not count against the limit', () => {
  const labels = Array.from({ length: 704 }, (_, col) => String(col));
  const row = labels.map((_, col) => (col ? '.' : 'x'));
  const lines = [labels, row].map((cells) => cells.map((cell) => cell.padStart(4)).join(''));
  expect(parseBoard(lines.join('\n'))).toMatchObject({ rows: 1, cols: 704 });
});

test.each(['text', 'markdown', 'emoji'])('a heat map in %s is no position', async (format) => {
  const cli = await cliOn('x.', 'new beginner --seed 52 --force', 'clear 4 4');
  const { out } = await cli(`odds -f ${format}`);
  expect(refusalOf(() => odds(parsePosition(out)))).toBeDefined();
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
          if (format !== 'grid') expect(parsePosition(text).bombs).toBe(game.view().bombs);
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
    autoplay(game, { steps: 9, noGuess: true });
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

  test.each(['text', 'markdown', 'emoji'])('%s survives a chat', async (format) => {
    const game = dealt('expert', 1);
    autoplay(game, { steps: 9, noGuess: true });
    const text = printGrid(game.view(), { format });
    for (const damaged of [text.trim(), text.replace(/^/gm, '  '), text.replace(/$/gm, '  ')]) {
      expectReadBack(damaged, game);
      expect(parsePosition(damaged).bombs).toBe(99);
    }
  });

  test.each(['markdown', 'emoji'])('%s that states no size has no count', (format) => {
    const text = printGrid(playAllowed(gameOf('..x/...'), ['clear 0 0']).view(), { format });
    expect(parsePosition(text.replace(/Size: .*/, ''))).toEqual({ playerGrid: [' 1o', ' 1o'] });
  });

  test('the last panel of a wide board does not pass for a narrow one', async () => {
    const cli = await cliOn('x.', 'new 3x20 --bombs 2 --force');
    const { out } = await cli('show --no-menu', { kind: 'terminal', columns: 26, rows: 50 });
    const lines = out.split('\n');
    const lastPanel = lines
      .slice(lines.findLastIndex((line) => line.includes('0 1 2 3')))
      .join('\n');
    expect(refusalOf(() => parsePosition(lastPanel)).message).toMatch(/cut off/);
  });

  test('a count that may have lost a digit to cut is not used', () => {
    const text = printGrid(dealt({ rows: 14, cols: 4, bombs: 12 }, 1).view());
    const cut = text.replace(/^(.{18}).*/gm, '$1');
    expect(refusalOf(() => parsePosition(cut)).message).toMatch(/cut off/);
  });

  test('a hint about a mark keeps the count of bombs', async () => {
    const cli = await cliOn('...x/..x./....', 'clear 0,0', 'mark 1,2 0,2');
    for (const words of ['hint', 'hint 1 2', 'hint 0 2', 'hint -f markdown', 'hint 1 2 -f emoji'])
      expect(parsePosition((await cli(words)).out)).toMatchObject({ bombs: 2 });
  });

  test.each([
    [16, 16, 'text', 80],
    [9, 9, 'text', 80],
    [5, 60, 'text', 50],
    [9, 20, 'text', 30],
    [9, 9, 'markdown', 80],
  ])('%ix%i in %s is never read in part', async (rows, cols, format, columns) => {
    const game = dealt({ rows, cols, bombs: Math.floor((rows * cols) / 7) }, 45);
    autoplay(game, { steps: 3, noGuess: true });
    const cli = await cliOn('x.');
    cli.file('game.json', makeSave(game));
    const { out } = await cli(`show -f ${format}`, { kind: 'terminal', columns, rows: 50 });
    const edges = ['top', 'bottom', 'left', 'right'];
    const lines = out.split('\n');
    const parts = lines.flatMap((_, at) => [lines.slice(0, at), lines.slice(at)]);
    const texts = parts.map((part) => part.join('\n'));
    const read = texts.filter((text) => !refusalOf(() => odds({ ...parsePosition(text), edges })));
    expect(new Set(read.map((text) => positionOf(text)))).toEqual(new Set([gridOf(game)]));
    expect(refusalOf(() => parsePosition(lines.slice(0, 6).join('\n'))).message).toMatch(/cut off/);
  });
});

describe('a respelled grid is that grid or is refused', () => {
  function check(grids, notations, read, expected) {
    const firstSeed = (fc.readConfigureGlobal().seed - 1) * RUNS;
    let [ordinary, refused] = [0, 0];
    for (let seed = firstSeed; seed < firstSeed + RUNS; seed++) {
      const spelled = spelling(grids, notations, seed);
      const isRefused = refusalOf(() => {
        expect(read(spelled), spelled.text).toBe(expected(spelled.rows.join('/')));
      });
      if (spelled.mishap || spelled.twice) continue;
      ordinary++;
      if (isRefused) refused++;
    }
    expect(refused / ordinary).toBeLessThan(0.1);
  }

  test('as a position', () => {
    const read = ({ text, bombs }) => {
      const { playerGrid } = parsePosition(text, { bombs });
      odds({ playerGrid, bombs });
      return playerGrid.join('/').replaceAll(' ', '0');
    };
    check(playedGrids(Math.min(RUNS / 20, 500)), POSITION_NOTATIONS, read, (rows) => rows);
  });

  test('as a board', () => {
    const bombsOnly = (rows) => rows.replace(/\d/g, '.');
    const boards = solvedBoards(Math.min(RUNS / 20, 500));
    check(boards, BOARD_NOTATIONS, ({ text }) => boardOf(text), bombsOnly);
  });
});
