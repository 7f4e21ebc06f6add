import { counted } from '../words.ts';
import { moveCursor, type Step } from './cursor.ts';
import type { Game } from './game.ts';
import { cellAt, cellName, type Place } from './grid.ts';
import { undo } from './history.ts';
import { chord, clear, finish, type MarkMode, mark } from './moves.ts';

/** With no places, it acts at the cursor. */
type CellAction =
  | { readonly verb: 'clear' | 'chord'; readonly places: readonly Place[] }
  | { readonly verb: 'mark'; readonly places: readonly Place[]; readonly mode: MarkMode };

/** What a command line or a script line asks for. */
export type Action =
  | CellAction
  | { readonly verb: 'move'; readonly to: Place | Step[] }
  | { readonly verb: 'undo'; readonly count: number }
  | { readonly verb: 'finish' };

function applyAt(game: Game, action: CellAction, cell: number): string {
  const message =
    action.verb === 'mark'
      ? mark(game, cell, action.mode)
      : (action.verb === 'clear' ? clear : chord)(game, cell);
  game.cursor = cell;
  return message;
}

function applyToCells(game: Game, action: CellAction): string {
  const cells = action.places.map((place) => cellAt(game, place));
  if (cells.length <= 1) return applyAt(game, action, cells[0] ?? game.cursor);
  const { clearedCount, moves } = game;
  const turn = moves.length;
  for (const [index, cell] of cells.entries()) {
    const message = applyAt(game, action, cell);
    if (game.status !== 'lost') continue;
    const skipped = cells.length - index - 1;
    return skipped ? `${message} Skipped ${counted(skipped, 'cell')} after it.` : message;
  }
  return action.verb === 'mark'
    ? `Changed ${counted(moves.length - turn, 'mark')}.`
    : `Cleared ${counted(game.clearedCount - clearedCount, 'cell')}.`;
}

/**
 * Applies an action and says what happened. A refusal can come after some of several cells have
 * changed, so a caller that catches one must drop the game.
 */
export function applyAction(game: Game, action: Action): string {
  switch (action.verb) {
    case 'move':
      if (Array.isArray(action.to)) moveCursor(game, action.to);
      else game.cursor = cellAt(game, action.to);
      return `The cursor is at ${cellName(game, game.cursor)}.`;
    case 'undo':
      return undo(game, action.count);
    case 'finish':
      return finish(game);
    default:
      return applyToCells(game, action);
  }
}
