import type { Action, Move, Outcome } from './actions.ts';
import type { Secret } from './bombs.ts';
import { redo, undo } from './history.ts';
import { finish, moveCursor, playCells } from './moves.ts';
import type { GameState } from './state.ts';

/** Applies any action by its rule. Its places must be on the board. */
export function perform(state: GameState, secret: Secret, action: Action): Outcome {
  switch (action.verb) {
    case 'move':
    case 'walk':
      return moveCursor(state.position, action);
    case 'clear':
    case 'mark':
    case 'chord':
      return playCells(state, secret, action);
    case 'undo':
      return undo(state, secret, action.count);
    case 'redo':
      return redo(state, secret, action.count);
    case 'finish':
      return finish(state);
  }
}

/** Makes one move as a save would list it. Its place must be on the board. */
export function makeTurn(state: GameState, secret: Secret, move: Move): Outcome {
  if (move.verb === 'finish') return finish(state);
  return playCells(state, secret, { verb: move.verb, places: [move], mode: 'toggle' });
}
