import { ALL_DIRECTIONS, BIT_COUNT, type Knowledge, PROVED_BOMB } from '../knowledge.ts';
import type { Budget } from '../odds/sweep.ts';

/** What a spot shows in a layout that has a bomb there. */
export const SHOWS_BOMB = 9;

/** Every layout of some unknown spots. */
export interface Layouts {
  readonly count: number;
  /** For each spot, what clearing it shows in each layout. */
  readonly shown: Uint8Array[];
}

/**
 * Lists the ways to lay `bombs` on `spots`, which must include every unknown neighbour of those
 * spots and of their numbers. `expected` is their count, but for rounding. Returns undefined if the
 * budget runs out.
 */
export function listLayouts(
  knowledge: Knowledge,
  spots: readonly number[],
  bombs: number,
  expected: number,
  budget: Budget,
): Layouts | undefined {
  const around = spots.map((spot) => knowledge.spotsAround(spot, ALL_DIRECTIONS));
  const cluesBeside = around.map((near) => near.filter((spot) => knowledge.open[spot] !== 0));
  const need = knowledge.need.slice();
  const room = knowledge.open.map((mask) => BIT_COUNT[mask]);
  // The bombs beside each spot, plus SHOWS_BOMB for one on it.
  const beside = new Uint8Array(need.length);
  for (const spot of spots) beside[spot] = knowledge.countAround(spot, PROVED_BOMB);
  const most = Math.ceil(expected) + 1;
  const table = new Uint8Array(spots.length * most);
  let count = 0;

  function lay(index: number, change: number): void {
    beside[spots[index]] += change * SHOWS_BOMB;
    for (const near of around[index]) beside[near] += change;
    for (const clue of cluesBeside[index]) need[clue] -= change;
  }

  function fill(index: number, bombsLeft: number): void {
    budget.left -= 10;
    if (bombsLeft > spots.length - index || budget.left < 0) return;
    if (index === spots.length) {
      for (let at = 0; at < index; at++)
        table[at * most + count] = Math.min(beside[spots[at]], SHOWS_BOMB);
      count++;
      return;
    }
    let mayBeBomb = bombsLeft > 0;
    let mayBeSafe = true;
    for (const clue of cluesBeside[index]) {
      if (need[clue] === 0) mayBeBomb = false;
      if (need[clue] === room[clue]) mayBeSafe = false;
      room[clue]--;
    }
    if (mayBeSafe) fill(index + 1, bombsLeft);
    if (mayBeBomb) {
      lay(index, 1);
      fill(index + 1, bombsLeft - 1);
      lay(index, -1);
    }
    for (const clue of cluesBeside[index]) room[clue]++;
  }

  fill(0, bombs);
  if (budget.left < 0) return undefined;
  return { count, shown: spots.map((_, at) => table.subarray(at * most, at * most + count)) };
}
