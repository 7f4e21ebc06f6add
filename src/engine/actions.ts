import { moveCursor, type Step } from './cursor.ts';
import { cellAt, type Place, placeOf } from './grid.ts';
import { undo } from './history.ts';
import { chord, clear, finish, type MarkMode, mark } from './moves.ts';
import type { Outcome } from './results.ts';
import { revealOf } from './secret.ts';
import type { GameState } from './state.ts';

/** With no places, it acts at the cursor. */
export type CellAction =
  | { readonly verb: 'clear' | 'chord'; readonly places: readonly Place[] }
  | { readonly verb: 'mark'; readonly places: readonly Place[]; readonly mode: MarkMode };

/** What a command line, a script line or a key asks for. */
export type Action =
  | CellAction
  | { readonly verb: 'move'; readonly to: Place | Step[] }
  | { readonly verb: 'undo'; readonly count: number }
  | { readonly verb: 'finish' };

function moveAt(state: GameState, action: CellAction, place: Place): Outcome {
  if (action.verb === 'mark') return mark(state, place, action.mode);
  return action.verb === 'clear'
    ? clear(state, place)
    : chord(state, place, revealOf(state.secret));
}

function applyAt(state: GameState, action: CellAction, place: Place): Outcome {
  const outcome = moveAt(state, action, place);
  if (outcome.kind !== 'refused') state.position.cursor = cellAt(state.position, place);
  return outcome;
}

function applyToCells(state: GameState, action: CellAction): Outcome {
  const { position, history } = state;
  const { places } = action;
  if (places.length <= 1)
    return applyAt(state, action, places[0] ?? placeOf(position, position.cursor));
  const { clearedCount } = position;
  const turn = history.moves.length;
  for (const [index, place] of places.entries()) {
    const outcome = applyAt(state, action, place);
    if (outcome.kind === 'refused') return outcome;
    if (outcome.kind === 'exploded') return { ...outcome, skipped: places.length - index - 1 };
    if (position.status === 'won') break;
  }
  return action.verb === 'mark'
    ? { kind: 'marks-changed', marks: history.moves.length - turn }
    : {
        kind: 'cleared',
        cells: position.clearedCount - clearedCount,
        won: position.status === 'won',
      };
}

/** The places that an action names. */
export function placesOf(action: Action): readonly Place[] {
  if ('places' in action) return action.places;
  return action.verb === 'move' && !Array.isArray(action.to) ? [action.to] : [];
}

/** Applies an action whose places are on the board. Of several, those before a refusal stay done. */
export function applyAction(state: GameState, action: Action): Outcome {
  const { position } = state;
  switch (action.verb) {
    case 'move':
      if (Array.isArray(action.to)) moveCursor(position, action.to);
      else position.cursor = cellAt(position, action.to);
      return { kind: 'moved', ...placeOf(position, position.cursor) };
    case 'undo':
      return undo(state, action.count);
    case 'finish':
      return finish(state);
    default:
      return applyToCells(state, action);
  }
}
