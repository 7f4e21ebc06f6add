import { DIRECTIONS, type Knowledge } from '../knowledge.ts';
import { sweepOrder } from './order.ts';

/** Unknown spots that touch the same numbers, and so have the same odds. */
export interface Group {
  readonly spots: number[];
  /** Indexes into the region's `clues`. */
  readonly clues: number[];
}

/** Numbers linked by the unknown spots that they share. Only the bomb count ties it to the rest. */
export interface Region {
  readonly clues: number[];
  /** In an order that keeps few numbers half done at a time. Empty for an oversized region. */
  readonly groups: Group[];
}

/** A region with more numbers is too large to count. */
const MAX_CLUES = 20_000;
/** Where a neighbour of a neighbour lies in the 5x5 square around a spot, as a bit. */
const SQUARE_BIT = Int32Array.from(
  DIRECTIONS.flatMap((first) =>
    DIRECTIONS.map(
      (second) => 1 << ((first.down + second.down + 2) * 5 + first.right + second.right + 2),
    ),
  ),
);

/** Splits positions of one size into regions. Within a round, each number is in one region. */
export class RegionFinder {
  private readonly seenInRound: Int32Array;
  private readonly indexInRegion: Int32Array;
  private round = 0;

  constructor({ state }: Knowledge) {
    this.seenInRound = new Int32Array(state.length);
    this.indexInRegion = new Int32Array(state.length);
  }

  startRound(): void {
    this.round++;
  }

  /** Whether a number or an unknown spot is in a region of this round. */
  hasSeen(spot: number): boolean {
    return this.seenInRound[spot] === this.round;
  }

  /** Returns the region of an open number, which this round must not have seen. */
  regionOf({ open, offsets }: Knowledge, firstClue: number): Region {
    const { seenInRound, indexInRegion, round } = this;
    const clues = [firstClue];
    const groups: Group[] = [];
    // Spots of one group are all first reached from the same number.
    const signatures: number[] = [];
    seenInRound[firstClue] = round;
    indexInRegion[firstClue] = 0;
    for (let next = 0; next < clues.length; next++) {
      const clue = clues[next];
      const firstGroup = groups.length;
      for (let direction = 0; direction < 8; direction++) {
        const spot = clue + offsets[direction];
        if ((open[clue] & (1 << direction)) === 0 || seenInRound[spot] === round) continue;
        seenInRound[spot] = round;
        const touched: number[] = [];
        let signature = 0;
        for (let onward = 0; onward < 8; onward++) {
          const other = spot + offsets[onward];
          if (open[other] === 0) continue;
          if (seenInRound[other] !== round) {
            seenInRound[other] = round;
            indexInRegion[other] = clues.push(other) - 1;
          }
          touched.push(indexInRegion[other]);
          signature |= SQUARE_BIT[direction * 8 + onward];
        }
        if (clues.length > MAX_CLUES) continue;
        let twin = firstGroup;
        while (twin < groups.length && signatures[twin] !== signature) twin++;
        if (twin < groups.length) {
          groups[twin].spots.push(spot);
        } else {
          groups.push({ spots: [spot], clues: touched });
          signatures.push(signature);
        }
      }
    }
    return {
      clues,
      groups: clues.length > MAX_CLUES ? [] : sweepOrder(groups, clues.length),
    };
  }
}
