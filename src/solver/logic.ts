import type { Logic } from '../engine/settings.ts';
import { deduce, deduceByCount, deduceSingles } from './deduce.ts';
import type { Knowledge } from './knowledge.ts';
import type { Budget } from './odds/sweep.ts';

// The rules by which a no-guess board of each level is dealt. They decide what a seed gives, so
// neither they nor their order may change.

/**
 * How many cells a supposition follows before it is given up. This is part of what `hard` deals, and
 * no bound on work: it keeps each hard step short enough to find by hand.
 */
const SUPPOSED_CELLS = 16;

/**
 * Returns whether supposing a bomb in a spot, or none, soon leads to a number or a bomb count that
 * can't be met. It follows one number at a time, and leaves the knowledge as it is.
 */
function failsIf(knowledge: Knowledge, first: number, isBomb: boolean, work: Budget): boolean {
  const { open, need, bombsLeft, unknownCount } = knowledge;
  const supposed = new Map([[first, isBomb]]);
  let bombs = 0;
  let followed = 0;
  // A map's iterator also visits the entries that are added on the way.
  for (const [spot, hasBomb] of supposed) {
    work.left -= 4;
    if (++followed > SUPPOSED_CELLS) return false;
    if (hasBomb) bombs++;
    if (bombs > bombsLeft || followed - bombs > unknownCount - bombsLeft) return true;
    for (const clue of knowledge.cluesBeside(spot)) {
      const around = knowledge.spotsAround(clue, open[clue]);
      const free = around.filter((near) => !supposed.has(near));
      const missing = need[clue] - around.filter((near) => supposed.get(near)).length;
      if (missing < 0 || missing > free.length) return true;
      if (missing !== 0 && missing !== free.length) continue;
      for (const near of free) supposed.set(near, missing > 0);
    }
  }
  return false;
}

/** Applies the rules of one level to one board. */
export class Logician {
  /** The numbers that have changed since they were last tried by a supposition. */
  private readonly untried = new Set<number>();

  constructor(
    private readonly knowledge: Knowledge,
    private readonly level: Logic,
    private readonly work: Budget,
  ) {}

  /** Settles spots until some are proved safe, or the rules decide no more. */
  deduce(): void {
    const { knowledge, level, untried } = this;
    if (level === 'easy') {
      deduceSingles(knowledge);
      deduceByCount(knowledge);
    } else if (level === 'medium') {
      deduce(knowledge);
    } else {
      do deduce(knowledge, untried);
      while (knowledge.provedSafe.length === 0 && this.settleBySupposing());
    }
  }

  /** Settles one spot for which a supposition fails, and returns whether it found any. */
  private settleBySupposing(): boolean {
    const { knowledge, untried, work } = this;
    const tried = new Set<number>();
    for (const clue of untried) {
      untried.delete(clue);
      for (const spot of knowledge.spotsAround(clue, knowledge.open[clue])) {
        if (tried.has(spot)) continue;
        tried.add(spot);
        const wrong = [true, false].find((isBomb) => failsIf(knowledge, spot, isBomb, work));
        if (wrong === undefined) continue;
        knowledge.settle(spot, !wrong);
        return true;
      }
    }
    return false;
  }
}
