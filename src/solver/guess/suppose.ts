import { deduceSingles } from '../deduce.ts';
import { Knowledge } from '../knowledge.ts';
import type { RegionCount } from '../odds/count.ts';
import type { Joined } from '../odds/join.ts';
import { type Survey, Surveyor } from '../odds/survey.ts';
import type { Budget } from '../odds/sweep.ts';
import { isFailure } from '../odds/sweep.ts';

/** A hypothetical position. It is valid only until the next supposition. */
export interface Supposed {
  /** The chance of reaching it. */
  readonly chance: number;
  readonly knowledge: Knowledge;
  readonly counts: RegionCount[];
  readonly joined: Joined;
}

/** The work for all the suppositions behind one guess. */
const GUESS_WORK = 6_000_000;
/** What setting up a position and choosing its candidates costs, for each spot. */
const SPOT_COST = 10;

/** Asks "what if" of a surveyed position, and counts again only the regions that change. */
export class Supposer {
  /** What `after` works in. It is slow to allocate, so all calls share it. */
  private next: { knowledge: Knowledge; surveyor: Surveyor } | undefined;

  constructor(
    readonly knowledge: Knowledge,
    readonly survey: Survey,
    private readonly surveyor: Surveyor,
    readonly budget: Budget = { left: GUESS_WORK },
    private readonly scratch = new Knowledge(knowledge.size, 0),
  ) {}

  /** Returns the position after a spot shows a number, if that is possible and within the budget. */
  shows(spot: number, shown: number): Supposed | undefined {
    this.scratch.copyFrom(this.knowledge).reveal(spot, shown);
    return this.recount(spot);
  }

  /** Returns a supposer for when a spot has shown a possible number, valid until the next call. */
  after(spot: number, shown: number): Supposer | undefined {
    const { budget, scratch } = this;
    if (budget.left < 0) return undefined;
    this.next ??= { knowledge: new Knowledge(scratch.size, 0), surveyor: new Surveyor(scratch) };
    const { knowledge, surveyor } = this.next;
    knowledge.copyFrom(this.knowledge).reveal(spot, shown);
    const survey = surveyor.survey(knowledge);
    budget.left -= SPOT_COST * knowledge.state.length + survey.work;
    return survey.exact ? new Supposer(knowledge, survey, surveyor, budget, scratch) : undefined;
  }

  /** The chance that some unknown spots are all bombs and some others all safe. */
  chanceThat(bombs: readonly number[], safe: readonly number[]): number {
    this.scratch.copyFrom(this.knowledge);
    for (const spot of bombs) this.scratch.settle(spot, true);
    for (const spot of safe) this.scratch.settle(spot, false);
    return this.recount()?.chance ?? 0;
  }

  /** Returns undefined if the supposition is impossible, or the budget runs out. */
  private recount(newClue?: number): Supposed | undefined {
    const { scratch, surveyor, budget } = this;
    const { finder } = surveyor;
    // Copying, joining and reading the result cost in step with the board and its regions.
    budget.left -= scratch.state.length / 16 + this.survey.work / 4;
    deduceSingles(scratch);
    if (scratch.brokenClue !== undefined || budget.left < 0) return undefined;
    const counts: RegionCount[] = [];
    const countAround = (clue: number): boolean => {
      if (scratch.open[clue] === 0 || finder.hasSeen(clue)) return true;
      const count = surveyor.count(scratch, finder.regionOf(scratch, clue), budget);
      if (!isFailure(count)) counts.push(count);
      return !isFailure(count);
    };
    finder.startRound();
    if (newClue !== undefined && !countAround(newClue)) return undefined;
    for (const count of this.survey.counts) {
      const { clues } = count.region;
      if (!finder.hasSeen(clues[0]) && this.areUnchanged(clues)) counts.push(count);
      else if (!clues.every(countAround)) return undefined;
    }
    const joined = surveyor.join(scratch, counts, budget);
    if (isFailure(joined)) return undefined;
    const chance = Math.exp(joined.logLayouts - this.survey.logLayouts);
    return { chance, knowledge: scratch, counts, joined };
  }

  private areUnchanged(clues: number[]): boolean {
    for (const clue of clues) {
      if (this.scratch.open[clue] !== this.knowledge.open[clue]) return false;
    }
    return true;
  }
}
