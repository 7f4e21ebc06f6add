import { cellName, isCleared } from '../../engine/grid.ts';
import type { PlayerView } from '../../engine/player-view.ts';
import { counted, percent } from '../../words.ts';
import { deduce } from '../deduce.ts';
import { Knowledge } from '../knowledge.ts';
import { Surveyor } from './survey.ts';

export interface Odds {
  /** The bomb chance of each cell, and 0 for a cleared one. Only what is proved is 0 or 1. */
  readonly chances: Float64Array;
  /** False where the position met the work bound, so that open chances are estimates. */
  readonly exact: boolean;
}

/** Each cell's chance of being a bomb, with every layout that fits the numbers equally likely. */
export function oddsOf(view: PlayerView): Odds {
  const knowledge = Knowledge.of(view);
  deduce(knowledge);
  const survey = new Surveyor(knowledge).survey(knowledge);
  const chances = new Float64Array(view.playerGrid.length);
  for (let cell = 0; cell < chances.length; cell += view.cols) {
    const spot = knowledge.spotOf(cell);
    chances.set(survey.chances.subarray(spot, spot + view.cols), cell);
  }
  return { chances, exact: survey.exact };
}

/** The gist of some odds, in a sentence or two. */
export function describeOdds(view: PlayerView, { chances, exact }: Odds): string {
  let safest = -1;
  let safeCells = 0;
  for (let cell = 0; cell < chances.length; cell++) {
    if (isCleared(view.playerGrid[cell])) continue;
    if (chances[cell] === 0) safeCells++;
    if (safest < 0 || chances[cell] < chances[safest]) safest = cell;
  }
  const name = cellName(view, safest);
  const chance = percent(chances[safest]);
  if (view.protection !== 'any')
    return `Every cell has a bomb chance of ${chance}, but the first clear is protected.`;
  if (chances[safest] === 1) return 'Every cell that is not cleared is a bomb.';
  const gist =
    safeCells > 0
      ? `Proved safe: ${counted(safeCells, 'cell')}, the first at ${name}.`
      : `No cell is proved safe. The lowest bomb chance is ${chance}, at ${name}.`;
  return exact
    ? gist
    : `${gist} These odds are estimates, not exact: the position is too hard to count.`;
}
