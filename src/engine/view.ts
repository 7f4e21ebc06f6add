import { counted } from '../words.ts';
import type { Game } from './game.ts';
import { BOMB, HIDDEN } from './grid.ts';
import type { PlayerView } from './player-view.ts';

/** The grid of a lost game: every bomb shown, other hidden cells blank, wrong marks left. */
function revealBombs({ playerGrid, answerGrid }: Game): Uint8Array {
  return playerGrid.map((value, cell) => {
    if (answerGrid[cell]) return BOMB;
    return value === HIDDEN ? 0 : value;
  });
}

/** What the player sees of a game. Costs nothing unless the game is lost. */
export function viewOf(game: Game): PlayerView {
  const { rows, cols, bombs, status, cursor } = game;
  return {
    rows,
    cols,
    bombs,
    status,
    cursor,
    remainingBombs: bombs - game.markedCount,
    turn: game.moves.length,
    playerGrid: status === 'lost' ? revealBombs(game) : game.playerGrid,
    protection: game.clearedCount === 0 ? game.firstClear : 'any',
    seed: status === 'playing' ? undefined : game.seed,
  };
}

/** A message, followed by what is left to do once only marks or `finish` are needed. */
export function withNextStep(game: Game, message: string): string {
  if (game.status !== 'playing' || game.clearedCount + game.bombs < game.playerGrid.length) {
    return message;
  }
  const unmarked = game.bombs - game.markedCount;
  return unmarked === 0
    ? `${message} Only finish is still needed to win.`
    : `${message} Every safe cell is clear: mark the ${counted(unmarked, 'bomb')} left, then finish.`;
}
