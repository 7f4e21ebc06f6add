import type { Place, Window } from '../engine/grid.ts';
import type { Clue, Group, WordedStep } from '../solver/conclusions.ts';
import { capitalised, listed, placeName } from '../words.ts';

// The names that a proof gives to cells: their places, or the letter of a group.

/** The letters that can't be taken for another symbol on the board. */
export const GROUP_LETTERS = [...'ABCDEFGHJKLNPQSTUVWYZ'];
/** The word for the numbers of a proof, which a board shows in parentheses or rings. */
export const CIRCLED = 'circled';
/** More numbers than this are not listed. */
export const MAX_LISTED = 12;

/** Returns a place as it is counted from the corner of a window. */
export function seenFrom<Found extends Place>(window: Window, place: Found): Found {
  return { ...place, row: place.row - window.row, col: place.col - window.col };
}

export function nameClue(clue: Clue): string {
  return `the ${clue.shown || 'blank'} at ${placeName(clue)}`;
}

/** Hands out the letters of one proof. A group that comes back in a later step keeps its letter. */
export class Lettering {
  private readonly letters = new Map<string, string>();

  /** Returns the letter of each cell in some groups, as far as the letters go. */
  letter(groups: readonly number[][]): Map<number, string> {
    const letterOf = new Map<number, string>();
    for (const cells of groups) {
      const key = cells.sort((first, second) => first - second).join();
      const letter = this.letters.get(key) ?? GROUP_LETTERS[this.letters.size];
      if (letter === undefined) continue;
      this.letters.set(key, letter);
      for (const cell of cells) letterOf.set(cell, letter);
    }
    return letterOf;
  }
}

/** Returns a step as it is told beside a board that shows its letters. */
export function onBoard(step: WordedStep): WordedStep {
  return step.onBoard?.() ?? step;
}

/** What a board shows of a proof: its numbers, and these groups in full. */
export type Drawn = readonly Group[];

/** Spells out the names in a step that the reader can't find on a board: `A is 1,0 and 1,1.` */
export function spellOut(step: WordedStep, drawn?: Drawn): string[] {
  const { groups, numbers, pointsAtCircles } = step;
  const unseen = groups.filter(({ name }) => !drawn?.some((group) => group.name === name));
  const keys = unseen.map(({ name, cells }) => `${name} is ${listed(cells.map(placeName), 'and')}`);
  if (!drawn && pointsAtCircles && numbers.length <= 10 * MAX_LISTED)
    keys.push(`the ${CIRCLED} numbers are at ${listed(numbers.map(placeName), 'and')}`);
  return keys.map((key) => `${capitalised(key)}.`);
}
