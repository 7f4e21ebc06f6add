import type { Nudge, Suggestion } from '../solver/conclusions.ts';
import { listed, placeName } from '../words.ts';
import { CIRCLED, MAX_LISTED } from './cell-names.ts';

// Puts a nudge into words. They name no hidden cell, and are the same for a clear and for a mark.

/** Says where a proved move can be found. */
export function describeNudge({ numbers, usesCount }: Nudge): string {
  if (numbers.length === 0)
    return 'A move is proved. The count of bombs remaining is all you need.';
  const noun = numbers.length === 1 ? 'number' : 'numbers';
  const places =
    numbers.length > 10 * MAX_LISTED ? '' : `, at ${listed(numbers.map(placeName), 'and')}`;
  const count = usesCount ? 'also need' : 'do not need';
  return `A move is proved. Look at the ${CIRCLED} ${noun}${places}. You ${count} the count of bombs remaining.`;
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
