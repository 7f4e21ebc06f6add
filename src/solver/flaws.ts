import { placeOf } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import type { Flaw } from './conclusions.ts';
import { deduceLocally } from './deduce.ts';
import { Knowledge } from './knowledge.ts';
import type { RegionCount } from './odds/count.ts';
import { estimateChances } from './odds/estimate.ts';
import { BOARD_WORK, interiorSize, Surveyor } from './odds/survey.ts';

/** With no bomb count, how likely a cell is to be a bomb before the numbers are weighed. */
const UNSEEN_CHANCE = 1 / 5;

/**
 * Returns a flaw if there are too few or too many bombs for the counted regions and the other
 * spots.
 */
function countFlaw(knowledge: Knowledge, counts: RegionCount[]): Flaw | undefined {
  let fewest = 0;
  let most = interiorSize(knowledge, counts);
  for (const { byBombs } of counts) {
    fewest += byBombs.fewest;
    most += byBombs.fewest + byBombs.weights.length - 1;
  }
  if (knowledge.bombsLeft < fewest) return { kind: 'too few bombs' };
  return knowledge.bombsLeft > most ? { kind: 'too many bombs' } : undefined;
}

type ClueFlaw = Extract<Flaw, { kind: 'clue' }>;

function clueFlaw(position: Position, cell: number, isAlone: boolean): ClueFlaw {
  const clue = { ...placeOf(position, cell), shown: position.playerGrid[cell] };
  return { kind: 'clue', clue, isAlone };
}

/** Settles what single numbers and pairs decide, and returns a number that can't be met, if any. */
function deduceToFlaw(position: Position, knowledge: Knowledge): ClueFlaw | undefined {
  const isAlone = knowledge.brokenClue !== undefined;
  deduceLocally(knowledge);
  const spot = knowledge.brokenClue;
  return spot === undefined ? undefined : clueFlaw(position, knowledge.cellOf(spot), isAlone);
}

/** The chances of a position's cells with no bomb count. */
export interface Weighed {
  /** The cells that single numbers and pairs prove safe. They take no weighing. */
  readonly plainlySafe: readonly number[];
  /** Only its proofs can be relied on until `estimate` has been called. */
  chanceAt(cell: number): number;
  /** False if some numbers were too hard to count. */
  readonly isCounted: boolean;
  /** Weighs those numbers roughly. */
  estimate(): void;
}

/** Returns the chances that the numbers give with no bomb count, or why no layout fits them. */
export function weighWithoutCount(position: Position): Weighed | ClueFlaw {
  const knowledge = Knowledge.of(position);
  const flaw = deduceToFlaw(position, knowledge);
  if (flaw) return flaw;
  const surveyor = new Surveyor(knowledge);
  const tilt = UNSEEN_CHANCE / (1 - UNSEEN_CHANCE);
  const { counts, uncounted, impossible } = surveyor.countAll(
    knowledge,
    { left: BOARD_WORK },
    tilt,
  );
  if (impossible) return clueFlaw(position, knowledge.cellOf(impossible.clues[0]), false);
  let chances: Float64Array | undefined;
  const bySpot = () => (chances ??= surveyor.weighAlone(knowledge, counts, UNSEEN_CHANCE));
  return {
    plainlySafe: knowledge.provedSafe.map((spot) => knowledge.cellOf(spot)),
    chanceAt: (cell) => bySpot()[knowledge.spotOf(cell)],
    isCounted: uncounted.length === 0,
    estimate: () => estimateChances(knowledge, uncounted, bySpot()),
  };
}

/**
 * Returns why no layout fits a position, or `possible`, or `unsettled` if it is too hard to count.
 */
export function examine(position: Position): Flaw | 'possible' | 'unsettled' {
  const knowledge = Knowledge.of(position);
  const plainFlaw = deduceToFlaw(position, knowledge) ?? countFlaw(knowledge, []);
  if (plainFlaw) return plainFlaw;
  const surveyor = new Surveyor(knowledge);
  const budget = { left: BOARD_WORK };
  const { counts, uncounted, impossible } = surveyor.countAll(knowledge, budget);
  if (impossible) return clueFlaw(position, knowledge.cellOf(impossible.clues[0]), false);
  const flaw = countFlaw(knowledge, counts);
  if (flaw) return flaw;
  const joined = uncounted.length > 0 ? 'too hard' : surveyor.join(knowledge, counts, budget);
  if (joined === 'impossible') return { kind: 'wrong count' };
  return joined === 'too hard' ? 'unsettled' : 'possible';
}
