import type { Position } from '../../engine/position.ts';
import { ROUNDING } from '../conclusions.ts';
import { deduce } from '../deduce.ts';
import { Knowledge, PROVED_BOMB, UNKNOWN } from '../knowledge.ts';
import { groupWeights, RegionCount } from './count.ts';
import { estimateChances, unproved } from './estimate.ts';
import { type Joined, joinRegions } from './join.ts';
import { type Region, RegionFinder } from './regions.ts';
import { type Budget, type Failure, isFailure, sweepRegion } from './sweep.ts';

/** Bounds on work, in the steps of a `Budget`. They are counts so that results repeat. */
export const BOARD_WORK = 40_000_000;
const REGION_WORK = 16_000_000;
/** After a count that costs this much, all its proofs are used before it is repeated. */
export const COSTLY_WORK = 500_000;
/** What setting up costs, for each group of a region. */
const GROUP_COST = 100;
/** On a larger board, small regions of one shape share their tables, which would fill memory. */
const MANY_SPOTS = 50_000;
const MAX_GROUPS_TO_SHARE = 8;
const EVEN_WEIGHTS = groupWeights(1);

/** Returns a key that is equal for small regions whose counts are equal. */
function shapeOf({ need }: Knowledge, { clues, groups }: Region): string | undefined {
  if (groups.length === 0 || groups.length > MAX_GROUPS_TO_SHARE) return undefined;
  const links = groups.map((group) => `${group.spots.length}:${group.clues}`);
  return `${clues.map((clue) => need[clue])}/${links.join('/')}`;
}

/** The odds of one position. */
export interface Survey {
  readonly kind: 'survey';
  /** The bomb chance at each spot. Only what is proved is 0 or 1. */
  readonly chances: Float64Array;
  readonly exact: boolean;
  readonly counts: RegionCount[];
  /** The logarithm of the number of layouts. Valid only if `exact`. */
  readonly logLayouts: number;
  /** The logarithm of the tilt in the regions' weights. */
  readonly logTilt: number;
  /** The steps that it took. */
  readonly work: number;
}

export interface RegionCounts {
  readonly counts: RegionCount[];
  /** The clues of the regions that were too hard to count, or that have no layout. */
  readonly uncounted: number[];
}

export interface Chances {
  /** Returns a cell's chance of being a bomb. */
  chanceAt(cell: number): number;
  readonly exact: boolean;
}

/** Counts the layouts of positions of one size. */
export class Surveyor {
  private weights = EVEN_WEIGHTS;
  private logTilt = 0;
  private readonly byShape = new Map<string, RegionCount>();
  // Most hints count nothing, so these are made on first use.
  private madeFinder: RegionFinder | undefined;
  private madeChances: Float64Array | undefined;

  /** It uses only the size of `sample`. */
  constructor(private readonly sample: Knowledge) {}

  get finder(): RegionFinder {
    this.madeFinder ??= new RegionFinder(this.sample);
    return this.madeFinder;
  }

  /** Reused, so each survey overwrites the previous one's chances. */
  private get chances(): Float64Array {
    this.madeChances ??= new Float64Array(this.sample.state.length);
    return this.madeChances;
  }

  /** Sets the odds of a bomb that later counts weigh their layouts by. */
  tiltTo(tilt: number): void {
    this.weights = groupWeights(tilt);
    this.logTilt = Math.log(tilt);
    if (this.byShape.size > 0) this.byShape.clear();
  }

  /** Counts one region, within the budget and within the bound for any one region. */
  count(knowledge: Knowledge, region: Region, budget: Budget): RegionCount | Failure {
    budget.left -= GROUP_COST * region.groups.length;
    if (budget.left < 0) return 'too hard';
    const shape = knowledge.state.length > MANY_SPOTS ? shapeOf(knowledge, region) : undefined;
    const alike = shape && this.byShape.get(shape);
    if (alike) return alike.forRegion(region);
    const allowed = Math.min(budget.left, REGION_WORK);
    const regionBudget = { left: allowed };
    const sweep = sweepRegion(knowledge, region, regionBudget);
    budget.left -= allowed - regionBudget.left;
    if (isFailure(sweep)) return sweep;
    const count = new RegionCount(region, sweep, this.weights);
    if (shape) this.byShape.set(shape, count);
    return count;
  }

  /**
   * Returns the chance in each group, ignoring the bomb count, or an empty list if the budget runs
   * out. A chance of 0 or 1 is still a proof.
   */
  localChances(knowledge: Knowledge, region: Region, budget: Budget): number[] {
    const count = this.count(knowledge, region, budget);
    if (isFailure(count)) return [];
    return count.chances(count.byBombs.weights.map(() => 1)).chances;
  }

  /** Joins the counts of all the regions of a position. */
  join(knowledge: Knowledge, counts: RegionCount[], budget: Budget): Joined | Failure {
    const parts = counts.map(({ byBombs }) => byBombs);
    const spots = interiorSize(knowledge, counts);
    const { bombsLeft } = knowledge;
    return joinRegions(parts, { spots, bombsLeft, logTilt: this.logTilt }, budget);
  }

