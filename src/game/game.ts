import { deriveKeys, type Seal } from '#seal';
import type { Action, Move, MoveResult, Outcome, SavedMove } from '../engine/actions.ts';
import { makeMove } from '../engine/actions.ts';
import type { Secret } from '../engine/bombs.ts';
import { copySecret, revealOf } from '../engine/bombs.ts';
import type { Moment } from '../engine/history.ts';
import { replay, restart } from '../engine/history.ts';
import { makeTurn, perform } from '../engine/perform.ts';
import type { FirstClear, Position, Status } from '../engine/position.ts';
import { copyPosition, FIRST_CLEAR_RULES } from '../engine/position.ts';
import type { Settings } from '../engine/settings.ts';
import type { GameState } from '../engine/state.ts';
import { clearedSince, copyState, initGrids } from '../engine/state.ts';
import type { View } from '../engine/view.ts';
import { viewOf, viewOfPosition } from '../engine/view.ts';
import { GameError } from '../errors.ts';
import type { SaveContents } from '../formats/save/save.ts';
import { makeSaveText, parseSaveText } from '../formats/save/save.ts';
import type { UserFields } from '../formats/save/schema.ts';
import { FLAG, oneOf, wholeFrom } from '../formats/shapes.ts';
import { beat } from '../heartbeat.ts';
import { check, checkedPlace, checkOptions } from './checks.ts';
import { dealSecret, keysOf, nextOrigin } from './deal.ts';
import { checkInstruction, refusalError, requirePlaying } from './refusals.ts';
import { lastTurnOf, mostTurns, requireRoom } from './room.ts';

/** The options of `Game.reset`. */
export interface ResetOptions {
  /** Play the same board again. If it has had its first clear, the next one moves no bomb. */
  readonly same?: boolean;
  /** Change the rule for the first clear. With `same`, that may move bombs. */
  readonly firstClear?: FirstClear;
}

/**
 * @internal A refusal that came after a call on a sealed game had uncovered a cell. Taking the call
 * back would be a free look at that cell, so it ends there instead, and its moves stay.
 */
export interface Stop {
  readonly kind: 'stopped';
  readonly refusal: GameError;
}

/** @internal Applies an action. If one of several cells is refused, those before it stay applied. */
export type Apply = (action: Action) => MoveResult;

/** @internal What a player needs who makes many moves in a row, and reads only what they change. */
export interface Seat {
  /** It changes as moves are made. */
  readonly position: Readonly<Position>;
  play(move: Move): MoveResult;
  /** Returns the cells that were cleared since the position had so many. */
  clearedSince(clearedCount: number): number[];
}

/** @internal How often `reset` has been called since a game was dealt or loaded. */
export interface Resets {
  readonly all: number;
  /** Those that replaced a game which was under way. */
  readonly underWay: number;
}

// The build leaves the members that are tagged as internal out of the library's declarations. They
// are for our own front ends, and may change in any release.

/**
 * A game. Each move puts the cursor on its cell and returns what happened. A refused move throws a
 * `GameError`, and changes nothing.
 */
export class Game {
  #state: GameState;
  /** Undefined in a sealed game in progress that was loaded without its key. */
  #secret: Secret | undefined;
  #seal: Seal;
  #resets: Resets = { all: 0, underWay: 0 };
  readonly #userFields: UserFields;

  /** @internal */
  constructor(contents: SaveContents) {
    this.#state = contents.state;
    this.#secret = contents.secret;
    this.#seal = contents.seal;
    this.#userFields = contents.userFields;
  }

  /** Whether the game is in progress, or how it ended. */
  get status(): Status {
    return this.#state.position.status;
  }

