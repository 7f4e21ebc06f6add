import type { Place } from '../engine/grid.ts';
import { cellAt, cellsWith, isOnBoard, MARKED, neighboursOf, placeOf } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import type { Nudge, WordedStep } from '../solver/conclusions.ts';

// Makes a nudge from a proof. It must never invite a move that is safe only if a doubtful mark is right.

function isMarkedIn(position: Position, place: Place): boolean {
  return isOnBoard(position, place) && position.playerGrid[cellAt(position, place)] === MARKED;
}

/** Returns the steps up to the first that gives the player a move. On a part, some are about cells beyond it. */
function stepsToFirstMove(position: Position, proof: readonly WordedStep[]): WordedStep[] {
  const firstMove = proof.findIndex(({ safe, bombs }) =>
    [...safe, ...bombs.filter((bomb) => !isMarkedIn(position, bomb))].some((place) =>
      isOnBoard(position, place),
    ),
  );
  return proof.slice(0, firstMove + 1);
}

function nudgeOn(position: Position, steps: readonly WordedStep[]): Nudge {
  const cells = new Set(steps.flatMap((step) => step.numbers.map((at) => cellAt(position, at))));
  // In the order of the argument, they could tell which side the move is on.
  const numbers = [...cells]
    .sort((first, second) => first - second)
    .map((cell) => placeOf(position, cell));
  return { proved: steps.length > 0, numbers, usesCount: steps.some((step) => step.usesCount) };
}

/** Returns the nudge for a player who must set the marks aside, and so needs the numbers of all the steps. */
export function nudgeWithoutMarks(position: Position, steps: readonly WordedStep[]): Nudge {
  return { ...nudgeOn(position, steps), marksAside: true };
}

/**
 * Returns the nudge towards the first move of a proof, which may be empty. If the proof ends by showing
 * a mark to be wrong, the nudge is towards that. `isRight` tells the marks that are proved right.
 */
export function nudgeTowards(
  position: Position,
  proof: readonly WordedStep[],
  isRight: (mark: Place) => boolean,
): Nudge {
  const isMarked = (place: Place) => isMarkedIn(position, place);
  if (proof.at(-1)?.safe.some(isMarked))
    return { ...nudgeWithoutMarks(position, proof), wrongMark: true };
  const steps = stepsToFirstMove(position, proof);
  // A step that only proves marks right tells nothing to a player who trusts them.
  const news = steps.filter(({ safe, bombs }) => safe.length > 0 || !bombs.every(isMarked));
  const nudge = nudgeOn(position, news);

  // Every mark lowers the count of bombs remaining, wherever it stands.
  const touched = nudge.usesCount
    ? cellsWith(position.playerGrid, MARKED)
    : nudge.numbers.flatMap((number) => neighboursOf(position, cellAt(position, number)));
  const hasDoubt = touched
    .map((cell) => placeOf(position, cell))
    .some((place) => isMarked(place) && !isRight(place));
  return hasDoubt ? nudgeWithoutMarks(position, steps) : nudge;
}
