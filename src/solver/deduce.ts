import { BIT_COUNT, DIRECTIONS, type Knowledge, UNKNOWN } from './knowledge.ts';

// No-guess boards are made with these rules, so the order of their work is fixed by released seeds.

/**
 * Two numbers that share unknown spots, where `full` needs so many more bombs than `empty` that
 * all of its other spots are bombs, and all of `empty`'s other spots are safe.
 */
export interface Pair {
  readonly full: number;
  readonly empty: number;
  /** The directions of the spots that each has to itself. */
  readonly fullOwn: number;
  readonly emptyOwn: number;
}

/** The 24 places of a number that can share spots with another, and the directions they share. */
export const PARTNERS = [-2, -1, 0, 1, 2]
  .flatMap((down) => [-2, -1, 0, 1, 2].map((right) => ({ down, right })))
  .filter(({ down, right }) => down !== 0 || right !== 0)
  .map(({ down, right }) => ({
    down,
    right,
    shared: DIRECTIONS.reduce(
      (mask, near, direction) =>
        Math.max(Math.abs(near.down - down), Math.abs(near.right - right)) === 1
          ? mask | (1 << direction)
          : mask,
      0,
    ),
  }));

/** Whether a number alone decides its unknown neighbours. */
export function decidesAlone({ open, need }: Knowledge, number: number): boolean {
  return open[number] !== 0 && (need[number] === 0 || need[number] === BIT_COUNT[open[number]]);
}

/** The first pair with a number that decides some spot. */
export function findPair({ open, need, stride }: Knowledge, number: number): Pair | undefined {
  if (open[number] === 0) return undefined;
  for (let index = 0; index < 24; index++) {
    const { down, right, shared } = PARTNERS[index];
    const partner = number + down * stride + right;
    if ((open[number] & shared) === 0 || open[partner] === 0) continue;
    const own = open[number] & ~shared;
    const partnerOwn = open[partner] & ~PARTNERS[23 - index].shared;
    if ((own | partnerOwn) === 0) continue;
    const surplus = need[number] - need[partner];
    if (surplus === BIT_COUNT[own]) {
      return { full: number, empty: partner, fullOwn: own, emptyOwn: partnerOwn };
    }
    if (-surplus === BIT_COUNT[partnerOwn]) {
      return { full: partner, empty: number, fullOwn: partnerOwn, emptyOwn: own };
    }
  }
  return undefined;
}

function settleAround(knowledge: Knowledge, number: number, mask: number, isBomb: boolean): void {
  for (let direction = 0; direction < 8; direction++) {
    if (mask & (1 << direction)) knowledge.settle(number + knowledge.offsets[direction], isBomb);
  }
}

/**
 * Settles all that single numbers decide. Adds the changed numbers that stay open to `undecided`.
 */
export function deduceSingles(knowledge: Knowledge, undecided?: number[]): void {
  const { changed, open, need } = knowledge;
  while (changed.length > 0 && !knowledge.contradicted) {
    const number = changed.pop() as number;
    if (decidesAlone(knowledge, number))
      settleAround(knowledge, number, open[number], need[number] > 0);
    else if (open[number] !== 0) undecided?.push(number);
  }
}

/** Settles all that the pairs of the numbers in `undecided` lead to, and empties that list. */
function deducePairs(knowledge: Knowledge, undecided: number[]): void {
  while (undecided.length > 0) {
    const pair = findPair(knowledge, undecided[undecided.length - 1]);
    if (!pair) {
      undecided.pop();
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

/** Settles all that single numbers, pairs of them and the bomb count decide. */
export function deduce(knowledge: Knowledge): void {
  const undecided: number[] = [];
  deduceSingles(knowledge, undecided);
  deducePairs(knowledge, undecided);
  if (!countDecides(knowledge)) return;
  const areBombs = knowledge.bombsLeft > 0;
  for (const spot of knowledge.spotsIn(UNKNOWN)) knowledge.settle(spot, areBombs);
}
