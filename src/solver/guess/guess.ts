import type { GuessMethod } from '../conclusions.ts';
import type { Knowledge } from '../knowledge.ts';
import type { Survey, Surveyor } from '../odds/survey.ts';
import { safestSpot } from './candidates.ts';
import { solveEndgame, solveIsolated } from './endgame.ts';
import { findFiftyFifties } from './fifty-fifty.ts';
import { lookAhead } from './look-ahead.ts';
import { Supposer } from './suppose.ts';

export interface Guess {
  readonly spot: number;
  readonly method: GuessMethod;
  /** For an endgame, the chance that the best play wins. */
  readonly winChance?: number;
}

/** Each supposition repeats a count. Past this cost, too few of them fit the budget to help. */
const MAX_WORK_TO_SUPPOSE = 1_000_000;

export function safestGuess(knowledge: Knowledge, survey: Survey): Guess {
  return { spot: safestSpot(knowledge, survey), method: 'safest' };
}

/** Chooses the spot to clear when nothing is proved. `survey` must be `surveyor`'s latest. */
export function bestGuess(knowledge: Knowledge, survey: Survey, surveyor: Surveyor): Guess {
  if (!survey.exact) return safestGuess(knowledge, survey);
  const endgame = solveEndgame(knowledge, survey);
  if (endgame) return { ...endgame, method: 'endgame' };
  const isolated = solveIsolated(knowledge, survey);
  if (isolated) return { spot: isolated.spot, method: 'isolated' };
  if (survey.work > MAX_WORK_TO_SUPPOSE) return safestGuess(knowledge, survey);
  const supposer = new Supposer(knowledge, survey, surveyor);
  const { unavoidable, relief } = findFiftyFifties(supposer);
  if (unavoidable !== undefined) return { spot: unavoidable, method: 'fifty-fifty' };
  const spot = lookAhead(supposer, relief);
  return spot === undefined ? safestGuess(knowledge, survey) : { spot, method: 'look-ahead' };
}
