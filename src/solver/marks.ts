import { MARKED } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import { deduce } from './deduce.ts';
import { Knowledge, PROVED_BOMB, PROVED_SAFE, UNKNOWN } from './knowledge.ts';
import { type Surveyor, settleProved } from './odds/survey.ts';

/** A player's marks as spots, by what the numbers say of them. */
export interface JudgedMarks {
  readonly right: number[];
  readonly wrong: number[];
  readonly doubtful: number[];
  /** What judging them took, in the steps of a `Budget`. */
  readonly work: number;
}

/** Judges a position's marks. `knowledge` must hold only its numbers. */
export function judgeMarks(
  position: Position,
  knowledge: Knowledge,
  surveyor: Surveyor,
): JudgedMarks {
  const { playerGrid } = position;
  const marks: number[] = [];
  for (
    let cell = playerGrid.indexOf(MARKED);
    cell >= 0;
    cell = playerGrid.indexOf(MARKED, cell + 1)
  ) {
    marks.push(knowledge.spotOf(cell));
  }
  if (marks.length === 0) return { right: [], wrong: [], doubtful: [], work: 0 };
  const proved = new Knowledge(position, 0).copyFrom(knowledge);
  proved.changed = knowledge.changed.slice();
  const marksIn = (state: number) => marks.filter((spot) => proved.state[spot] === state);
  deduce(proved);
  const survey = marksIn(UNKNOWN).length > 0 ? surveyor.survey(proved) : undefined;
  if (survey) settleProved(proved, survey);
  return {
    right: marksIn(PROVED_BOMB),
    wrong: marksIn(PROVED_SAFE),
    doubtful: marksIn(UNKNOWN),
    work: survey?.work ?? 0,
  };
}
