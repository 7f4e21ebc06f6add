import type { Place } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';
import { protectionOf } from '../engine/position.ts';
import type { Look } from '../formats/script.ts';
import { checkedCell } from '../formats/values.ts';
import { describeStatus, reportOf, type Summary } from '../render/messages.ts';
import type { GameReport, Report } from '../render/report.ts';
import { verdictOn } from '../render/review.ts';
import {
  describeCells,
  describeOdds,
  describeWrongMarks,
  ESTIMATED,
} from '../render/solver-messages.ts';
import type { Game } from './game.ts';
import { hintFor, oddsFor } from './hints.ts';

/** Returns the report on a game: by default its status, or else what just happened to it. */
export function gameReport(
  game: Game,
  { message, warning }: Summary = { message: describeStatus(game.status) },
): GameReport {
  return { ...reportOf(game.view(), message), warning, isSealed: game.settings.isSealed };
}

/** Returns the report of `review`, whose message is the verdict. */
export function reviewReport(game: Game): Report {
  const [view, reviewed] = [game.view(), game.review()];
  return { kind: 'review', view, reviewed, message: verdictOn(view, reviewed) };
}

/** The position that the solver is asked about. */
export interface Subject {
  readonly position: Position;
  readonly report: Pick<Report, 'view' | 'isPasted'>;
  /** Sentences on how a pasted position was read, which the user must see. */
  readonly caveats: string[];
}

export function subjectOfGame(game: Game): Subject {
  return { position: game.position(), caveats: [], report: { view: game.view() } };
}

export function hintReport({ position, report, caveats }: Subject): Report {
  const hint = hintFor(position);
  return { kind: 'hint', ...report, hint, message: [hint.reason, ...caveats].join(' ') };
}

/** Returns the report of `odds`, for every cell or only for `cells`. */
export function oddsReport(
  { position, report, caveats }: Subject,
  cells?: readonly Place[],
): Report {
  for (const place of cells ?? []) checkedCell(position, place);
  const odds = oddsFor(position);
  const wrongMarks = describeWrongMarks(report.view, odds);
  const gist = cells
    ? `${describeCells(odds, cells).join('. ')}.`
    : describeOdds(odds, protectionOf(position));
  const warnings = odds.exact ? caveats : [ESTIMATED, ...caveats];
  return {
    ...(cells ? { kind: 'cell-odds', cells } : { kind: 'odds' }),
    ...report,
    odds,
    message: [gist, ...(cells ? [] : wrongMarks), ...warnings].join(' '),
    warning: warnings.join(' '),
  };
}

/** Returns the report of a look. On an ended game, `hint` and `odds` fall back to `show`. */
export function lookReport(game: Game, look: Look): Report {
  if (look.verb === 'review') return reviewReport(game);
  if (look.verb === 'show' || game.status !== 'playing') return gameReport(game);
  const subject = subjectOfGame(game);
  return look.verb === 'odds' ? oddsReport(subject, look.cells) : hintReport(subject);
}
