import type { Analyst, Given } from '../analysis/answers.ts';
import { makeAnswer, moveProvedBy } from '../analysis/answers.ts';
import type { PositionInput } from '../analysis/given-position.ts';
import { analystOfGame, examinePosition } from '../analysis/given-position.ts';
import { reviewGame } from '../analysis/review.ts';
import type { Labels, Place } from '../engine/grid.ts';
import { protectionOf } from '../engine/position.ts';
import type { View } from '../engine/view.ts';
import { viewOfPosition } from '../engine/view.ts';
import { GameError } from '../errors.ts';
import type { Look } from '../formats/script.ts';
import { checkedCell } from '../formats/values.ts';
import type { Game } from '../game/game.ts';
import type {
  GameReport,
  HintReport,
  NudgeReport,
  Report,
  ReportBoard,
  ReviewReport,
} from '../render/report.ts';
import { isGuess } from '../solver/conclusions.ts';
import {
  describeCells,
  describeLabels,
  describeOdds,
  describeWrongMarks,
  ESTIMATED,
  UNSETTLED,
} from '../wording/hints.ts';
import { describeEarlier, describeStatus, withNextStep } from '../wording/moves.ts';
import { verdictOn } from '../wording/review.ts';
import { sentences } from '../words.ts';
import type { Summary } from './changes.ts';

// Makes the `Report` of each command, which any format can then draw.

/** The position that the solver is asked about, and how it is shown. */
export interface Subject {
  readonly analyst: Analyst;
  readonly view: View;
  /** The view is of a turn that was asked for. */
  readonly isOfTurn?: boolean;
  /** Present if the position was pasted. */
  readonly pasted?: {
    /** What the grid calls its rows and columns. */
    readonly labels?: Labels;
    /** Sentences on how it was read, which the user must see. */
    readonly caveats: readonly string[];
  };
}

/** Returns the report on a view: by default its status, or else what just happened. */
export function viewReport(view: View, message = describeStatus(view)): GameReport {
  return { kind: 'game', view, headline: withNextStep(view, message) };
}

/** The same for a game. */
export function gameReport(game: Game, summary?: Summary): GameReport {
  const { isSealed } = game.settings;
  const report = viewReport(game.view(), summary?.message);
  return { ...report, warning: summary?.warning, stop: summary?.stop, isSealed };
}

/** What there is to print of a change. */
export interface Outcome extends Summary {
  /** Makes the report of a script's closing look. It may be slow, so it waits until the save is unlocked. */
  readonly lookAt?: (game: Game) => Report;
}

/** Returns the report that a change ends with: its look, or else the game. `step` is a trace's last. */
export function outcomeReport(game: Game, outcome: Outcome, step?: string): Report {
  return outcome.lookAt?.(game) ?? { ...gameReport(game, outcome), step };
}

/** Returns the report of `show --turn`. */
export function turnReport(game: Game, turn: number): GameReport {
  const view = game.viewAt(turn);
  const [next] = game.history(turn);
  const headline = next ? describeEarlier(view, next, game.turn) : describeStatus(view);
  return { kind: 'game', view, headline, isOfTurn: true };
}

/** Returns the report of `review`: the verdict, and any proof that was missed. */
export function reviewReport(game: Game): ReviewReport {
  const view = game.view();
  const reviewed = reviewGame(game);
  const headline = verdictOn(view, reviewed);
  if (!reviewed.missed) return { kind: 'review', view, reviewed, headline };
  const { before, argument } = reviewed.missed;
  const missed: HintReport = {
    kind: 'hint',
    view: { ...before, cursor: view.cursor },
    hint: makeAnswer(moveProvedBy(argument), headline, argument).hint,
    argument,
    isGridOnly: true,
    headline,
    caveats: [`The board is as it was before turn ${view.turn}.`],
  };
  return { kind: 'review', view, reviewed, headline, missed };
}

