import type { Action, MoveResult } from '../engine/actions.ts';
import type { Settings } from '../engine/settings.ts';
import { copyState } from '../engine/state.ts';
import { unlocked } from '../formats/save/save.ts';
import { Game, sessionOf } from '../game/game.ts';
import { reportOf } from '../render/messages.ts';
import type { Report } from '../render/report.ts';
import { perform } from './session.ts';

// What our own front ends need of a game, beyond its public moves.

/** Applies any action, wholly or not at all. */
export function play(game: Game, action: Action): MoveResult {
  return perform(sessionOf(game), action);
}

export function settingsOf(game: Game): Settings {
  return sessionOf(game).state.settings;
}

/** The report on a game after something happened. */
export function reportOn(game: Game, message: string): Report {
  return { ...reportOf(game.view(), message), isSealed: settingsOf(game).isSealed };
}

/** The JSON text of each field of the game's save that is not ours. Changes to it are saved. */
export function ownFieldsOf(game: Game): Map<string, string> {
  return sessionOf(game).ownFields;
}

/** A game that plays on apart from this one. */
export function copyGame(game: Game): Game {
  const session = sessionOf(game);
  return new Game({
    state: copyState(unlocked(session)),
    ownFields: new Map(session.ownFields),
    keys: session.keys,
  });
}
