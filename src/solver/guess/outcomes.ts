import { PROVED_BOMB, UNKNOWN } from '../knowledge.ts';
import { interiorSize } from '../odds/survey.ts';
import { isPlainlyDead } from './dead-cells.ts';
import type { Supposed, Supposer } from './suppose.ts';

/** One number that a guess could show, and where that leaves the player. Dead spots don't count. */
export interface Outcome {
  readonly shown: number;
  readonly chance: number;
  /** How many spots it proves safe, up to `ENOUGH`. */
  clears: number;
  /** One of those has so few unknown neighbours that its number is likely to decide them. */
  hasSharpClear: boolean;
  /** The bomb chances of the safest guesses that it leaves, lowest first, up to `ENOUGH`. */
  readonly risks: number[];
}

/** Clears and next guesses are counted only up to this number. */
export const ENOUGH = 4;
const SHARP_NEIGHBOURS = 3;
/** Outcomes that together are less likely than this are not looked at. */
const NEGLIGIBLE = 0.0005;

function addRisk(risks: number[], risk: number): void {
  let at = Math.min(risks.length, ENOUGH - 1);
  if (risks.length === ENOUGH && risk >= risks[at]) return;
  for (; at > 0 && risks[at - 1] > risk; at--) risks[at] = risks[at - 1];
  risks[at] = risk;
}

function outcomeOf(shown: number, { chance, knowledge, counts, joined }: Supposed): Outcome {
  const outcome: Outcome = { shown, chance, clears: 0, hasSharpClear: false, risks: [] };
  const { risks } = outcome;
  const offer = (risk: number, spot?: number): void => {
    if (spot !== undefined && isPlainlyDead(knowledge, spot)) return;
    if (risk > 0) {
      addRisk(risks, risk);
      return;
    }
    outcome.clears = Math.min(outcome.clears + 1, ENOUGH);
    outcome.hasSharpClear ||=
      spot !== undefined && knowledge.countAround(spot, UNKNOWN) <= SHARP_NEIGHBOURS;
  };
  if (knowledge.unknownCount === 0)
    return { shown, chance, clears: ENOUGH, hasSharpClear: true, risks };
  for (const spot of knowledge.provedSafe) offer(0, spot);
  if (outcome.clears === ENOUGH && outcome.hasSharpClear) return outcome;
  const interior = Math.min(interiorSize(knowledge, counts), ENOUGH);
  for (let count = 0; count < interior; count++) offer(joined.interiorChance);
  const outsides = joined.outsides();
  for (let index = 0; index < counts.length; index++) {
    const { groups } = counts[index].region;
    const { chances } = counts[index].chances(outsides[index]);
    for (let group = 0; group < groups.length; group++) {
      if (chances[group] >= (risks.length === ENOUGH ? risks[ENOUGH - 1] : 1)) continue;
      for (const spot of groups[group].spots) offer(chances[group], spot);
    }
  }
  return outcome;
}

/** Returns the outcome of each number that a spot could show. */
export function outcomesOf(supposer: Supposer, spot: number): Outcome[] {
  const { knowledge, survey } = supposer;
  const fewest = knowledge.countAround(spot, PROVED_BOMB);
  const most = fewest + knowledge.countAround(spot, UNKNOWN);
  const outcomes: Outcome[] = [];
  let unseen = 1 - survey.chances[spot];
  for (let shown = fewest; shown <= most && unseen > NEGLIGIBLE; shown++) {
    const supposed = supposer.shows(spot, shown);
    if (!supposed) continue;
    outcomes.push(outcomeOf(shown, supposed));
    unseen -= supposed.chance;
  }
  return outcomes;
}
