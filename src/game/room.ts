import type { Settings } from '../engine/settings.ts';
import { GameError } from '../errors.ts';
import { lastSafeTurn } from '../formats/save/save.ts';
import type { UserFields } from '../formats/save/schema.ts';
import { type Instruction, isLook } from '../formats/script.ts';

// A sealed game's save must never outgrow its limit. A refusal to write it would take back a clear,
// and so be a free look at that cell. So the room is checked before anything is played.

/** Returns the error for a call with more moves than a save has room for. */
function noRoomError(): GameError {
  const message =
    'With so many moves, the save could outgrow its limit of 64 MiB. Nothing changed.';
  return new GameError('save-unwritable', message, { file: 'full' });
}

/** Returns the last turn that a call may reach. Only a sealed game has to know that in advance. */
export function lastTurnOf(settings: Settings, userFields: UserFields): number {
  return settings.isSealed ? lastSafeTurn(settings, userFields) : Infinity;
}

export function requireRoom(turn: number, lastTurn: number): void {
  if (turn > lastTurn) throw noRoomError();
}

/** Returns the most turns that an instruction can take. */
export function mostTurns(instruction: Instruction, { bombs }: Settings): number {
  if (isLook(instruction)) return 0;
  switch (instruction.verb) {
    case 'mark':
      return instruction.mode === 'rest' ? bombs : Math.max(instruction.places.length, 1);
    case 'clear':
    case 'chord':
      return Math.max(instruction.places.length, 1);
    case 'finish':
      return 1;
    // A sealed game refuses the last two.
    case 'reset':
    case 'move':
    case 'walk':
    case 'undo':
    case 'redo':
      return 0;
  }
}
