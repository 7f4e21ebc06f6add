import type { Place, Side, Size } from '../engine/grid.ts';
import { cellAt, isCleared, MARKED } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import { suggestMove } from '../solver/adviser.ts';
import type { Hint, Nudge, Odds, Reason, Suggestion, WordedStep } from '../solver/conclusions.ts';
import { isGuess, proofStepOf } from '../solver/conclusions.ts';
import type { Chances } from '../solver/odds/survey.ts';
import { describeMove, scriptLineOf } from '../wording/hints.ts';
import { describeProof } from '../wording/proofs.ts';
import { percent, placeName, sentences } from '../words.ts';

/**
 * Answers questions about one position: a game's, a whole board's, or a part's. It sees only what a
 * player sees. `given-position.ts` chooses the one that fits.
 */
export interface Analyst {
  readonly position: Position;
  /** Present if the bomb count is unknown: the sides beyond which the board may go on. */
  readonly openSides?: readonly Side[];
  /** Returns the best next move. */
  hint(): Answer;
  /** Says what is known of one cell, and why. Throws if it is off the board, or clear. */
  explain(place: Place): Answer;
  /** Says where to look, and gives no move away. */
  nudge(): NudgeAnswer;
  odds(): OddsAnswer;
  /** Returns sentences on what an answer assumes, where that matters to it. */
  caveats(given: Given): string[];
}

/** What an answer gives the reader. */
export interface Given {
  readonly argument?: readonly WordedStep[];
  /** Whether its words state the chance of a bomb. */
  readonly hasChances: boolean;
}

/** A hint, with the pieces of its reason kept apart for a report. */
export interface Answer extends Given {
  readonly hint: Hint;
  /** The part of its reason that comes before the argument. */
  readonly headline: string;
  /** The hint's proof, or its argument from the marks that it assumes. */
  readonly argument: readonly WordedStep[];
}

export interface NudgeAnswer {
  readonly nudge: Nudge;
  readonly headline: string;
}

export interface OddsAnswer {
  readonly odds: Odds;
  /** False if the position was too hard to count. */
  readonly isCounted: boolean;
}

/** Builds the answer for a move. If the move is a guess, the caller puts its chance in `headline`. */
export function makeAnswer(
  { action, row, col, bombChance }: Suggestion,
  headline: string,
  argument: readonly WordedStep[] = [],
): Answer {
  const proof = argument.map(proofStepOf);
  const numbers = proof.flatMap((step) => step.numbers);
  const because = [...new Map(numbers.map((place) => [placeName(place), place])).values()];
  const reason = [headline, ...proof.map((step) => step.reason)].join(' ');
  const move = scriptLineOf({ action, row, col, bombChance });
  const hint = { action, row, col, bombChance, reason, because, move, proof };
  return { headline, hint, argument, hasChances: isGuess(hint) };
}

/** Returns the answer for a move of the solver's. */
export function answerFor(size: Size, move: Suggestion, reason: Reason): Answer {
  const proof = reason.kind === 'proof' ? describeProof(size, reason.steps) : [];
  return makeAnswer(move, describeMove(move, reason), proof);
}

/** Returns the move that a proof ends in, for a cell with no mark. */
export function moveProvedBy(proof: readonly WordedStep[]): Suggestion {
  const { safe, bombs } = proof[proof.length - 1];
  if (safe.length > 0) return { action: 'clear', ...safe[0], bombChance: 0 };
  return { action: 'mark', ...bombs[0], bombChance: 1 };
}

/** Returns the answer about the cell that a proof ends in. */
export function provedAnswer(position: Position, proof: readonly WordedStep[]): Answer {
  const proved = moveProvedBy(proof);
  const cell = cellAt(position, proved);
  const move = suggestMove(position, cell, proved.bombChance);
  const isRight = move.action === 'mark' && position.playerGrid[cell] === MARKED;
  const headline = isRight ? `The mark at ${placeName(move)} is right.` : describeMove(move);
  return makeAnswer(move, headline, proof);
}

/** Returns the answer about a cell that nothing proves, which ends with `advice`. */
export function unprovedAnswer(move: Suggestion, isExact: boolean, advice: string): Answer {
  const chance = `${isExact ? 'its' : 'its estimated'} bomb chance is ${percent(move.bombChance)}`;
  const headline = `Nothing proves ${placeName(move)} safe or a bomb: ${chance}.`;
  return { ...makeAnswer(move, sentences(headline, advice)), hasChances: true };
}

/** Returns the rows of chances, with `null` for a cleared cell. */
export function oddsOn({ rows, cols, playerGrid }: Position, { chanceAt, exact }: Chances): Odds {
  const chanceOrNull = (cell: number) => (isCleared(playerGrid[cell]) ? null : chanceAt(cell));
  const rowFrom = (start: number) =>
    Array.from({ length: cols }, (_, col) => chanceOrNull(start + col));
  return { odds: Array.from({ length: rows }, (_, row) => rowFrom(row * cols)), exact };
}
