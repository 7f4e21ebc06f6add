import { placeOf } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import { Adviser } from './adviser.ts';
import { type Grade, type Risk, ROUNDING } from './conclusions.ts';
import { deduce } from './deduce.ts';
import { Knowledge, PROVED_BOMB, PROVED_SAFE, UNKNOWN } from './knowledge.ts';
import { unproved } from './odds/estimate.ts';
import { firstSafest, Surveyor, settleProved } from './odds/survey.ts';

// Most clears are settled by what single clues and pairs prove, which costs only what has changed.
// The others take a survey of the whole board, as long as a budget that grows with the clears
// lasts. Beyond it they are judged by the clues nearby, so that time stays in step with the moves.

/** In the steps of a `Budget`. */
const FIRST_CREDIT = 40_000_000;
const CREDIT_A_CLEAR = 2000;
/** What a survey costs for each spot, besides its counting. */
const SPOT_COST = 2;
/** What finding the best guess costs, besides a survey. */
const GUESS_COST = 500_000;
/** How many numbers an estimate uses, and its work at most. */
const NEARBY_CLUES = 24;
const NEARBY_WORK = 100_000;
/** A guess is poor if it is less safe than this share of the best guess. */
const POOR_SHARE = 0.9;

/** The verdict on a move that was not sure. */
export interface Verdict {
  readonly grade: Exclude<Grade, 'sure'>;
  readonly riskiest: Risk;
  readonly safest: Risk;
  readonly advised?: Risk;
  readonly isPoor?: boolean;
}

/** The risk of each cell of a move, and the safest cell that could have been taken. */
interface Weighed {
  readonly risks: Risk[];
  readonly safest: Risk;
  readonly exact: boolean;
}

/** Judges the clears of one game, in their order. */
export class Judge {
  /** False once a verdict has rested on an estimate. */
  exact = true;
  private readonly knowledge: Knowledge;
  private readonly surveyor: Surveyor;
  private credit = FIRST_CREDIT;

  /**
   * `position` changes in place. The caller must pass each newly cleared cell to `see`. With
   * `isBrief`, only a verdict's `grade` and `isPoor` can be relied on.
   */
  constructor(
    private readonly position: Position,
    private readonly isBrief: boolean,
  ) {
    this.knowledge = Knowledge.of(position);
    this.surveyor = new Surveyor(this.knowledge);
  }

  /** Takes note of cells that were just cleared. */
  see(cells: readonly number[]): void {
    const { knowledge, position } = this;
    for (const cell of cells) knowledge.reveal(knowledge.spotOf(cell), position.playerGrid[cell]);
  }

  private riskAt(cell: number, bombChance: number): Risk {
    return { ...placeOf(this.position, cell), bombChance };
  }

  /** Returns a hidden cell that is proved safe, if there is one. */
  private provedSafe(): Risk | undefined {
    const { knowledge } = this;
    const { provedSafe, state } = knowledge;
    while (provedSafe.length > 0 && state[provedSafe[provedSafe.length - 1]] !== PROVED_SAFE)
      provedSafe.pop();
    const spot = provedSafe.at(-1);
    return spot === undefined ? undefined : this.riskAt(knowledge.cellOf(spot), 0);
  }

  private surveyed(cells: readonly number[]): Weighed {
    const { knowledge } = this;
    const survey = this.surveyor.survey(knowledge);
    this.credit -= survey.work + SPOT_COST * knowledge.state.length;
    this.exact &&= survey.exact;
    const safest = knowledge.cellOf(firstSafest(knowledge, survey, knowledge.spotOf(cells[0])));
    settleProved(knowledge, survey);
    const riskAt = (cell: number) => this.riskAt(cell, survey.chances[knowledge.spotOf(cell)]);
    return { risks: cells.map(riskAt), safest: riskAt(safest), exact: survey.exact };
  }

  /** Weighs a cell by the nearest numbers alone. 0 and 1 are proofs, and all else is an estimate. */
  private chanceNearby(cell: number): number {
    const { knowledge, surveyor } = this;
    const spot = knowledge.spotOf(cell);
    if (knowledge.state[spot] !== UNKNOWN) return Number(knowledge.state[spot] === PROVED_BOMB);
    const density = knowledge.bombsLeft / knowledge.unknownCount;
    const [clue] = knowledge.cluesBeside(spot);
    if (clue === undefined) return density;
    surveyor.tiltTo(unproved(density) / (1 - unproved(density)));
    surveyor.finder.startRound();
    const region = surveyor.finder.regionOf(knowledge, clue, NEARBY_CLUES);
    const chances = surveyor.localChances(knowledge, region, { left: NEARBY_WORK });
    return chances[region.groups.findIndex(({ spots }) => spots.includes(spot))] ?? density;
  }

  /** Returns the verdict on clearing some hidden cells now, or undefined if all are proved safe. */
  judge(cells: readonly number[]): Verdict | undefined {
    const { knowledge } = this;
    this.credit += CREDIT_A_CLEAR;
    if (cells.every((cell) => knowledge.state[knowledge.spotOf(cell)] === PROVED_SAFE))
      return undefined;
    deduce(knowledge);
    const near = cells.map((cell) => this.riskAt(cell, this.chanceNearby(cell)));
    if (near.every(({ bombChance }) => bombChance === 0)) return undefined;
    this.exact &&= this.credit > 0;
    const isGradeKnown = this.isBrief && near.some(({ bombChance }) => bombChance === 1);
    const { risks, safest, exact } =
      this.credit > 0 && !isGradeKnown
        ? this.surveyed(cells)
        : { risks: near, safest: near[0], exact: false };
    const riskiest = risks.reduce((worst, risk) =>
      risk.bombChance > worst.bombChance ? risk : worst,
    );
    if (riskiest.bombChance === 0) return undefined;
    const safe = this.provedSafe();
    const otherwise = safe ? 'needless' : 'guess';
    const grade = riskiest.bombChance === 1 ? 'blunder' : otherwise;
    const isBelow = (share: number, other: Risk) =>
      1 - riskiest.bombChance < share * (1 - other.bombChance) - ROUNDING;
    // The best guess is costly to find, and matters only if this one was not the safest.
    const mayBePoor = grade === 'guess' && exact && isBelow(this.isBrief ? POOR_SHARE : 1, safest);
    if (!mayBePoor) return { grade, riskiest, safest: safe ?? safest };
    this.credit -= GUESS_COST + SPOT_COST * knowledge.state.length;
    const advised = new Adviser(this.position).advise({ skipsMarks: true });
    return { grade, riskiest, safest, advised, isPoor: isBelow(POOR_SHARE, advised) };
  }
}
