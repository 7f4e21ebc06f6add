import { GameError } from '../errors.ts';
import { counted } from '../words.ts';
import { type Game, initGrids } from './game.ts';
import { cellAt, HIDDEN } from './grid.ts';
import { chord, clear, finish, flipMark, mark } from './moves.ts';

const CELL_MOVE = /^(clear|mark|chord) (\d+) (\d+)$/;

function mismatch(): GameError {
  return new GameError(
    'history-mismatch',
    'The "moves" in this save do not lead to its "playerGrid", so they can be neither undone nor exported. You can play on.',
  );
}

function readMove(game: Game, move: string): { verb: string; cell: number } {
  if (move === 'finish') return { verb: move, cell: 0 };
  const match = CELL_MOVE.exec(move);
  if (!match) throw mismatch();
  return { verb: match[1], cell: cellAt(game, { row: Number(match[2]), col: Number(match[3]) }) };
}

function replay(game: Game): Game {
  // The bombs have already moved for the first clear, and must not move again.
  const replayed = initGrids(game, { firstClear: 'any', noGuess: false }, game);
  try {
    for (const move of game.moves) {
      const { verb, cell } = readMove(game, move);
      if (verb === 'clear') clear(replayed, cell);
      else if (verb === 'mark') mark(replayed, cell, 'toggle');
      else if (verb === 'chord') chord(replayed, cell);
      else finish(replayed);
    }
  } catch (error) {
    throw error instanceof GameError ? mismatch() : error;
  }
  return replayed;
}

/** Refuses a game whose moves do not lead to its grid. Replays them at most once a process. */
export function checkHistory(game: Game): asserts game is Game & { clearedBefore: number[] } {
  if (game.clearedBefore) return;
  const replayed = replay(game);
  if (
    replayed.status !== game.status ||
    replayed.moves.length !== game.moves.length ||
    Buffer.compare(replayed.playerGrid, game.playerGrid) !== 0
  ) {
    throw mismatch();
  }
  game.clearOrder = replayed.clearOrder;
  game.clearedBefore = replayed.clearedBefore;
}

/** Takes back the last moves. The bombs and the cursor stay where they are. */
export function undo(game: Game, count: number): string {
  checkHistory(game);
  const turn = game.moves.length;
  if (count > turn) {
    throw new GameError(
      'nothing-to-undo',
      turn === 0
        ? 'There is no move to undo yet.'
        : `This game has only ${counted(turn, 'move')}. Undo at most ${turn}.`,
    );
  }
  const [clearedCount] = game.clearedBefore.splice(-count);
  while (game.clearedCount > clearedCount) {
    game.playerGrid[game.clearOrder[--game.clearedCount]] = HIDDEN;
  }
  const undone = game.moves.splice(-count);
  for (const move of undone) {
    if (move.startsWith('mark')) flipMark(game, readMove(game, move).cell);
  }
  game.status = 'playing';
  return `Took back ${count === 1 ? `"${undone[0]}"` : `${count} moves`}.`;
}
