import type { Place, Side } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { GameError } from '../errors.ts';
import type { DetailedReview, Hint, Nudge, Odds, WordedStep } from '../solver/conclusions.ts';

/** The board of a report. */
export interface ReportBoard {
  readonly view: View;
  /** The grid is drawn with no turn, cursor, menu or command, as a pasted position is. */
  readonly isGridOnly?: boolean;
  /** The view is of a turn that was asked for, so no menu, command or link may offer a move on it. */
  readonly isOfTurn?: boolean;
  /** The reader types into a form, so no command line is offered. */
  readonly hasNoShell?: boolean;
  /**
   * Present if the bomb count is unknown, so that the view's counts mean nothing: the sides beyond
   * which the board may go on.
   */
  readonly openSides?: readonly Side[];
}

/** The words of a report. They hold no text from a user, so renderers need not escape them. */
export interface ReportWords {
  /** What happened, or the answer. Any argument follows it. */
  readonly headline: string;
  /** Sentences on what the answer assumes, or on how its position was read. */
  readonly caveats?: readonly string[];
  /** What a reader must be told even where a format has no place for the other words. */
  readonly warning?: string;
}

export interface GameReport extends ReportBoard, ReportWords {
  readonly kind: 'game';
  /** In a trace, the step that led here. */
  readonly step?: string;
  /** The game is sealed, so the menu must not offer `undo` or `reset --same`. */
  readonly isSealed?: boolean;
  /** The refusal that ended the call, after the moves that the view shows. */
  readonly stop?: GameError;
}

export interface HintReport extends ReportBoard, ReportWords {
  readonly kind: 'hint';
  readonly hint: Hint;
  /** The steps to show: the hint's proof, or its argument from the marks that it assumes. */
  readonly argument: readonly WordedStep[];
  /** The reader chose the cell and nothing proves it, so its move is no advice. */
  readonly isUnproved?: boolean;
}

export interface NudgeReport extends ReportBoard, ReportWords {
  readonly kind: 'nudge';
  readonly nudge: Nudge;
}

export interface OddsReport extends ReportBoard, ReportWords {
  readonly kind: 'odds';
  readonly odds: Odds;
}

export interface CellOddsReport extends ReportBoard, ReportWords {
  readonly kind: 'cell-odds';
  readonly odds: Odds;
  readonly cells: readonly Place[];
}

export interface ReviewReport extends ReportBoard, ReportWords {
  readonly kind: 'review';
  readonly reviewed: DetailedReview;
  /** The proof that a fatal mistake missed, on the board of that turn. */
  readonly missed?: HintReport;
}

/** Everything that a command prints about a board. */
export type Report =
  GameReport | HintReport | NudgeReport | OddsReport | CellOddsReport | ReviewReport;

/** Returns the odds of a report that has them. */
export function oddsIn(report: Report): Odds | undefined {
  return report.kind === 'odds' || report.kind === 'cell-odds' ? report.odds : undefined;
}

/** An output format. `render.ts` has the table of them. */
export interface Renderer<Options = unknown> {
  render(report: Report, options: Options): string;
  /**
   * What `render` shows of each kind of report. The command prints the rest on standard error:
   * - `all`: the message too, so nothing is left.
   * - `answer`: what was asked for, without the message. That leaves the warning.
   * - `board`: only the board. That leaves the whole message.
   */
  readonly shows: Record<Report['kind'], 'all' | 'answer' | 'board'>;
  /** What to print between two reports, if they would otherwise run together. */
  readonly gap?: string;
}
