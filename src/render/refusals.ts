import type { Refusal } from '../engine/results.ts';
import { counted, placeName } from '../words.ts';

/** Why a move is not allowed. The way out is for each front end to add. */
export function describeRefusal(refusal: Refusal): string {
  switch (refusal.code) {
    case 'game-over':
      return `The game is over: you ${refusal.status}.`;
    case 'cell-marked':
      return `${placeName(refusal.cell)} is marked.`;
    case 'cell-cleared':
      return `${placeName(refusal.cell)} is already clear. Only a hidden cell takes a mark.`;
    case 'no-marks-left':
      return `No marks are left for ${placeName(refusal.cell)}: there is one for each bomb.`;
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
    case 'history-mismatch':
      return 'The "moves" in this save do not lead to its "playerGrid", so they can\'t be undone, exported or reviewed. You can play on.';
    case 'sealed':
      return 'A sealed game can be neither undone nor played again on the same board: that would be a free look at the bombs.';
  }
}
