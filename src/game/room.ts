import { isCellAction } from '../engine/actions.ts';
import type { Settings } from '../engine/settings.ts';
import { GameError } from '../errors.ts';
import { lastSafeTurn } from '../formats/save/save.ts';
import type { UserFields } from '../formats/save/schema.ts';
import type { Instruction } from '../formats/script.ts';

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
  if (!isCellAction(instruction)) return instruction.verb === 'finish' ? 1 : 0;
  if (instruction.verb === 'mark' && instruction.mode === 'rest') return bombs;
  return Math.max(instruction.places.length, 1);
}
