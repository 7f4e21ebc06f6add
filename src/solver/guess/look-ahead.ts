import { BOMB, UNKNOWN } from '../knowledge.ts';
import { interiorSize } from '../odds/survey.ts';
import { isPlainlyDead } from './dead-cells.ts';
import type { Supposed, Supposer } from './suppose.ts';

/** One number that a guess could show, and where that leaves the player. */
export interface Outcome {
  readonly chance: number;
  /** How many spots it proves safe that can tell something in their turn. */
  readonly clears: number;
  /** The safety of the best and the second best next guess, where there are no clears. */
  readonly best: number;
  readonly second: number;
}

/** Outcomes that together are less likely than this are not looked at. */
const NEGLIGIBLE = 0.0005;
/** More clears than this are no better. */
const ENOUGH_CLEARS = 4;

function outcomeOf({ chance, knowledge, counts, joined }: Supposed): Outcome {
  let clears = 0;
  let best = 0;
  let second = 0;
  const offer = (safety: number): void => {
    if (safety === 1) clears++;
    second = Math.max(second, Math.min(best, safety));
    best = Math.max(best, safety);
  };
  for (const spot of knowledge.provedSafe) if (!isPlainlyDead(knowledge, spot)) offer(1);
  if (clears >= ENOUGH_CLEARS) return { chance, clears, best, second };
  const interior = Math.min(interiorSize(knowledge, counts), ENOUGH_CLEARS);
  for (let spot = 0; spot < interior; spot++) offer(1 - joined.interiorChance);
  const outsides = joined.outsides();
  for (let index = 0; index < counts.length; index++) {
    const { groups } = counts[index].region;
    const { chances } = counts[index].chances(outsides[index]);
    for (let group = 0; group < groups.length; group++) {
      const safety = 1 - chances[group];
      if (safety <= second && safety < 1) continue;
      for (const spot of groups[group].spots) if (!isPlainlyDead(knowledge, spot)) offer(safety);
    }
  }
  if (knowledge.unknownCount === 0) return { chance, clears: ENOUGH_CLEARS, best: 1, second: 1 };
  return { chance, clears, best: best || 0.5, second: second || best || 0.5 };
}

/** Every number that a spot could show. */
export function outcomesOf(supposer: Supposer, spot: number): Outcome[] {
  const { knowledge, survey } = supposer;
  const fewest = knowledge.countAround(spot, BOMB);
  const most = fewest + knowledge.countAround(spot, UNKNOWN);
  const outcomes: Outcome[] = [];
  let unseen = 1 - survey.chances[spot];
  for (let shown = fewest; shown <= most && unseen > NEGLIGIBLE; shown++) {
    const supposed = supposer.shows(spot, shown);
    if (!supposed) continue;
    outcomes.push(outcomeOf(supposed));
    unseen -= supposed.chance;
  }
  return outcomes;
}

const PROGRESS = 1.05;
const RELIEF_WEIGHT = 0.9;

function worthOf({ clears, best, second }: Outcome): number {
  return (clears > 0 ? PROGRESS : 1) * (0.8 * best + 0.2 * second);
}

/** The candidate most likely to survive this guess and the next. Nothing if that is too much work. */
export function lookAhead(
  supposer: Supposer,
  candidates: number[],
  relief: Map<number, number>,
): number | undefined {
  let choice: number | undefined;
  let bestScore = 0;
  for (const spot of candidates) {
    const boost = 1 / (1 - RELIEF_WEIGHT * (relief.get(spot) ?? 0));
    if ((1 - supposer.survey.chances[spot]) * PROGRESS * boost <= bestScore) continue;
    let score = 0;
    for (const outcome of outcomesOf(supposer, spot))
      score += boost * outcome.chance * worthOf(outcome);
    if (supposer.budget.left < 0) break;
    if (score <= bestScore) continue;
    choice = spot;
    bestScore = score;
  }
  return choice;
}
