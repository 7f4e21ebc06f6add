import type { Region } from './regions.ts';
import type { Sweep } from './sweep.ts';
import { type ByBombs, chanceOf, RELIABLE_TOTAL, rescale, zeros } from './weights.ts';

/**
 * The weight of laying some bombs on a group, at index `9 * spots + bombs`: the ways to do it,
 * times `tilt` for each bomb. The tilt cancels in the end, and keeps likely layouts near the top of
 * the range.
 */
export function groupWeights(tilt: number): number[] {
  const weights = zeros(81);
  for (let spots = 1; spots <= 8; spots++) {
    weights[9 * spots] = 1;
    for (let bombs = 1; bombs <= spots; bombs++) {
      weights[9 * spots + bombs] =
        (weights[9 * spots + bombs - 1] * tilt * (spots - bombs + 1)) / bombs;
    }
  }
  return weights;
}

/** A plain list is quicker to make while it is short, and a typed one takes less memory. */
const LONG_RUN = 100_000;

/** Shared by all counts: the weights from each state on, for two layers of states. */
let scratch = new Float64Array(1024);

/** A region's layouts, counted by the bombs that they use. */
export class RegionCount {
  readonly byBombs: ByBombs;
  /** The weight of the paths to each state, by bombs: the run from `start[state]`. */
  private readonly forward: number[] | Float64Array;
  private readonly start: number[] = [0];

  constructor(
    readonly region: Region,
    private readonly sweep: Sweep,
    private readonly weights: number[],
  ) {
    const { edges, firstEdge, firstState, fewest, most } = sweep;
    const { start } = this;
    for (let state = 0; state < fewest.length; state++) {
      start.push(start[state] + most[state] - fewest[state] + 1);
    }
    const length = start[fewest.length];
    const forward = length < LONG_RUN ? zeros(length) : new Float64Array(length);
    this.forward = forward;
    forward[0] = 1;
    let logScale = 0;
    for (let group = 0; group < region.groups.length; group++) {
      const row = 9 * region.groups[group].spots.length;
      for (let edge = firstEdge[group]; edge < firstEdge[group + 1]; edge += 3) {
        const from = edges[edge];
        const to = edges[edge + 1];
        const bombs = edges[edge + 2];
        const weight = weights[row + bombs];
        const shift = start[to] + fewest[from] + bombs - fewest[to] - start[from];
        for (let at = start[from]; at < start[from + 1]; at++)
          forward[at + shift] += forward[at] * weight;
      }
      logScale += rescale(forward, start[firstState[group + 1]], start[firstState[group + 2]]);
    }
    const end = fewest.length - 1;
    const totals = zeros(length - start[end]);
    for (let at = 0; at < totals.length; at++) totals[at] = forward[start[end] + at];
    this.byBombs = { fewest: fewest[end], weights: totals, logScale };
  }

  /** Returns the count of another region of the same shape, which shares this one's tables. */
  forRegion(region: Region): RegionCount {
    return Object.assign(Object.create(RegionCount.prototype), this, { region });
  }

  /**
   * The bomb chance in each group, given the weight of the rest of the board for each of the
   * region's bomb totals. Walks the graph backwards: an edge weighs all paths to it times all paths
   * from it.
   */
  chances(outside: readonly number[]): { chances: number[]; exact: boolean } {
    const { edges, firstEdge, firstState, fewest } = this.sweep;
    const { forward, start, weights } = this;
    const { groups } = this.region;
    let widest = 0;
    for (let layer = 0; layer <= groups.length; layer++) {
      widest = Math.max(widest, start[firstState[layer + 1]] - start[firstState[layer]]);
    }
    if (scratch.length < 2 * widest) scratch = new Float64Array(2 * widest);
    const backward = scratch;
    // Only two layers are needed at a time, so they take turns in the two halves of `backward`. An
    // index into `forward`, plus `offset`, is the index of the same state and bombs in `backward`.
    let offset = (groups.length % 2) * widest - start[fewest.length - 1];
    for (let at = 0; at < outside.length; at++)
      backward[(groups.length % 2) * widest + at] = outside[at];
    const chances = zeros(groups.length);
    let exact = true;
    for (let group = groups.length - 1; group >= 0; group--) {
      const spots = groups[group].spots.length;
      const layerStart = (group % 2) * widest;
      const layerEnd = layerStart + start[firstState[group + 1]] - start[firstState[group]];
      const onwardOffset = offset;
      offset = layerStart - start[firstState[group]];
      for (let at = layerStart; at < layerEnd; at++) backward[at] = 0;
      let bomb = 0;
      let safe = 0;
      for (let edge = firstEdge[group]; edge < firstEdge[group + 1]; edge += 3) {
        const from = edges[edge];
        const to = edges[edge + 1];
        const bombs = edges[edge + 2];
        const weight = weights[9 * spots + bombs];
        const shift = start[to] + fewest[from] + bombs - fewest[to] - start[from];
        let through = 0;
        for (let at = start[from]; at < start[from + 1]; at++) {
          const onward = backward[at + shift + onwardOffset] * weight;
          backward[at + offset] += onward;
          through += forward[at] * onward;
        }
        bomb += through * bombs;
        safe += through * (spots - bombs);
      }
      chances[group] = chanceOf(bomb, safe);
      if (bomb + safe < RELIABLE_TOTAL) exact = false;
      rescale(backward, layerStart, layerEnd);
    }
    return { chances, exact };
  }
}
