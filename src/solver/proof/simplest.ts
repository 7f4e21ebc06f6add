import type { Rule, Step } from '../conclusions.ts';
import type { Knowledge } from '../knowledge.ts';
import { type Evidence, type Goal, stepFrom } from './evidence.ts';

// Chooses the simplest single step that proves any of some forced cells.

/** How many forced cells are compared. */
const CHOICES = 40;
/** The fewest numbers in a step that is neither a single number nor a pair, which are tried first. */
const FEWEST_HARD = 3;
/** How many numbers near a cell are searched for another proof of it. */
const WIDER = 16;
/** The most numbers in a step by the count that is worth a search, once another step is known. */
const MOST_WITH_COUNT = 4;

const countNumbers = (rules: readonly Rule[]) => rules.filter(({ clue }) => clue).length;
const isDirect = ({ argument }: Step) => argument !== undefined && argument.cells.length > 0;

function rank(step: Step): number {
  if (isDirect(step)) return 0;
  return step.argument ? 1 : 2;
}

/** A direct argument beats a supposition, which beats none. Then fewer numbers win. */
export function bySimplicity(first: Step, second: Step): number {
  return rank(first) - rank(second) || countNumbers(first.rules) - countNumbers(second.rules);
}

/** Returns whether the count could decide a cell with so many numbers, each of which covers eight. */
function countMayHelp({ bombsLeft, unknownCount }: Knowledge, numbers: number): boolean {
  return Math.min(bombsLeft, unknownCount - bombsLeft) <= 8 * numbers;
}

/** Returns the simplest step that proves one of some goals, or `best` if none is simpler. */
export function simplestStep(evidence: Evidence, goals: readonly Goal[], best?: Step): Step {
  const toBeat = () => (best && isDirect(best) ? countNumbers(best.rules) : Infinity);
  const consider = (enough: readonly Rule[], { cell, isBomb }: Goal) => {
    const rules = evidence.fewest(enough, [cell], isBomb);
    const step = countNumbers(rules) < toBeat() && stepFrom(rules, [cell], isBomb);
    if (step && (!best || bySimplicity(step, best) < 0)) best = step;
    return rules;
  };
  // Cells that touch the same numbers have the same proofs.
  const seen = new Set<string>();
  for (const goal of goals) {
    if (best && (evidence.budget.left < 0 || seen.size >= CHOICES)) break;
    const numbers = evidence.numbersBeside(goal.cell).join();
    if (seen.has(numbers)) continue;
    seen.add(numbers);
    const found = consider(evidence.enoughFor(goal), goal);
    const wider =
      toBeat() > FEWEST_HARD && evidence.budget.left > 0 ? evidence.enoughFor(goal, WIDER) : [];
    // Any other way to prove the cell must do without one of the rules that were found.
    for (const { source } of found) {
      if (wider.length === 0 || toBeat() <= FEWEST_HARD || evidence.budget.left < 0) break;
      const others = wider.filter((other) => other.source !== source);
      if (evidence.forces(others, [goal.cell], goal.isBomb)) consider(others, goal);
    }
    const mayUseCount = countMayHelp(evidence.knowledge, Math.min(toBeat() - 1, MOST_WITH_COUNT));
    if (!mayUseCount || evidence.budget.left < 0) continue;
    // `fewest` drops rules from the end. So the count goes first, and then the numbers in two orders:
    // the nearest first, and those that need the most bombs first.
    const [count, ...farthestFirst] = evidence.wholeBoard(goal.cell).toReversed();
    consider([count, ...farthestFirst.toReversed()], goal);
    consider(
      [count, ...farthestFirst.toSorted((first, second) => second.needs - first.needs)],
      goal,
    );
  }
  return best as Step;
}
