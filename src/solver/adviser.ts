import { MARKED } from '../engine/grid.ts';
import type { PlayerView } from '../engine/player-view.ts';
import { chooseGuess, type Guess, type Strategy } from './guess/guess.ts';
import { openingCell } from './guess/opening.ts';
import { Knowledge } from './knowledge.ts';
import { judgeMarks } from './marks.ts';
import { Surveyor } from './odds/survey.ts';
import { type Proof, Prover } from './prover.ts';
import { explain } from './reasons.ts';

export interface Advice {
  readonly action: 'clear' | 'mark' | 'unmark' | 'finish';
  /** For `finish`, the cursor. */
  readonly cell: number;
  /** 0 or 1 unless the move is a guess, or makes way for one. */
  readonly bombChance: number;
  readonly basis: Basis;
}

/** What a piece of advice rests on. */
export type Basis =
  | Proof['grounds']
  | { readonly kind: 'guess'; readonly guess: Guess; readonly exact: boolean }
  | { readonly kind: 'opening' | 'wrong-mark' | 'done' };

/** Whether following a piece of advice means taking a risk. */
export function isGuess({ bombChance }: Advice): boolean {
  return bombChance > 0 && bombChance < 1;
}

/** On larger boards, judging doubtful marks again after every move would cost too much. */
const MAX_CELLS_TO_JUDGE_AGAIN = 2500;

/**
 * Advises through one game. A new adviser would give the same advice, but has to read it all first.
 */
export class Adviser {
  /** The numbers, and those bombs that are both proved and marked. */
  private readonly knowledge: Knowledge;
  private readonly surveyor: Surveyor;
  private readonly prover: Prover;
  /** Last first. */
  private readonly wrongMarks: number[];
  private readonly hasDoubtfulMarks: boolean;
  /** Proved bombs that had to wait because no mark was left. */
  private readonly unmarkedBombs: number[] = [];

  constructor(
    private view: PlayerView,
    private readonly strategy: Strategy = 'best',
  ) {
    this.knowledge = Knowledge.of(view);
    this.surveyor = new Surveyor(this.knowledge);
    this.prover = new Prover(this.knowledge, this.surveyor);
    const { right, wrong, doubtful } = judgeMarks(view, this.knowledge, this.surveyor);
    for (const spot of right) this.knowledge.settle(spot, true);
    this.wrongMarks = wrong.reverse();
    this.hasDoubtfulMarks = doubtful.length > 0;
  }

  /** The best next move of a game that is on. */
  advise(): Advice {
    const { knowledge, view } = this;
    if (knowledge.unknownCount === view.playerGrid.length) {
      const bombChance = view.protection === 'any' ? view.bombs / knowledge.unknownCount : 0;
      return this.toClear(openingCell(view), bombChance, { kind: 'opening' });
    }
    const wrongMark = this.wrongMarks.at(-1);
    if (wrongMark !== undefined)
      return this.toClear(knowledge.cellOf(wrongMark), 0, { kind: 'wrong-mark' });
    while (knowledge.unknownCount > 0) {
      const next = this.prover.next();
      if ('chances' in next) {
        const guess = chooseGuess(knowledge, next, this.surveyor, this.strategy);
        const basis = { kind: 'guess', guess, exact: next.exact } as const;
        return this.toClear(knowledge.cellOf(guess.spot), next.chances[guess.spot], basis);
      }
      const cell = knowledge.cellOf(next.spot);
      if (!next.isBomb) return this.toClear(cell, 0, next.grounds);
      if (view.playerGrid[cell] !== MARKED) {
        if (view.remainingBombs > 0)
          return { action: 'mark', cell, bombChance: 1, basis: next.grounds };
        this.unmarkedBombs.push(cell);
      }
      knowledge.settle(next.spot, true);
    }
    const cell = this.unmarkedBombs.at(-1);
    return cell === undefined
      ? { action: 'finish', cell: view.cursor, bombChance: 0, basis: { kind: 'done' } }
      : { action: 'mark', cell, bombChance: 1, basis: { kind: 'count' } };
  }

  private toClear(cell: number, bombChance: number, basis: Basis): Advice {
    return {
      action: this.view.playerGrid[cell] === MARKED ? 'unmark' : 'clear',
      cell,
      bombChance,
      basis,
    };
  }

  /** The latest advice and its reason, as a sentence. Ask before the move is made. */
  reasonFor(advice: Advice): string {
    return explain(advice, this.view, this.knowledge);
  }

  /** The adviser for the view after its advice was followed, which cleared `clearedCells`. */
  after(advice: Advice, view: PlayerView, clearedCells: Iterable<number>): Adviser {
    if (this.hasDoubtfulMarks && view.playerGrid.length <= MAX_CELLS_TO_JUDGE_AGAIN) {
      return new Adviser(view, this.strategy);
    }
    const { knowledge } = this;
    this.view = view;
    if (advice.basis.kind === 'wrong-mark') this.wrongMarks.pop();
    if (advice.action === 'mark') {
      if (knowledge.unknownCount > 0) knowledge.settle(knowledge.spotOf(advice.cell), true);
      else this.unmarkedBombs.pop();
    }
    for (const cell of clearedCells)
      knowledge.reveal(knowledge.spotOf(cell), view.playerGrid[cell]);
    return this;
  }
}
