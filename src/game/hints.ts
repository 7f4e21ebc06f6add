import { cellAt, isCleared, MARKED, type Place, type Size } from '../engine/grid.ts';
import { type Position, protectionOf } from '../engine/position.ts';
import { GameError } from '../errors.ts';
import { checkedCell } from '../formats/values.ts';
import { describeProof } from '../render/proofs.ts';
import { type Hint, hintArguments, type Odds } from '../render/report.ts';
import { describeBest, describeMove, describeOutlook } from '../render/solver-messages.ts';
import { Adviser, suggestMove } from '../solver/adviser.ts';
import { isGuess, type ProofStep, type Reason, type Suggestion } from '../solver/conclusions.ts';
import { computeChances } from '../solver/odds/survey.ts';
import { proveCell, proveSafety } from '../solver/proof/marks.ts';
import { percent, placeName, sentences } from '../words.ts';

/** A hint, with the part of its reason that comes before the proof. */
export interface Answer {
  readonly hint: Hint;
  readonly headline: string;
  /** The hint's proof, or its argument from the marks that it assumes. */
  readonly argument: readonly ProofStep[];
}

export function makeAnswer(
  { action, row, col, bombChance }: Suggestion,
  headline: string,
  proof: readonly ProofStep[] = [],
): Answer {
  const numbers = new Map(proof.flatMap((step) => step.numbers).map((at) => [placeName(at), at]));
  const reason = [headline, ...proof.map((step) => step.reason)].join(' ');
  const move = { action, row, col, bombChance };
  const because = [...numbers.values()];
  const hint = { ...move, reason, because, move: hintArguments(move), proof };
  return { headline, hint, argument: proof };
}

/** Returns the answer for a move of the solver's. */
export function answerFor(size: Size, move: Suggestion, reason: Reason): Answer {
  const proof = reason.kind === 'proof' ? describeProof(size, reason.steps) : [];
  return makeAnswer(move, describeMove(move, reason), proof);
}

export function hintFor(position: Position): Answer {
  const { move, reason } = new Adviser(position).adviseSimplest();
  return answerFor(position, move, reason);
}

/** Returns the answer about the cell that a proof ends in. */
export function provedAnswer(position: Position, proof: readonly ProofStep[]): Answer {
  const { safe, bombs } = proof[proof.length - 1];
  const cell = cellAt(position, safe[0] ?? bombs[0]);
  const move = suggestMove(position, cell, safe.length > 0 ? 0 : 1);
  const isRight = move.action === 'mark' && position.playerGrid[cell] === MARKED;
  const headline = isRight ? `The mark at ${placeName(move)} is right.` : describeMove(move);
  return makeAnswer(move, headline, proof);
}

/** A pasted position would have to be edited for each mark, so this goes straight to a safe cell. */
export function pastedHintFor(position: Position): Answer {
  const adviser = new Adviser(position);
  const best = adviser.advise(true);
  if (best.bombChance === 0 && best.basis.kind === undefined) {
    const steps = proveSafety(adviser.premises, cellAt(position, best));
    return provedAnswer(position, describeProof(position, steps));
  }
  if (!adviser.hasSkippedMarks) return answerFor(position, best, adviser.reasonFor(best));
  const { hint, headline } = hintFor(position);
  const outlook = isGuess(best) ? `${describeOutlook(best)} ` : '';
  return makeAnswer(hint, hint.action === 'mark' ? outlook + headline : headline, hint.proof);
}

/** Returns the index of a cell that a hint can be about. Throws if it is off the board, or clear. */
export function askedCell(position: Position, place: Place): number {
  const cell = checkedCell(position, place);
  if (!isCleared(position.playerGrid[cell])) return cell;
  const message = `${placeName(place)} is already clear. Ask about a hidden cell.`;
  throw new GameError('cell-cleared', message, { cell: place });
}

/** Returns the answer about a cell that nothing proves, which ends with `advice`. */
export function unprovedAnswer(move: Suggestion, isExact: boolean, advice: string): Answer {
  const chance = `${isExact ? 'its' : 'its estimated'} bomb chance is ${percent(move.bombChance)}`;
  const headline = `Nothing proves ${placeName(move)} safe or a bomb: ${chance}.`;
  return makeAnswer(move, sentences(headline, advice));
}

/** Says what is known of one cell, and why. */
export function explainCell(position: Position, place: Place): Answer {
  const cell = askedCell(position, place);
  const adviser = new Adviser(position);
  const { chanceAt, exact } = computeChances(position);
  const move = suggestMove(position, cell, chanceAt(cell));
  if (!isGuess(move)) {
    const steps = proveCell(adviser.premises, { cell, isBomb: move.action === 'mark' });
    return provedAnswer(position, describeProof(position, steps));
  }
  const best = adviser.advise(true);
  if (protectionOf(position) === 'any') return unprovedAnswer(move, exact, describeBest(best));
  const headline = `${placeName(place)} is safe as a first clear, which is protected.`;
  return makeAnswer({ ...move, bombChance: 0 }, `${headline} ${describeBest(best)}`);
}

export function oddsFor(position: Position, { chanceAt, exact } = computeChances(position)): Odds {
  const { rows, cols, playerGrid } = position;
  const rowFrom = (start: number) =>
    Array.from({ length: cols }, (_, col) =>
      isCleared(playerGrid[start + col]) ? null : chanceAt(start + col),
    );
  return { odds: Array.from({ length: rows }, (_, row) => rowFrom(row * cols)), exact };
}
