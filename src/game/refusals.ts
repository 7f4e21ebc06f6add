import type { Refusal } from '../engine/actions.ts';
import type { Place } from '../engine/grid.ts';
import { isCleared } from '../engine/grid.ts';
import type { Position, Status } from '../engine/position.ts';
import type { Settings } from '../engine/settings.ts';
import { GameError } from '../errors.ts';
import type { Instruction } from '../formats/script.ts';
import { placesIn } from '../formats/script.ts';
import { checkedCell } from '../formats/values.ts';
import { counted, placeName } from '../words.ts';

// What the rules refuse, and in which words. Each front end adds its own advice.

function describeRefusal(refusal: Refusal): string {
  switch (refusal.code) {
    case 'game-over':
      return `The game is over: you ${refusal.status}.`;
    case 'cell-marked':
      return `${placeName(refusal.cell)} is marked.`;
    case 'cell-cleared':
      return `${placeName(refusal.cell)} is already clear. Only a hidden cell takes a mark.`;
    case 'no-marks-left':
      return `No marks are left for ${placeName(refusal.cell)}: there is one for each bomb.`;
    case 'safe-cells-left':
      return `${counted(refusal.cells, 'safe cell')} must still be cleared before the rest can be marked.`;
    case 'cannot-chord': {
      const { cell, shown, marks } = refusal;
      return shown === 0
        ? `${placeName(cell)} shows no number. Chord on a number that has as many marks beside it.`
        : `The ${shown} at ${placeName(cell)} has ${counted(marks, 'mark')} beside it. A chord needs exactly ${shown}.`;
    }
    case 'nothing-to-undo':
      return refusal.turn === 0
        ? 'There is no move to undo yet.'
        : `This game has only ${counted(refusal.turn, 'move')}. Undo at most ${refusal.turn}.`;
    case 'nothing-to-redo':
      return refusal.undone === 0
        ? 'There is no move to redo. Only a move that undo took back can be redone, until you make another.'
        : `Undo took back only ${counted(refusal.undone, 'move')}. Redo at most ${refusal.undone}.`;
    case 'history-mismatch':
      if (refusal.isRedo)
        return 'The "undoneMoves" in this save can\'t be made on its "playerGrid". You can play on.';
      return 'The "moves" in this save do not lead to its "playerGrid", so they can\'t be undone, exported or reviewed. You can play on.';
    case 'sealed':
      return 'A sealed game can be neither undone nor played again on the same board: that would be a free look at the bombs.';
  }
}

/** Returns the error for a move that the rules refuse. */
export function refusalError(refusal: Refusal): GameError {
  const facts = 'cell' in refusal ? { cell: refusal.cell } : {};
  return new GameError(refusal.code, describeRefusal(refusal), facts);
}

/** Throws if a game has ended. */
export function requirePlaying(status: Status): void {
  if (status !== 'playing') throw refusalError({ code: 'game-over', status });
}

/** Throws for an instruction that would be refused at any turn, wherever the bombs lie. */
export function checkInstruction(settings: Settings, instruction: Instruction): void {
  const { verb } = instruction;
  const goesBack = verb === 'undo' || (verb === 'reset' && instruction.same);
  if (goesBack && settings.isSealed) throw refusalError({ code: 'sealed' });
  if (verb === 'redo' && settings.isSealed)
    throw refusalError({ code: 'nothing-to-redo', undone: 0 });
  for (const place of placesIn(instruction)) checkedCell(settings, place);
}

/** Returns the index of a cell that a hint can be about. Throws if it is off the board, or clear. */
export function askedCell(position: Position, place: Place): number {
  const cell = checkedCell(position, place);
  if (!isCleared(position.playerGrid[cell])) return cell;
  const message = `${placeName(place)} is already clear. Ask about a hidden cell.`;
  throw new GameError('cell-cleared', message, { cell: place });
}
