import type { Place } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import { shellWord } from '../escape.ts';
import type { DetailedReview, Suggestion } from '../solver/conclusions.ts';

export const FORMATS = ['text', 'grid', 'cells', 'markdown', 'svg', 'json'] as const;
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

/** All that a command has to show. Its sentences are our own, and hold no text of a user's. */
export interface Report {
  readonly view: View;
  readonly message: string;
  /** In a trace, the step that led here. */
  readonly step?: string;
  readonly hint?: Hint;
  readonly odds?: Odds;
  readonly reviewed?: DetailedReview;
  /** The only cells whose odds were asked for. */
  readonly cells?: readonly Place[];
  /** The game allows no second try. */
  readonly isSealed?: boolean;
  /** The view is of another program's game, so it has no turn or cursor, and takes no command. */
  readonly isPasted?: boolean;
}

/** The arguments that follow a hint. They are safe to repeat. */
export function hintArguments({ action, row, col }: Suggestion): string {
  if (action === 'finish') return action;
  return `${{ clear: 'clear', mark: 'mark --set', unmark: 'mark --unset' }[action]} ${row} ${col}`;
}

/** The message, after the turn where there is one. */
export function messageLine({ view, message, isPasted }: Report): string {
  return isPasted ? message : `Turn ${view.turn}. ${message}`;
}

/** A command line that can be pasted whole. `savePath` is a path that it has to name. */
export function commandLine(words: string, savePath?: string): string {
  return `minesweeper ${words}${savePath === undefined ? '' : ` -s ${shellWord(savePath)}`}`;
}
