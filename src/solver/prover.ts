import { countDecides, decidesAlone, findPair, PARTNERS, type Pair } from './deduce.ts';
import { type Knowledge, UNKNOWN } from './knowledge.ts';
import { MinHeap } from './min-heap.ts';
import { COSTLY_WORK, provedBy, type Survey, type Surveyor } from './odds/survey.ts';

/** An unknown spot that is forced. */
export interface Forced {
  readonly kind: 'forced';
  readonly spot: number;
  readonly isBomb: boolean;
  /** The spots of the one or two numbers that force it, if no more are needed. */
  readonly clues?: readonly number[];
}

/** The work for the regions of one call of `next`, in the steps of a `Budget`. */
const REGIONS_WORK = 30_000_000;
/** A survey that costs more than this for each spot has met a hard region. */
const HARD_WORK_A_SPOT = 100;
const MAX_SPOTS_TO_SURVEY_AGAIN = 20_000;

/** A heap holds a proof as one number: 2 * spot, plus 1 for a bomb. */
function decoded(proof: number): Forced {
  return { kind: 'forced', spot: proof >> 1, isBomb: proof % 2 === 1 };
}

/**
 * Finds the simplest proof in a position, and of those the first in reading order. So its answer
 * depends on the position alone, although it looks only at the numbers that have changed. The
 * exception is after a costly count, all of whose proofs are used before anything is counted again.
 */
export class Prover {
  private readonly singles = new MinHeap();
  private readonly pairs = new MinHeap();
  /** The proofs that the count of one region gave. A proof stays true. */
  private readonly regionProofs = new MinHeap();
  /** The proofs that a survey of the whole board gave. */
  private readonly boardProofs = new MinHeap();
  private wasCostly = false;
  /** The last survey was mostly the count of a hard region, which `byRegion` would only repeat. */
  private isOneCostlyCount = false;
  private changedForPairs: number[] = [];
  private changedForRegions: number[] = [];
  private readonly isSingle = (clue: number) => decidesAlone(this.knowledge, clue);
  private readonly hasPair = (clue: number) => findPair(this.knowledge, clue) !== undefined;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly surveyor: Surveyor,
  ) {}

  /** Returns the next proof, or the odds if there is none. Some spot must be unknown. */
  next(): Forced | Survey {
    return this.bySingle() ?? this.byPair() ?? this.byCount() ?? this.byCounting();
  }

  /**
   * Returns the spots that `next` found forced by counting, and all other forced spots too unless
   * that would be costly.
   */
  allForced(): Forced[] {
    const { state } = this.knowledge;
    const isCheap = !this.wasCostly && state.length < MAX_SPOTS_TO_SURVEY_AGAIN;
    if (isCheap && this.boardProofs.items.length === 0) this.byBoard();
    return [...new Set([...this.regionProofs.items, ...this.boardProofs.items])]
      .filter((proof) => state[proof >> 1] === UNKNOWN)
      .sort((first, second) => first - second)
      .map(decoded);
  }

  private byCounting(): Forced | Survey {
    const kept = this.wasCostly
      ? (this.keptProof(this.regionProofs) ?? this.keptProof(this.boardProofs))
      : undefined;
    if (kept) return kept;
    return this.isOneCostlyCount ? this.byBoard() : (this.byRegion() ?? this.byBoard());
  }

  private keptProof(proofs: MinHeap): Forced | undefined {
    const proof = proofs.lowest((item) => this.knowledge.state[item >> 1] === UNKNOWN);
    return proof === undefined ? undefined : decoded(proof);
  }

  /** Returns the first spot around a number, of those in the directions of a mask. */
  private firstAround(clue: number, mask: number): number {
    return clue + this.knowledge.offsets[31 - Math.clz32(mask & -mask)];
  }

  private bySingle(): Forced | undefined {
    const { changed, open, need } = this.knowledge;
    while (changed.length > 0) {
      const clue = changed.pop() as number;
      if (this.isSingle(clue)) this.singles.push(clue);
      else if (open[clue] !== 0) this.changedForPairs.push(clue);
    }
    const clue = this.singles.lowest(this.isSingle);
    if (clue === undefined) return undefined;
    const spot = this.firstAround(clue, open[clue]);
    return { kind: 'forced', spot, isBomb: need[clue] > 0, clues: [clue] };
  }

  private byPair(): Forced | undefined {
    const { open, stride } = this.knowledge;
    for (const clue of this.changedForPairs) {
      if (open[clue] === 0) continue;
      this.changedForRegions.push(clue);
      if (!this.hasPair(clue)) continue;
      this.pairs.push(clue);
      for (const { down, right } of PARTNERS) {
        const partner = clue + down * stride + right;
        if (partner < clue && open[partner] !== 0) this.pairs.push(partner);
      }
    }
    this.changedForPairs = [];
    const clue = this.pairs.lowest(this.hasPair);
    if (clue === undefined) return undefined;
    const pair = findPair(this.knowledge, clue) as Pair;
    const isBomb = pair.emptyOwn === 0;
    const spot = isBomb
      ? this.firstAround(pair.full, pair.fullOwn)
      : this.firstAround(pair.empty, pair.emptyOwn);
    return { kind: 'forced', spot, isBomb, clues: [pair.full, pair.empty] };
  }

  private byCount(): Forced | undefined {
    if (!countDecides(this.knowledge)) return undefined;
    return {
      kind: 'forced',
      spot: this.knowledge.firstUnknown(),
      isBomb: this.knowledge.bombsLeft > 0,
    };
  }

  private byRegion(): Forced | undefined {
    const { knowledge, surveyor, regionProofs } = this;
    const budget = { left: REGIONS_WORK };
    surveyor.finder.startRound();
    for (const clue of this.changedForRegions) {
      if (knowledge.open[clue] === 0 || surveyor.finder.hasSeen(clue)) continue;
      const region = surveyor.finder.regionOf(knowledge, clue);
      for (const [group, chance] of surveyor.localChances(knowledge, region, budget).entries()) {
        if (chance !== 0 && chance !== 1) continue;
        for (const spot of region.groups[group].spots) regionProofs.push(2 * spot + chance);
      }
    }
    this.changedForRegions = [];
    this.wasCostly = REGIONS_WORK - budget.left > COSTLY_WORK;
    return this.keptProof(regionProofs);
  }

  private byBoard(): Forced | Survey {
    const { state } = this.knowledge;
    const survey = this.surveyor.survey(this.knowledge);
    this.wasCostly = survey.work + state.length > COSTLY_WORK;
    this.isOneCostlyCount =
      survey.work > COSTLY_WORK + HARD_WORK_A_SPOT * state.length && survey.exact;
    for (const spot of provedBy(survey, this.knowledge))
      this.boardProofs.push(2 * spot + survey.chances[spot]);
    return this.keptProof(this.boardProofs) ?? survey;
  }
}
