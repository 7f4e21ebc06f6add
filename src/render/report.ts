import type { Place } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { DetailedReview, Suggestion } from '../solver/conclusions.ts';

export const FORMATS = ['text', 'grid', 'cells', 'markdown', 'emoji', 'svg', 'json'] as const;
/** A way to print a board. */
export type Format = (typeof FORMATS)[number];

/** The best next move, and why. */
export interface Hint extends Suggestion {
  /** A sentence for people. Its wording may change. */
  readonly reason: string;
  /** The numbers that the proof uses. A guess has none. */
  readonly because: readonly Place[];
}

/** Each cell's chance of being a bomb. */
export interface Odds {
  /** Rows of chances, with `null` for a cleared cell. Only a proof is 0 or 1. */
  readonly odds: readonly (readonly (number | null)[])[];
  /** False where the position is too hard to count, so that the open chances are estimates. */
  readonly exact: boolean;
}

/**
 * Everything that a command prints. It holds no text from a user, so renderers need not escape it.
 */
export interface Report {
  readonly view: View;
  readonly message: string;
  /** The part of the message that goes to standard error if only odds are printed. */
  readonly warning?: string;
  /** In a trace, the step that led here. */
  readonly step?: string;
  readonly hint?: Hint;
  readonly odds?: Odds;
  readonly reviewed?: DetailedReview;
  /** The only cells whose odds were asked for. */
  readonly cells?: readonly Place[];
  /** The game is sealed, so the menu must not offer `undo` or `reset --same`. */
  readonly isSealed?: boolean;
  /** The view is a pasted position, so it has no turn, cursor or menu. */
  readonly isPasted?: boolean;
  /** The reader types into a form, so a hint comes without a command line. */
  readonly hasNoShell?: boolean;
}

/** Returns the arguments of the command that follows a hint. That command is safe to repeat. */
export function hintArguments({ action, row, col }: Suggestion): string {
  if (action === 'finish') return action;
  return `${{ clear: 'clear', mark: 'mark --set', unmark: 'mark --unset' }[action]} ${row} ${col}`;
}

/** Returns the message, prefixed with the turn unless the position was pasted. */
export function messageLine({ view, message, isPasted }: Report): string {
  return isPasted ? message : `Turn ${view.turn}. ${message}`;
}

/** Returns a command line that can be pasted, with `-s` if `saveWord` is given. */
export function commandLine(words: string, saveWord?: string): string {
  return `minesweeper ${words}${saveWord === undefined ? '' : ` -s ${saveWord}`}`;
}

/** Returns the command line that follows a report's hint, if the reader could run it. */
export function hintCommand(
  { hint, isPasted, hasNoShell }: Report,
  saveWord?: string,
): string | undefined {
  return hint && !isPasted && !hasNoShell ? commandLine(hintArguments(hint), saveWord) : undefined;
}