  /**
   * Counts every region, as far as the budget goes. A region that has no layout gives the knowledge its `brokenClue`.
   */
  countAll(knowledge: Knowledge, budget: Budget, tilt?: number): RegionCounts {
    const { open, unknownCount, bombsLeft } = knowledge;
    this.tiltTo(tilt ?? (bombsLeft + 0.5) / (unknownCount - bombsLeft + 0.5));
    const counts: RegionCount[] = [];
    const uncounted: number[] = [];
    this.finder.startRound();
    for (let clue = 0; clue < open.length; clue++) {
      if (open[clue] === 0 || this.finder.hasSeen(clue)) continue;
      const region = this.finder.regionOf(knowledge, clue);
      const count = this.count(knowledge, region, budget);
      if (count === 'impossible') knowledge.brokenClue ??= clue;
      if (!isFailure(count)) counts.push(count);
      else for (const member of region.clues) uncounted.push(member);
    }
    return { counts, uncounted };
  }

  /** Returns the odds of a possible position. They are exact unless that takes too much work. */
  survey(knowledge: Knowledge): Survey {
    const budget = { left: BOARD_WORK };
    const { counts, uncounted } = this.countAll(knowledge, budget);
    const joined = uncounted.length > 0 ? 'too hard' : this.join(knowledge, counts, budget);
    const work = BOARD_WORK - budget.left;
    const { chances, logTilt } = this;
    if (isFailure(joined)) {
      this.estimate(knowledge, counts, uncounted);
      return { kind: 'survey', chances, exact: false, counts, logLayouts: Infinity, logTilt, work };
    }
    const exact = this.writeChances(knowledge, counts, joined);
    return { kind: 'survey', chances, exact, counts, logLayouts: joined.logLayouts, logTilt, work };
  }

  private writeChances(
    { state }: Knowledge,
    counts: RegionCount[],
    joined: Omit<Joined, 'logLayouts'>,
  ): boolean {
    const { chances } = this;
    const { interiorChance } = joined;
    for (let spot = 0; spot < state.length; spot++) {
      if (state[spot] === UNKNOWN) chances[spot] = interiorChance;
      else chances[spot] = state[spot] === PROVED_BOMB ? 1 : 0;
    }
    let { exact } = joined;
    const outsides = joined.outsides();
    for (let index = 0; index < counts.length; index++) {
      const { groups } = counts[index].region;
      const result = counts[index].chances(outsides[index]);
      exact &&= result.exact;
      for (let group = 0; group < groups.length; group++) {
        for (const spot of groups[group].spots) chances[spot] = result.chances[group];
      }
    }
    return exact;
  }

  /** Returns the chances with each region taken alone, and `interiorChance` for the other spots. */
  weighAlone(knowledge: Knowledge, counts: RegionCount[], interiorChance: number): Float64Array {
    const outsides = () => counts.map(({ byBombs }) => byBombs.weights.map(() => 1));
    this.writeChances(knowledge, counts, { interiorChance, exact: false, outsides });
    return this.chances;
  }

  /** Estimates the odds. The interior gets the bombs that the regions are expected to leave. */
  private estimate(knowledge: Knowledge, counts: RegionCount[], uncounted: number[]): void {
    const { chances, finder } = this;
    this.weighAlone(knowledge, counts, unproved(knowledge.bombsLeft / knowledge.unknownCount));
    estimateChances(knowledge, uncounted, chances);
    const interior: number[] = [];
    let interiorBombs = knowledge.bombsLeft;
    for (const spot of knowledge.spotsIn(UNKNOWN)) {
      if (finder.hasSeen(spot)) interiorBombs -= chances[spot];
      else interior.push(spot);
    }
    for (const spot of interior) chances[spot] = unproved(interiorBombs / interior.length);
  }
}

/** How many unknown spots lie in none of a position's regions. */
export function interiorSize({ unknownCount }: Knowledge, counts: RegionCount[]): number {
  let spots = unknownCount;
  for (const { region } of counts) for (const group of region.groups) spots -= group.spots.length;
  return spots;
}

/** Returns the unknown spots that a survey proves. */
export function provedBy({ chances }: Survey, { state }: Knowledge): number[] {
  const spots: number[] = [];
  for (let spot = 0; spot < state.length; spot++)
    if (state[spot] === UNKNOWN && (chances[spot] === 0 || chances[spot] === 1)) spots.push(spot);
  return spots;
}

/** Returns the first of the safest unknown spots, or `best` if none is safer than that. */
export function firstSafest({ state }: Knowledge, { chances }: Survey, best: number): number {
  for (let spot = 0; spot < state.length; spot++)
    if (state[spot] === UNKNOWN && chances[spot] < chances[best] - ROUNDING) best = spot;
  return best;
}

export function settleProved(knowledge: Knowledge, survey: Survey): void {
  for (const spot of provedBy(survey, knowledge))
    knowledge.settle(spot, survey.chances[spot] === 1);
}

/** Returns each cell's chance of being a bomb, with every layout that fits equally likely. */
export function computeChances(position: Position): Chances {
  const knowledge = Knowledge.of(position);
  deduce(knowledge);
  const { chances, exact } = new Surveyor(knowledge).survey(knowledge);
  return { chanceAt: (cell: number) => chances[knowledge.spotOf(cell)], exact };
}
