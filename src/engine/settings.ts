import type { Size } from './grid.ts';
import type { FirstClear } from './position.ts';

export const DEFAULT_SIZE: Size = { rows: 10, cols: 10 };

export const PRESETS = {
  beginner: { rows: 9, cols: 9, bombs: 10 },
  intermediate: { rows: 16, cols: 16, bombs: 40 },
  expert: { rows: 16, cols: 30, bombs: 99 },
} as const;

/** The name of a classic size. */
export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

/** From the least to the most. */
export const LOGIC_LEVELS = ['easy', 'medium', 'hard'] as const;
/** What a no-guess board needs: single numbers, pairs of numbers, or more than that. */
export type Logic = (typeof LOGIC_LEVELS)[number];

/** Together with a seed, these decide a game. */
export interface Settings extends Size {
  readonly bombs: number;
  readonly firstClear: FirstClear;
  /** A cell that is cleared before the first move. */
  readonly start?: number;
  /** Logic alone solves the board from `start`. */
  readonly noGuess: boolean;
  /** The board needs exactly this much logic. It comes only with `noGuess`. */
  readonly logic?: Logic;
  /** Clearing the last safe cell wins. */
  readonly autoFinish: boolean;
  /** The save can be public, so no move may be taken back. */
  readonly isSealed: boolean;
}

/** Returns 15% of the cells, rounded, and at least 1. */
export function defaultBombs({ rows, cols }: Size): number {
  return Math.max(1, Math.round((rows * cols * 15) / 100));
}
