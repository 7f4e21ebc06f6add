import type { Place } from '../engine/grid.ts';
import { cellAt, HIDDEN, neighboursOf, placeOf } from '../engine/grid.ts';
import type { Moment } from '../engine/history.ts';
import { cellsClearedBy } from '../engine/moves.ts';
import { protectionOf } from '../engine/position.ts';
import { countThreeBV } from '../engine/three-bv.ts';
import { type View, viewOfPosition } from '../engine/view.ts';
import { type Game, requireTrueHistory } from '../game/game.ts';
import { Adviser } from '../solver/adviser.ts';
import type {
  DetailedReview,
  Doubt,
  GradedClear,
  MissedProof,
  Review,
} from '../solver/conclusions.ts';
import { proofStepOf } from '../solver/conclusions.ts';
import type { Verdict } from '../solver/judge.ts';
import { Judge } from '../solver/judge.ts';
import { proveCell, proveSafety } from '../solver/proof/marks.ts';
import { describeProof } from '../wording/proofs.ts';

// Grades a game by replaying it. Each clear is judged on the position before it.

export interface ReviewOptions {
  /** The first turn to grade. The default is 1. */
  readonly firstTurn?: number;
  /** Work out only the grades, and which guesses were poor. */
  readonly isBrief?: boolean;
}

function gradedClear(turn: number, { row, col }: Place, verdict: Verdict | undefined): GradedClear {
  if (!verdict) return { turn, row, col, bombChance: 0, grade: 'sure' };
  const clear = { turn, row, col, bombChance: verdict.riskiest.bombChance, grade: verdict.grade };
  return verdict.isPoor ? { ...clear, poor: true } : clear;
}

/** Proves that a blunder's cell was a bomb, or that a needless clear had a safe cell to take. */
function findMissed({ position, turn }: Moment, { grade, riskiest, safest }: Verdict): MissedProof {
  const { premises } = new Adviser(position);
  const steps =
    grade === 'blunder'
      ? proveCell(premises, { cell: cellAt(position, riskiest), isBomb: true })
      : proveSafety(premises, cellAt(position, safest));
  return { before: viewOfPosition(position, turn), argument: describeProof(position, steps) };
}

/** Returns the wrong marks around the number of a chord that lost the game. */
function wrongMarksOfChord(game: Game, view: View): Place[] | undefined {
  const [last] = game.history(game.turn - 1);
  if (view.status !== 'lost' || last?.verb !== 'chord') return undefined;
  // A lost game's grid keeps only the marks that are wrong.
  return neighboursOf(view, cellAt(view, last))
    .map((cell) => placeOf(view, cell))
    .filter(({ row, col }) => view.playerGrid[row][col] === 'M');
}

/** Collects the grades of one game, a moment at a time. */
class Grader {
  readonly clears: GradedClear[] = [];
  readonly doubts: Doubt[] = [];
  judge: Judge | undefined;
  missed: MissedProof | undefined;
  /** How many cleared cells the judge has seen. */
  private seen = 0;

  /** `fatalTurn` is the turn that lost the game, if one did. */
  constructor(
    private readonly fatalTurn: number | undefined,
    private readonly isBrief: boolean,
  ) {}

  grade(moment: Moment): void {
    const { position, nextMove } = moment;
    if (nextMove.verb === 'finish' || nextMove.verb === 'mark') return;
    const turn = moment.turn + 1;
    const verdict = this.verdictOn(moment, cellsClearedBy(position, nextMove));
    const clear = gradedClear(turn, nextMove, verdict);
    this.clears.push(clear);
    if (!verdict) return;
    if (turn === this.fatalTurn && verdict.grade !== 'guess' && !this.isBrief)
      this.missed = findMissed(moment, verdict);
    // The proof may be about another safe cell than the judge found.
    const provedSafe = this.missed?.argument.at(-1)?.safe[0];
    this.doubts.push({
      ...clear,
      advised: verdict.advised,
      safest: { ...verdict.safest, ...provedSafe },
      riskiest: nextMove.verb === 'chord' ? verdict.riskiest : undefined,
    });
  }

  /** Returns the verdict on clearing some cells, or undefined if that is sure. */
  private verdictOn({ position, clearedSince }: Moment, cells: number[]): Verdict | undefined {
    this.judge?.see(clearedSince(this.seen));
    this.judge ??= new Judge(position, this.isBrief);
    this.seen = position.clearedCount;
    const isAtRisk = protectionOf(position) === 'any' && position.playerGrid[cells[0]] === HIDDEN;
    return isAtRisk ? this.judge.judge(cells) : undefined;
  }
}

/** Grades each clear of a game. Throws if its moves do not lead to its grid. */
export function reviewGame(game: Game, options: ReviewOptions = {}): DetailedReview {
  const { firstTurn = 1, isBrief = false } = options;
  const grader = new Grader(game.status === 'lost' ? game.turn : undefined, isBrief);
  requireTrueHistory(game, (moment) => {
    if (moment.turn + 1 >= firstTurn) grader.grade(moment);
  });

  const { clears, doubts, judge, missed } = grader;
  const view = isBrief ? undefined : game.view();
  const lossesUndone = view?.lossesUndone;
  const wrongMarks = view && wrongMarksOfChord(game, view);
  // The 3BV would give the bombs away while the game is on.
  const hasThreeBV = game.status !== 'playing' && firstTurn === 1 && !isBrief;
  const review: Review = {
    clears,
    luck: doubts.reduce((luck, { bombChance }) => luck * (1 - bombChance), 1),
    ...(wrongMarks && { wrongMarks }),
    ...(hasThreeBV && { threeBV: countThreeBV(game.settings, game.secret()) }),
    ...(lossesUndone && { lossesUndone }),
    ...(judge?.exact === false && { exact: false }),
    ...(missed && { proof: missed.argument.map(proofStepOf) }),
  };
  return { review, doubts, missed };
}
