import type { Budget } from '../odds/sweep.ts';
import { type Layouts, SHOWS_BOMB } from './layouts.ts';

// An exact game-tree search, with pruning and a transposition table. A node is a set of layouts, and
// its value is how many of them the best play wins. Clearing a spot splits the set by the number that
// it shows. A spot that is safe in every layout is cleared at once, and one that can show only one
// number is skipped. The rest are tried safest first, until none can beat the best so far.

/** A move is a spot's index, and above these bits how many layouts have a bomb there. */
const SPOT_BITS = 8;
export const MAX_SEARCH_SPOTS = 1 << SPOT_BITS;
const SPOT_MASK = MAX_SEARCH_SPOTS - 1;
const MEMO_FIELDS = 4;
const MAX_MEMO_BITS = 17;
const NODE_COST = 20;

/** Returns a number that looks random, by the last step of MurmurHash3. */
function scramble(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return again ^ (again >>> 16);
}

/** Its methods return the wins in the layouts from `start` to `end` of `order`. */
class Search {
  choice = -1;
  /** The indexes of the layouts. A search rearranges only its own range. */
  private readonly order: Int32Array;
  /** Two random words for each layout. Their sums over a set of layouts are its hash. */
  private readonly keys: Int32Array;
  /** The transposition table. An entry is a hash, the wins or an upper bound, and 1 if exact. */
  private readonly memo: Int32Array;

  constructor(
    count: number,
    private readonly shown: Uint8Array[],
    private readonly budget: Budget,
  ) {
    this.order = new Int32Array(count).map((_, index) => index);
    this.keys = new Int32Array(2 * count).map((_, index) => scramble(index + 1));
    // The table has 16 to 32 entries for each layout, and always a power of two.
    const countBits = 32 - Math.clz32(count);
    this.memo = new Int32Array(MEMO_FIELDS << Math.min(countBits + 4, MAX_MEMO_BITS));
  }

  /** Calls `search`, unless the range is tiny, can't beat `toBeat`, or is in the table. */
  private wins(start: number, end: number, moves: number[], toBeat: number): number {
    if (end - start === 1 || end - start <= toBeat) return end - start;
    const { order, keys, memo } = this;
    if (end - start === 2) return this.tellApart(moves, order[start], order[start + 1]) ? 2 : 1;
    let firstSum = 0;
    let secondSum = 0;
    for (let at = start; at < end; at++) {
      firstSum = (firstSum + keys[2 * order[at]]) | 0;
      secondSum = (secondSum + keys[2 * order[at] + 1]) | 0;
    }
    const slot = (firstSum * MEMO_FIELDS) & (memo.length - 1);
    const isKnown = memo[slot] === firstSum && memo[slot + 1] === secondSum;
    if (isKnown && (memo[slot + 3] === 1 || memo[slot + 2] <= toBeat)) return memo[slot + 2];
    const wins = this.search(start, end, moves, toBeat);
    memo[slot] = firstSum;
    memo[slot + 1] = secondSum;
    memo[slot + 2] = wins;
    memo[slot + 3] = wins > toBeat ? 1 : 0;
    return wins;
  }

  /** Returns whether some move is safe in two layouts, and shows a different number in each. */
  private tellApart(moves: number[], first: number, second: number): boolean {
    for (let index = 0; index < moves.length; index++) {
      const shown = this.shown[moves[index] & SPOT_MASK];
      const areSafe = shown[first] !== SHOWS_BOMB && shown[second] !== SHOWS_BOMB;
      if (areSafe && shown[first] !== shown[second]) return true;
    }
    return false;
  }

  search(start: number, end: number, moves: number[], toBeat: number): number {
    const { order, budget } = this;
    if (budget.left < 0) return 0;
    budget.left -= NODE_COST;
    /** The moves that can show two different numbers, safest first. */
    const living: number[] = [];
    for (let index = 0; index < moves.length; index++) {
      const spot = moves[index] & SPOT_MASK;
      const shown = this.shown[spot];
      // Bit n is set if the spot shows n in some layout.
      let seen = 0;
      let bombLayouts = 0;
      for (let at = start; at < end; at++) {
        const bit = 1 << shown[order[at]];
        seen |= bit;
        bombLayouts += bit >> SHOWS_BOMB;
      }
      budget.left -= end - start + 4;
      seen &= (1 << SHOWS_BOMB) - 1;
      const showsOneNumber = (seen & (seen - 1)) === 0;
      if (showsOneNumber) continue;
      if (bombLayouts === 0) {
        const wins = this.winsAfter(spot, start, end, moves, toBeat);
        this.choice = spot;
        return wins;
      }
      // Insert it in order. The fewer layouts have a bomb there, the lower its number.
      const ranked = (bombLayouts << SPOT_BITS) | spot;
      let at = living.length;
      for (; at > 0 && living[at - 1] > ranked; at--) living[at] = living[at - 1];
      living[at] = ranked;
    }
    // With nothing to learn, the player can only pick one layout and hope.
    let best = 1;
    let choice = -1;
    for (const move of living) {
      const safeLayouts = end - start - (move >> SPOT_BITS);
      const bar = Math.max(best, toBeat);
      const wins = safeLayouts <= bar ? safeLayouts : this.winsAfter(move, start, end, living, bar);
      if (wins > best) choice = move & SPOT_MASK;
      best = Math.max(best, wins);
      if (safeLayouts <= bar) break;
    }
    this.choice = choice;
    return best;
  }

  /** Adds up the wins for each number that a move may show. It stops once it can't beat `toBeat`. */
  private winsAfter(
    move: number,
    start: number,
    end: number,
    moves: number[],
    toBeat: number,
  ): number {
    const { order } = this;
    const shown = this.shown[move & SPOT_MASK];
    this.budget.left -= NODE_COST + 3 * (end - start);
    const safeEnd = end - (move >> SPOT_BITS);
    let mostWins = safeEnd - start;
    for (let number = 0; start < safeEnd && mostWins > toBeat; number++) {
      // Bring the layouts that show this number to the front.
      let partEnd = start;
      for (let at = start; at < end; at++) {
        const layout = order[at];
        if (shown[layout] !== number) continue;
        order[at] = order[partEnd];
        order[partEnd++] = layout;
      }
      const others = mostWins - (partEnd - start);
      if (partEnd > start) mostWins = others + this.wins(start, partEnd, moves, toBeat - others);
      start = partEnd;
    }
    return mostWins;
  }
}

export interface BestPlay {
  /** The index of the spot to clear first, or -1 if no spot can tell anything. */
  readonly choice: number;
  /** How many layouts it wins. If that is `toBeat` or less, it is only an upper bound. */
  readonly wins: number;
}

/** Returns the best play on some layouts, or undefined if the budget runs out. */
export function searchGameTree(
  { count, shown }: Layouts,
  budget: Budget,
  toBeat = 0,
): BestPlay | undefined {
  const search = new Search(count, shown, budget);
  const wins = search.search(0, count, [...shown.keys()], toBeat);
  return budget.left < 0 ? undefined : { choice: search.choice, wins };
}
