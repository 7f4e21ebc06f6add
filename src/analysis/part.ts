import type { Place, Side, Size, Window } from '../engine/grid.ts';
import {
  cellAt,
  cellsWith,
  HIDDEN,
  isCleared,
  isOnBoard,
  MARKED,
  neighboursOf,
  placeOf,
} from '../engine/grid.ts';
import { type Position, positionOf } from '../engine/position.ts';
import { GameError } from '../errors.ts';
import { askedCell } from '../game/refusals.ts';
import { suggestMove } from '../solver/adviser.ts';
import type { Assumption } from '../solver/conclusions.ts';
import {
  isGuess,
  ROUNDING,
  type Step,
  type Suggestion,
  type WordedStep,
} from '../solver/conclusions.ts';
import { type Weighing, weighWithoutCount } from '../solver/flaws.ts';
import {
  argueFromMarks,
  type Premises,
  proveAnyMove,
  proveCell,
  proveSafety,
} from '../solver/proof/marks.ts';
import { seenFrom, spellOut } from '../wording/cell-names.ts';
import {
  describeAssumed,
  describeBest,
  describeBestAssumed,
  describeCrossing,
  describeDensity,
  describeFlaw,
  describeUnmarkedGuess,
  EDGES_WOULD_PROVE,
  MARKS_DO_NOT_FIT,
} from '../wording/hints.ts';
import { describeNudge, NUMBERS_PROVE_NOTHING } from '../wording/nudges.ts';
import { describeProof } from '../wording/proofs.ts';
import { sentences } from '../words.ts';
import type { Analyst, Given, NudgeAnswer, OddsAnswer } from './answers.ts';
import {
  type Answer,
  answerFor,
  makeAnswer,
  oddsOn,
  provedAnswer,
  unprovedAnswer,
} from './answers.ts';
import { nudgeTowards } from './nudge.ts';

/** A part with one more line of hidden cells on each open side. */
interface Padded {
  readonly wider: Position;
  /** Where the part lies in `wider`. */
  readonly window: Window;
}

/** What a hint takes the marks to be. */
interface Belief {
  /** The marks that it takes to be right: those beside a number that nothing proves. */
  readonly marks: number[];
  /** The chances if those are bombs. */
  readonly weighed: Weighing;
  /** False if no layout fits the marks. It then takes none of them to be right. */
  readonly marksFit: boolean;
}

/** Bounds the search for the fewest marks, since each try weighs the position again. */
const MAX_MARKS_TO_TRY = 12;

function padded({ rows, cols, playerGrid }: Position, openSides: readonly Side[]): Padded {
  const lines = (...sides: Side[]) => sides.filter((side) => openSides.includes(side)).length;
  const window = { row: lines('top'), col: lines('left'), rows, cols };
  const size = { rows: rows + lines('top', 'bottom'), cols: cols + lines('left', 'right') };
  const grid = new Uint8Array(size.rows * size.cols).fill(HIDDEN);
  for (let row = 0; row < rows; row++) {
    const start = cellAt(size, { row: window.row + row, col: window.col });
    grid.set(playerGrid.subarray(row * cols, (row + 1) * cols), start);
  }
  return { wider: positionOf(size, grid, 0, 'any'), window };
}

function isBeyond({ rows, cols }: Size, side: Side, { row, col }: Place): boolean {
  return { top: row < 0, bottom: row >= rows, left: col < 0, right: col >= cols }[side];
}

/**
 * A position with no bomb count. What it proves holds for every board that it could be a part of.
 * Its cells are indexes into `wider`, and its places are counted in the part.
 */
export class Part implements Analyst {
  private readonly wider: Position;
  private readonly window: Window;
  /** By the numbers alone. */
  readonly weighed: Weighing;

