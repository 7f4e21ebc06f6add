import { ALL_DIRECTIONS, type Knowledge, UNKNOWN } from '../knowledge.ts';
import type { RegionCount } from '../odds/count.ts';
import type { Survey } from '../odds/survey.ts';
import { MAX_SEARCH_SPOTS, searchGameTree } from './game-tree.ts';
import { listLayouts } from './layouts.ts';

const MAX_LAYOUTS = 2000;
/** The work for one search, in the steps of a `Budget`. */
const SEARCH_WORK = 4_000_000;

export interface Endgame {
  readonly spot: number;
  /** The chance that the best play clears all the spots that were searched. */
  readonly winChance: number;
}

/** Returns the best guess among some spots that hold `bombs` bombs. */
function solve(
  knowledge: Knowledge,
  { chances }: Survey,
  spots: number[],
  bombs: number,
  layoutCount: number,
): Endgame | undefined {
  if (layoutCount > MAX_LAYOUTS || spots.length > MAX_SEARCH_SPOTS) return undefined;
  const budget = { left: SEARCH_WORK };
  const layouts = listLayouts(knowledge, spots, bombs, layoutCount, budget);
  const play = layouts && searchGameTree(layouts, budget);
  if (!layouts || !play) return undefined;
  const safest = spots.reduce((best, spot) => (chances[spot] < chances[best] ? spot : best));
  return { spot: spots[play.choice] ?? safest, winChance: play.wins / layouts.count };
}

function regionSpots({ region }: RegionCount): number[] {
  return region.groups.flatMap(({ spots }) => spots);
}

/** Returns the best possible guess, or undefined if too many layouts are left to search. */
export function solveEndgame(knowledge: Knowledge, survey: Survey): Endgame | undefined {
  const layoutCount = Math.exp(survey.logLayouts);
  if (layoutCount > MAX_LAYOUTS) return undefined;
  const spots = new Set([...survey.counts.flatMap(regionSpots), ...knowledge.spotsIn(UNKNOWN)]);
  return solve(knowledge, survey, [...spots], knowledge.bombsLeft, layoutCount);
}

/**
 * Returns the best guess in a walled-in region with a fixed number of bombs. Nothing outside will
 * ever help with it, and once it is gone the rest of the board is a smaller search.
 */
export function solveIsolated(knowledge: Knowledge, survey: Survey): Endgame | undefined {
  for (const count of survey.counts) {
    const { fewest, weights, logScale } = count.byBombs;
    if (weights.length > 1) continue;
    const spots = regionSpots(count);
    if (spots.length > MAX_SEARCH_SPOTS) continue;
    const isInside = (near: number) => knowledge.state[near] !== UNKNOWN || spots.includes(near);
    if (!spots.every((spot) => knowledge.spotsAround(spot, ALL_DIRECTIONS).every(isInside)))
      continue;
    // A weight is a count of layouts, times the tilt for each bomb, over the scale.
    const layoutCount = weights[0] * Math.exp(logScale - fewest * survey.logTilt);
    const endgame = solve(knowledge, survey, spots, fewest, layoutCount);
    if (endgame) return endgame;
  }
  return undefined;
}
