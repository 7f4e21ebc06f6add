import { placeOf } from '../engine/grid.ts';
import { type Position, protectionOf } from '../engine/position.ts';
import type { Clue, Reason } from './conclusions.ts';
import type { Guess } from './guess/guess.ts';
import { ALL_DIRECTIONS, CLUE, type Knowledge } from './knowledge.ts';
import { RegionFinder } from './odds/regions.ts';
import type { Grounds } from './prover.ts';

/** What a piece of advice rests on. */
export type Basis =
  | Grounds
  | { readonly kind: 'guess'; readonly guess: Guess; readonly exact: boolean }
  | { readonly kind: 'opening'; readonly winChance?: number }
  | { readonly kind: 'wrong-mark' | 'done' };

/** Describes the clue at a spot, with its row and column. */
export function clueAt(position: Position, knowledge: Knowledge, spot: number): Clue {
  const cell = knowledge.cellOf(spot);
  return {
    ...placeOf(position, cell),
    shown: position.playerGrid[cell],
    needs: knowledge.need[spot],
  };
}

function openClues(knowledge: Knowledge): number[] {
  return knowledge.spotsIn(CLUE).filter((clue) => knowledge.open[clue] !== 0);
}

/**
 * Returns the clues behind a proof: an adjacent clue that has all its bombs, or else the spot's
 * region, or else every open clue.
 */
function cluesAround(knowledge: Knowledge, spot: number): number[] {
  const beside = knowledge
    .spotsAround(spot, ALL_DIRECTIONS)
    .filter((near) => knowledge.open[near] !== 0);
  if (beside.length === 0) return openClues(knowledge);
  const satisfied = beside.find((clue) => knowledge.need[clue] === 0);
  if (satisfied !== undefined) return [satisfied];
  const finder = new RegionFinder(knowledge);
  finder.startRound();
  return finder.regionOf(knowledge, beside[0]).clues.toSorted((first, second) => first - second);
}

/** Returns the reason for a move at a spot. Call it before the move is made. */
export function reasonOf(
  basis: Basis,
  spot: number,
  position: Position,
  knowledge: Knowledge,
): Reason {
  const cluesAt = (spots: number[]) => spots.map((clue) => clueAt(position, knowledge, clue));
  switch (basis.kind) {
    case 'single':
      return { kind: 'single', clues: cluesAt([basis.clue]) };
    case 'pair':
      return { kind: 'pair', clues: cluesAt([basis.pair.full, basis.pair.empty]) };
    case 'region':
    case 'wrong-mark':
      return { kind: basis.kind, clues: cluesAt(cluesAround(knowledge, spot)) };
    case 'board':
      return {
        kind: 'board',
        bombsLeft: knowledge.bombsLeft,
        clues: cluesAt(openClues(knowledge)),
      };
    case 'opening':
      return { ...basis, protection: protectionOf(position), clues: [] };
    case 'guess': {
      const { method, winChance } = basis.guess;
      return { kind: 'guess', method, winChance, exact: basis.exact, clues: [] };
    }
    default:
      return { kind: basis.kind, clues: [] };
  }
}