/** Returns the verdict of `review` on a lost game, or why there is none. */
export function explainLoss(game: Game): string {
  try {
    return verdictOn(game.view(), reviewGame(game, { firstTurn: game.turn }));
  } catch (error) {
    if (error instanceof GameError) return error.message;
    throw error;
  }
}

/** Returns the subject for a game now, or after `turn` moves. Throws if it had ended by then. */
export function subjectOfGame(game: Game, turn?: number): Subject {
  const analyst = analystOfGame(game, turn);
  // The analyst has the position of an earlier turn, for which `viewAt` would replay the game again.
  const view =
    turn !== undefined && turn < game.turn
      ? viewOfPosition(analyst.position, turn, game.history()[turn - 1])
      : game.view();
  return { analyst, view, isOfTurn: turn !== undefined };
}

/** Returns the subject for a position from a file. Throws if no layout fits it. */
export function subjectOfPasted(input: PositionInput, labels?: Labels): Subject {
  const { analyst, isSurelyPossible } = examinePosition(input, 'clears first');
  const { position } = analyst;
  const caveats = isSurelyPossible ? [] : [UNSETTLED];
  return { analyst, view: viewOfPosition(position, 0), pasted: { labels, caveats } };
}

function boardOf({ analyst, view, isOfTurn, pasted }: Subject): ReportBoard {
  return { view, isOfTurn, isGridOnly: pasted !== undefined, openSides: analyst.openSides };
}

function caveatsOn({ analyst, pasted }: Subject, given: Given): string[] {
  return [...(pasted?.caveats ?? []), ...analyst.caveats(given)];
}

/** Returns the report of `hint`, on the best move or on `cell`. */
export function hintReport(subject: Subject, cell?: Place): HintReport {
  const { analyst, pasted } = subject;
  const answer = cell ? analyst.explain(cell) : analyst.hint();
  const { hint, argument } = answer;
  const isUnproved = cell !== undefined && isGuess(hint);
  const caveats = caveatsOn(subject, answer);
  const headline = sentences(answer.headline, describeLabels(hint, pasted?.labels));
  return { kind: 'hint', ...boardOf(subject), headline, caveats, hint, argument, isUnproved };
}

/** Returns the report of `hint --nudge`. */
export function nudgeReport(subject: Subject): NudgeReport {
  const { nudge, headline } = subject.analyst.nudge();
  const caveats = caveatsOn(subject, { hasChances: false });
  return { kind: 'nudge', ...boardOf(subject), nudge, headline, caveats };
}

/** Returns the report of `odds`, for `cells` or else for every cell. */
export function oddsReport(subject: Subject, cells: readonly Place[]): Report {
  const { analyst, view } = subject;
  for (const place of cells) checkedCell(view, place);
  const { odds, isCounted } = analyst.odds();
  const caveats = [...(isCounted ? [] : [ESTIMATED]), ...caveatsOn(subject, { hasChances: true })];
  const shared = { ...boardOf(subject), odds, caveats, warning: sentences(...caveats) };
  if (cells.length > 0) {
    const headline = `${describeCells(odds, cells).join('. ')}.`;
    return { kind: 'cell-odds', ...shared, cells, headline };
  }
  const gist = describeOdds(odds, protectionOf(analyst.position));
  return { kind: 'odds', ...shared, headline: sentences(gist, describeWrongMarks(view, odds)) };
}

/** Returns the report of a look. On an ended game, `hint` and `odds` fall back to `show`. */
export function lookReport(game: Game, look: Look): Report {
  if (look.verb === 'review') return reviewReport(game);
  if (look.verb === 'show' || game.status !== 'playing') return gameReport(game);
  if (look.verb === 'odds') return oddsReport(subjectOfGame(game), look.cells);
  if (look.isNudge) return nudgeReport(subjectOfGame(game));
  return hintReport(subjectOfGame(game), look.cells[0]);
}
