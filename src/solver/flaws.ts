import { placeOf } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import type { Flaw } from './conclusions.ts';
import { deduceLocally } from './deduce.ts';
import { Knowledge } from './knowledge.ts';
import type { RegionCount } from './odds/count.ts';
import { BOARD_WORK, interiorSize, Surveyor } from './odds/survey.ts';

/**
 * Returns a flaw if there are too few or too many bombs for the counted regions and the other
 * spots.
 */
function countFlaw(knowledge: Knowledge, counts: RegionCount[]): Flaw | undefined {
  let [fewest, most] = [0, interiorSize(knowledge, counts)];
  for (const { byBombs } of counts) {
    fewest += byBombs.fewest;
    most += byBombs.fewest + byBombs.weights.length - 1;
  }
  if (knowledge.bombsLeft < fewest) return { kind: 'too few bombs' };
  return knowledge.bombsLeft > most ? { kind: 'too many bombs' } : undefined;
}

/**
 * Returns why no layout fits a position, or `possible`, or `unsettled` if it is too hard to count.
 */
export function examine(position: Position): Flaw | 'possible' | 'unsettled' {
  const knowledge = Knowledge.of(position);
  const brokenAt = (spot: number, isAlone: boolean): Flaw => {
    const cell = knowledge.cellOf(spot);
    const clue = { ...placeOf(position, cell), shown: position.playerGrid[cell] };
    return { kind: 'clue', clue, isAlone };
  };
  const isBrokenAlone = knowledge.brokenClue !== undefined;
  deduceLocally(knowledge);
  if (knowledge.brokenClue !== undefined) return brokenAt(knowledge.brokenClue, isBrokenAlone);
  const plainFlaw = countFlaw(knowledge, []);
  if (plainFlaw) return plainFlaw;
  const surveyor = new Surveyor(knowledge);
  const budget = { left: BOARD_WORK };
  const { counts, uncounted, impossible } = surveyor.countAll(knowledge, budget);
  if (impossible) return brokenAt(impossible.clues[0], false);
  const flaw = countFlaw(knowledge, counts);
  if (flaw) return flaw;
  const joined = uncounted.length > 0 ? 'too hard' : surveyor.join(knowledge, counts, budget);
  if (joined === 'impossible') return { kind: 'wrong count' };
  return joined === 'too hard' ? 'unsettled' : 'possible';
}
