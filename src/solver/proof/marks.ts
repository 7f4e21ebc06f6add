import { MARKED } from '../../engine/grid.ts';
import type { Position } from '../../engine/position.ts';
import type { Step } from '../conclusions.ts';
import { Evidence, type Goal } from './evidence.ts';
import { ProofFinder } from './proof.ts';

// Decides when a proof may lean on the player's marks. A reader can't see which marks are proved
// right, so a step trusts all the marks that it touches, or none.

/** What a proof may start from. */
export interface Premises {
  readonly position: Position;
  /** Tells the marks that are proved right. */
  isRight(mark: number): boolean;
  /** Present if the bomb count is unknown: tells the cells that are worth proving. */
  readonly isInPart?: (cell: number) => boolean;
}

function fromNumbers({ position, isInPart }: Premises, goal: Goal): Step[] {
  return new ProofFinder(new Evidence(position, () => false, isInPart)).proofOf(goal);
}

function trustsOnlySome({ rules }: Step, { position, isRight }: Premises): boolean {
  const marks = rules.flatMap((rule) => rule.marks);
  if (rules.every(({ clue }) => clue)) return marks.some(isRight) && !marks.every(isRight);
  // The count leans on every right mark of the board.
  return position.playerGrid.some((value, cell) => value === MARKED && !isRight(cell));
}

/**
 * Returns the proof that `find` makes from the right marks. It is made again from the numbers alone
 * if it trusts only some marks, or if it is about a marked cell, whose own mark must not be a
 * premise.
 */
export function prove(premises: Premises, find: (evidence: Evidence) => Step[]): Step[] {
  const { position, isRight, isInPart } = premises;
  const isMarked = (cell: number) => position.playerGrid[cell] === MARKED;
  const steps = find(new Evidence(position, (cell) => isMarked(cell) && isRight(cell), isInPart));
  const { cells, isBomb } = steps[steps.length - 1];
  const isFair = !isMarked(cells[0]) && !steps.some((step) => trustsOnlySome(step, premises));
  return isFair ? steps : fromNumbers(premises, { cell: cells[0], isBomb });
}

/** Returns a short proof of a cell that is forced. */
export function proveCell(premises: Premises, goal: Goal): Step[] {
  if (premises.position.playerGrid[goal.cell] === MARKED) return fromNumbers(premises, goal);
  return prove(premises, (evidence) => new ProofFinder(evidence).proofOf(goal));
}

/**
 * Returns a short argument that some cell is safe, given one that is. It takes every mark to be
 * right, so it is no proof.
 */
export function argueFromMarks({ position, isInPart }: Premises, cell: number): Step[] {
  const isMarked = (near: number) => position.playerGrid[near] === MARKED;
  return new ProofFinder(new Evidence(position, isMarked, isInPart)).shortestToSafety(cell);
}

/** Returns a short proof that some cell is safe, given one that is. */
export function proveSafety(premises: Premises, cell: number): Step[] {
  return prove(premises, (evidence) => new ProofFinder(evidence).shortestToSafety(cell));
}

/** Returns a short proof of some safe cell, or of some bomb with no mark, given one such cell. */
export function proveAnyMove(premises: Premises, goal: Goal): Step[] {
  const isMove = ({ cell, isBomb }: Goal) =>
    !isBomb || premises.position.playerGrid[cell] !== MARKED;
  return prove(premises, (evidence) => new ProofFinder(evidence).shortestTo(goal, isMove));
}
