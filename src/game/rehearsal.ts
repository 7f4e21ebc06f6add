import type { CellAction, MarkMode, Outcome } from '../engine/actions.ts';
import { cellAt, isCleared, MARKED, type Place, placeOf } from '../engine/grid.ts';
import { mark, moveCursor, refuseChord } from '../engine/moves.ts';
import { blankPosition, copyPosition, type Position } from '../engine/position.ts';
import type { Settings } from '../engine/settings.ts';
import { type GameState, newHistory } from '../engine/state.ts';
import { GameError } from '../errors.ts';
import type { Instruction } from '../formats/script.ts';
import { refusalError } from '../render/messages.ts';
import { askedCell } from './hints.ts';

/** Returns the error for a call with more moves than a save has room for. */
export function noRoomError(): GameError {
  const message =
    'With so many moves, the save could outgrow its limit of 64 MiB. Nothing changed.';
  return new GameError('save-unwritable', message, { file: 'full' });
}

/** Throws if a sealed game could reach a turn that its save has no room for. */
export function requireRoom(turn: number, lastTurn: number): void {
  if (turn > lastTurn) throw noRoomError();
}

/** Returns the most turns that an instruction can take. */
export function mostTurns(action: Instruction, { bombs }: Settings): number {
  if (action.verb === 'mark' && action.mode === 'rest') return bombs;
  return 'places' in action ? action.places.length || 1 : Number(action.verb === 'finish');
}

/**
 * Goes through a call on a sealed game before it is played, and throws each refusal that the visible
 * board already shows. It moves the cursor and the marks on a copy. It has no `Secret` and uncovers
 * nothing, so what it throws can't depend on the bombs.
 */
export class Rehearsal {
  private readonly settings: Settings;
  private turn: number;
  /** Undefined from the point where the marks, or whether the game is on, depend on the bombs. */
  private trial: GameState | undefined;

  /** `lastTurn` is the last that the save has room for. */
  constructor(
    { settings, position, history }: GameState,
    private readonly lastTurn: number,
  ) {
    this.settings = settings;
    this.turn = history.moves.length;
    if (position.status === 'playing') this.trial = this.trialOn(copyPosition(position));
  }

  /** Takes the call's next instruction, whose cells must be on the board. */
  add(action: Instruction): void {
    const { settings, trial } = this;
    this.turn = action.verb === 'reset' ? 0 : this.turn + mostTurns(action, settings);
    requireRoom(this.turn, this.lastTurn);
    if (action.verb === 'reset') {
      this.trial = this.trialOn(blankPosition(settings, settings.bombs, 'any'));
    } else if (!trial || action.verb === 'finish' || ('mode' in action && action.mode === 'rest')) {
      this.trial = undefined;
    } else if (action.verb === 'move') {
      moveCursor(trial.position, action.to);
    } else if (action.verb === 'hint') {
      for (const cell of action.cells) askedCell(trial.position, cell);
    } else if ('places' in action) {
      const { position } = trial;
      const atCursor = [placeOf(position, position.cursor)];
      for (const place of action.places.length > 0 ? action.places : atCursor) {
        const outcome = tryCell(trial, action, place);
        if (outcome?.kind === 'refused') throw refusalError(outcome);
        moveCursor(position, place);
      }
    }
  }

  private trialOn(position: Position): GameState {
    return { settings: this.settings, position, history: newHistory(position) };
  }
}

function tryCell(trial: GameState, action: CellAction, place: Place): Outcome | undefined {
  if (action.verb === 'mark') return mark(trial, place, action.mode as MarkMode);
  const { position } = trial;
  const value = position.playerGrid[cellAt(position, place)];
  if (action.verb === 'clear')
    return value === MARKED ? { kind: 'refused', code: 'cell-marked', cell: place } : undefined;
  // An earlier move may uncover a hidden cell, and so give it the number that a chord needs.
  return isCleared(value) || value === MARKED ? refuseChord(position, place) : undefined;
}
