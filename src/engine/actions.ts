import type { Place } from './grid.ts';

/** A straight move of the cursor. Negative is up or left. */
export interface Stride {
  readonly down: number;
  readonly right: number;
}

/** An empty `places` means the cell at the cursor, except for `mark --rest`, which takes none. */
export type CellAction =
  | { readonly verb: 'clear' | 'chord'; readonly places: readonly Place[] }
  | { readonly verb: 'mark'; readonly places: readonly Place[]; readonly mode: MarkMode | 'rest' };

/** The cursor goes to a place, or walks from where it is. */
export type CursorAction =
  | { readonly verb: 'move'; readonly to: Place }
  | { readonly verb: 'walk'; readonly strides: readonly Stride[] };

/** What a command line, a script line or a key asks for. */
export type Action =
  | CellAction
  | CursorAction
  | { readonly verb: 'undo' | 'redo'; readonly count: number }
  | { readonly verb: 'finish' };

/** Returns the places that an action names. */
export function placesOf(action: Action): readonly Place[] {
  if (action.verb === 'move') return [action.to];
  return isCellAction(action) ? action.places : [];
}

/** Returns whether an action may be refused after it has made some of its moves. */
export function hasSeveralMoves(action: Action): boolean {
  return action.verb === 'redo' ? action.count > 1 : placesOf(action).length > 1;
}

export function isCellAction(action: { readonly verb: string }): action is CellAction {
  return action.verb === 'clear' || action.verb === 'mark' || action.verb === 'chord';
}

export type MarkMode = 'toggle' | 'set' | 'unset';

/** One turn of a game. A `mark` puts a mark on or takes it off. */
export type Move =
  (Place & { readonly verb: 'clear' | 'mark' | 'chord' }) | { readonly verb: 'finish' };

/** An entry of a save's `moves` that could not be parsed. It counts as a turn, and is kept. */
export interface UnknownMove {
  readonly verb: 'unknown';
  readonly text: string;
}

export type SavedMove = Move | UnknownMove;

/** Returns a move as a save lists it, such as `clear 3 4`. That is also a valid script line. */
export function makeMove(move: SavedMove): string {
  if (move.verb === 'unknown') return move.text;
  return move.verb === 'finish' ? move.verb : `${move.verb} ${move.row} ${move.col}`;
}

/** What a move did. */
export type MoveResult =
  /** `cells` were uncovered. `won` is true if that won a game with `autoFinish`. */
  | { readonly kind: 'cleared'; readonly cells: number; readonly won: boolean }
  /** The bomb at this place lost the game. `skipped` counts the action's later cells. */
  | (Place & { readonly kind: 'exploded'; readonly skipped: number })
  | (Place & { readonly kind: 'marked' | 'unmarked' | 'moved' })
  /** Of the `marks` that changed, `unmarked` came off. */
  | { readonly kind: 'marks-changed'; readonly marks: number; readonly unmarked?: number }
  /** There was nothing to do, so no turn was taken. */
  | (Place & {
      readonly kind: 'unchanged';
      readonly why: 'clear' | 'marked' | 'unmarked' | 'chorded';
    })
  /** The game ended. It is won if `hidden`, the count of hidden cells, is 0. */
  | { readonly kind: 'finished'; readonly hidden: number }
  | { readonly kind: 'already-lost' }
  | { readonly kind: 'undone' | 'redone'; readonly moves: readonly Move[] };

/** Why the rules refuse a move. The game is unchanged. */
export type Refusal =
  | { readonly code: 'game-over'; readonly status: 'won' | 'lost' }
  | { readonly code: 'cell-marked' | 'cell-cleared' | 'no-marks-left'; readonly cell: Place }
  /** `shown` is 0 where the cell shows no number. */
  | {
      readonly code: 'cannot-chord';
      readonly cell: Place;
      readonly shown: number;
      readonly marks: number;
    }
  | { readonly code: 'safe-cells-left'; readonly cells: number }
  | { readonly code: 'nothing-to-undo'; readonly turn: number }
  /** `undone` is how many moves there are to redo. */
  | { readonly code: 'nothing-to-redo'; readonly undone: number }
  /** With `isRedo`, it is the undone moves that do not fit the grid. */
  | { readonly code: 'history-mismatch'; readonly isRedo?: true }
  | { readonly code: 'sealed' };

export type Outcome = MoveResult | (Refusal & { readonly kind: 'refused' });