  /** Throws if no board could hold the position, whose `bombs` is not read. */
  constructor(
    readonly position: Position,
    readonly openSides: readonly Side[],
  ) {
    ({ wider: this.wider, window: this.window } = padded(position, openSides));
    this.weighed = weighWithoutCount(this.wider);
    const { flaw } = this.weighed;
    if (!flaw) return;
    const clue = seenFrom(this.window, flaw.clue);
    throw new GameError('bad-position', describeFlaw({ ...flaw, clue }, position));
  }

  private cellOf(row: number, col: number): number {
    return (row + this.window.row) * this.wider.cols + col + this.window.col;
  }

  private readonly placeOf = (cell: number) => seenFrom(this.window, placeOf(this.wider, cell));

  private readonly isInPart = (cell: number) => isOnBoard(this.window, this.placeOf(cell));

  /** Returns the first cell of the part, in reading order, that is not cleared and passes a test. */
  private findCell(passes: (cell: number, isMarked: boolean) => boolean): number | undefined {
    const { playerGrid } = this.wider;
    for (let row = 0; row < this.window.rows; row++) {
      const start = this.cellOf(row, 0);
      for (let cell = start; cell < start + this.window.cols; cell++)
        if (!isCleared(playerGrid[cell]) && passes(cell, playerGrid[cell] === MARKED)) return cell;
    }
    return undefined;
  }

  private safeCell({ plainlySafe, isBombAt }: Weighing): number | undefined {
    return plainlySafe.find(this.isInPart) ?? this.findCell((cell) => isBombAt(cell) === false);
  }

  private unmarkedBomb(): number | undefined {
    return this.findCell((cell, isMarked) => !isMarked && this.weighed.isBombAt(cell) === true);
  }

  /** Returns the first of the safest cells that have no mark, and are not proved to be bombs. */
  private safestUnmarked({ chanceAt }: Weighing): number | undefined {
    let safest: number | undefined;
    let lowest = Infinity;
    this.findCell((cell, isMarked) => {
      if (isMarked || this.weighed.isBombAt(cell)) return false;
      const chance = chanceAt(cell);
      if (chance === 0 || chance < lowest - ROUNDING) {
        safest = cell;
        lowest = chance;
      }
      return chance === 0;
    });
    return safest;
  }

  private belief(): Belief {
    const { wider, weighed } = this;
    const isBesideNumber = (cell: number) =>
      neighboursOf(wider, cell).some((near) => isCleared(wider.playerGrid[near]));
    const marks = cellsWith(wider.playerGrid, MARKED).filter(
      (mark) => weighed.isBombAt(mark) !== true && isBesideNumber(mark),
    );
    const withMarks = marks.length > 0 ? weighWithoutCount(wider, marks) : weighed;
    if (withMarks.flaw) return { marks: [], weighed, marksFit: false };
    return { marks, weighed: withMarks, marksFit: true };
  }

  private get premises(): Premises {
    const isRight = (mark: number) => this.weighed.isBombAt(mark) === true;
    return { position: this.wider, isRight, isInPart: this.isInPart };
  }

  /** Returns the move for a cell, with its chance by the numbers alone. */
  private moveOn(cell: number): Suggestion {
    return seenFrom(this.window, suggestMove(this.wider, cell, this.weighed.chanceAt(cell)));
  }

  private worded(steps: Step[]): WordedStep[] {
    return describeProof(this.wider, steps, this.window);
  }

  private proofAbout(cell: number, isBomb: boolean): Answer {
    return provedAnswer(this.position, this.worded(proveCell(this.premises, { cell, isBomb })));
  }

  /**
   * Returns the marks that an argument needs: it drops each one without which the cell is still
   * safe.
   */
  private marksNeeded(steps: Step[], cell: number, { marks, weighed }: Belief): number[] {
    const used = new Set(steps.flatMap(({ rules }) => rules.flatMap((rule) => rule.marks)));
    let needed = marks.filter((mark) => used.has(mark));
    if (!weighed.isCheap || !this.weighed.isCheap) return needed;
    for (const mark of needed.slice(-MAX_MARKS_TO_TRY).reverse()) {
      const others = needed.filter((other) => other !== mark);
      const isSpare =
        others.length > 0 && weighWithoutCount(this.wider, others).isBombAt(cell) === false;
      if (isSpare) needed = others;
    }
    return needed;
  }

