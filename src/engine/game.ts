import { type Board, countBombs } from './bombs.ts';
import { countCells, HIDDEN } from './grid.ts';
import type { Status } from './player-view.ts';
import type { Settings } from './settings.ts';

/** Where a game's bombs came from. A given board may have no seed. */
export interface Origin {
  readonly seed?: string;
  /** The seed was drawn, not chosen, so `reset` draws again. */
  readonly seedDrawn: boolean;
}

/** A game in memory. Moves change it in place; a refused move changes nothing. */
export interface Game extends Board, Settings, Origin {
  readonly playerGrid: Uint8Array;
  cursor: number;
  status: Status;
  /** The moves so far, as script lines. */
  moves: string[];
  /** Counts of `playerGrid`, kept up to date so that no move has to scan it. */
  markedCount: number;
  clearedCount: number;
  /** The cleared cells in the order of their clearing, from this process's first clear on. */
  clearOrder: Int32Array;
  /** `clearedCount` before each move. A loaded game has none until its moves are replayed. */
  clearedBefore?: number[];
  /** Fields of the save that are not ours, carried along so that none is lost. */
  readonly foreignFields?: Record<string, unknown>;
}

/** A game at turn 0 on a board, with the start cell cleared if there is one. */
export function initGrids(
  { rows, cols, answerGrid, start }: Board,
  { firstClear, noGuess }: Pick<Settings, 'firstClear' | 'noGuess'>,
  { seed, seedDrawn }: Origin,
): Game {
  const game: Game = {
    rows,
    cols,
    bombs: countCells(answerGrid, 1),
    answerGrid,
    playerGrid: new Uint8Array(rows * cols).fill(HIDDEN),
    start,
    firstClear,
    noGuess,
    seed,
    seedDrawn,
    cursor: 0,
    status: 'playing',
    moves: [],
    markedCount: 0,
    clearedCount: 0,
    clearOrder: new Int32Array(rows * cols),
    clearedBefore: [],
  };
  if (start !== undefined) clearGrid(game, start);
  return game;
}

/** A copy that shares nothing that a move changes. */
export function copyGame(game: Game): Game {
  return {
    ...game,
    answerGrid: game.answerGrid.slice(),
    playerGrid: game.playerGrid.slice(),
    moves: game.moves.slice(),
    clearOrder: game.clearOrder.slice(),
    clearedBefore: game.clearedBefore?.slice(),
  };
}

/** Clears a hidden safe cell, and spreads from every cell with no bomb beside it. Marks stop it. */
export function clearGrid(game: Game, firstCell: number): void {
  const { cols, playerGrid, clearOrder: queue } = game;
  let queueEnd = game.clearedCount;
  playerGrid[firstCell] = countBombs(game, firstCell);
  queue[queueEnd++] = firstCell;
  for (let next = game.clearedCount; next < queueEnd; next++) {
    const cell = queue[next];
    if (playerGrid[cell] !== 0) continue;
    const col = cell % cols;
    const left = col > 0 ? -1 : 0;
    const right = col < cols - 1 ? 1 : 0;
    const below = cell + cols < playerGrid.length ? cell + cols : cell;
    for (let middle = cell >= cols ? cell - cols : cell; middle <= below; middle += cols) {
      for (let near = middle + left; near <= middle + right; near++) {
        if (playerGrid[near] !== HIDDEN) continue;
        playerGrid[near] = countBombs(game, near);
        queue[queueEnd++] = near;
      }
    }
  }
  game.clearedCount = queueEnd;
}

/** The cells that are neither cleared nor marked. */
export function countHidden(game: Game): number {
  return game.playerGrid.length - game.clearedCount - game.markedCount;
}
