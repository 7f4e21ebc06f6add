import { cellAt, cellsWith, MARKED, placeOf } from '../engine/grid.ts';
import { type Position, protectionOf } from '../engine/position.ts';
import type {
  GuessReason,
  OpeningReason,
  Reason,
  Step,
  Strategy,
  Suggestion,
} from './conclusions.ts';
import { countDecides, deduce } from './deduce.ts';
import { bestGuess, safestGuess } from './guess/guess.ts';
import { bestOpening, usualOpening } from './guess/opening.ts';
import { Knowledge, PROVED_BOMB, PROVED_SAFE, UNKNOWN } from './knowledge.ts';
import { COSTLY_WORK, firstSafest, type Survey, Surveyor, settleProved } from './odds/survey.ts';
import { type Evidence, type Goal, stepFrom } from './proof/evidence.ts';
import { type Premises, prove, proveCell } from './proof/marks.ts';
import { simplestStep } from './proof/simplest.ts';
import { Prover } from './prover.ts';

/** The move is proved. `clues` are the spots of the one or two numbers that do it, if no more are needed. */
interface ForcedBasis {
  readonly kind: 'forced';
  readonly clues?: readonly number[];
}

type Basis = ForcedBasis | OpeningReason | GuessReason | { readonly kind: 'done' };

/** A move with its reason in full. */
export interface ReasonedMove {
  readonly move: Suggestion;
  readonly reason: Reason;
}

export interface Advice extends Suggestion {
  /** Its reason, except that a proof is worked out only on request. */
  readonly basis: Basis;
}

/** On larger boards, judging doubtful marks again after every move would cost too much. */
const MAX_CELLS_TO_JUDGE_AGAIN = 2500;

/** Returns the move for a cell with some chance of a bomb. A mark must come off before a clear. */
export function suggestMove(position: Position, cell: number, bombChance: number): Suggestion {
  const clearing = position.playerGrid[cell] === MARKED ? 'unmark' : 'clear';
  const { row, col } = placeOf(position, cell);
  return { action: bombChance === 1 ? 'mark' : clearing, row, col, bombChance };
}

/**
 * Gives advice throughout one game, reading only what changes. A new adviser gives the same advice,
 * except that after a costly count it may order the proved moves differently.
 */
export class Adviser {
  /** The numbers, and those bombs that are both proved and marked. */
  private readonly knowledge: Knowledge;
  private readonly surveyor: Surveyor;
  private readonly prover: Prover;
  /** In reverse reading order, so that `pop` takes the next. */
  private wrongMarks: number[] = [];
  /** Whether to judge doubtful marks after every move, and not only when their cell comes up. */
  private judgesMarksAgain = false;
  /** Proved bombs that had to wait because no mark was left. */
  private readonly unmarkedBombs: number[] = [];

  constructor(
    private readonly position: Position,
    private readonly strategy: Strategy = 'best',
  ) {
    this.knowledge = Knowledge.of(position);
    this.surveyor = new Surveyor(this.knowledge);
    this.prover = new Prover(this.knowledge, this.surveyor);
    if (position.markedCount > 0) this.judgeMarks();
  }

  /** Settles the marks that the numbers prove right, and notes those that they prove wrong. */
  private judgeMarks(): void {
    const { knowledge, position } = this;
    const marks = cellsWith(position.playerGrid, MARKED).map((cell) => knowledge.spotOf(cell));
    const proved = new Knowledge(position, 0).copyFrom(knowledge);
    proved.changed = knowledge.changed.slice();
    const marksIn = (state: number) => marks.filter((spot) => proved.state[spot] === state);
    deduce(proved);
    if (marksIn(UNKNOWN).length > 0) {
      const survey = this.surveyor.survey(proved);
      settleProved(proved, survey);
      const isSmall = position.playerGrid.length <= MAX_CELLS_TO_JUDGE_AGAIN;
      this.judgesMarksAgain = isSmall && survey.work < COSTLY_WORK && marksIn(UNKNOWN).length > 0;
    }
    for (const spot of marksIn(PROVED_BOMB)) knowledge.settle(spot, true);
    this.wrongMarks = marksIn(PROVED_SAFE).reverse();
  }

  /**
   * Returns the best next move. The game must be in progress. With `skipsMarks`, it makes no mark
   * while a cell is left to clear, and can't be asked again.
   */
  advise({ skipsMarks = false } = {}): Advice {
    const { knowledge, position } = this;
    if (knowledge.unknownCount === position.playerGrid.length) {
      const protection = protectionOf(position);
      const bombChance = protection === 'any' ? position.bombs / knowledge.unknownCount : 0;
      const { cell, winChance } = (this.strategy === 'best' ? bestOpening : usualOpening)(position);
      if (bombChance < 1)
        return this.adviceOn(cell, bombChance, { kind: 'opening', protection, winChance });
    }
    const wrongMark = this.wrongMarks.at(-1);
    if (wrongMark !== undefined) return this.adviceOn(knowledge.cellOf(wrongMark), 0);
    while (knowledge.unknownCount > 0) {
      const next = this.prover.next();
      if (next.kind === 'survey') return this.guessFrom(next);
      const cell = knowledge.cellOf(next.spot);
      if (!next.isBomb) return this.adviceOn(cell, 0, next);
      if (position.playerGrid[cell] !== MARKED) {
        if (position.markedCount < position.bombs && !skipsMarks)
          return this.adviceOn(cell, 1, next);
        this.unmarkedBombs.push(cell);
      }
      knowledge.settle(next.spot, true);
    }
    const cell = this.unmarkedBombs.at(-1);
    if (cell !== undefined) return this.adviceOn(cell, 1);
    return { ...this.adviceOn(position.cursor, 0, { kind: 'done' }), action: 'finish' };
  }

