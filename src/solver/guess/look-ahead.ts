import { type Breadth, candidatesOf } from './candidates.ts';
import { ENOUGH, type Outcome, outcomesOf } from './outcomes.ts';
import type { Supposer } from './suppose.ts';

// A move is worth the chance to survive it and the next one, with a little extra for progress.
// Where a few guesses are worth nearly the same, we play each of them on by one more move.
// The figures here were tuned on expert games, as docs/solver.md tells.

const FIRST_MOVES: Breadth = { safetyShare: 0.9, interior: 6, most: Number.POSITIVE_INFINITY };
const REPLIES: Breadth = { safetyShare: 0.93, interior: 2, most: 5 };
/** Up to `most` guesses get a second move, if their worth is within `margin` of the best. */
const RIVALS = { most: 3, margin: 0.015 };

/** The worth of an outcome with one clear, two clears, and so on. */
const PROGRESS = [1.01, 1.015, 1.035, 1.045];
const SHARP_BONUS = 0.016;
const HIGHEST_WORTH = PROGRESS[ENOUGH - 1] + SHARP_BONUS;
/** How often a lone clear leads nowhere, so that a guess follows after all. */
const LONE_CLEAR_FAILS = 0.3;
/** How much the safest next guesses count, in order. The safest of all may be a poor move. */
const RISK_WEIGHTS = [0.5, 0.25, 0.1, 0.15];
const RELIEF_WEIGHT = 0.7;
/** An outcome below this chance gets no second move. Its worth is scaled by `TYPICAL` instead. */
const RARE = 0.01;
const TYPICAL = { afterClear: 0.97, afterGuess: 0.93 };

interface Move {
  readonly spot: number;
  readonly outcomes: Outcome[];
  /** A factor that discounts the part of its risk that a 50/50 would bring anyway. */
  readonly boost: number;
  readonly worth: number;
}

function worthOf({ clears, hasSharpClear, risks }: Outcome): number {
  if (clears > 0) {
    const laterRisk = clears === 1 ? LONE_CLEAR_FAILS * (risks[0] ?? 0) : 0;
    return PROGRESS[clears - 1] + (hasSharpClear ? SHARP_BONUS : 0) - laterRisk;
  }
  // With only dead spots left, the next guess is about an even chance.
  const lastRisk = risks.at(-1) ?? 0.5;
  let worth = 1;
  for (let rank = 0; rank < ENOUGH; rank++) worth -= RISK_WEIGHTS[rank] * (risks[rank] ?? lastRisk);
  return worth;
}

/** The moves whose worth is within `margin` of the best, best first, with no two of one worth. */
function bestMoves(
  supposer: Supposer,
  breadth: Breadth,
  margin: number,
  relief?: Map<number, number>,
): Move[] {
  const { knowledge, survey, budget } = supposer;
  const moves: Move[] = [];
  let bar = 0;
  for (const spot of candidatesOf(knowledge, survey, breadth)) {
    const boost = 1 / (1 - RELIEF_WEIGHT * (relief?.get(spot) ?? 0));
    if ((1 - survey.chances[spot]) * HIGHEST_WORTH * boost < bar) continue;
    const outcomes = outcomesOf(supposer, spot);
    if (budget.left < 0) break;
    let sum = 0;
    for (const outcome of outcomes) sum += outcome.chance * worthOf(outcome);
    // Rounded, so that moves that mirror each other come out equal.
    const worth = Math.round(sum * boost * 1e9) / 1e9;
    if (moves.every((move) => move.worth !== worth)) moves.push({ spot, outcomes, boost, worth });
    bar = Math.max(bar, worth - margin);
  }
  return moves
    .filter(({ worth }) => worth >= bar)
    .sort((first, second) => second.worth - first.worth);
}

/** The worth of the best move after an outcome. */
function worthOfReply(supposer: Supposer, spot: number, outcome: Outcome): number {
  const { shown, chance, clears } = outcome;
  if (clears === ENOUGH) return worthOf(outcome);
  const next = chance < RARE ? undefined : supposer.after(spot, shown);
  const reply = next && bestMoves(next, REPLIES, 0).at(0);
  return reply?.worth ?? worthOf(outcome) * (clears > 0 ? TYPICAL.afterClear : TYPICAL.afterGuess);
}

/**
 * Returns the guess with the highest worth, or undefined if every spot is dead or the budget runs
 * out.
 */
export function lookAhead(supposer: Supposer, relief: Map<number, number>): number | undefined {
  const rivals = bestMoves(supposer, FIRST_MOVES, RIVALS.margin, relief).slice(0, RIVALS.most);
  if (rivals.length < 2) return rivals.at(0)?.spot;
  const worths = rivals.map(({ spot, outcomes, boost }) =>
    outcomes.reduce(
      (sum, outcome) => sum + boost * outcome.chance * worthOfReply(supposer, spot, outcome),
      0,
    ),
  );
  return rivals[supposer.budget.left < 0 ? 0 : worths.indexOf(Math.max(...worths))].spot;
}