  /** Returns what the player sees now. Later moves do not change it. */
  view(): View {
    return viewOf(this.#state, this.#secret);
  }

  /** Returns what the player saw after some moves. In an earlier view, the cursor is on the last move. */
  viewAt(turn: number): View {
    check('turn', turn, wholeFrom(0));
    if (turn === this.turn) return this.view();
    return viewOfPosition(this.position(turn), turn, this.#state.history.moves[turn - 1]);
  }

  /** Returns the moves so far, as the save lists them, such as `clear 3 4`. */
  moves(): string[] {
    return this.#state.history.moves.map(makeMove);
  }

  /** Uncovers a cell. A bomb loses. */
  clear(row: number, col: number): MoveResult {
    return this.move({ verb: 'clear', places: [checkedPlace(row, col)] });
  }

  /** Marks a cell as a bomb. Safe to repeat. */
  mark(row: number, col: number): MoveResult {
    return this.move({ verb: 'mark', places: [checkedPlace(row, col)], mode: 'set' });
  }

  /** Takes the mark off a cell. Safe to repeat. */
  unmark(row: number, col: number): MoveResult {
    return this.move({ verb: 'mark', places: [checkedPlace(row, col)], mode: 'unset' });
  }

  /** Clears around a number that has all its marks. */
  chord(row: number, col: number): MoveResult {
    return this.move({ verb: 'chord', places: [checkedPlace(row, col)] });
  }

  /** Ends the game: a win if every cell is cleared or marked, and otherwise a loss. */
  finish(): MoveResult {
    return this.move({ verb: 'finish' });
  }

  /** Takes back moves, including a losing one. */
  undo(count = 1): MoveResult {
    check('count', count, wholeFrom(1));
    return this.move({ verb: 'undo', count });
  }

  /** Makes again the moves that `undo` took back. Any other move forgets them. */
  redo(count = 1): MoveResult {
    check('count', count, wholeFrom(1));
    const action = { verb: 'redo', count } as const;
    if (count === 1) return this.move(action);
    // Only a sealed game can come to a `Stop`, and that has nothing to redo.
    return this.atomically((apply) => apply(action)) as MoveResult;
  }

  /** Starts again with the same settings, and returns the new view. */
  reset(options: ResetOptions = {}): View {
    checkOptions(options, { same: FLAG, firstClear: oneOf(FIRST_CLEAR_RULES) });
    const { same = false, firstClear } = options;
    const secret = this.#secretToChange();
    checkInstruction(this.#state.settings, { verb: 'reset', same });
    this.#requireRoomFor(0);
    const wasUnderWay = isUnderWay(this);
    if (same) this.#state = restart(this.#state, secret, firstClear);
    else this.#dealNext(secret, firstClear);
    const { all, underWay } = this.#resets;
    this.#resets = { all: all + 1, underWay: underWay + Number(wasUnderWay) };
    return this.view();
  }

  /** Returns the view, so that `JSON.stringify` does not reveal the bombs. */
  toJSON(): View {
    return this.view();
  }

  /** Returns the view, so that `console.log` does not reveal the bombs. */
  [Symbol.for('nodejs.util.inspect.custom')](): View {
    return this.view();
  }

  // What a player knows.

  /** @internal */
  get settings(): Settings {
    return { ...this.#state.settings };
  }

  /** @internal */
  get turn(): number {
    return this.#state.history.moves.length;
  }

  /** @internal */
  get resets(): Resets {
    return this.#resets;
  }

  /** @internal Returns the moves that were made after a turn. */
  history(afterTurn = 0): SavedMove[] {
    return this.#state.history.moves.slice(afterTurn);
  }

  /**
   * @internal Returns a copy of what the player knew after some moves, by default all of them. Throws
   * for a turn that is yet to come, and for an earlier one if the moves do not lead to the grid.
   */
  position(turn = this.turn): Position {
    if (turn === this.turn) return copyPosition(this.#state.position);
    if (turn > this.turn)
      throw new GameError(
        'wrong-turn',
        `The game is at turn ${this.turn}, so turn ${turn} is yet to come.`,
      );
    let found: Position | undefined;
    requireTrueHistory(this, (moment) => {
      if (moment.turn === turn) found = copyPosition(moment.position);
    });
    return found as Position;
  }

  /** @internal Visits the moment before each move. Returns whether the moves lead to the grid. */
  replay(visit?: (moment: Moment) => void): boolean {
    return replay(this.#state, this.#secret, visit) !== undefined;
  }

  // Changes.

  /** @internal The JSON text of each field of the save that is not the game's own. */
  get userFields(): UserFields {
    return this.#userFields;
  }

  /**
   * @internal Applies an action, unless it `hasSeveralMoves`. It is refused before it changes anything, so
   * it needs no copy to roll back to.
   */
  move(action: Action): MoveResult {
    this.requireKey();
    this.#requireRoomFor(this.turn + mostTurns(action, this.#state.settings));
    return this.#apply(action);
  }

  /**
   * @internal Runs `work`, and rolls the game back if it throws, unless that is a `Stop`. On a sealed
   * game, the work must have passed a `Rehearsal`.
   */
  atomically<Result>(work: (apply: Apply) => Result): Result | Stop {
    const state = copyState(this.#state);
    const secret = copySecret(this.#secretToChange());
    const resets = this.#resets;
    try {
      return work((action) => this.#apply(action));
    } catch (error) {
      const hasNewBoard = this.#resets.all > resets.all;
      const clearedBefore = hasNewBoard ? 0 : state.position.clearedCount;
      const hasUncovered = this.#state.position.clearedCount > clearedBefore;
      if (state.settings.isSealed && hasUncovered && error instanceof GameError)
        return { kind: 'stopped', refusal: error };
      this.#state = state;
      this.#secret = secret;
      this.#resets = resets;
      throw error;
    }
  }

  /** @internal Returns a seat from which to play on to the end. Throws if the game has ended. */
  seat(): Seat {
    requirePlaying(this.status);
    this.#requireRoomFor(this.turn);
    const [state, secret] = [this.#state, this.#secretToChange()];
    return {
      position: state.position,
      play: (move) => resultOf(makeTurn(state, secret, move)),
      clearedSince: (clearedCount) => clearedSince(state, clearedCount),
    };
  }

  /** @internal Seals the game, so that its `reset` deals a sealed one. */
  seal(userKey: string): void {
    const seal = deriveKeys(userKey);
    keysOf(seal);
    this.#seal = seal;
    this.#state = { ...this.#state, settings: { ...this.#state.settings, isSealed: true } };
  }

  // What needs the key, on a sealed game.

  /** @internal Throws if the game is sealed, and was loaded without the right key. */
  requireKey(): void {
    keysOf(this.#seal);
  }

  /** @internal Returns a copy of the bombs and the seed. An ended game needs no key for that. */
  secret(): Secret {
    return copySecret(this.#secret ?? this.#secretToChange());
  }

  /** @internal Returns the text of the save. */
  toSave(): string {
    return makeSaveText(this.#state, this.#secretToChange(), this.userFields, keysOf(this.#seal));
  }

  /** @internal Returns an independent copy. */
  clone(): Game {
    const state = copyState(this.#state);
    const secret = copySecret(this.#secretToChange());
    return new Game({ state, secret, seal: this.#seal, userFields: new Map(this.userFields) });
  }

  /** Returns the secret for a change, which needs the key even after the game has ended. */
  #secretToChange(): Secret {
    this.requireKey();
    return this.#secret as Secret;
  }

  #requireRoomFor(turn: number): void {
    requireRoom(turn, lastTurnOf(this.#state.settings, this.userFields));
  }

  #apply(action: Action): MoveResult {
    const secret = this.#secretToChange();
    checkInstruction(this.#state.settings, action);
    return resultOf(perform(this.#state, secret, action));
  }

  #dealNext({ origin }: Secret, firstClear: FirstClear | undefined): void {
    const old = this.#state.settings;
    // A given board's start cell belongs to that board, but a no-guess start is a setting.
    const start = old.noGuess ? old.start : undefined;
    const settings = { ...old, firstClear: firstClear ?? old.firstClear, start };
    this.#secret = dealSecret({ settings }, nextOrigin(origin), keysOf(this.#seal));
    this.#state = initGrids(settings, revealOf(this.#secret));
  }
}

function resultOf(outcome: Outcome): MoveResult {
  beat();
  if (outcome.kind === 'refused') throw refusalError(outcome);
  return outcome;
}

/** @internal Parses a save. Without the right key, a sealed game is read-only. */
export function gameFromSave(text: string, userKey: string): Game {
  return new Game(parseSaveText(text, userKey));
}

/** @internal Returns whether a game is on and has a move, so that replacing it would lose something. */
export function isUnderWay(game: Game): boolean {
  return game.status === 'playing' && game.turn > 0;
}

/** @internal Returns whether `undo` would work, which takes a replay to find out. */
export function canUndo(game: Game): boolean {
  return !game.settings.isSealed && game.turn > 0 && game.replay();
}

/**
 * @internal Throws if a game's moves do not lead to its grid, as in a save that was edited. `visit` sees
 * the moment before each move.
 */
export function requireTrueHistory(game: Game, visit?: (moment: Moment) => void): void {
  if (!game.replay(visit)) throw refusalError({ code: 'history-mismatch' });
}
