import type { MoveResult } from '../engine/actions.ts';
import type { Place } from '../engine/grid.ts';
import type { Status } from '../engine/position.ts';
import { type View, viewOf } from '../engine/view.ts';
import { type ResetOptions, reset } from '../library/reset.ts';
import { perform, type Session } from '../library/session.ts';
import { check, INTEGER, wholeFrom } from './checks.ts';

function at(row: number, col: number): Place[] {
  check('row', row, INTEGER);
  check('col', col, INTEGER);
  // Adding 0 turns -0 into 0.
  return [{ row: row + 0, col: col + 0 }];
}

/** The inside of a game, for the rest of the library. */
export let sessionOf: (game: Game) => Session;

/**
 * A game. Each move puts the cursor on its cell and returns what happened. A refused move throws a
 * `GameError`, and changes nothing.
 */
export class Game {
  readonly #session: Session;

  static {
    sessionOf = (game) => {
      check('game', game, { expected: 'a game', passes: (value) => value instanceof Game });
      return game.#session;
    };
  }

  constructor(session: Session) {
    this.#session = session;
  }

  /** Whether the game is on, or how it ended. */
  get status(): Status {
    return this.#session.state.position.status;
  }

  /** What the player sees now. Later moves do not change it. */
  view(): View {
    return viewOf(this.#session.state);
  }

  /** Uncovers a cell. A bomb loses. */
  clear(row: number, col: number): MoveResult {
    return perform(this.#session, { verb: 'clear', places: at(row, col) });
  }

  /** Marks a cell as a bomb. Safe to repeat. */
  mark(row: number, col: number): MoveResult {
    return perform(this.#session, { verb: 'mark', places: at(row, col), mode: 'set' });
  }

  /** Takes the mark off a cell. Safe to repeat. */
  unmark(row: number, col: number): MoveResult {
    return perform(this.#session, { verb: 'mark', places: at(row, col), mode: 'unset' });
  }

  /** Clears around a number that has all its marks. */
  chord(row: number, col: number): MoveResult {
    return perform(this.#session, { verb: 'chord', places: at(row, col) });
  }

  /** Ends the game: a win if every cell is cleared or marked, and otherwise a loss. */
  finish(): MoveResult {
    return perform(this.#session, { verb: 'finish' });
  }

  /** Takes back moves, a losing one too. */
  undo(count = 1): MoveResult {
    check('count', count, wholeFrom(1));
    return perform(this.#session, { verb: 'undo', count });
  }

  /** Starts again with the same settings, and returns the new view. */
  reset(options: ResetOptions = {}): View {
    reset(this.#session, options);
    return this.view();
  }

  /** The view, so that `JSON.stringify` gives nothing away. */
  toJSON(): View {
    return this.view();
  }

  /** The view, so that `console.log` gives nothing away. */
  [Symbol.for('nodejs.util.inspect.custom')](): View {
    return this.view();
  }
}
