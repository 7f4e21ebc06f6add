import type { Budget } from '../odds/sweep.ts';
import { type Layouts, SHOWS_BOMB } from './layouts.ts';

// An exact game-tree search, with pruning and a transposition table. A node is a set of layouts, and
// its value is how many of them the best play wins. Clearing a spot splits the set by the number that
// it shows. A spot that is safe in every layout is cleared at once, and one that can show only one
// number is skipped. The rest are tried safest first, until none can beat the best so far.

export interface BestPlay {
  /** The index of the spot to clear. */
  readonly choice: number;
  /** How many of the layouts the best play wins. */
  readonly wins: number;
}

const MEMO_FIELDS = 4;
const NODE_COST = 20;
/** A spot's index takes the low bits of a stack entry. */
const SPOT_BITS = 8;
const SPOT_MASK = (1 << SPOT_BITS) - 1;

function scramble(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return again ^ (again >>> 16);
}

class Search {
  choice = -1;
  private readonly count: number;
  private readonly shown: Uint8Array[];
  /** Holds the lists of every level of the search, so that it allocates nothing as it goes. */
  private readonly stack: Int32Array;
  /** Two random words for each layout. Their sums over a set of layouts are its hash. */
  private readonly keys: Int32Array;
  /** The transposition table. An entry is a hash, the wins or an upper bound, and 1 if exact. */
  private readonly memo: Int32Array;

  constructor(
    { count, shown }: Layouts,
    private readonly budget: Budget,
  ) {
    this.count = count;
    this.shown = shown;
    this.stack = new Int32Array(
      (count + shown.length + SHOWS_BOMB + 2) * (Math.min(shown.length, count) + 2),
    );
    this.keys = new Int32Array(2 * count).map((_, index) => scramble(index + 1));
    this.memo = new Int32Array(MEMO_FIELDS << Math.min(36 - Math.clz32(count), 17));
  }

  run(toBeat: number): number {
    const { stack, count, shown } = this;
    for (let layout = 0; layout < count; layout++) stack[layout] = layout;
    for (let spot = 0; spot < shown.length; spot++) stack[count + spot] = spot;
    return this.searchMoves(0, count, count, count + shown.length, count + shown.length, toBeat);
  }

  /**
   * The wins in the layouts at `start` to `end` of the stack, with the spots at `spotsStart` to
   * `spotsEnd` still of interest. A result of `toBeat` or less is only an upper bound.
   */
  private wins(
    start: number,
    end: number,
    spotsStart: number,
    spotsEnd: number,
    top: number,
    toBeat: number,
  ): number {
    if (end - start === 1 || end - start <= toBeat) return end - start;
    const { stack, keys, memo } = this;
    if (end - start === 2)
      return this.winsOfTwo(stack[start], stack[start + 1], spotsStart, spotsEnd);
    let firstSum = 0;
    let secondSum = 0;
    for (let at = start; at < end; at++) {
      firstSum = (firstSum + keys[2 * stack[at]]) | 0;
      secondSum = (secondSum + keys[2 * stack[at] + 1]) | 0;
    }
    const slot = (firstSum * MEMO_FIELDS) & (memo.length - 1);
    if (memo[slot] === firstSum && memo[slot + 1] === secondSum) {
      if (memo[slot + 3] === 1 || memo[slot + 2] <= toBeat) return memo[slot + 2];
    }
    const wins = this.searchMoves(start, end, spotsStart, spotsEnd, top, toBeat);
    memo[slot] = firstSum;
    memo[slot + 1] = secondSum;
    memo[slot + 2] = wins;
    memo[slot + 3] = wins > toBeat ? 1 : 0;
    return wins;
  }

  /** Both of two layouts are won if a safe spot tells them apart. */
  private winsOfTwo(first: number, second: number, spotsStart: number, spotsEnd: number): number {
    for (let at = spotsStart; at < spotsEnd; at++) {
      const shown = this.shown[this.stack[at] & SPOT_MASK];
      if (
        shown[first] !== shown[second] &&
        shown[first] !== SHOWS_BOMB &&
        shown[second] !== SHOWS_BOMB
      )
        return 2;
    }
    return 1;
  }

