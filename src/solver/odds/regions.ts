import { DIRECTIONS, type Knowledge } from '../knowledge.ts';

/** Unknown spots that touch the same numbers, and so have the same odds. */
export interface SpotGroup {
  readonly spots: number[];
  /** Indexes into the region's `clues`. */
  readonly clues: number[];
}

/** Numbers linked by the unknown spots that they share. Only the bomb count ties it to the rest. */
export interface Region {
  readonly clues: number[];
  /** In an order that keeps few numbers half done at a time. Empty for an oversized region. */
  readonly groups: SpotGroup[];
}

/** A region with more numbers is too large to count. */
const MAX_CLUES = 20_000;
/**
 * For two directions, a bit for where two such moves lead in the 5x5 square around a spot. The numbers
 * that a spot touches, seen from one of them, then make a mask: the spot's "signature".
 */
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

  /**
   * Returns the region of an open number, which this round must not have seen. Past `mostClues`, it
   * leaves out the numbers that are the most links away.
   */
  regionOf({ open, offsets }: Knowledge, firstClue: number, mostClues = open.length): Region {
    const { seenInRound, indexInRegion, round } = this;
    const clues = [firstClue];
    const groups: SpotGroup[] = [];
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
            if (clues.length === mostClues) continue;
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
    return { clues, groups: clues.length > MAX_CLUES ? [] : sweepOrder(groups, clues.length) };
  }
}

// The cost of a sweep grows steeply with the clues that are half done at a time, so order matters.

/** An order that looks costlier than this is worth a search for a better one. */
const COSTLY_ORDER = 50_000;
/** That search looks at about this many groups. */
const SEARCH_WORK = 20_000;

/**
 * From a first clue on, always finishes the started clue with the fewest groups left. `cost` is a
 * rough count of the states that a sweep in that order would meet.
 */
function orderFrom(
  first: number,
  groups: SpotGroup[],
  groupsOf: number[][],
): { groups: SpotGroup[]; cost: number } {
  const left = groupsOf.map((list) => list.length);
  const isPlaced = groups.map(() => false);
  const ordered: SpotGroup[] = [];
  const started: number[] = [];
  let cost = 0;
  for (let next = first; next >= 0; ) {
    for (const index of groupsOf[next]) {
      if (isPlaced[index]) continue;
      isPlaced[index] = true;
      ordered.push(groups[index]);
      for (const clue of groups[index].clues) {
        if (left[clue]-- === groupsOf[clue].length) started.push(clue);
      }
    }
    next = -1;
    let kept = 0;
    for (const clue of started) {
      if (left[clue] === 0) continue;
      started[kept++] = clue;
      if (next < 0 || left[clue] < left[next]) next = clue;
    }
    while (started.length > kept) started.pop();
    cost += kept < 30 ? 1 << kept : 2 ** kept;
  }
  return { groups: ordered, cost };
}

/** Orders groups for a sweep: from the last clue, which is at a far end, unless that is costly. */
function sweepOrder(groups: SpotGroup[], clueCount: number): SpotGroup[] {
  if (groups.length <= 3) return groups;
  const groupsOf: number[][] = [];
  for (let clue = 0; clue < clueCount; clue++) groupsOf.push([]);
  for (let index = 0; index < groups.length; index++) {
    for (const clue of groups[index].clues) groupsOf[clue].push(index);
  }
  let best = orderFrom(clueCount - 1, groups, groupsOf);
  if (best.cost < COSTLY_ORDER) return best.groups;
  const stride = Math.ceil((clueCount * groups.length) / SEARCH_WORK);
  for (let first = clueCount - 1 - stride; first >= 0; first -= stride) {
    const order = orderFrom(first, groups, groupsOf);
    if (order.cost < best.cost) best = order;
  }
  return best.groups;
}
