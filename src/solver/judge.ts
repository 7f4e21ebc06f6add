import { placeOf } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import { Adviser } from './adviser.ts';
import { type Grade, type Risk, ROUNDING } from './conclusions.ts';
import { deduce } from './deduce.ts';
import { Knowledge, PROVED_BOMB, PROVED_SAFE, UNKNOWN } from './knowledge.ts';
import { Nearby } from './odds/nearby.ts';
import { Surveyor, settleProved } from './odds/survey.ts';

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

/** Judges the clears of one game, in their order. */
export class Judge {
  /** False once a verdict has rested on an estimate. */
  exact = true;
  private readonly knowledge: Knowledge;
  private readonly surveyor: Surveyor;
  private readonly nearby: Nearby;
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
    this.nearby = new Nearby(this.knowledge);
  }

  /** Takes note of cells that were just cleared. */
  see(cells: readonly number[]): void {
    const { knowledge, position } = this;
    for (const cell of cells) knowledge.reveal(knowledge.spotOf(cell), position.playerGrid[cell]);
  }

  private stateAt(cell: number): number {
    return this.knowledge.state[this.knowledge.spotOf(cell)];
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

  private surveyed(cells: readonly number[]): { risks: Risk[]; safest: Risk; exact: boolean } {
    const { knowledge } = this;
    const survey = this.surveyor.survey(knowledge);
    const { chances } = survey;
    const { state } = knowledge;
    this.credit -= survey.work + SPOT_COST * state.length;
    this.exact &&= survey.exact;
    let safest = knowledge.spotOf(cells[0]);
    for (let spot = 0; spot < state.length; spot++) {
      if (state[spot] === UNKNOWN && chances[spot] < chances[safest]) safest = spot;
    }
    settleProved(knowledge, survey);
    const risks = cells.map((cell) => this.riskAt(cell, chances[knowledge.spotOf(cell)]));
    return {
      risks,
      safest: this.riskAt(knowledge.cellOf(safest), chances[safest]),
      exact: survey.exact,
    };
  }

  private riskNearby(cell: number): Risk {
    const state = this.stateAt(cell);
    if (state !== UNKNOWN) return this.riskAt(cell, state === PROVED_BOMB ? 1 : 0);
    return this.riskAt(cell, this.nearby.chanceAt(this.position, cell));
  }

  /** Returns the verdict on clearing some hidden cells now, or undefined if all are proved safe. */
  judge(cells: readonly number[]): Verdict | undefined {
    this.credit += CREDIT_A_CLEAR;
    if (cells.every((cell) => this.stateAt(cell) === PROVED_SAFE)) return undefined;
    deduce(this.knowledge);
    const near = cells.map((cell) => this.riskNearby(cell));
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
    const grade = riskiest.bombChance === 1 ? 'blunder' : safe ? 'needless' : 'guess';
    const isBelow = (share: number, other: Risk) =>
      1 - riskiest.bombChance < share * (1 - other.bombChance) - ROUNDING;
    if (grade !== 'guess' || !exact || !isBelow(this.isBrief ? POOR_SHARE : 1, safest))
      return { grade, riskiest, safest: safe ?? safest };
    this.credit -= GUESS_COST + SPOT_COST * this.knowledge.state.length;
    const advised = new Adviser(this.position).advise(true);
    return { grade, riskiest, safest, advised, isPoor: isBelow(POOR_SHARE, advised) };
  }
}
