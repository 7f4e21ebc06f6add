import { MISMATCH } from '../engine/history.ts';
import { type Game, sessionOf } from '../game/game.ts';
import { reviewGame } from '../game/review.ts';
import type { Report, Reviewed } from '../render/report.ts';
import { verdictOn } from '../render/review.ts';
import type { Review } from '../solver/conclusions.ts';
import { refusalError } from './session.ts';

function reviewed(game: Game): Reviewed {
  const result = reviewGame(sessionOf(game).state);
  if (!result) throw refusalError(MISMATCH);
  return result;
}

/** Grades each clear by what the player could see. During a game it gives nothing away. */
export function review(game: Game): Review {
  return reviewed(game).review;
}

/** The report of a review, whose message is the verdict. */
export function reviewReport(game: Game): Report {
  const report = { view: game.view(), reviewed: reviewed(game) };
  return { ...report, message: verdictOn(report.view, report.reviewed) };
}
