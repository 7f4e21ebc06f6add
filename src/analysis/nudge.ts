import type { Place } from '../engine/grid.ts';
import { cellAt, cellsWith, isOnBoard, MARKED, neighboursOf, placeOf } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import type { Nudge, WordedStep } from '../solver/conclusions.ts';

// Makes a nudge from a proof. It must never invite a move that is safe only if a doubtful mark is right.

/**
 * Returns the steps up to the first that gives the player a move. A step that only proves marks right
 * tells the player nothing, so it is left out.
 */
function stepsToFirstMove(proof: readonly WordedStep[], position: Position): WordedStep[] {
  const isMarked = (place: Place) => isMarkedIn(position, place);
  const news = proof.filter(({ safe, bombs }) => safe.length > 0 || !bombs.every(isMarked));
  // On a part, the steps before it are about cells beyond the sides.
  const firstMove = news.findIndex(({ safe, bombs }) =>
    [...safe, ...bombs].some(
      (place) => isOnBoard(position, place) && (safe.length > 0 || !isMarked(place)),
    ),
  );
  return news.slice(0, firstMove + 1);
}

function isMarkedIn(position: Position, place: Place): boolean {
  return isOnBoard(position, place) && position.playerGrid[cellAt(position, place)] === MARKED;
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
  const hasWrongMark = proof.at(-1)?.safe.some((place) => isMarkedIn(position, place));
  const steps = hasWrongMark ? proof : stepsToFirstMove(proof, position);
  const cells = new Set(steps.flatMap((step) => step.numbers.map((at) => cellAt(position, at))));
  // In the order of the argument, they could tell which side the move is on.
  const numbers = [...cells]
    .sort((first, second) => first - second)
    .map((cell) => placeOf(position, cell));
  const usesCount = steps.some((step) => step.usesCount);
  const nudge = { proved: steps.length > 0, numbers, usesCount };
  if (hasWrongMark) return { ...nudge, wrongMark: true, marksAside: true };

  // Every mark lowers the count of bombs remaining, wherever it stands.
  const touched = usesCount
    ? cellsWith(position.playerGrid, MARKED)
    : [...cells].flatMap((cell) => neighboursOf(position, cell));
  const isDoubtful = (place: Place) => isMarkedIn(position, place) && !isRight(place);
  const hasDoubt = touched.some((cell) => isDoubtful(placeOf(position, cell)));
  return hasDoubt ? { ...nudge, marksAside: true } : nudge;
}
