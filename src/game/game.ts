import { deriveKeys, type SealKeys } from '#seal';
import type { Action, Move, MoveResult, Outcome, UnknownMove } from '../engine/actions.ts';
import { makeMove, placesOf } from '../engine/actions.ts';
import { copySecret, type Origin, revealOf, type Secret } from '../engine/bombs.ts';
import { type Place, placeOf } from '../engine/grid.ts';
import { checkedMoves, restart, undo } from '../engine/history.ts';
import { finish, moveCursor, playCells } from '../engine/moves.ts';
import type { FirstClear, Position, Status } from '../engine/position.ts';
import { copyPosition, FIRST_CLEAR_RULES } from '../engine/position.ts';
import type { Settings } from '../engine/settings.ts';
import { copyState, type GameState, initGrids } from '../engine/state.ts';
import { type View, viewOf } from '../engine/view.ts';
import { GameError } from '../errors.ts';
import { makeBoard } from '../formats/board.ts';
import { makeGameId } from '../formats/game-id.ts';
import { makeMbf } from '../formats/mbf.ts';
import type { SaveContents } from '../formats/save/save.ts';
import { lastSafeTurn, makeSaveText, parseSaveText } from '../formats/save/save.ts';
import type { Instruction, Look, ScriptLine } from '../formats/script.ts';
import { forEachLine, isLook, overfillsSave } from '../formats/script.ts';
import { FLAG, INTEGER, oneOf, wholeFrom } from '../formats/shapes.ts';
import { checkedCell } from '../formats/values.ts';
import { refusalError } from '../render/messages.ts';
import type { AutoResult, DetailedReview } from '../solver/conclusions.ts';
import { type AutoOptions, autoplay } from './autoplay.ts';
import { check, checkOptions } from './checks.ts';
import { dealSecret, nextOrigin, type Recipe, requireKeys } from './deal.ts';
import { requirePlaying, requirePossible } from './given-position.ts';
import { askedCell } from './hints.ts';
import { mostTurns, noRoomError, Rehearsal, requireRoom } from './rehearsal.ts';
import { reviewGame } from './review.ts';

/** @internal */
export function checkedPlaces(row: number, col: number): Place[] {
  check('row', row, INTEGER);
  check('col', col, INTEGER);
  // Adding 0 turns -0 into 0.
  return [{ row: row + 0, col: col + 0 }];
}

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

/** @internal What a line of a script did. */
export type LineResult = MoveResult | Stop | { readonly kind: 'reset'; readonly isSame: boolean };

/** @internal What a script did. */
export interface ScriptResult {
  applied: number;
  skipped: number;
  /** The line that ended the game, after which others may have been skipped. */
  ending?: ScriptLine;
  /** The closing look, which is for the caller to print. */
  look?: Look;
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
  #keys: SaveContents['keys'];
  readonly #userFields: Map<string, string>;
  /** Renews the lock on the game's save. Called at every step of work. */
  readonly #keepAlive: (() => void) | undefined;
  #hasGivenUp = false;

  /** @internal */
  private constructor(contents: SaveContents, keepAlive?: () => void) {
    this.#state = contents.state;
    this.#secret = contents.secret;
    this.#keys = contents.keys;
    this.#userFields = contents.userFields;
    this.#keepAlive = keepAlive;
  }

  /** @internal Deals a new game. A sealed recipe needs `keys`. */
  static deal(recipe: Recipe, origin: Origin, keys?: SealKeys, keepAlive?: () => void): Game {
    const secret = dealSecret(recipe, origin, keys, keepAlive);
    const state = initGrids(recipe.settings, revealOf(secret));
    return new Game({ state, secret, keys, userFields: new Map() });
  }

  /** @internal Parses a save. Without the right key, a sealed game is read-only. */
  static fromSave(text: string, userKey: string, keepAlive?: () => void): Game {
    return new Game(parseSaveText(text, userKey), keepAlive);
  }

