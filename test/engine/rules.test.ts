import { describe, expect, test } from 'vitest';
import { printGrid } from '../../src/index.ts';
import { dealt, gameOf, gridOf, movesOf, play, positionIn, refusalOf } from '../helpers/games.ts';

const codeOf = (game, line) => refusalOf(() => play(game, line))?.code;

describe('clear', () => {
  test.each([
    ['top left', 0, 0, 3],
    ['top right', 0, 4, 3],
    ['bottom left', 2, 0, 3],
    ['bottom right', 2, 4, 3],
    ['top', 0, 2, 5],
    ['bottom', 2, 2, 5],
    ['left', 1, 0, 5],
    ['right', 1, 4, 5],
    ['middle', 1, 2, 8],
  ])('counts the neighbours at the %s, on a wide board and a tall one', (_, row, col, count) => {
    for (const [rows, cols, r, c] of [
      [3, 5, row, col],
      [5, 3, col, row],
    ]) {
      const lines = Array.from({ length: rows }, () => Array(cols).fill('x'));
      lines[r][c] = '.';
      const game = play(gameOf(lines.map((line) => line.join('')).join('/')), `clear ${r} ${c}`);
      expect(gridOf(game).split('/')[r][c]).toBe(String(count));
    }
  });

  test('does not count across an edge', () => {
    expect(gridOf(play(gameOf('...x/..../x...'), 'clear 1 0', 'clear 1 3'))).toBe('oooo/1oo1/oooo');
  });

  test('spreads over a board with more rows than columns', () => {
    expect(gridOf(play(gameOf('../../../x.'), 'clear 0 0'))).toBe('00/00/11/oo');
  });

  test('spreads diagonally', () => {
    expect(gridOf(play(gameOf('...x/..../..../x...'), 'clear 0 0'))).toBe('001o/0011/1100/o100');
  });

  test('stops spreading at a mark, and leaves it', () => {
    const game = play(gameOf('.....x'), 'mark 0 1', 'clear 0 3');
    expect([gridOf(game), game.view().remainingBombs]).toEqual(['oM001o', 0]);
  });

  test('spreads over a million cells', () => {
    const game = play(dealt({ rows: 1000, cols: 1000, bombs: 1 }, 1), 'clear 0 0');
    expect(positionIn(game).clearedCount).toBe(999_999);
  });

  test('leaves a cleared cell alone, as no move', () => {
    expect(movesOf(play(gameOf('.x.'), 'clear 0 0', 'clear 0 0'))).toEqual(['clear 0 0']);
  });

  test('refuses a marked cell', () => {
    const game = play(gameOf('.x.'), 'mark 0 1');
    expect([codeOf(game, 'clear 0 1'), game.status]).toEqual(['cell-marked', 'playing']);
  });

  test('loses on a bomb, and skips the cells after it', () => {
    const game = play(gameOf('.x.'), 'clear 0,1 0,2');
    expect([game.status, movesOf(game), positionIn(game).cursor]).toEqual([
      'lost',
      ['clear 0 1'],
      1,
    ]);
  });
});

describe('mark', () => {
  test('toggles, and counts right and wrong marks alike', () => {
    const game = play(gameOf('.xx.'), 'mark 0 0', 'mark 0 1');
    expect([gridOf(game), game.view().remainingBombs]).toEqual(['MMoo', 0]);
    play(game, 'mark 0 0');
    expect([gridOf(game), game.view().remainingBombs]).toEqual(['oMoo', 1]);
  });

  test('can be repeated with --set and --unset', () => {
    const game = play(gameOf('.x.'), 'mark --set 0 1', 'mark --set 0 1');
    expect([gridOf(game), movesOf(game).length]).toEqual(['oMo', 1]);
    play(game, 'mark --unset', 'mark --unset');
    expect([gridOf(game), movesOf(game).length]).toEqual(['ooo', 2]);
  });

  test('is refused on a cleared cell, and with no marks left', () => {
    const game = play(gameOf('.x.'), 'clear 0 0', 'mark 0 1');
    expect([codeOf(game, 'mark 0 0'), codeOf(game, 'mark 0 2')]).toEqual([
      'cell-cleared',
      'no-marks-left',
    ]);
  });
});

