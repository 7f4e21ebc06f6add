import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeBoard, parseBoard } from '../../src/formats/board.ts';
import { makeGameId, parseGameId } from '../../src/formats/game-id.ts';
import { looksLikeMbf, makeMbf, parseMbf } from '../../src/formats/mbf.ts';
import { decodeText } from '../../src/formats/text.ts';
import { exportAs } from '../../src/session/exports.ts';
import { isSolvable } from '../helpers/brute-force.ts';
import { boards, dealt, gameOf, refusalOf, secretIn, spelled } from '../helpers/games.ts';
import { ENV, needs } from '../helpers/processes.ts';

test.each([
  ['text', makeBoard, parseBoard],
  ['a game ID', makeGameId, parseGameId],
  ['MBF', makeMbf, parseMbf],
])('any board comes back from %s', (_, make, parse) => {
  fc.assert(
    fc.property(boards(20), (board) => spelled(parse(make(secretIn(gameOf(board))))) === board),
  );
});

describe('a text board', () => {
  test.each([
    '..x\r\nx..\r\n',
    '..x\rx..',
    '\ufeff..x\nx..',
    '\n\n  ..x  \n\n\tx..\t\n \n',
    '. . X\nx\t.\u00a0.',
    '# My board\n..x # the top row\nx..',
    '..#\n#..',
    '2 3\n..#\n#..',
    '3 2\n--#\n#--\n0 0\n',
    '# Example 2\n\n. . #\n# . . # the last row',
    '0,0,1\n1,0,0',
    'A;B;C;\r\n"0";"0";"1";\r\n;;;\r\n"1";"0";"0";',
    '2 3\n0 0 1\n1 0 0',
    '[[0, 0, 1],\n [1, 0, 0]]',
    '["..x", "x.."]',
    'O O X\nX O O',
    '_\t_\tM\nM\t_\t_',
    'ooB\nBoo',
    '12*\n*21',
    '| 1 2 x |\n| x 2 1 |',
    'Monday\n..x\nx..',
    '..x\nx..\nThe end',
    'Board 1, 2026-12-26\n--------\n2x3x2\n..x\nx..',
    '2026-12-26\n..x\nx..',
    '2026-12-26\n2 3\n..#\n#..\n0 0',
    '```text\n..x\nx..\n```',
    '```json\n[[0,0,1],[1,0,0]]\n```\n',
    '  *\n*  ',
    'A title\n+---+\n|  *|\n\n|*  |\n+---+',
  ])('reads %j like a clean one', (text) => {
    expect(spelled(parseBoard(decodeText(Buffer.from(text))))).toBe('..x/x..');
  });

  test.each([
    ['', /no rows/],
    ['..x\n\nx.', /Line 3: Expected 3 cells as in other rows, not 2/],
    ['..x\n.?.', /Line 2: "\." and "\?" would both mean no bomb/],
    ['. . X\n* . .', /Line 1: "X" and "\*" would both mean a bomb/],
    ['NaN,0,1\n1,0,0', /Line 1: "NaN,0,1" could be a row/],
    ['#N/A,0,1\n1,0,0', /Line 1: "#N\/A" is no cell/],
    ['#NAME?,0,1\n1,0,0', /Line 1: "#NAME\?,0,1" could be a row/],
    ['[["n/a",0,1],[1,0,0]]', /Line 1: "n\/a" is no cell/],
    ['Bob\n..x\nx..', /Line 1: "o" and "\." would both mean no bomb/],
    ['2 2\n* *\n2 2', /Line 1: It could be the size or the first row/],
    ['12*\n*31', /Line 2: .* the "3" in column 1 is wrong: it has 2 bombs/],
    ['3 3\n..x\nx..', /Line 1: It gives 3x3, but the rows are 2x3/],
    ['2x3x1\n..x\nx..', /size line has 1 for the bombs, not 2/],
    ['.,,x\nx,.,.', /Line 1: "\." and a gap would both mean no bomb/],
    ['  *\n\n* *', /Line 2: It may be a row whose spaces were trimmed/],
    ['  *\n * ', /Line 1: Every row begins with a gap, which may be indentation/],
    ['..x\nThe end\nx..', /Line 2: Expected a row of cells/],
    ['{"mines":[[0,1]]}', /a JSON object/],
    ['[[0 1 ... 0]]', /shortened/],
    ['[[0,1]]\n[[1,0]]', /Line 1: Expected one whole list/],
    ['[[0,1],[1,{}]]', /Line 1: "\{\}" is no cell/],
    ['...', /1 to 2 bombs, not 0/],
    ['xx', /1 to 1 bombs, not 2/],
    ['x.\n'.repeat(1001), /Line 1001: A board has at most 1000/],
    [`x${'.'.repeat(1000)}`, /Line 1: A board has at most 1000/],
  ])('is refused with its cause (%#)', (text, message) => {
    expect(refusalOf(() => parseBoard(text)).message).toMatch(message);
  });
});

test.each([
  ['1 1\n0 1', 'xx/.x'],
  ['0 1\n0 0', '.x/..'],
  ['2 2\n.x\n..\n0 0', '.x/..'],
  ['1x1\n111', '.x./...'],
  ['1x2x1\n11211', '.x.x./.....'],
  ['   \n*  \n  *', '.../x../..x'],
  ['|*1 |\n|11 |', 'x../...'],
])('the board %j, whose lines could pass for something else, is %s', (text, board) => {
  expect(spelled(parseBoard(text))).toBe(board);
});