  /** Whether the game is in progress, or how it ended. */
  get status(): Status {
    return this.#state.position.status;
  }

  /** Returns what the player sees now. Later moves do not change it. */
  view(): View {
    return viewOf(this.#state, this.#secret);
  }

  /** Uncovers a cell. A bomb loses. */
  clear(row: number, col: number): MoveResult {
    return this.move({ verb: 'clear', places: checkedPlaces(row, col) });
  }

  /** Marks a cell as a bomb. Safe to repeat. */
  mark(row: number, col: number): MoveResult {
    return this.move({ verb: 'mark', places: checkedPlaces(row, col), mode: 'set' });
  }

  /** Takes the mark off a cell. Safe to repeat. */
  unmark(row: number, col: number): MoveResult {
    return this.move({ verb: 'mark', places: checkedPlaces(row, col), mode: 'unset' });
  }

  /** Clears around a number that has all its marks. */
  chord(row: number, col: number): MoveResult {
    return this.move({ verb: 'chord', places: checkedPlaces(row, col) });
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

  /** Starts again with the same settings, and returns the new view. */
  reset(options: ResetOptions = {}): View {
    checkOptions(options, { same: FLAG, firstClear: oneOf(FIRST_CLEAR_RULES) });
    const secret = this.#requireSecret();
    const { isUnderWay, settings: old } = this;
    if (options.same && old.isSealed) throw refusalError({ code: 'sealed' });
    requireRoom(0, this.#lastTurn());
    if (options.same) this.#state = restart(this.#state, secret, options.firstClear);
    else {
      // A given board's start cell belongs to that board, but a no-guess start is a setting.
      const start = old.noGuess ? old.start : undefined;
      const settings = { ...old, firstClear: options.firstClear ?? old.firstClear, start };
      const origin = nextOrigin(secret.origin);
      this.#secret = dealSecret({ settings }, origin, this.requireKey(), this.#keepAlive);
      this.#state = initGrids(settings, revealOf(this.#secret));
    }
    this.#hasGivenUp ||= isUnderWay;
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

  /** @internal */
  get settings(): Settings {
    return { ...this.#state.settings };
  }

  /** @internal */
  get turn(): number {
    return this.#state.history.moves.length;
  }

  /** @internal Whether the game is on and has a move, so that replacing it would lose something. */
  get isUnderWay(): boolean {
    return this.status === 'playing' && this.turn > 0;
  }

  /** @internal Whether `reset` has replaced a game that was under way, since this one was loaded. */
  get hasGivenUp(): boolean {
    return this.#hasGivenUp;
  }

  /** @internal Whether `reset --same` has turned off the protection of the first clear. */
  get isPinned(): boolean {
    return this.#state.position.firstClear !== this.#state.settings.firstClear;
  }

  /** @internal Whether `undo` would work, which may take a replay to find out. */
  get canUndo(): boolean {
    if (this.#state.settings.isSealed || this.turn === 0) return false;
    return checkedMoves(this.#state, this.#secret) !== undefined;
  }

  /**
   * @internal Applies an action on at most one cell. That is refused before it changes anything, so
   * it needs no copy to roll back to.
   */
  move(action: Action): MoveResult {
    this.requireKey();
    requireRoom(this.turn + mostTurns(action, this.#state.settings), this.#lastTurn());
    return this.#step(action);
  }

  /** @internal Applies an action, all or nothing, unless it comes to a `Stop`. */
  apply(action: Action): MoveResult | Stop {
    if (placesOf(action).length <= 1) return this.move(action);
    this.#startRehearsal()?.(action);
    return this.#atomically(() => this.#step(action));
  }

  /**
   * @internal Plays a script, all or nothing, unless it comes to a `Stop`. After a loss the
   * remaining moves are skipped, and after a winning clear the moves on cells are. Skipped lines
   * must still parse, so that a typo fails on every board.
   */
  run(script: string, afterLine?: (line: ScriptLine, result: LineResult) => void): ScriptResult {
    if (overfillsSave(script)) throw noRoomError();
    const rehearse = this.#startRehearsal();
    if (rehearse) forEachLine(script, ({ action }) => rehearse(action));
    const done: ScriptResult = { applied: 0, skipped: 0 };
    let current: ScriptLine | undefined;
    const playLine = (line: ScriptLine) => {
      current = line;
      const { action } = line;
      const before = this.status;
      if (isLook(action)) {
        // The look is printed after the game is saved, and must not fail then.
        this.#validate(action);
        if (action.verb === 'hint' && before === 'playing')
          for (const cell of action.cells) askedCell(this.#state.position, cell);
        done.look = action;
      } else if (done.ending && (before === 'lost' || 'places' in action)) {
        this.#keepAlive?.();
        done.skipped++;
      } else {
        const result = this.#perform(action);
        done.applied++;
        afterLine?.(line, result);
        if (this.status === 'playing') done.ending = undefined;
        else if (before === 'playing' && (this.status === 'lost' || result.kind === 'cleared'))
          done.ending = line;
      }
    };
    const stop = this.#atomically(() => forEachLine(script, playLine));
    if (stop && current) afterLine?.(current, stop);
    return done;
  }

  /** @internal Lets the solver play. Throws if the game has ended. */
  auto(options: AutoOptions = {}): AutoResult {
    requirePlaying(this.status);
    requireRoom(this.turn, this.#lastTurn());
    return autoplay(this.#state, this.#requireSecret(), options, this.#keepAlive);
  }

  /** @internal Returns a copy of what the player knows. Throws if the game has ended. */
  position(): Position {
    requirePlaying(this.status);
    const position = copyPosition(this.#state.position);
    // Without the secret, loading could not check the numbers against the bombs.
    if (!this.#secret) requirePossible(position);
    return position;
  }

  /**
   * @internal Grades each clear from `firstTurn` on. Throws if the saved moves do not lead to the
   * grid. With `isBrief`, it works out only the grades and which guesses were poor.
   */
  review(firstTurn = 1, isBrief = false): DetailedReview {
    const review = reviewGame(this.#state, this.#secret, firstTurn, isBrief);
    if (!review) throw refusalError({ code: 'history-mismatch' });
    return review;
  }

  /** @internal Returns the moves that were made after a turn. */
  moves(afterTurn = 0): (Move | UnknownMove)[] {
    return this.#state.history.moves.slice(afterTurn);
  }

  /** @internal Returns the moves or the bombs, in a form that other programs read. */
  export(form: ExportForm): string | Uint8Array {
    const { start } = this.#state.settings;
    if (form === 'moves') {
      const lines = this.#requireMoves().map(makeMove);
      // An exported board has no start cell, so the script has to clear it.
      if (start !== undefined)
        lines.unshift(makeMove({ verb: 'clear', ...placeOf(this.#state.settings, start) }));
      return lines.map((line) => `${line}\n`).join('');
    }
    const secret = this.#secret ?? this.#requireSecret();
    if (form === 'game-id') return `${makeGameId({ ...secret, start })}\n`;
    return form === 'mbf' ? makeMbf(secret) : makeBoard(secret);
  }

  /** @internal Returns the seed, for which a sealed game in progress needs its key. */
  readSeed(): string | undefined {
    return (this.#secret ?? this.#requireSecret()).origin.seed;
  }

  /** @internal The JSON text of each field of the save that is not the game's own. */
  get userFields(): Map<string, string> {
    return this.#userFields;
  }

  /** @internal Returns the text of the save. */
  toSave(): string {
    return makeSaveText(this.#state, this.#requireSecret(), this.#userFields, this.requireKey());
  }

  /** @internal Returns an independent copy. */
  clone(): Game {
    const state = copyState(this.#state);
    const secret = copySecret(this.#requireSecret());
    return new Game({ state, secret, keys: this.#keys, userFields: new Map(this.#userFields) });
  }

  /** @internal Seals the game, so that its `reset` deals a sealed one. */
  seal(userKey: string): void {
    this.#keys = requireKeys(deriveKeys(userKey));
    this.#state = { ...this.#state, settings: { ...this.#state.settings, isSealed: true } };
  }

  /** @internal Returns the keys of a sealed game. Throws if it was loaded without the right one. */
  requireKey(): SealKeys | undefined {
    return requireKeys(this.#keys);
  }

  /** Returns the secret for a change, which needs the key even after the game has ended. */
  #requireSecret(): Secret {
    this.requireKey();
    return this.#secret as Secret;
  }

  /** Returns the moves. Throws if they do not lead to the grid. */
  #requireMoves(): Move[] {
    const moves = checkedMoves(this.#state, this.#secret);
    if (!moves) throw refusalError({ code: 'history-mismatch' });
    return moves;
  }

  /** Throws for an instruction that would be refused wherever the bombs lie. */
  #validate(action: Instruction): void {
    const { settings } = this.#state;
    if (action.verb === 'review') this.#requireMoves();
    const goesBack = action.verb === 'undo' || (action.verb === 'reset' && action.same);
    if (goesBack && settings.isSealed) throw refusalError({ code: 'sealed' });
    for (const place of isLook(action) ? action.cells : placesOf(action))
      checkedCell(settings, place);
  }

  #perform(action: Exclude<Instruction, Look>): LineResult {
    if (action.verb !== 'reset') return this.#step(action);
    this.reset({ same: action.same });
    return { kind: 'reset', isSame: action.same };
  }

  /** Applies an action. If one of several cells is refused, those before it stay applied. */
  #step(action: Action): MoveResult {
    const state = this.#state;
    const secret = this.#requireSecret();
    this.#keepAlive?.();
    this.#validate(action);
    let outcome: Outcome;
    if (action.verb === 'move') outcome = moveCursor(state.position, action.to);
    else if (action.verb === 'undo') outcome = undo(state, secret, action.count);
    else if (action.verb === 'finish') outcome = finish(state);
    else outcome = playCells(state, secret, action);
    if (outcome.kind === 'refused') throw refusalError(outcome);
    return outcome;
  }

  /** Returns the last turn that a call may reach. Only a sealed game has to know that in advance. */
  #lastTurn(): number {
    const { settings } = this.#state;
    return settings.isSealed ? lastSafeTurn(settings, this.#userFields) : Infinity;
  }

  /** For a sealed game, returns a function that checks a call's instructions in turn. */
  #startRehearsal(): ((action: Instruction) => void) | undefined {
    this.requireKey();
    if (!this.#state.settings.isSealed) return undefined;
    const rehearsal = new Rehearsal(this.#state, this.#lastTurn());
    return (action) => {
      this.#keepAlive?.();
      this.#validate(action);
      rehearsal.add(action);
    };
  }

  /** Runs `work`, and rolls the game back if it throws, unless that is a `Stop`. */
  #atomically<Result>(work: () => Result): Result | Stop {
    const state = copyState(this.#state);
    const secret = copySecret(this.#requireSecret());
    try {
      return work();
    } catch (error) {
      const hasNewBoard = this.#state.settings !== state.settings;
      const clearedBefore = hasNewBoard ? 0 : state.position.clearedCount;
      const hasUncovered = this.#state.position.clearedCount > clearedBefore;
      if (state.settings.isSealed && hasUncovered && error instanceof GameError)
        return { kind: 'stopped', refusal: error };
      this.#state = state;
      this.#secret = secret;
      throw error;
    }
  }
}

export const EXPORT_FORMS = ['board', 'moves', 'game-id', 'mbf'] as const;
export type ExportForm = (typeof EXPORT_FORMS)[number];
