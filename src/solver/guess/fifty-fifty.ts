import { BIT_COUNT, type Knowledge, OUTSIDE, PROVED_BOMB, UNKNOWN } from '../knowledge.ts';
import type { Supposer } from './suppose.ts';

// Finds 50/50s. A "swap" is two sets of spots, where a layout with bombs on just the first is as
// valid as its "twin" with bombs on just the second. Its "witnesses" are the spots whose numbers
// would tell the two apart. If every witness is a bomb, the player must guess between the twins
// sooner or later. So a guess inside the swap, or on a witness, adds less risk than its odds say.

interface Swap {
  readonly first: readonly number[];
  readonly second: readonly number[];
  readonly witnesses: readonly number[];
}

export interface FiftyFifties {
  /** A spot whose only risk is a 50/50. Another guess is hardly ever better. */
  readonly unavoidable?: number;
  /** For each spot, the chance of losing to a 50/50 that a guess there would remove. */
  readonly relief: Map<number, number>;
}

/** A swap whose rough chance is below this is not worth counting. */
const SLIGHT = 0.002;

function makeSwap({ offsets }: Knowledge, first: number[], second: number[]): Swap {
  /** For each spot, how many more of its neighbours are in `first` than in `second`. */
  const balance = new Map<number, number>();
  const add = (spot: number, sign: number) => balance.set(spot, (balance.get(spot) ?? 0) + sign);
  for (const spot of first) for (const offset of offsets) add(spot + offset, 1);
  for (const spot of second) for (const offset of offsets) add(spot + offset, -1);
  for (const spot of [...first, ...second]) balance.delete(spot);
  const witnesses = [...balance.keys()].filter((spot) => balance.get(spot) !== 0);
  return { first, second, witnesses };
}

/**
 * Estimates the chance of one twin, as if spots were independent. It is 0 if a witness is safe. The
 * swap's spots are counted from `anchor`.
 */
function roughChance({ knowledge, survey }: Supposer, swap: Swap, anchor: number): number {
  const { state } = knowledge;
  let chance = 1;
  for (const witness of swap.witnesses) {
    const spot = anchor + witness;
    if (state[spot] === UNKNOWN) chance *= survey.chances[spot];
    else if (state[spot] !== PROVED_BOMB && state[spot] !== OUTSIDE) return 0;
  }
  let rarest = 1;
  for (const spots of [swap.first, swap.second]) {
    for (const spot of spots) {
      const own = survey.chances[anchor + spot];
      // A proved bomb can't be swapped, any more than a spot that is proved safe.
      rarest = Math.min(rarest, own === 1 ? 0 : own);
    }
  }
  return chance * rarest;
}

/** Finds chains of numbers that each have one bomb on two spots, so that bombs alternate along them. */
function findChains({ knowledge, survey }: Supposer): Swap[] {
  const { open, offsets } = knowledge;
  const seen = new Set<number>();
  const chains: Swap[] = [];
  for (const clue of survey.counts.flatMap(({ region }) => region.clues)) {
    if (BIT_COUNT[open[clue]] !== 2) continue;
    const sides: number[][] = [[], []];
    const queue = [[knowledge.spotsAround(clue, open[clue])[0], 0]];
    for (const [spot, side] of queue) {
      if (seen.has(spot)) continue;
      seen.add(spot);
      sides[side].push(spot);
      for (const offset of offsets) {
        if (BIT_COUNT[open[spot + offset]] !== 2) continue;
        for (const linked of knowledge.spotsAround(spot + offset, open[spot + offset])) {
          if (linked !== spot) queue.push([linked, 1 - side]);
        }
      }
    }
    if (sides[0].length > 1 && sides[0].length === sides[1].length) {
      chains.push(makeSwap(knowledge, sides[0], sides[1]));
    }
  }
  return chains;
}

function likelySwaps(supposer: Supposer): Swap[] {
  const { knowledge } = supposer;
  const { stride } = knowledge;
  // Two spots side by side, one above the other, and the diagonals of a square.
  const shapes = [
    makeSwap(knowledge, [0], [1]),
    makeSwap(knowledge, [0], [stride]),
    makeSwap(knowledge, [0, stride + 1], [1, stride]),
  ];
  // A square is one of the shapes, and must not count twice.
  const isSquare = ({ first, second }: Swap) =>
    Math.max(...first, ...second) - Math.min(...first, ...second) === stride + 1;
  const swaps = findChains(supposer).filter(
    (chain) => roughChance(supposer, chain, 0) > SLIGHT && !isSquare(chain),
  );
  for (const anchor of knowledge.spotsIn(UNKNOWN)) {
    for (const shape of shapes) {
      // A shape is tried at every spot, so it must be likelier than a chain to be worth a count.
      const discount = shape.first.length > 1 ? 0.5 : 1;
      if (roughChance(supposer, shape, anchor) * discount <= SLIGHT * 5) continue;
      const place = (spots: readonly number[]) => spots.map((spot) => anchor + spot);
      swaps.push({
        first: place(shape.first),
        second: place(shape.second),
        witnesses: place(shape.witnesses),
      });
    }
  }
  return swaps;
}

/** Finds the 50/50s that a position holds, or may turn out to hold. */
export function findFiftyFifties(supposer: Supposer): FiftyFifties {
  const { knowledge, survey } = supposer;
  const relief = new Map<number, number>();
  for (const { first, second, witnesses } of likelySwaps(supposer)) {
    const hidden = witnesses.filter((spot) => knowledge.state[spot] === UNKNOWN);
    const chance = supposer.chanceThat([...first, ...hidden], second);
    if (chance === 0) continue;
    const inside = [...first, ...second];
    // Such a spot is a bomb only when the 50/50 is there, but for rounding.
    const unavoidable = inside.find((spot) => survey.chances[spot] < chance * (1 + 1e-7));
    if (unavoidable !== undefined) return { unavoidable, relief };
    for (const spot of [...inside, ...hidden]) relief.set(spot, (relief.get(spot) ?? 0) + chance);
  }
  return { relief };
}
