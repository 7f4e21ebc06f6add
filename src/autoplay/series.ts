import type { Strategy } from '../engine/advice.ts';
import { autoplay } from './auto.ts';
import { deal, type Recipe } from './deal.ts';

/** Games that differ only in their seeds: `SEED-0`, `SEED-1` and so on. */
export interface Series {
  readonly recipe: Recipe;
  readonly seed: string;
  readonly games: number;
  readonly strategy: Strategy;
}

/** The counters that the threads of a series share, by index. */
const TAKEN = 0;
export const PLAYED = 1;
export const WON = 2;

/** Counters at zero. */
export function newTally(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
}

/** Plays the games that no other thread has taken. A failure stops every thread. */
export function playSeries(
  { recipe, seed, games, strategy }: Series,
  tally: Int32Array,
  afterGame?: () => void,
): void {
  try {
    for (
      let index = Atomics.add(tally, TAKEN, 1);
      index < games;
      index = Atomics.add(tally, TAKEN, 1)
    ) {
      const game = deal(recipe, { seed: `${seed}-${index}`, seedDrawn: false });
      autoplay(game, { strategy });
      if (game.position.status === 'won') Atomics.add(tally, WON, 1);
      Atomics.add(tally, PLAYED, 1);
      afterGame?.();
    }
  } finally {
    Atomics.store(tally, TAKEN, games);
  }
}