  private searchMoves(
    start: number,
    end: number,
    spotsStart: number,
    spotsEnd: number,
    top: number,
    toBeat: number,
  ): number {
    const { stack, budget } = this;
    if (budget.left < 0) return 0;
    budget.left -= NODE_COST;
    // Push the spots that can show two different numbers, sorted by how many layouts have a bomb
    // there. That count is stored above the spot's index, so that plain comparison sorts the entries.
    let livingEnd = top;
    for (let at = spotsStart; at < spotsEnd; at++) {
      const spot = stack[at] & SPOT_MASK;
      const shown = this.shown[spot];
      let seen = 0;
      let bombLayouts = 0;
      for (let layout = start; layout < end; layout++) {
        const bit = 1 << shown[stack[layout]];
        seen |= bit;
        bombLayouts += bit >> SHOWS_BOMB;
      }
      budget.left -= end - start + 4;
      seen &= (1 << SHOWS_BOMB) - 1;
      const showsOneNumber = (seen & (seen - 1)) === 0;
      if (showsOneNumber) continue;
      if (bombLayouts === 0) {
        const wins = this.winsAfter(spot, start, end, spotsStart, spotsEnd, top, toBeat);
        this.choice = spot;
        return wins;
      }
      const entry = (bombLayouts << SPOT_BITS) | spot;
      let place = livingEnd++;
      for (; place > top && stack[place - 1] > entry; place--) stack[place] = stack[place - 1];
      stack[place] = entry;
    }
    // With nothing to learn, the player can only pick one layout and hope.
    let best = 1;
    let choice = -1;
    for (let at = top; at < livingEnd; at++) {
      const safeLayouts = end - start - (stack[at] >> SPOT_BITS);
      const bar = Math.max(best, toBeat);
      const spot = stack[at] & SPOT_MASK;
      const wins =
        safeLayouts <= bar
          ? safeLayouts
          : this.winsAfter(spot, start, end, top, livingEnd, livingEnd, bar);
      if (wins > best) {
        best = wins;
        choice = spot;
      }
      if (safeLayouts <= bar) break;
    }
    this.choice = choice;
    return best;
  }

  /** Returns the wins after clearing a spot. The arguments and the result are as for `wins`. */
  private winsAfter(
    spot: number,
    start: number,
    end: number,
    spotsStart: number,
    spotsEnd: number,
    top: number,
    toBeat: number,
  ): number {
    const { stack } = this;
    const shown = this.shown[spot];
    // A counting sort. Afterwards stack[top + value] is where the layouts that show `value` end.
    const partsStart = top + SHOWS_BOMB + 1;
    for (let at = top; at < partsStart; at++) stack[at] = 0;
    for (let at = start; at < end; at++) stack[top + shown[stack[at]]]++;
    for (let at = top, next = partsStart; at < partsStart; at++) {
      const size = stack[at];
      stack[at] = next;
      next += size;
    }
    for (let at = start; at < end; at++) stack[stack[top + shown[stack[at]]]++] = stack[at];
    this.budget.left -= NODE_COST + 3 * (end - start);
    const partsEnd = stack[top + SHOWS_BOMB - 1];
    let mostWins = partsEnd - partsStart;
    for (
      let value = 0, partStart = partsStart;
      partStart < partsEnd && mostWins > toBeat;
      value++
    ) {
      const partEnd = stack[top + value];
      if (partEnd === partStart) continue;
      const others = mostWins - (partEnd - partStart);
      mostWins =
        others + this.wins(partStart, partEnd, spotsStart, spotsEnd, partsEnd, toBeat - others);
      partStart = partEnd;
    }
    return mostWins;
  }
}

/** The most spots that a search can tell apart. */
export const MAX_SEARCH_SPOTS = 1 << SPOT_BITS;

/**
 * Returns the best play over a list of layouts, or undefined if the budget runs out. `choice` is -1
 * if no spot can tell anything. `wins` of `toBeat` or less is only an upper bound.
 */
export function searchGameTree(layouts: Layouts, budget: Budget, toBeat = 0): BestPlay | undefined {
  const search = new Search(layouts, budget);
  const wins = search.run(toBeat);
  return budget.left < 0 ? undefined : { choice: search.choice, wins };
}
