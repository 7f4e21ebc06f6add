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

/** Returns the places that an action names. Each is checked to be on the board. */
export function placesOf(action: Action): readonly Place[] {
  switch (action.verb) {
    case 'clear':
    case 'mark':
    case 'chord':
      return action.places;
    case 'move':
      return [action.to];
    case 'walk':
    case 'undo':
    case 'redo':
    case 'finish':
      return [];
  }
}

/** Returns whether an action may be refused after it has made some of its moves. */
export function hasSeveralMoves(action: Action): boolean {
  switch (action.verb) {
    case 'clear':
    case 'mark':
    case 'chord':
      return action.places.length > 1;
    case 'redo':
      return action.count > 1;
    case 'move':
    case 'walk':
    case 'undo':
    case 'finish':
      return false;
  }
}

const CELL_VERBS: Record<CellAction['verb'], true> = { clear: true, mark: true, chord: true };

export function isCellAction(action: { readonly verb: string }): action is CellAction {
  return Object.hasOwn(CELL_VERBS, action.verb);
}

export type MarkMode = 'toggle' | 'set' | 'unset';

/** A `mark` puts a mark on or takes it off. */
export type CellMove = Place & { readonly verb: 'clear' | 'mark' | 'chord' };

/** One turn of a game. */
export type Move = CellMove | { readonly verb: 'finish' };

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

const SAVED_VERBS: Record<CellMove['verb'], true> = { clear: true, mark: true, chord: true };

/** Parses an entry of a save's `moves`. The inverse of `makeMove`. */
export function parseMove(text: string): SavedMove {
  if (text === 'finish') return { verb: 'finish' };
  const { 1: verb = '', 2: row, 3: col } = /^([a-z]+) (\d{1,9}) (\d{1,9})$/.exec(text) ?? [];
  if (!Object.hasOwn(SAVED_VERBS, verb)) return { verb: 'unknown', text };
  return { verb: verb as CellMove['verb'], row: Number(row), col: Number(col) };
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
