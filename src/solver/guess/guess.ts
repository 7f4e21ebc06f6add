import type { GuessMethod, Strategy } from '../conclusions.ts';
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

/**
 * Each supposition repeats a count. Past this cost, too few of them fit the budget to be useful.
 */
const MAX_WORK_TO_SUPPOSE = 1_000_000;

/** Chooses the spot to clear when nothing is proved. `survey` must be `surveyor`'s latest. */
export function chooseGuess(
  knowledge: Knowledge,
  survey: Survey,
  surveyor: Surveyor,
  strategy: Strategy,
): Guess {
  const best =
    strategy === 'best' && survey.exact ? bestGuess(knowledge, survey, surveyor) : undefined;
  return best ?? { spot: safestSpot(knowledge, survey), method: 'safest' };
}

function bestGuess(knowledge: Knowledge, survey: Survey, surveyor: Surveyor): Guess | undefined {
  const endgame = solveEndgame(knowledge, survey);
  if (endgame) return { ...endgame, method: 'endgame' };
  const isolated = solveIsolated(knowledge, survey);
  if (isolated) return { spot: isolated.spot, method: 'isolated' };
  if (survey.work > MAX_WORK_TO_SUPPOSE) return undefined;
  const supposer = new Supposer(knowledge, survey, surveyor);
  const { unavoidable, relief } = findFiftyFifties(supposer);
  if (unavoidable !== undefined) return { spot: unavoidable, method: 'fifty-fifty' };
  const spot = lookAhead(supposer, relief);
  return spot === undefined ? undefined : { spot, method: 'look-ahead' };
}
