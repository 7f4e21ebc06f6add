import { placeOf } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import type { ClueFlaw, Flaw } from './conclusions.ts';
import { deduceLocally } from './deduce.ts';
import { Knowledge } from './knowledge.ts';
import { estimateChances } from './odds/estimate.ts';
import type { RegionCounts } from './odds/survey.ts';
import { BOARD_WORK, COSTLY_WORK, interiorSize, Surveyor } from './odds/survey.ts';
import type { Budget } from './odds/sweep.ts';

/** With no bomb count, how likely a cell is to be a bomb before the numbers are weighed. */
const UNSEEN_CHANCE = 1 / 5;

/** What the numbers say of each cell, with no bomb count. It holds only if there is no `flaw`. */
export interface Weighing {
  readonly flaw?: ClueFlaw;
  /** The cells that single numbers and pairs prove safe. They take no weighing. */
  readonly plainlySafe: readonly number[];
  /** False if some numbers were too hard to count, so that their chances are rough. */
  readonly isCounted: boolean;
  /** Whether the same work may be done a few times more. */
  readonly isCheap: boolean;
  /** Returns whether a cell is proved to be a bomb or safe, or undefined if it is neither. */
  isBombAt(cell: number): boolean | undefined;
  chanceAt(cell: number): number;
}

/** What `examine` finds. `unsettled` means that it was too hard to tell. */
export type Finding = Flaw | { readonly kind: 'possible' } | { readonly kind: 'unsettled' };

/** The counted regions of a position, and what was used to count them. */
interface Census extends RegionCounts {
  readonly knowledge: Knowledge;
  readonly surveyor: Surveyor;
  readonly budget: Budget;
  readonly flaw?: ClueFlaw;
}

/** Counts the regions of a position, with the cells in `bombs` taken to be bombs. */
function countRegions(position: Position, tilt?: number, bombs: readonly number[] = []): Census {
  const knowledge = Knowledge.of(position);
  for (const cell of bombs) knowledge.settle(knowledge.spotOf(cell), true);
  const isAlone = knowledge.brokenClue !== undefined;
  deduceLocally(knowledge);
  const surveyor = new Surveyor(knowledge);
  const budget = { left: BOARD_WORK };
  const regions =
    knowledge.brokenClue === undefined
      ? surveyor.countAll(knowledge, budget, tilt)
      : { counts: [], uncounted: [] };
  const census = { knowledge, surveyor, budget, ...regions };
  if (knowledge.brokenClue === undefined) return census;
  const cell = knowledge.cellOf(knowledge.brokenClue);
  const clue = { ...placeOf(position, cell), shown: position.playerGrid[cell] };
  return { ...census, flaw: { kind: 'clue', clue, isAlone } };
}

/** Weighs a position with no bomb count. The hidden cells in `bombs` are taken to be bombs. */
export function weighWithoutCount(position: Position, bombs?: readonly number[]): Weighing {
  const tilt = UNSEEN_CHANCE / (1 - UNSEEN_CHANCE);
  const { knowledge, surveyor, budget, counts, uncounted, flaw } = countRegions(
    position,
    tilt,
    bombs,
  );
  // Each stage is costly on a large board, and is done only once it is asked for.
  let counted: Float64Array | undefined;
  let isEstimated = false;
  const countedChances = () => (counted ??= surveyor.weighAlone(knowledge, counts, UNSEEN_CHANCE));
  return {
    flaw,
    plainlySafe: knowledge.provedSafe.map((spot) => knowledge.cellOf(spot)),
    isCounted: uncounted.length === 0,
    isCheap: BOARD_WORK - budget.left + 10 * position.playerGrid.length < COSTLY_WORK,
    isBombAt(cell) {
      const chance = countedChances()[knowledge.spotOf(cell)];
      return chance === 0 || chance === 1 ? chance === 1 : undefined;
    },
    chanceAt(cell) {
      if (!isEstimated) estimateChances(knowledge, uncounted, countedChances());
      isEstimated = true;
      return countedChances()[knowledge.spotOf(cell)];
    },
  };
}

/** Finds whether any layout fits a position, and if none does, why not. */
export function examine(position: Position): Finding {
  const { knowledge, surveyor, budget, counts, uncounted, flaw } = countRegions(position);
  if (flaw) return flaw;
  let fewest = 0;
  let most = interiorSize(knowledge, counts);
  for (const { byBombs } of counts) {
    fewest += byBombs.fewest;
    most += byBombs.fewest + byBombs.weights.length - 1;
  }
  if (knowledge.bombsLeft < fewest) return { kind: 'too few bombs' };
  if (knowledge.bombsLeft > most) return { kind: 'too many bombs' };
  const joined = uncounted.length > 0 ? 'too hard' : surveyor.join(knowledge, counts, budget);
  if (joined === 'impossible') return { kind: 'wrong count' };
  return { kind: joined === 'too hard' ? 'unsettled' : 'possible' };
}