describe('mark --rest', () => {
  test('is refused while a safe cell is left, even one under a mark', () => {
    expect(codeOf(play(gameOf('.x.'), 'clear 0 0'), 'mark --rest')).toBe('safe-cells-left');
    expect(codeOf(play(gameOf('.x.'), 'clear 0 0', 'mark 0 2'), 'mark --rest')).toBe(
      'safe-cells-left',
    );
  });

  test('records ordinary marks, is safe to repeat, and leaves the win to finish', () => {
    const game = play(gameOf('xx.x'), 'clear 0 2', 'mark 0 1', 'mark --rest', 'mark --rest --set');
    expect(movesOf(game)).toEqual(['clear 0 2', 'mark 0 1', 'mark 0 0', 'mark 0 3']);
    expect(game.status).toBe('playing');
    expect(play(game, 'finish').status).toBe('won');
  });
});

describe('chord', () => {
  test('clears the other neighbours as one move', () => {
    const game = play(gameOf('x../.../..x'), 'clear 0 1', 'mark 0 0', 'chord 0 1');
    expect([gridOf(game), movesOf(game).length]).toEqual(['M10/121/ooo', 3]);
  });

  test('loses after a wrong mark', () => {
    expect(play(gameOf('x..'), 'clear 0 1', 'mark 0 2', 'chord 0 1').status).toBe('lost');
  });

  test.each(['0 0', '0 1', '0 2'])(
    'is refused at %s, which is no number with its marks',
    (cell) => {
      expect(codeOf(play(gameOf('x...'), 'clear 0 3'), `chord ${cell}`)).toBe('cannot-chord');
    },
  );
});

describe('the cursor', () => {
  test.each([
    ['move down', 4],
    ['move right 2', 2],
    ['move DDSS', 10],
    ['move 1,3', 7],
    ['move up', 0],
    ['move left 5', 0],
    ['move down 99999999999999999999', 8],
    ['move dddddda', 2],
    ['mark 2 1', 9],
  ])('after "%s" is at cell %i of a 3x4 board', (line, cell) => {
    expect(positionIn(play(gameOf('..../..../...x'), line)).cursor).toBe(cell);
  });

  test('is where a command with no cell acts', () => {
    expect(gridOf(play(gameOf('.x.'), 'clear', 'move d', 'mark'))).toBe('1Mo');
  });
});

describe('the end', () => {
  test('comes only with finish', () => {
    const game = play(gameOf('.x.'), 'clear 0 0', 'clear 0 2');
    const message = () => JSON.parse(printGrid(game.view(), { format: 'json' })).message;
    expect(message()).toMatch(/"mark --rest" and then "finish" win/);
    play(game, 'mark 0 1');
    expect([game.status, message()]).toEqual([
      'playing',
      'The game is on. Last move: mark 0 1. Only finish is still needed to win.',
    ]);
    expect(play(game, 'finish').status).toBe('won');
  });

  test.each([
    ['marks alone', ['clear 0 0', 'mark 0 1']],
    ['clears alone', ['clear 0 0', 'clear 0 2']],
    ['a wrong mark', ['clear 0 0', 'mark 0 2']],
  ])('is a loss after %s', (_, lines) => {
    expect(play(gameOf('.x.'), ...lines, 'finish').status).toBe('lost');
  });

  test('of a lost game is final', () => {
    const game = play(gameOf('.x.'), 'clear 0 1');
    for (const verb of ['clear', 'mark', 'chord'])
      expect(codeOf(game, `${verb} 0 0`)).toBe('game-over');
    play(game, 'finish');
    expect([game.status, movesOf(game).length]).toEqual(['lost', 1]);
  });

  test('reveals the bombs, keeps numbers and wrong marks, and blanks the rest', () => {
    const game = play(gameOf('.xxx..'), 'clear 0 0', 'mark 0,1 0,4', 'clear 0 2');
    expect([gridOf(game), game.view().remainingBombs]).toEqual(['1xxxM0', 1]);
  });
});

test('a chord that sets off two bombs names the first', () => {
  const game = play(gameOf('x.x/.../...'), 'clear 1 1', 'mark 2,0 2,2');
  expect(game.chord(1, 1)).toMatchObject({ kind: 'exploded', row: 0, col: 0 });
});

test('the cells after a winning clear are skipped', () => {
  expect(play(gameOf('.x', 'any', { autoFinish: true }), 'clear 0,0 0,1').status).toBe('won');
});

test('a refused move leaves the cursor where it was', () => {
  const game = play(gameOf('.x.'), 'mark 0 1', 'move 0 2');
  expect([codeOf(game, 'clear 0 1'), refusalOf(() => game.clear(0, 1)).code]).toEqual([
    'cell-marked',
    'cell-marked',
  ]);
  expect(game.view().cursor).toEqual({ row: 0, col: 2 });
});
