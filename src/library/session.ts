import type { MoveResult, Outcome, Refusal } from '../engine/actions.ts';
import { type Action, placesOf } from '../engine/actions.ts';
import { cellAt, placeOf } from '../engine/grid.ts';
import { undo } from '../engine/history.ts';
import { applyToCells, finish } from '../engine/moves.ts';
import { moveCursor } from '../engine/position.ts';
import type { GameState } from '../engine/state.ts';
import { copyState } from '../engine/state.ts';
import { GameError } from '../errors.ts';
import { type Save, unlocked } from '../formats/save/save.ts';
import { checkedCell } from '../formats/values.ts';
import { describeRefusal } from '../render/messages.ts';

/** What stands behind a `Game`. */
export interface Session extends Save {
  /** While the game's save is held: shows that work goes on, so that the lock is kept. */
  keepAlive?: () => void;
}

/** A refusal of the rules, as an error. */
export function refusalError(refusal: Refusal): GameError {
  const facts = 'cell' in refusal ? { cell: refusal.cell } : {};
  return new GameError(refusal.code, describeRefusal(refusal), facts);
}

/** Refuses an action that no state of this game would allow. */
export function checkAction({ state: { settings } }: Session, action: Action): void {
  const places = placesOf(action);
  for (let at = 0; at < places.length; at++) checkedCell(settings, places[at]);
  if (action.verb === 'undo' && settings.isSealed)
    throw refusalError({ kind: 'refused', code: 'sealed' });
}

/** Applies an action. Only inside `atomically` may it have several cells. */
export function step(session: Session, action: Action): MoveResult {
  const state = unlocked(session);
  session.keepAlive?.();
  checkAction(session, action);
  const outcome = applyAction(state, action);
  if (outcome.kind === 'refused') throw refusalError(outcome);
  return outcome;
}

/** Makes several moves, or if `work` throws, none. */
export function atomically<Result>(session: Session, work: () => Result): Result {
  const before = copyState(unlocked(session));
  try {
    return work();
  } catch (error) {
    const hasUncovered = session.state.position.clearedCount > before.position.clearedCount;
    session.state = before;
    if (!(error instanceof GameError && before.settings.isSealed && hasUncovered)) throw error;
    throw new GameError(
      'sealed',
      'A move was refused after an earlier one had cleared a cell, so none was made. The reason could give that cell away: send the moves one at a time.',
    );
  }
}

/** Applies an action, wholly or not at all. */
export function perform(session: Session, action: Action): MoveResult {
  const work = () => step(session, action);
  return placesOf(action).length > 1 ? atomically(session, work) : work();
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