test('spaces, comments and line ends do not change a plain board', () => {
  const noise = fc.string({ unit: fc.constantFrom(' ', '\u00a0'), maxLength: 2 });
  const dressing = fc.array(
    fc.tuple(
      noise,
      fc.constantFrom('', ' # note', '\t# note'),
      fc.constantFrom('x', 'X'),
      fc.constantFrom('\n', '\r\n', '\n# note\n'),
    ),
    { minLength: 7, maxLength: 7 },
  );
  fc.assert(
    fc.property(boards(), noise, dressing, (board, separator, parts) => {
      const lines = board.split('/').map((row, at) => {
        const [margin, remark, bomb, end] = parts[at];
        return margin + [...row.replaceAll('x', bomb)].join(separator) + remark + end;
      });
      expect(spelled(parseBoard(lines.join('')))).toBe(board);
    }),
    { numRuns: 1000 },
  );
});

describe('a game ID', () => {
  const MASKED = '9x9:8,0,m73094da48f92ca80f4af8';

  test('means the same masked, unmasked, and as people paste it', () => {
    const board = parseGameId(MASKED);
    expect([board.start, spelled(board).slice(0, 9)]).toEqual([8, 'x.x......']);
    expect(parseGameId(' 9X9n10: 8,0,uA00000001210804800048\r\n')).toEqual(board);
    expect(makeGameId(board)).toBe(MASKED);
  });

  test.each([
    '9:8,0,ua00000001210804800048',
    '9x9:8 0 ua00000001210804800048',
    '9n10:8,0,ua00000001210804800048',
    '9x9n10X8Y0:ua00000001210804800048',
    '9X8Y0:ua00000001210804800048',
    '9x9aY0X8:ua00000001210804800048',
    '9x9nqX0Y0:8,0,a00000001210804800048',
    `https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html#${MASKED}`,
    `mines.html#${encodeURIComponent(MASKED)}`,
  ])('%s is the same game', (id) => {
    expect(parseGameId(id)).toEqual(parseGameId(MASKED));
  });

  test.each([
    ['https://example.com/mines.html#9x9n10%2312345', /holds no layout/],
    ['9x9n10#12345', /holds no layout/],
    ['9x9:r10,u,abcd', /holds no layout/],
    ['9x9:8,0,m7309', /21 hex digits, not 4/],
    ['9x9:0,0,ua00000001210804800048', /start cell, 0,0, is a bomb/],
    ['9x9:9,0,ua00000001210804800048', /off the board/],
    ['9x9n11:ua00000001210804800048', /says n11 but holds 10/],
    ['2000x9:u0', /1 to 1000 rows/],
    ['hello', /Expected COLSxROWS/],
  ])('%s is refused with its cause', (id, message) => {
    expect(refusalOf(() => parseGameId(id)).message).toMatch(message);
  });

  test('of ours is accepted by sgt-mines, and one of its own reads as solvable', (context) => {
    needs(context, 'sgt-mines');
    const mines = (id) =>
      execFileSync('sgt-mines', ['--generate', '1', id], {
        env: ENV,
        encoding: 'utf8',
        stdio: 'pipe',
      });
    for (const game of [
      dealt('expert', 1),
      dealt({ rows: 7, cols: 11, bombs: 9 }, 2, { noGuess: true, start: { row: 1, col: 3 } }),
    ]) {
      const id = exportAs(game, 'game-id').trim();
      expect(parseGameId(mines(id))).toEqual(parseGameId(id));
      expect(() => mines(id.slice(0, -1))).toThrow();
    }
    const theirs = parseGameId(mines('13x7n8#1'));
    expect([theirs.rows, theirs.cols, isSolvable(theirs, theirs.start)]).toEqual([7, 13, true]);
  });
});

describe('MBF', () => {
  test('is the width, the height, the count, and then a column and a row for each bomb', () => {
    expect([...exportAs(gameOf('..x/x..'), 'mbf')]).toEqual([3, 2, 0, 2, 2, 0, 0, 1]);
  });

  test('is told from text', () => {
    expect([
      looksLikeMbf(exportAs(dealt('expert', 1), 'mbf')),
      looksLikeMbf(Buffer.from('.\tx\r\n')),
    ]).toEqual([true, false]);
  });

  test.each([
    [[3, 2, 0, 2, 2, 0], /8 bytes, not 6/],
    [[3, 2, 0, 2, 2, 0, 2, 0], /0,2 twice/],
    [[3, 2, 0, 1, 3, 0], /off the board/],
    [[0, 2, 0, 1, 0, 0], /1 to 1000 rows/],
  ])('%j is refused with its cause', (bytes, message) => {
    expect(refusalOf(() => parseMbf(Uint8Array.from(bytes))).message).toMatch(message);
  });

  test('has no room for 256 columns', () => {
    expect(
      refusalOf(() => exportAs(dealt({ rows: 1, cols: 256, bombs: 1 }, 1), 'mbf')).message,
    ).toMatch(/at most 255/);
  });
});