  private guessFrom(survey: Survey): Advice {
    const { knowledge, surveyor, strategy } = this;
    const { chances, exact } = survey;
    const choose = strategy === 'best' ? bestGuess : safestGuess;
    const { spot, method, winChance } = choose(knowledge, survey, surveyor);
    const safest = firstSafest(knowledge, survey, spot);
    const place = placeOf(this.position, knowledge.cellOf(safest));
    const safer = safest === spot ? undefined : { ...place, bombChance: chances[safest] };
    const lacksMark = this.bombWithNoMarkLeft !== undefined;
    const basis = { kind: 'guess', method, exact, winChance, safer, lacksMark } as const;
    return this.adviceOn(knowledge.cellOf(spot), chances[spot], basis);
  }

  private adviceOn(cell: number, bombChance: number, basis: Basis = { kind: 'forced' }): Advice {
    const { action, row, col } = suggestMove(this.position, cell, bombChance);
    return { action, row, col, bombChance, basis };
  }

  get hasSkippedMarks(): boolean {
    return this.unmarkedBombs.length > 0;
  }

  /** A proved bomb that `advise` passed over because every mark is in use. Some mark is then wrong. */
  get bombWithNoMarkLeft(): number | undefined {
    return this.position.markedCount === this.position.bombs ? this.unmarkedBombs[0] : undefined;
  }

  get premises(): Premises {
    const { position, knowledge } = this;
    return { position, isRight: (mark) => knowledge.state[knowledge.spotOf(mark)] === PROVED_BOMB };
  }

  /** Returns the step by which one number, or a pair, decides a cell. */
  private plainStep(evidence: Evidence, clues: readonly number[], { cell, isBomb }: Goal): Step {
    const sources = clues.map((clue) => this.knowledge.cellOf(clue));
    return stepFrom(evidence.rulesFrom(sources, [cell]), [cell], isBomb);
  }

  /** Returns the reason for the latest advice. Call it before the move is made. */
  reasonFor(advice: Advice): Reason {
    const { basis } = advice;
    if (basis.kind !== 'forced') return basis;
    const { clues } = basis;
    const goal = { cell: cellAt(this.position, advice), isBomb: advice.action === 'mark' };
    // Its numbers may rely on bombs that have no mark, which then need steps of their own.
    const steps =
      clues && !this.hasSkippedMarks
        ? prove(this.premises, (evidence) => [this.plainStep(evidence, clues, goal)])
        : proveCell(this.premises, goal);
    return { kind: 'proof', steps };
  }

  /** Returns the best next move with its reason. Of the proved moves, it takes the simplest. */
  adviseSimplest(): ReasonedMove {
    const { knowledge, position } = this;
    const advice = this.advise();
    const { basis } = advice;
    const hasChoice =
      basis.kind === 'forced' && advice.action !== 'unmark' && !this.hasSkippedMarks;
    const clues = hasChoice ? basis.clues : undefined;
    // As for the levels, one number or a pair is simpler than the count, unless that settles every cell.
    const isSimplest = clues && !countDecides(knowledge);
    if (!hasChoice || isSimplest) return { move: advice, reason: this.reasonFor(advice) };

    const first = { cell: cellAt(position, advice), isBomb: advice.action === 'mark' };
    const canMark = position.markedCount < position.bombs;
    const others = this.prover
      .allForced()
      .map(({ spot, isBomb }) => ({ cell: knowledge.cellOf(spot), isBomb }))
      .filter(({ cell, isBomb }) => position.playerGrid[cell] !== MARKED && (canMark || !isBomb));
    const steps = prove(this.premises, (evidence) => [
      simplestStep(evidence, [first, ...others], clues && this.plainStep(evidence, clues, first)),
    ]);
    const { cells, isBomb } = steps[steps.length - 1];
    const move = this.adviceOn(cells[0], Number(isBomb));
    return { move, reason: { kind: 'proof', steps } };
  }

  /** Returns the adviser to use after `advice` was followed, and cleared `clearedCells`. */
  after(advice: Advice, clearedCells: Iterable<number>): Adviser {
    const { knowledge, position } = this;
    if (this.judgesMarksAgain) return new Adviser(position, this.strategy);
    const spot = knowledge.spotOf(cellAt(position, advice));
    if (this.wrongMarks.at(-1) === spot) this.wrongMarks.pop();
    if (advice.action === 'mark') {
      if (knowledge.unknownCount > 0) knowledge.settle(spot, true);
      else this.unmarkedBombs.pop();
    }
    for (const cell of clearedCells)
      knowledge.reveal(knowledge.spotOf(cell), position.playerGrid[cell]);
    return this;
  }
}
