import { cellAt, type Size } from '../../engine/grid.ts';
import type { Rule } from '../conclusions.ts';
import { BIT_COUNT, Knowledge } from '../knowledge.ts';
import { RegionFinder } from '../odds/regions.ts';
import { type Budget, sweepRegion } from '../odds/sweep.ts';
import { supposing } from './argument.ts';

/** What setting up a rule costs, in the steps of a `Budget`. */
const RULE_COST = 300;

/** Tells whether some rules alone force a cell. Once its budget is spent, it answers no. */
export class Forcer {
  /** Holds only the numbers of the current question. */
  private readonly scratch: Knowledge;
  private readonly finder: RegionFinder;

  constructor(
    size: Size,
    private readonly budget: Budget,
  ) {
    this.scratch = new Knowledge(size, 0);
    this.finder = new RegionFinder(this.scratch);
  }

  /** Supposes the opposite of the cell, and returns whether no layout fits then. */
  forces(rules: readonly Rule[], cell: number, isBomb: boolean): boolean {
    const { scratch, budget } = this;
    const { open, need, offsets, size } = scratch;
    const count = rules.find(({ clue }) => !clue);
    // With the count, each region's totals are added to those of all the others.
    budget.left -= RULE_COST * rules.length + (count ? rules.length ** 2 : 0);
    if (budget.left < 0) return false;
    const supposed = rules.map((rule) => supposing(rule, cell, !isBomb));
    const spots = supposed.flatMap(({ clue, cells, needs }) => {
      if (!clue) return [];
      const spot = scratch.spotOf(cellAt(size, clue));
      need[spot] = needs;
      for (const near of cells) open[spot] |= 1 << offsets.indexOf(scratch.spotOf(near) - spot);
      return spot;
    });
    const fits = this.fits(spots, count && supposing(count, cell, !isBomb));
    for (const spot of spots) open[spot] = 0;
    return !fits;
  }

  /** Returns whether any layout fits the numbers at some spots, and the count if it is given. */
  private fits(spots: number[], count: Rule | undefined): boolean {
    const { scratch, finder } = this;
    const { open, need } = scratch;
    if (spots.some((spot) => need[spot] < 0 || need[spot] > BIT_COUNT[open[spot]])) return false;
    // Bit n is set if the regions so far can hold exactly n bombs.
    let totals = 1n;
    let free = count ? count.cells.length + count.farCells : 0;
    finder.startRound();
    for (const spot of spots) {
      if (open[spot] === 0 || finder.hasSeen(spot)) continue;
      const region = finder.regionOf(scratch, spot);
      const sweep = sweepRegion(scratch, region, this.budget);
      if (sweep === 'impossible') return false;
      if (sweep === 'too hard' || !count) continue;
      const { edges } = sweep;
      const reached = [totals];
      for (let at = 0; at < edges.length; at += 3) {
        const onward = reached[edges[at]] << BigInt(edges[at + 2]);
        reached[edges[at + 1]] = (reached[edges[at + 1]] ?? 0n) | onward;
      }
      totals = reached[sweep.fewest.length - 1];
      for (const group of region.groups) free -= group.spots.length;
    }
    if (!count) return true;
    // The regions may hold at most all the bombs, and must hold those that the free cells can't.
    const notTooMany = BigInt.asUintN(count.needs + 1, totals);
    const fewest = Math.max(count.needs - free, 0);
    return notTooMany >> BigInt(fewest) !== 0n;
  }
}
