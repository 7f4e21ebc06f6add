import type { Place } from '../engine/grid.ts';
import { cellAt } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import { protectionOf } from '../engine/position.ts';
import { askedCell } from '../game/refusals.ts';
import { Adviser, suggestMove } from '../solver/adviser.ts';
import { isGuess } from '../solver/conclusions.ts';
import { computeChances } from '../solver/odds/survey.ts';
import { proveCell, proveSafety } from '../solver/proof/marks.ts';
import { describeBest, describeOutlook } from '../wording/hints.ts';
import { describeMarksRunOut, describeNoProof, describeNudge } from '../wording/nudges.ts';
import { describeProof } from '../wording/proofs.ts';
import { placeName, sentences } from '../words.ts';
import type { Analyst, Answer, NudgeAnswer, OddsAnswer } from './answers.ts';
import { answerFor, makeAnswer, oddsOn, provedAnswer, unprovedAnswer } from './answers.ts';
import { nudgeTowards, nudgeWithoutMarks } from './nudge.ts';

/**
 * Which proved move a hint names. In a game that is the simplest, even if it is a mark. A pasted
 * position would have to be edited for each mark, so there a hint goes straight to a safe cell.
 */
export type HintOrder = 'simplest first' | 'clears first';

/** A whole board, with its bomb count. Some layout must fit it. */
export class WholeBoard implements Analyst {
  constructor(
    readonly position: Position,
    private readonly order: HintOrder,
  ) {}

  hint(): Answer {
    return this.order === 'simplest first' ? this.simplestMove() : this.bestClear();
  }

  private simplestMove(adviser = new Adviser(this.position)): Answer {
    const { move, reason } = adviser.adviseSimplest();
    return answerFor(this.position, move, reason);
  }

  /** Names a safe cell. If none is proved, it names a proved bomb, and the best guess beside it. */
  private bestClear(): Answer {
    const { position } = this;
    const adviser = new Adviser(position);
    const best = adviser.advise({ skipsMarks: true });
    if (best.bombChance === 0 && best.basis.kind === 'forced') {
      const steps = proveSafety(adviser.premises, cellAt(position, best));
      return provedAnswer(position, describeProof(position, steps));
    }
    if (!adviser.hasSkippedMarks) return answerFor(position, best, adviser.reasonFor(best));
    const { hint, headline, argument } = this.simplestMove();
    const outlook = hint.action === 'mark' && isGuess(best) && describeOutlook(best);
    const answer = makeAnswer(hint, sentences(outlook, headline), argument);
    return outlook ? { ...answer, hasChances: true } : answer;
  }

  explain(place: Place): Answer {
    const { position } = this;
    const cell = askedCell(position, place);
    const adviser = new Adviser(position);
    const { chanceAt, exact } = computeChances(position);
    const move = suggestMove(position, cell, chanceAt(cell));
    if (!isGuess(move)) {
      const steps = proveCell(adviser.premises, { cell, isBomb: move.action === 'mark' });
      return provedAnswer(position, describeProof(position, steps));
    }
    const best = describeBest(adviser.advise({ skipsMarks: true }));
    if (protectionOf(position) === 'any') return unprovedAnswer(move, exact, best);
    const headline = `${placeName(place)} is safe as a first clear, which is protected.`;
    return makeAnswer({ ...move, bombChance: 0 }, sentences(headline, best));
  }

  nudge(): NudgeAnswer {
    const { position } = this;
    const adviser = new Adviser(position);
    const { hint, argument } = this.simplestMove(adviser);
    const { premises, bombWithNoMarkLeft: bomb } = adviser;
    const isRight = (mark: Place) => premises.isRight(cellAt(position, mark));
    if (bomb !== undefined) {
      const proof = describeProof(position, proveCell(premises, { cell: bomb, isBomb: true }));
      const nudge = nudgeWithoutMarks(position, proof);
      return { nudge, headline: describeMarksRunOut(nudge) };
    }
    const nudge = nudgeTowards(position, argument, isRight);
    return { nudge, headline: nudge.proved ? describeNudge(nudge) : describeNoProof(hint) };
  }

  odds(): OddsAnswer {
    const odds = oddsOn(this.position, computeChances(this.position));
    return { odds, isCounted: odds.exact };
  }

  caveats(): string[] {
    return [];
  }
}
