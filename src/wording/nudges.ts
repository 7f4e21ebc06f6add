import type { Nudge, Suggestion } from '../solver/conclusions.ts';
import { listed, placeName, sentences } from '../words.ts';
import { CIRCLED, MAX_LISTED } from './cell-names.ts';
import { NO_MARK_LEFT } from './hints.ts';

// Puts a nudge into words. They name no hidden cell, and are the same for a clear and for a mark.

/** Says which numbers to read, and whether the bomb count is needed too. */
function describeWhere({ numbers, usesCount, marksAside }: Nudge): string {
  // The count of bombs remaining is less the marks.
  const count = marksAside ? "the board's count of bombs" : 'the count of bombs remaining';
  if (numbers.length === 0) return `All you need is ${count}.`;
  const noun = numbers.length === 1 ? 'number' : 'numbers';
  const places =
    numbers.length > 10 * MAX_LISTED ? '' : `, at ${listed(numbers.map(placeName), 'and')}`;
  return sentences(
    `Look at the ${CIRCLED} ${noun}${places}.`,
    usesCount && `You also need ${count}.`,
  );
}

/** Says where a proved move can be found. */
export function describeNudge(nudge: Nudge): string {
  const where = describeWhere(nudge);
  if (nudge.wrongMark) return `A mark is wrong. Set your marks aside to work out which. ${where}`;
  const doubt = nudge.marksAside && 'Set your marks aside, since not all of them are proved.';
  return sentences('A move is proved.', doubt, where);
}

/** Says where to find a bomb for which no mark is left. */
export function describeMarksRunOut(nudge: Nudge): string {
  return `${NO_MARK_LEFT} Set them aside. ${describeWhere(nudge)}`;
}

/** Says why no move of a whole board is proved, given the best move. */
export function describeNoProof({ action, bombChance }: Suggestion): string {
  if (action === 'finish') return 'No cell is left to work out.';
  if (bombChance === 0)
    return 'There is no number to work from yet. Your first cell is protected, so take any.';
  return 'No move is proved, so you have to guess.';
}

/** On a part, the marks or more of the board may still settle a cell. */
export const NUMBERS_PROVE_NOTHING = 'No move is proved by these numbers alone.';
