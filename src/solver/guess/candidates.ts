import { type Knowledge, UNKNOWN } from '../knowledge.ts';
import type { Survey } from '../odds/survey.ts';

/** A guess must be at least this share as safe as the safest. */
const SAFETY_SHARE = 0.9;
/** How many spots that touch no number are worth a look. */
const INTERIOR_CANDIDATES = 6;
/** Chances this close are the same but for rounding. */
const ROUNDING = 1e-9;

/** A rough chance that no unknown neighbour of a spot is a bomb. */
function openingChance({ state, offsets }: Knowledge, { chances }: Survey, spot: number): number {
  let chance = 1;
  for (let direction = 0; direction < 8; direction++) {
    const near = spot + offsets[direction];
    if (state[near] === UNKNOWN) chance *= 1 - chances[near];
  }
  return chance;
}

/** The safest unknown spot. Of several, the one most likely to open up its neighbours. */
export function safestSpot(knowledge: Knowledge, survey: Survey): number {
  const { chances } = survey;
  const spots = knowledge.spotsIn(UNKNOWN);
  let lowest = 1;
  for (const spot of spots) lowest = Math.min(lowest, chances[spot]);
  let best = spots[0];
  let bestOpening = -1;
  for (const spot of spots) {
    if (chances[spot] > lowest + ROUNDING) continue;
    const opening = openingChance(knowledge, survey, spot);
    if (opening <= bestOpening + ROUNDING || knowledge.countAround(spot, UNKNOWN) === 0) {
      if (bestOpening < 0) best = spot;
      continue;
    }
    best = spot;
    bestOpening = opening;
  }
  return best;
}

/** Of spots that touch no number, the few most likely to open up, with no two alike. */
function bestInterior(
  knowledge: Knowledge,
  survey: Survey,
  spots: number[],
  count: number,
): number[] {
  const byOpening = new Map<number, number>();
  for (const spot of spots) {
    const opening = Math.round(openingChance(knowledge, survey, spot) / ROUNDING);
    if (!byOpening.has(opening)) byOpening.set(opening, spot);
  }
  return [...byOpening]
    .sort(([first], [second]) => second - first)
    .slice(0, count)
    .map(([, spot]) => spot);
}

/** Those of `spots` that are worth a look ahead, safest first. */
export function candidatesOf(
  knowledge: Knowledge,
  survey: Survey,
  spots: number[],
  share = SAFETY_SHARE,
  interiorCount = INTERIOR_CANDIDATES,
): number[] {
  const { chances } = survey;
  const { open, offsets } = knowledge;
  let bestSafety = 0;
  for (const spot of spots) bestSafety = Math.max(bestSafety, 1 - chances[spot]);
  const frontier: number[] = [];
  const interior: number[] = [];
  for (const spot of spots) {
    if (1 - chances[spot] < bestSafety * share) continue;
    let touches = 0;
    for (let direction = 0; direction < 8; direction++) touches |= open[spot + offsets[direction]];
    (touches ? frontier : interior).push(spot);
  }
  return frontier
    .concat(bestInterior(knowledge, survey, interior, interiorCount))
    .sort((first, second) => chances[first] - chances[second]);
}
