import { ROUNDING } from '../conclusions.ts';
import { PARTNERS } from '../deduce.ts';
import { BIT_COUNT, type Knowledge, UNKNOWN } from '../knowledge.ts';
import type { Survey } from '../odds/survey.ts';

/**
 * Returns whether a spot is "dead", so that its number would tell nothing: it has no unknown
 * neighbour, or some number already counts exactly those neighbours. Other spots are "living".
 */
export function isPlainlyDead(knowledge: Knowledge, spot: number): boolean {
  const { open, stride } = knowledge;
  const unknownAround = knowledge.countAround(spot, UNKNOWN);
  if (unknownAround === 0) return true;
  // Two spots share at most four neighbours.
  if (unknownAround > 4) return false;
  for (let index = 0; index < PARTNERS.length; index++) {
    const { down, right, sharedBack } = PARTNERS[index];
    const counted = open[spot + down * stride + right];
    if (BIT_COUNT[counted & sharedBack] !== unknownAround) continue;
    // That number sees all of the spot's unknown neighbours. It must see no others but the spot.
    const countsSpot =
      Math.abs(down) <= 1 && Math.abs(right) <= 1 && knowledge.state[spot] === UNKNOWN;
    if (BIT_COUNT[counted] === unknownAround + (countsSpot ? 1 : 0)) return true;
  }
  return false;
}

/** Limits how many candidate moves are examined. */
export interface Breadth {
  /** A guess must be at least this share as safe as the safest. */
  readonly safetyShare: number;
  /** How many candidates may be spots that touch no number. */
  readonly interior: number;
  readonly most: number;
}

/**
 * Returns the safest unknown spot. Ties go to one that is not dead and has few unknown neighbours,
 * since its number tells the most.
 */
export function safestSpot(knowledge: Knowledge, { chances }: Survey): number {
  const spots = knowledge.spotsIn(UNKNOWN);
  let lowest = 1;
  for (const spot of spots) lowest = Math.min(lowest, chances[spot]);
  let best = spots[0];
  let fewest = Infinity;
  for (const spot of spots) {
    if (chances[spot] > lowest + ROUNDING) continue;
    const neighbours = isPlainlyDead(knowledge, spot) ? 9 : knowledge.countAround(spot, UNKNOWN);
    if (neighbours >= fewest) continue;
    best = spot;
    fewest = neighbours;
  }
  return best;
}

/** A rough chance that no unknown neighbour of a spot is a bomb. */
function openingChance({ state, offsets }: Knowledge, { chances }: Survey, spot: number): number {
  let chance = 1;
  for (let direction = 0; direction < 8; direction++) {
    const near = spot + offsets[direction];
    if (state[near] === UNKNOWN && chances[near] < 1) chance *= 1 - chances[near];
  }
  return chance;
}

/** Sorts spots by their chance to open an area, and keeps one spot for each chance. */
function byOpening(knowledge: Knowledge, survey: Survey, spots: number[]): number[] {
  const firstOfKind = new Map<number, number>();
  for (const spot of spots) {
    const opening = Math.round(openingChance(knowledge, survey, spot) / ROUNDING);
    if (!firstOfKind.has(opening)) firstOfKind.set(opening, spot);
  }
  return [...firstOfKind].sort(([first], [second]) => second - first).map(([, spot]) => spot);
}

/**
 * Returns the spots worth a look ahead, safest first and without dead ones. If any are safe, it
 * returns only those.
 */
export function listCandidates(knowledge: Knowledge, survey: Survey, breadth: Breadth): number[] {
  const { chances } = survey;
  const { open, offsets } = knowledge;
  const living = knowledge
    .spotsIn(UNKNOWN)
    .filter((spot) => chances[spot] < 1 && !isPlainlyDead(knowledge, spot));
  let lowest = 1;
  for (const spot of living) lowest = Math.min(lowest, chances[spot]);
  const highest = lowest === 0 ? 0 : 1 - (1 - lowest) * breadth.safetyShare;
  const frontier: number[] = [];
  const interior: number[] = [];
  for (const spot of living) {
    if (chances[spot] > highest) continue;
    let touches = 0;
    for (let direction = 0; direction < 8; direction++) touches |= open[spot + offsets[direction]];
    (touches ? frontier : interior).push(spot);
  }
  return frontier
    .concat(byOpening(knowledge, survey, interior).slice(0, breadth.interior))
    .sort((first, second) => chances[first] - chances[second])
    .slice(0, breadth.most);
}