  /**
   * Returns a hint that leans on marks. That is no proof, so `proof` is empty and `reason` has the
   * argument.
   */
  private assuming(move: Suggestion, assumes: Assumption, argument: WordedStep[] = []): Answer {
    const { hint, headline } = makeAnswer(move, describeAssumed(move, assumes));
    const told = argument.flatMap((step) => [...step.sentences, ...spellOut(step)]);
    const reason = sentences(headline, ...told);
    return { hint: { ...hint, reason, assumes }, headline, argument, hasChances: true };
  }

  private safeByMarks(safe: number, belief: Belief): Answer {
    const steps = argueFromMarks(this.premises, safe);
    const [cell] = steps[steps.length - 1].cells;
    const marks = this.marksNeeded(steps, cell, belief).map(this.placeOf);
    return this.assuming(this.moveOn(cell), { marks, bombChance: 0 }, this.worded(steps));
  }

  private assumptionOn(cell: number, { marks, weighed }: Belief): Assumption {
    return { marks: marks.map(this.placeOf), bombChance: weighed.chanceAt(cell) };
  }

  private guess(cell: number, belief: Belief): Answer {
    const move = this.moveOn(cell);
    if (belief.marks.length > 0) {
      const assumes = this.assumptionOn(cell, belief);
      return this.assuming(assumes.bombChance === 1 ? { ...move, action: 'mark' } : move, assumes);
    }
    const headline = sentences(describeUnmarkedGuess(move), !belief.marksFit && MARKS_DO_NOT_FIT);
    return { ...makeAnswer(move, headline), hasChances: true };
  }

  /** Returns sentences on the best cell to clear, for an answer that is about another. */
  private outlook(belief: Belief): { words: string; hasChances: boolean } {
    const best = this.safestUnmarked(belief.weighed);
    const doubt = !belief.marksFit && MARKS_DO_NOT_FIT;
    if (best === undefined || belief.weighed.isBombAt(best))
      return { words: sentences(doubt), hasChances: false };
    if (belief.marks.length === 0) {
      const move = this.moveOn(best);
      return { words: sentences(doubt, describeBest(move)), hasChances: isGuess(move) };
    }
    const assumes = this.assumptionOn(best, belief);
    const words = describeBestAssumed(this.placeOf(best), assumes);
    return { words, hasChances: assumes.bombChance > 0 };
  }

  /** Returns the hint once every cell is cleared or marked. Throws unless that ends the game. */
  private ending({ marksFit }: Belief): Answer {
    const finish = { action: 'finish', row: 0, col: 0, bombChance: 0 } as const;
    if (marksFit && this.openSides.length === 0)
      return answerFor(this.position, finish, { kind: 'done' });
    const advice = marksFit ? 'Give more of the board.' : `${MARKS_DO_NOT_FIT} Take some off.`;
    throw new GameError(
      'bad-position',
      `No cell of this grid is left to clear or to mark. ${advice}`,
    );
  }

  odds(): OddsAnswer {
    const { cols } = this.position;
    const chanceAt = (cell: number) =>
      this.weighed.chanceAt(this.cellOf(Math.floor(cell / cols), cell % cols));
    const odds = oddsOn(this.position, { chanceAt, exact: false });
    return { odds, isCounted: this.weighed.isCounted };
  }

  explain(place: Place): Answer {
    askedCell(this.position, place);
    const cell = this.cellOf(place.row, place.col);
    const isBomb = this.weighed.isBombAt(cell);
    if (isBomb !== undefined) return this.proofAbout(cell, isBomb);
    const safe = this.safeCell(this.weighed);
    const advice =
      safe === undefined ? this.outlook(this.belief()).words : describeBest(this.moveOn(safe));
    return unprovedAnswer(this.moveOn(cell), false, advice);
  }

