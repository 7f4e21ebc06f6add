import { BIT_COUNT, DIRECTIONS, type Knowledge, UNKNOWN } from './knowledge.ts';

// No-guess boards are dealt with these rules, so changing their order would change what a seed
// gives.

/**
 * Two numbers that share unknown spots, where `full` needs so many more bombs than `empty` that
 * all of its other spots are bombs, and all of `empty`'s other spots are safe. In a 1-2 along a wall of
 * hidden cells, the 2 is `full` and the 1 is `empty`.
 */
export interface Pair {
  readonly full: number;
  readonly empty: number;
  /** The directions of the spots that each has to itself. */
  readonly fullOwn: number;
  readonly emptyOwn: number;
}

/**
 * Returns the directions of the neighbours that a spot shares with another, which lies `down` rows
 * below it and `right` columns to its right.
 */
function sharedWith(down: number, right: number): number {
  let mask = 0;
  for (let direction = 0; direction < 8; direction++) {
    const rows = DIRECTIONS[direction].down - down;
    const cols = DIRECTIONS[direction].right - right;
    // The squared distance of touching spots is 1 or 2.
    const square = rows * rows + cols * cols;
    if (square === 1 || square === 2) mask |= 1 << direction;
  }
  return mask;
}

/** Where a clue can share spots with another, and the directions of those spots from each. */
export const PARTNERS = [-2, -1, 0, 1, 2]
  .flatMap((down) => [-2, -1, 0, 1, 2].map((right) => ({ down, right })))
  .filter(({ down, right }) => down !== 0 || right !== 0)
  .map(({ down, right }) => ({
    down,
    right,
    shared: sharedWith(down, right),
    sharedBack: sharedWith(-down, -right),
  }));

/** Whether a number alone decides its unknown neighbours. */
export function decidesAlone({ open, need }: Knowledge, clue: number): boolean {
  return open[clue] !== 0 && (need[clue] === 0 || need[clue] === BIT_COUNT[open[clue]]);
}

/** Returns the first pair with `clue` that decides some spot, if any. */
export function findPair({ open, need, stride }: Knowledge, clue: number): Pair | undefined {
  if (open[clue] === 0) return undefined;
  for (let index = 0; index < PARTNERS.length; index++) {
    const { down, right, shared, sharedBack } = PARTNERS[index];
    const partner = clue + down * stride + right;
    if ((open[clue] & shared) === 0 || open[partner] === 0) continue;
    const own = open[clue] & ~shared;
    const partnerOwn = open[partner] & ~sharedBack;
    if ((own | partnerOwn) === 0) continue;
    const surplus = need[clue] - need[partner];
    if (surplus === BIT_COUNT[own]) {
      return { full: clue, empty: partner, fullOwn: own, emptyOwn: partnerOwn };
    }
    if (-surplus === BIT_COUNT[partnerOwn]) {
      return { full: partner, empty: clue, fullOwn: partnerOwn, emptyOwn: own };
    }
  }
  return undefined;
}

function settleAround(knowledge: Knowledge, clue: number, mask: number, isBomb: boolean): void {
  for (let direction = 0; direction < 8; direction++) {
    if (mask & (1 << direction)) knowledge.settle(clue + knowledge.offsets[direction], isBomb);
  }
}

/** Settles all that single numbers decide, and adds the other changed ones to `undecided`. */
export function deduceSingles(knowledge: Knowledge, undecided?: number[]): void {
  const { changed, open, need } = knowledge;
  while (changed.length > 0 && knowledge.brokenClue === undefined) {
    const clue = changed.pop() as number;
    if (decidesAlone(knowledge, clue)) settleAround(knowledge, clue, open[clue], need[clue] > 0);
    else if (open[clue] !== 0) undecided?.push(clue);
  }
}

/** Settles all that single numbers and pairs of them decide, and adds the other changed ones to `stuck`. */
export function deduceLocally(knowledge: Knowledge, stuck?: Set<number>): void {
  const undecided: number[] = [];
  deduceSingles(knowledge, undecided);
  while (undecided.length > 0) {
    const pair = findPair(knowledge, undecided[undecided.length - 1]);
    if (!pair) {
      const clue = undecided.pop() as number;
      stuck?.add(clue);
      continue;
    }
    settleAround(knowledge, pair.full, pair.fullOwn, true);
    settleAround(knowledge, pair.empty, pair.emptyOwn, false);
    deduceSingles(knowledge, undecided);
  }
}

/** Whether the bomb count alone decides every unknown spot. */
export function countDecides({ unknownCount, bombsLeft }: Knowledge): boolean {
  return unknownCount > 0 && (bombsLeft === 0 || bombsLeft === unknownCount);
}

/** Settles every unknown spot, if the bomb count alone decides them. */
export function deduceByCount(knowledge: Knowledge): void {
  if (!countDecides(knowledge)) return;
  const areBombs = knowledge.bombsLeft > 0;
  for (const spot of knowledge.spotsIn(UNKNOWN)) knowledge.settle(spot, areBombs);
}

/** Settles all that single numbers, pairs of them and the bomb count decide. */
export function deduce(knowledge: Knowledge, stuck?: Set<number>): void {
  deduceLocally(knowledge, stuck);
  deduceByCount(knowledge);
}
