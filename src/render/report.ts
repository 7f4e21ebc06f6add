import type { Place, Side } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { GameError } from '../errors.ts';
import type { DetailedReview, ProofStep, Suggestion } from '../solver/conclusions.ts';
import { counted } from '../words.ts';
import { type Drawn, spellOut } from './cell-names.ts';

/** The marks that a hint takes to be right, though nothing proves them. */
export interface Assumption {
  readonly marks: readonly Place[];
  /** The chance of a bomb in the hint's cell, if they are right. */
  readonly bombChance: number;
}

/** The best next move, and why. */
export interface Hint extends Suggestion {
  /** The move and its whole argument, for people. Its wording may change. */
  readonly reason: string;
  /** The numbers that the proof uses. A guess has none. */
  readonly because: readonly Place[];
  /** The script line that makes the move. */
  readonly move: string;
  /** Empty unless the cell is proved, which the last step then does. */
  readonly proof: readonly ProofStep[];
  /** Present only on a position with no bomb count, if the hint leans on its marks. */
  readonly assumes?: Assumption;
}

/** Each cell's chance of being a bomb. */
export interface Odds {
  /** Rows of chances, with `null` for a cleared cell. Only a proof is 0 or 1. */
  readonly odds: readonly (readonly (number | null)[])[];
  /** False where the open chances are estimates: with no bomb count, or too hard a position. */
  readonly exact: boolean;
}

/** What every report has. It holds no text from a user, so renderers need not escape it. */
interface Board {
  readonly view: View;
  readonly message: string;
  /** The part of the message that a reader must get even where the rest is left out. */
  readonly warning?: string;
  /** The steps of a long proof, which follow the message as a numbered list. */
  readonly steps?: readonly string[];
  /** The view is a pasted position, so it has no turn, cursor or menu. */
  readonly isPasted?: boolean;
  /**
   * Present if the bomb count is unknown, so that the view's counts mean nothing: the sides beyond
   * which the board may go on.
   */
  readonly openSides?: readonly Side[];
}

export interface GameReport extends Board {
  readonly kind: 'game';
  /** In a trace, the step that led here. */
  readonly step?: string;
  /** The game is sealed, so the menu must not offer `undo` or `reset --same`. */
  readonly isSealed?: boolean;
  /** The refusal that ended the call, after the moves that the view shows. */
  readonly stop?: GameError;
}

export interface HintReport extends Board {
  readonly kind: 'hint';
  readonly hint: Hint;
  /** The steps to show: the hint's proof, or its argument from the marks that it assumes. */
  readonly argument: readonly ProofStep[];
  /** The reader types into a form, so the hint comes without a command line. */
  readonly hasNoShell?: boolean;
  /** The reader chose the cell and nothing proves it, so its move is no advice. */
  readonly isUnproved?: boolean;
}

/** Everything that a command prints about a board. */
export type Report =
  | GameReport
  | HintReport
  | (Board & { readonly kind: 'odds'; readonly odds: Odds })
  | (Board & { readonly kind: 'cell-odds'; readonly odds: Odds; readonly cells: readonly Place[] })
  | (Board & {
      readonly kind: 'review';
      readonly reviewed: DetailedReview;
      /** The proof that a fatal mistake missed, on the board of that turn. */
      readonly missed?: HintReport;
    });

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

/** Returns the arguments of the command that follows a hint. That command is safe to repeat. */
export function hintArguments({ action, row, col }: Suggestion): string {
  if (action === 'finish') return action;
  return `${{ clear: 'clear', mark: 'mark --set', unmark: 'mark --unset' }[action]} ${row} ${col}`;
}

export function countLine({ view, openSides }: Report): string {
  return `Bombs remaining: ${openSides ? 'unknown' : view.remainingBombs}`;
}

/** Returns the line by which a board that is pasted back shows that none of it is missing. */
export function sizeLine({ view }: Report): string {
  return `Size: ${counted(view.rows, 'row')}, ${counted(view.cols, 'column')}`;
}

function proofIn(report: Report): readonly ProofStep[] {
  if (report.kind === 'review') return report.reviewed.review.proof ?? [];
  return report.kind === 'hint' ? report.argument : [];
}

/** Returns the message. The names in a proof of one step are spelled out, unless they are `drawn`. */
export function wholeMessage(report: Report, drawn?: Drawn): string {
  const [step] = report.steps ? [] : proofIn(report);
  if (!step) return report.message;
  return report.message.replace(
    step.reason,
    [step.reason, ...spellOut(report.view, step, drawn)].join(' '),
  );
}

/** Returns the whole message, prefixed with the turn unless the position was pasted. */
export function messageLine(report: Report, drawn?: Drawn): string {
  return `${report.isPasted ? '' : `Turn ${report.view.turn}. `}${wholeMessage(report, drawn)}`;
}

/** Returns the index of the step with the most numbers, or the last such. The count is worth three. */
export function hardestIn(proof: readonly ProofStep[]): number {
  const weights = proof.map(({ numbers, usesCount }) => numbers.length + (usesCount ? 3 : 0));
  return weights.lastIndexOf(weights.reduce((most, weight) => Math.max(most, weight), 0));
}

/** Returns a report's steps with their numbers: at most `most`, and among them the hardest. */
export function numberedSteps(report: Report, drawn?: Drawn, most = 1000, advice = ''): string[] {
  const { steps = [], view } = report;
  const proof = proofIn(report);
  const first = Math.max(Math.min(steps.length - most, hardestIn(proof)), 0);
  const lines = steps.slice(first, first + most).map((step, at) => {
    const names = spellOut(view, proof[first + at], drawn);
    return [`Step ${first + at + 1}: ${step}`, ...names].join(' ');
  });
  if (lines.length === steps.length) return lines;
  return [...lines, `${counted(steps.length - lines.length, 'other step')} did not fit${advice}.`];
}

/** Returns a command line that can be pasted, with `-s` if `saveWord` is given. */
export function commandLine(words: string, saveWord?: string): string {
  return `minesweeper ${words}${saveWord === undefined ? '' : ` -s ${saveWord}`}`;
}

/** Returns the command line that follows a report's hint, if the reader could run it. */
export function hintCommand(report: Report, saveWord?: string): string | undefined {
  if (report.kind !== 'hint' || report.isPasted || report.hasNoShell || report.isUnproved)
    return undefined;
  return commandLine(report.hint.move, saveWord);
}
