import type { Size } from './grid.ts';

export const STATUSES = ['playing', 'won', 'lost'] as const;
export type Status = (typeof STATUSES)[number];

export const FIRST_CLEAR_RULES = ['open', 'safe', 'any'] as const;
export type FirstClear = (typeof FIRST_CLEAR_RULES)[number];

/** All that a player may know. The solver and the renderers get this and nothing else. */
export interface PlayerView extends Size {
  readonly bombs: number;
  readonly remainingBombs: number;
  readonly status: Status;
  readonly turn: number;
  readonly cursor: number;
  /** Revealed once the game is lost. Until then it is the game's own grid: never write to it. */
  readonly playerGrid: Uint8Array;
  /** What the next clear is promised: `any` once a cell is cleared. */
  readonly protection: FirstClear;
  /** Only once the game has ended. */
  readonly seed?: string;
}
