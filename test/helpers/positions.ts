import fc from 'fast-check';
import { countBombs } from '../../src/engine/bombs.ts';
import { ANSWER_SYMBOLS, gridLines, HIDDEN, MARKED, SOLID_SYMBOLS } from '../../src/engine/grid.ts';
import { createRandom } from '../../src/engine/random.ts';
import { makeSave, parseSave } from '../../src/index.ts';
import { dealt, positionIn, secretIn } from './games.ts';

/**
 * Returns a game with the chosen safe cells cleared and no spread, as in a save that a person
 * typed.
 */
export function clearWhere(game, isChosen) {
  const secret = secretIn(game);
  const save = JSON.parse(makeSave(game));
  const playerGrid = save.playerGrid.map((line, row) =>
    Array.from(line, (symbol, col) => {
      const cell = row * secret.cols + col;
      return secret.answerGrid[cell] || !isChosen(row, col, cell)
        ? symbol
        : countBombs(secret, cell);
    }).join(''),
  );
  return parseSave(JSON.stringify({ ...save, playerGrid }));
}

/**
 * Small games under way with at most `maxHidden` cells not cleared, and marks both right and wrong.
 */
export function smallPositions(maxHidden) {
  const share = fc.integer({ min: 1, max: 6 });
  return fc
    .tuple(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 3, max: 6 }), share, share, fc.nat())
    .map(([rows, cols, density, clearShare, seed]) => {
      const random = createRandom('positions', String(seed));
      const board = { rows, cols, answerGrid: new Uint8Array(rows * cols) };
      const bombs = Math.ceil((rows * cols * density) / 14);
      for (let cell = rows * cols - 1, left = bombs; left > 0; cell--) {
        board.answerGrid[cell] = Number(random(cell + 1) < left);
        left -= board.answerGrid[cell];
      }
      let marksLeft = bombs;
      const playerGrid = board.answerGrid.map((isBomb, cell) => {
        const fate = random(10);
        if (fate <= clearShare && !isBomb) return countBombs(board, cell);
        return fate === 9 && marksLeft-- > 0 ? MARKED : HIDDEN;
      });
      return {
        version: 1,
        answerGrid: gridLines(board, board.answerGrid, ANSWER_SYMBOLS),
        playerGrid: gridLines(board, playerGrid, SOLID_SYMBOLS),
      };
    })
    .filter(({ playerGrid }) => playerGrid.join('').match(/[oM]/g).length <= maxHidden)
    .map((save) => parseSave(JSON.stringify(save)));
}

/** A position built to explode: numbers two cells apart, each linked to all of its neighbours. */
export function lattice(side) {
  const game = dealt({ rows: side, cols: side, bombs: Math.round(side * side * 0.3) }, 'lattice');
  return clearWhere(game, (row, col) => row % 2 === 1 && col % 2 === 1);
}

/**
 * An expert-sized position whose numbers are scattered, so that one region spans it, with marks.
 */
export function scattered(seed) {
  const random = createRandom('scattered', String(seed));
  const game = clearWhere(dealt({ rows: 16, cols: 30, bombs: 135 }, seed), () => random(100) < 27);
  for (let cell = 7; cell < 480; cell += 53) {
    if (positionIn(game).playerGrid[cell] === HIDDEN) game.mark(Math.floor(cell / 30), cell % 30);
  }
  return game;
}
