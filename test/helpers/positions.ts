import fc from 'fast-check';
import { countBombs } from '../../src/engine/bombs.ts';
import { HIDDEN } from '../../src/engine/grid.ts';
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
  const fates = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 30, maxLength: 30 });
  const share = fc.integer({ min: 1, max: 6 });
  return fc
    .tuple(
      fc.integer({ min: 1, max: 5 }),
      fc.integer({ min: 3, max: 6 }),
      share,
      share,
      fc.nat(),
      fc.noBias(fates),
    )
    .map(([rows, cols, density, clearShare, seed, fate]) => {
      const bombs = Math.ceil((rows * cols * density) / 14);
      const fresh = dealt({ rows, cols, bombs, firstClear: 'any' }, seed);
      const game = clearWhere(fresh, (_row, _col, cell) => fate[cell] <= clearShare);
      for (const [cell, value] of game.position().playerGrid.entries()) {
        if (fate[cell] === 9 && value === HIDDEN && game.view().remainingBombs > 0)
          game.mark(Math.floor(cell / cols), cell % cols);
      }
      return game;
    })
    .filter((game) => game.view().playerGrid.join('').match(/[oM]/g).length <= maxHidden);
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
