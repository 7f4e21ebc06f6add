import type { CellAction, MarkMode, Outcome } from '../engine/actions.ts';
import { isCellAction } from '../engine/actions.ts';
import type { Place } from '../engine/grid.ts';
import { cellAt, isCleared, MARKED, placeOf } from '../engine/grid.ts';
import { mark, moveCursor, refuseChord } from '../engine/moves.ts';
import type { Position } from '../engine/position.ts';
import { blankPosition } from '../engine/position.ts';
import type { Settings } from '../engine/settings.ts';
import type { GameState } from '../engine/state.ts';
import { newHistory } from '../engine/state.ts';
import type { Instruction } from '../formats/script.ts';
import { isLook } from '../formats/script.ts';
import type { Game } from './game.ts';
import { askedCell, checkInstruction, refusalError } from './refusals.ts';
import { lastTurnOf, mostTurns, requireRoom } from './room.ts';

/**
 * Goes through a call on a sealed game before it is played, and throws each refusal that the visible
 * board already shows. It moves the cursor and the marks on a copy. It has no `Secret` and uncovers
 * nothing, so what it throws can't depend on the bombs.
 */
export class Rehearsal {
  private readonly settings: Settings;
  /** The last turn that the save has room for. */
  private readonly lastTurn: number;
  private turn: number;
  /** Undefined from the point where the marks, or whether the game is on, depend on the bombs. */
  private trial: GameState | undefined;

  constructor(game: Game) {
    this.settings = game.settings;
    this.lastTurn = lastTurnOf(this.settings, game.userFields);
    this.turn = game.turn;
    if (game.status === 'playing') this.trial = this.trialOn(game.position());
  }

  /** Takes the call's next instruction. */
  add(instruction: Instruction): void {
    const { settings, trial } = this;
    checkInstruction(settings, instruction);
    this.turn = instruction.verb === 'reset' ? 0 : this.turn + mostTurns(instruction, settings);
    requireRoom(this.turn, this.lastTurn);
    if (instruction.verb === 'reset')
      this.trial = this.trialOn(blankPosition(settings, settings.bombs, 'any'));
    else if (trial && !follow(trial, instruction)) this.trial = undefined;
  }

  private trialOn(position: Position): GameState {
    return { settings: this.settings, position, history: newHistory(position) };
  }
}

/** Tries an instruction. Returns false if what it leads to can't be known without the bombs. */
function follow(trial: GameState, instruction: Instruction): boolean {
  const { position } = trial;
  if (isLook(instruction)) {
    if (instruction.verb === 'hint')
      for (const cell of instruction.cells) askedCell(position, cell);
    return true;
  }
  if (instruction.verb === 'move' || instruction.verb === 'walk') {
    moveCursor(position, instruction);
    return true;
  }
  if (!isCellAction(instruction)) return false;
  if (instruction.verb === 'mark' && instruction.mode === 'rest') return false;
  const { places } = instruction;
  for (const place of places.length > 0 ? places : [placeOf(position, position.cursor)]) {
    const outcome = tryCell(trial, instruction, place);
    if (outcome?.kind === 'refused') throw refusalError(outcome);
    position.cursor = cellAt(position, place);
  }
  return true;
}

function tryCell(trial: GameState, action: CellAction, place: Place): Outcome | undefined {
  const { position } = trial;
  const value = position.playerGrid[cellAt(position, place)];
  switch (action.verb) {
    case 'mark':
      return mark(trial, place, action.mode as MarkMode);
    case 'clear':
      return value === MARKED ? { kind: 'refused', code: 'cell-marked', cell: place } : undefined;
    case 'chord':
      // An earlier move may uncover a hidden cell, and so give it the number that a chord needs.
      return isCleared(value) || value === MARKED ? refuseChord(position, place) : undefined;
  }
}
