import { placeOf } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import type { Flaw } from './conclusions.ts';
import { deduceLocally } from './deduce.ts';
import { Knowledge } from './knowledge.ts';
import { estimateChances } from './odds/estimate.ts';
import { BOARD_WORK, interiorSize, Surveyor } from './odds/survey.ts';

/** With no bomb count, how likely a cell is to be a bomb before the numbers are weighed. */
const UNSEEN_CHANCE = 1 / 5;

/** Counts the regions of a position. `flaw` names a number that can't be met, if there is one. */
function countRegions(position: Position, tilt?: number) {
  const knowledge = Knowledge.of(position);
  const isAlone = knowledge.brokenClue !== undefined;
  deduceLocally(knowledge);
  const surveyor = new Surveyor(knowledge);
  const budget = { left: knowledge.brokenClue === undefined ? BOARD_WORK : 0 };
  const census = { knowledge, surveyor, budget, ...surveyor.countAll(knowledge, budget, tilt) };
  if (knowledge.brokenClue === undefined) return { ...census, flaw: undefined };
  const cell = knowledge.cellOf(knowledge.brokenClue);
  const clue = { ...placeOf(position, cell), shown: position.playerGrid[cell] };
  return { ...census, flaw: { kind: 'clue', clue, isAlone } as const };
}

/** Returns the chances that the numbers give with no bomb count, which hold unless there is a `flaw`. */
export function weighWithoutCount(position: Position) {
  const tilt = UNSEEN_CHANCE / (1 - UNSEEN_CHANCE);
  const { knowledge, surveyor, counts, uncounted, flaw } = countRegions(position, tilt);
  let chances: Float64Array | undefined;
  const bySpot = () => (chances ??= surveyor.weighAlone(knowledge, counts, UNSEEN_CHANCE));
  return {
    flaw,
    /** The cells that single numbers and pairs prove safe. They take no weighing. */
    plainlySafe: knowledge.provedSafe.map((spot) => knowledge.cellOf(spot)),
    /** Only its proofs can be relied on until `estimate` has been called. */
    chanceAt: (cell: number) => bySpot()[knowledge.spotOf(cell)],
    /** False if some numbers were too hard to count. `estimate` weighs those roughly. */
    isCounted: uncounted.length === 0,
    estimate: () => estimateChances(knowledge, uncounted, bySpot()),
  };
}

/** Returns why no layout fits a position, or `possible`, or `unsettled` if it is too hard to tell. */
export function examine(position: Position): Flaw | 'possible' | 'unsettled' {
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
  return joined === 'too hard' ? 'unsettled' : 'possible';
}
