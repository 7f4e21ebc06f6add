import type { Place } from '../engine/grid.ts';
import type { PlayerView } from '../engine/player-view.ts';

export const FORMATS = ['text', 'grid', 'cells', 'markdown', 'json'] as const;
export type Format = (typeof FORMATS)[number];

export interface Hint extends Place {
  readonly action: 'clear' | 'mark' | 'unmark' | 'finish';
  readonly bombChance: number;
  readonly reason: string;
}

/** All that a command has to show. Its sentences are our own, and hold no text of a user's. */
export interface Report {
  readonly view: PlayerView;
  readonly message: string;
  /** In a trace, the step that led here. */
  readonly step?: string;
  readonly hint?: Hint;
  readonly odds?: { readonly chances: Float64Array; readonly exact: boolean };
}

/** The arguments that follow a hint. They are safe to repeat. */
export function hintArguments({ action, row, col }: Hint): string {
  if (action === 'finish') return action;
  return `${{ clear: 'clear', mark: 'mark --set', unmark: 'mark --unset' }[action]} ${row} ${col}`;
}
