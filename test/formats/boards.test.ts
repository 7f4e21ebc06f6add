import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeBoard, parseBoard } from '../../src/formats/board.ts';
import { makeGameId, parseGameId } from '../../src/formats/game-id.ts';
import { decodeText } from '../../src/formats/lines.ts';
import { looksLikeMbf, makeMbf, parseMbf } from '../../src/formats/mbf.ts';
import { exportGame } from '../../src/library/export.ts';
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
    '. . X\n*\t.\u00a0.',
    '# My board\n..x # the top row\nx..',
  ])('reads %j like a clean one', (text) => {
    expect(spelled(parseBoard(decodeText(Buffer.from(text))))).toBe('..x/x..');
  });

  test.each([
    ['', /no rows/],
    ['..x\n\nx.', /Line 3: Expected 3 cells, not 2/],
    ['..x\n.?.', /Line 2: Expected x or \* .* not "\?" in column 1/],
    ['My board\n..x', /Line 1: .* Put # before a title/],
    ['...', /1 to 2 bombs, not 0/],
    ['xx', /1 to 1 bombs, not 2/],
    ['x.\n'.repeat(1001), /Line 1001: A board has at most 1000/],
    [`x${'.'.repeat(1000)}`, /Line 1: A board has at most 1000/],
  ])('is refused with its cause (%#)', (text, message) => {
    expect(refusalOf(() => parseBoard(text)).message).toMatch(message);
  });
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
      const id = exportGame(game, 'game-id').trim();
      expect(parseGameId(mines(id))).toEqual(parseGameId(id));
      expect(() => mines(id.slice(0, -1))).toThrow();
    }
    const theirs = parseGameId(mines('13x7n8#1'));
    expect([theirs.rows, theirs.cols, isSolvable(theirs, theirs.start)]).toEqual([7, 13, true]);
  });
});

describe('MBF', () => {
  test('is the width, the height, the count, and then a column and a row for each bomb', () => {
    expect([...exportGame(gameOf('..x/x..'), 'mbf')]).toEqual([3, 2, 0, 2, 2, 0, 0, 1]);
  });

  test('is told from text', () => {
    expect([
      looksLikeMbf(exportGame(dealt('expert', 1), 'mbf')),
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
      refusalOf(() => exportGame(dealt({ rows: 1, cols: 256, bombs: 1 }, 1), 'mbf')).message,
    ).toMatch(/at most 255/);
  });
});
