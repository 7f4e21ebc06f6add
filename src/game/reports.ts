import { reportOf } from '../render/messages.ts';
import type { Report } from '../render/report.ts';
import { verdictOn } from '../render/review.ts';
import type { Game } from './game.ts';

/** Returns the report on a game after something happened to it. */
export function gameReport(game: Game, message: string): Report {
  return { ...reportOf(game.view(), message), isSealed: game.settings.isSealed };
}

/** Returns the report of `review`, whose message is the verdict. */
export function reviewReport(game: Game): Report {
  const [view, reviewed] = [game.view(), game.review()];
  return { view, reviewed, message: verdictOn(view, reviewed) };
}
