import { makeMove } from '../engine/actions.ts';
import { placeOf } from '../engine/grid.ts';
import { makeBoard } from '../formats/board.ts';
import { makeGameId } from '../formats/game-id.ts';
import { makeMbf } from '../formats/mbf.ts';
import { type Game, requireTrueHistory } from '../game/game.ts';

export const EXPORT_FORMS = ['board', 'moves', 'game-id', 'mbf'] as const;
/** What `export --as` takes. */
export type ExportForm = (typeof EXPORT_FORMS)[number];

/** Returns a game's moves as a script. Throws if they do not lead to its grid. */
function scriptOf(game: Game): string {
  requireTrueHistory(game);
  const { settings } = game;
  const moves = game.history();
  // An exported board has no start cell, so the script has to clear it.
  if (settings.start !== undefined)
    moves.unshift({ verb: 'clear', ...placeOf(settings, settings.start) });
  return moves.map((move) => `${makeMove(move)}\n`).join('');
}

/** Returns the moves or the bombs, in a form that other programs read. */
export function exportAs(game: Game, form: ExportForm): string | Uint8Array {
  switch (form) {
    case 'moves':
      return scriptOf(game);
    case 'board':
      return makeBoard(game.secret());
    case 'game-id':
      return `${makeGameId({ ...game.secret(), start: game.settings.start })}\n`;
    case 'mbf':
      return makeMbf(game.secret());
  }
}
