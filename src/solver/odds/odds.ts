import type { Position } from '../../engine/position.ts';
import { deduce } from '../deduce.ts';
import { Knowledge } from '../knowledge.ts';
import { Surveyor } from './survey.ts';

export interface Chances {
  /** The bomb chance of each cell, and 0 for a cleared one. Only what is proved is 0 or 1. */
  readonly chances: Float64Array;
  /** False where the position met the work bound, so that open chances are estimates. */
  readonly exact: boolean;
}

/** Each cell's chance of being a bomb, with every layout that fits the numbers equally likely. */
export function chancesOf(position: Position): Chances {
  const { cols, playerGrid } = position;
  const knowledge = Knowledge.of(position);
  deduce(knowledge);
  const survey = new Surveyor(knowledge).survey(knowledge);
  const chances = new Float64Array(playerGrid.length);
  for (let cell = 0; cell < chances.length; cell += cols) {
    const spot = knowledge.spotOf(cell);
    chances.set(survey.chances.subarray(spot, spot + cols), cell);
  }
  return { chances, exact: survey.exact };
}
