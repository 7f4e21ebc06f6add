import { cellAt, isCleared, MARKED, type Place, placeOf, type Size } from '../engine/grid.ts';
import { type Position, protectionOf } from '../engine/position.ts';
import { GameError } from '../errors.ts';
import { checkedCell } from '../formats/values.ts';
import { describeProof } from '../render/proofs.ts';
import { type Hint, hintArguments, type Odds } from '../render/report.ts';
import { describeBest, describeMove } from '../render/solver-messages.ts';
import { Adviser } from '../solver/adviser.ts';
import { isGuess, type ProofStep, type Reason, type Suggestion } from '../solver/conclusions.ts';
import { chancesOf } from '../solver/odds/survey.ts';
import { percent, placeName } from '../words.ts';

/** A hint, with the part of its reason that comes before the proof. */
export interface Answer {
  readonly hint: Hint;
  readonly headline: string;
}

export function answerOf(
  { action, row, col, bombChance }: Suggestion,
  headline: string,
  proof: readonly ProofStep[] = [],
): Answer {
  const numbers = new Map(proof.flatMap((step) => step.numbers).map((at) => [placeName(at), at]));
  const reason = [headline, ...proof.map((step) => step.reason)].join(' ');
  const move = { action, row, col, bombChance };
  const because = [...numbers.values()];
  return { headline, hint: { ...move, reason, because, move: hintArguments(move), proof } };
}

/** Returns the answer for a move of the solver's. */
export function answerFor(size: Size, move: Suggestion, reason: Reason): Answer {
  const proof = reason.kind === 'proof' ? describeProof(size, reason.steps) : [];
  return answerOf(move, describeMove(move, reason), proof);
}

export function hintFor(position: Position): Answer {
  const adviser = new Adviser(position);
  const advice = adviser.advise();
  return answerFor(position, advice, adviser.reasonFor(advice));
}

function moveAt(position: Position, cell: number, bombChance: number): Suggestion {
  const clearing = position.playerGrid[cell] === MARKED ? 'unmark' : 'clear';
  return { action: bombChance === 1 ? 'mark' : clearing, ...placeOf(position, cell), bombChance };
}

/** A pasted position would have to be edited for each mark, so this goes straight to a safe cell. */
export function pastedHintFor(position: Position): Answer {
  const adviser = new Adviser(position);
  const best = adviser.advise(true);
  if (best.bombChance === 0 && best.basis.kind === undefined) {
    const steps = adviser.proofOfSafety(cellAt(position, best));
    const [cell] = steps[steps.length - 1].cells;
    return answerFor(position, moveAt(position, cell, 0), { kind: 'proof', steps });
  }
  if (!adviser.hasSkippedMarks) return answerFor(position, best, adviser.reasonFor(best));
  const { hint, headline } = hintFor(position);
  const outlook = isGuess(best) ? `No cell is proved safe. ${describeBest(best)} ` : '';
  return answerOf(hint, hint.action === 'mark' ? outlook + headline : headline, hint.proof);
}

/** Returns the index of a cell that a hint can be about. Throws if it is off the board, or clear. */
export function askedCell(position: Position, place: Place): number {
  const cell = checkedCell(position, place);
  if (!isCleared(position.playerGrid[cell])) return cell;
  const message = `${placeName(place)} is already clear. Ask about a hidden cell.`;
  throw new GameError('cell-cleared', message, { cell: place });
}

/** Says what is known of one cell, and why. */
export function explainCell(position: Position, place: Place): Answer {
  const [cell, name] = [askedCell(position, place), placeName(place)];
  const adviser = new Adviser(position);
  const { chances, exact } = chancesOf(position);
  const move = moveAt(position, cell, chances[cell]);
  if (!isGuess(move)) {
    const proof = describeProof(position, adviser.proofOf(cell, move.action === 'mark'));
    const isRight = move.action === 'mark' && position.playerGrid[cell] === MARKED;
    return answerOf(move, isRight ? `The mark at ${name} is right.` : describeMove(move), proof);
  }
  const best = describeBest(adviser.advise(true));
  if (protectionOf(position) !== 'any')
    return answerOf(
      { ...move, bombChance: 0 },
      `${name} is safe as a first clear, which is protected. ${best}`,
    );
  const chance = `${exact ? 'its' : 'its estimated'} bomb chance is ${percent(move.bombChance)}`;
  return answerOf(move, `Nothing proves ${name} safe or a bomb: ${chance}. ${best}`);
}

export function oddsFor(position: Position): Odds {
  const { rows, cols, playerGrid } = position;
  const { chances, exact } = chancesOf(position);
  const rowFrom = (start: number) =>
    Array.from({ length: cols }, (_, col) =>
      isCleared(playerGrid[start + col]) ? null : chances[start + col],
    );
  return { odds: Array.from({ length: rows }, (_, row) => rowFrom(row * cols)), exact };
}
