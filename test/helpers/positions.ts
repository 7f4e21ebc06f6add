import fc from 'fast-check';
import { countBombs } from '../../src/engine/bombs.ts';
import { HIDDEN, MARKED } from '../../src/engine/grid.ts';
import { createRandom } from '../../src/engine/random.ts';
import { dealt, positionIn, secretIn } from './games.ts';

/** Clears the safe cells that pass a test, with no spread, as in a save that a person typed. */
export function clearWhere(game, isChosen) {
  const [position, secret] = [positionIn(game), secretIn(game)];
  const { playerGrid, cols } = position;
  for (let cell = 0; cell < playerGrid.length; cell++) {
    if (secret.answerGrid[cell] || !isChosen(Math.floor(cell / cols), cell % cols, cell)) continue;
    playerGrid[cell] = countBombs(secret, cell);
    position.clearedCount++;
  }
  return game;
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
      const game = dealt({ rows, cols, bombs, firstClear: 'any' }, seed);
      clearWhere(game, (_row, _col, cell) => fate[cell] <= clearShare);
      for (const cell of positionIn(game).playerGrid.keys()) {
        if (
          fate[cell] < 9 ||
          positionIn(game).playerGrid[cell] !== HIDDEN ||
          positionIn(game).markedCount === bombs
        )
          continue;
        positionIn(game).playerGrid[cell] = MARKED;
        positionIn(game).markedCount++;
      }
      return game;
    })
    .filter(
      (game) => positionIn(game).playerGrid.length - positionIn(game).clearedCount <= maxHidden,
    );
}

/** A position built to explode: numbers two cells apart, each linked to all of its neighbours. */
export function lattice(side) {
  const game = dealt({ rows: side, cols: side, bombs: Math.round(side * side * 0.3) }, 'lattice');
  return clearWhere(game, (row, col) => row % 2 === 1 && col % 2 === 1);
}

/** An expert-sized position whose numbers are scattered, so that one region spans it, with marks. */
export function scattered(seed) {
  const random = createRandom('scattered', String(seed));
  const game = clearWhere(dealt({ rows: 16, cols: 30, bombs: 135 }, seed), () => random(100) < 27);
  for (let cell = 7; cell < 480; cell += 53) {
    if (positionIn(game).playerGrid[cell] === HIDDEN) game.mark(Math.floor(cell / 30), cell % 30);
  }
  return game;
}
