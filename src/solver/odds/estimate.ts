import type { Knowledge } from '../knowledge.ts';

const ROUNDS = 12;
/** An estimate keeps this far from 0 and 1, which stand for proofs. */
const MARGIN = 0.001;

/** Clamps an estimate away from 0 and 1, so that it can't be mistaken for a proof. */
export function unproved(chance: number): number {
  return Math.min(Math.max(chance, MARGIN), 1 - MARGIN);
}

/**
 * Estimates the chances around numbers that were too hard to count. Each number in turn scales the
 * odds of its spots towards the bombs that it needs. `chances` holds a first guess, and is updated
 * in place.
 */
export function estimateChances(
  knowledge: Knowledge,
  clues: number[],
  chances: Float64Array,
): void {
  for (let round = 0; round < ROUNDS; round++) {
    for (const clue of clues) {
      const spots = knowledge.spotsAround(clue, knowledge.open[clue]);
      const need = knowledge.need[clue];
      let expected = 0;
      for (const spot of spots) expected += chances[spot];
      const bombFactor = need / expected;
      const safeFactor = (spots.length - need) / (spots.length - expected);
      for (const spot of spots) {
        const bomb = chances[spot] * bombFactor;
        chances[spot] = unproved(bomb / (bomb + (1 - chances[spot]) * safeFactor));
      }
    }
  }
}
