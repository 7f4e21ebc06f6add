import { placeOf } from '../engine/grid.ts';
import { checkedMoves, MISMATCH } from '../engine/history.ts';
import { makeBoard } from '../formats/board.ts';
import { makeGameId } from '../formats/game-id.ts';
import { makeMbf } from '../formats/mbf.ts';
import { readableSecret } from '../formats/save/save.ts';
import { makeScript } from '../formats/script.ts';
import { type Game, sessionOf } from '../game/game.ts';
import { refusalError, type Session } from './session.ts';

export const EXPORT_FORMS = ['board', 'moves', 'game-id', 'mbf'] as const;
export type ExportForm = (typeof EXPORT_FORMS)[number];

/** It begins with the start cell, which a plain board does not hold. */
function scriptOf({ state }: Session): string {
  const moves = checkedMoves(state);
  if (!moves) throw refusalError(MISMATCH);
  const { settings } = state;
  if (settings.start === undefined) return makeScript(moves);
  return makeScript([{ verb: 'clear', ...placeOf(settings, settings.start) }, ...moves]);
}

/** A game's moves or its bombs, in a form that other programs read. */
export function exportGame(game: Game, form: ExportForm): string | Uint8Array {
  const session = sessionOf(game);
  if (form === 'moves') return scriptOf(session);
  const secret = readableSecret(session);
  const { settings } = session.state;
  if (form === 'game-id') return `${makeGameId({ ...secret, start: settings.start })}\n`;
  return form === 'mbf' ? makeMbf(secret) : makeBoard(secret);
}
