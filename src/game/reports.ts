import type { Labels, Place } from '../engine/grid.ts';
import { type Position, protectionOf } from '../engine/position.ts';
import { GameError } from '../errors.ts';
import type { Look } from '../formats/script.ts';
import { checkedCell } from '../formats/values.ts';
import { reportOf, type Summary } from '../render/messages.ts';
import type { GameReport, HintReport, Report } from '../render/report.ts';
import { verdictOn } from '../render/review.ts';
import {
  describeAssumptions,
  describeCells,
  describeLabels,
  describeOdds,
  describeWrongMarks,
  ESTIMATED,
} from '../render/solver-messages.ts';
import { isGuess, type Suggestion } from '../solver/conclusions.ts';
import { sentences } from '../words.ts';
import type { Game } from './game.ts';
import { type Answer, explainCell, hintFor, makeAnswer, oddsFor, pastedHintFor } from './hints.ts';
import type { Part } from './part.ts';

/** Returns the report on a game: by default its status, or else what just happened to it. */
export function gameReport(
  game: Game,
  { message, warning, stop }: Partial<Summary> = {},
): GameReport {
  return { ...reportOf(game.view(), message), warning, stop, isSealed: game.settings.isSealed };
}

/** Returns a headline with its proof: one step joins the message, and more are listed below it. */
function told({ argument, headline }: Answer, caveats: string[] = []) {
  const steps = argument.map(({ reason }) => reason);
  if (steps.length > 1) return { message: [headline, ...caveats].join(' '), steps };
  return { message: [headline, ...steps, ...caveats].join(' ') };
}

/** Returns the report of `review`, whose message is the verdict with any proof that was missed. */
export function reviewReport(game: Game): Report {
  const view = game.view();
  const reviewed = game.review();
  const verdict = verdictOn(view, reviewed);
  const last = reviewed.review.proof?.at(-1);
  if (!reviewed.before || !last) return { kind: 'review', view, reviewed, message: verdict };
  const move: Suggestion = last.safe[0]
    ? { action: 'clear', bombChance: 0, ...last.safe[0] }
    : { action: 'mark', bombChance: 1, ...last.bombs[0] };
  const answer = makeAnswer(move, verdict, reviewed.review.proof);
  const missed = {
    view: { ...reviewed.before, cursor: view.cursor },
    hint: answer.hint,
    argument: answer.argument,
    isPasted: true,
    ...told(answer, [`The board is as it was before turn ${view.turn}.`]),
  };
  return { kind: 'review', view, reviewed, ...told(answer), missed: { kind: 'hint', ...missed } };
}

/** Returns the verdict of `review` on a lost game, or why there is none. */
export function explainLoss(game: Game): string {
  try {
    return verdictOn(game.view(), game.review(game.turn));
  } catch (error) {
    if (error instanceof GameError) return error.message;
    throw error;
  }
}

/** The position that the solver is asked about. */
export interface Subject {
  readonly position: Position;
  /** Answers in place of `position` if the bomb count is unknown. */
  readonly part?: Part;
  readonly report: Pick<Report, 'view' | 'isPasted' | 'openSides'>;
  /** Sentences on how a pasted position was read, which the user must see. */
  readonly caveats: string[];
  /** What the pasted grid calls its rows and columns. */
  readonly labels?: Labels;
}

export function subjectOfGame(game: Game): Subject {
  return { position: game.position(), caveats: [], report: { view: game.view() } };
}

function caveatsOn({ part, caveats }: Subject, hasChances: boolean): string[] {
  if (!part) return caveats;
  const assumed = describeAssumptions(part.openSides, hasChances);
  return [...caveats, assumed, ...part.adviceOnEdges()].filter(Boolean);
}

/** Returns the report of `hint`, on the best move or on `cell`. */
export function hintReport(subject: Subject, cell?: Place): HintReport {
  const { position, part, report } = subject;
  const best = () => part?.hint() ?? (report.isPasted ? pastedHintFor : hintFor)(position);
  const answer = cell ? (part?.explain(cell) ?? explainCell(position, cell)) : best();
  const { hint, argument } = answer;
  const caveats = caveatsOn(subject, cell ? isGuess(hint) : hint.bombChance > 0);
  const isUnproved = cell && isGuess(hint);
  const headline = sentences(answer.headline, describeLabels(hint, subject.labels));
  const words = told({ ...answer, headline }, caveats);
  return { kind: 'hint', ...report, hint, argument, isUnproved, ...words };
}

/** Returns the report of `odds`, for `cells` or else for every cell. */
export function oddsReport(subject: Subject, cells: readonly Place[]): Report {
  const { position, part, report } = subject;
  for (const place of cells) checkedCell(position, place);
  const odds = part?.odds() ?? oddsFor(position);
  const isForCells = cells.length > 0;
  const gist = isForCells
    ? `${describeCells(odds, cells).join('. ')}.`
    : sentences(describeOdds(odds, protectionOf(position)), describeWrongMarks(report.view, odds));
  const caveats = caveatsOn(subject, true);
  const warnings = (part?.weighed.isCounted ?? odds.exact) ? caveats : [ESTIMATED, ...caveats];
  return {
    ...(isForCells ? { kind: 'cell-odds', cells } : { kind: 'odds' }),
    ...report,
    odds,
    message: sentences(gist, ...warnings),
    warning: warnings.join(' '),
  };
}

/** Returns the report of a look. On an ended game, `hint` and `odds` fall back to `show`. */
export function lookReport(game: Game, look: Look): Report {
  if (look.verb === 'review') return reviewReport(game);
  if (look.verb === 'show' || game.status !== 'playing') return gameReport(game);
  const subject = subjectOfGame(game);
  return look.verb === 'odds'
    ? oddsReport(subject, look.cells)
    : hintReport(subject, look.cells[0]);
}