  /**
   * Names the first of these that there is: a cell that is proved safe, a cell that is safe if the
   * marks are right, a proved bomb with no mark, and the safest guess with no mark.
   */
  hint(): Answer {
    const safe = this.safeCell(this.weighed);
    if (safe !== undefined)
      return provedAnswer(this.position, this.worded(proveSafety(this.premises, safe)));

    const belief = this.belief();
    const safeByMarks = belief.marks.length > 0 ? this.safeCell(belief.weighed) : undefined;
    if (safeByMarks !== undefined) return this.safeByMarks(safeByMarks, belief);

    const bomb = this.unmarkedBomb();
    if (bomb !== undefined) {
      const { hint, headline, argument } = this.proofAbout(bomb, true);
      const { words, hasChances } = this.outlook(belief);
      const whole = sentences(words && 'No cell is proved safe.', words, headline);
      return { ...makeAnswer(hint, whole, argument), hasChances };
    }

    const safest = this.safestUnmarked(belief.weighed);
    return safest === undefined ? this.ending(belief) : this.guess(safest, belief);
  }

  /** Returns the proof that a mark is wrong, or else a proof of any move, or else no step. */
  private proofForNudge(): Step[] {
    const { weighed, premises } = this;
    const wrongMark = this.findCell(
      (cell, isMarked) => isMarked && weighed.isBombAt(cell) === false,
    );
    if (wrongMark !== undefined) return proveCell(premises, { cell: wrongMark, isBomb: false });
    const safe = this.safeCell(weighed);
    const cell = safe ?? this.unmarkedBomb();
    return cell === undefined ? [] : proveAnyMove(premises, { cell, isBomb: safe === undefined });
  }

  nudge(): NudgeAnswer {
    const isRight = ({ row, col }: Place) => this.premises.isRight(this.cellOf(row, col));
    const nudge = nudgeTowards(this.position, this.worded(this.proofForNudge()), isRight);
    return { nudge, headline: nudge.proved ? describeNudge(nudge) : NUMBERS_PROVE_NOTHING };
  }

  caveats({ argument = [], hasChances }: Given): string[] {
    const places = argument.flatMap(({ safe, bombs, groups, named }) => [
      ...safe,
      ...bombs,
      ...groups.flatMap(({ cells }) => cells),
      ...named,
    ]);
    const crossed = this.openSides.filter((side) =>
      places.some((place) => isBeyond(this.position, side, place)),
    );
    const weighed =
      crossed.length > 0 ? [] : this.openSides.filter((side) => this.hasNumberOn(side));
    return [
      ...(crossed.length > 0 ? [describeCrossing(this.position, crossed)] : []),
      ...(hasChances ? [describeDensity(weighed)] : []),
      ...this.adviceOnEdges(),
    ];
  }

  /** Returns whether a number lies along a side, and so counts cells beyond it. */
  private hasNumberOn(side: Side): boolean {
    const { rows, cols, playerGrid } = this.position;
    const [first, step, length] = {
      top: [0, 1, cols],
      bottom: [(rows - 1) * cols, 1, cols],
      left: [0, cols, rows],
      right: [cols - 1, cols, rows],
    }[side];
    const line = Array.from({ length }, (_, at) => playerGrid[first + at * step]);
    return line.some((value) => isCleared(value) && value > 0);
  }

  /** Returns a sentence if nothing is proved, but a cell would be if the sides were edges. */
  private adviceOnEdges(): string[] {
    if (this.openSides.length === 0 || this.safeCell(this.weighed) !== undefined) return [];
    if (this.unmarkedBomb() !== undefined) return [];
    const closed = weighWithoutCount(this.position);
    if (closed.flaw) return [];
    const isProved = (value: number, cell: number) => {
      const isBomb = isCleared(value) ? undefined : closed.isBombAt(cell);
      return isBomb === false || (isBomb === true && value !== MARKED);
    };
    return this.position.playerGrid.some(isProved) ? [EDGES_WOULD_PROVE] : [];
  }
}
