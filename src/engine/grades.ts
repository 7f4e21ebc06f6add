import type { Place } from './grid.ts';

/**
 * `sure` was proved safe, or protected. `guess` was not, and nor was any other cell; `needless` was
 * not, while another was. `blunder` was proved to be a bomb.
 */
export type Grade = 'sure' | 'guess' | 'needless' | 'blunder';

/** A clear, or a chord with the grade of its riskiest cell, by what the player could see. */
export interface GradedClear extends Place {
  /** Counted from 1. */
  readonly turn: number;
  readonly bombChance: number;
  readonly grade: Grade;
}

/** How well a game was played. */
export interface Review {
  readonly clears: readonly GradedClear[];
  /** The chance of surviving all those clears. */
  readonly luck: number;
  /** The fewest clears that open the board. Only once the game has ended. */
  readonly threeBV?: number;
  /** Only there if some turns were too hard to count, so that their grades are estimates. */
  readonly exact?: false;
}

/** A cell with its chance of being a bomb. */
export interface Risk extends Place {
  readonly bombChance: number;
}

/** A clear that was not sure, with what else there was. */
export interface Doubt extends GradedClear {
  /** For a chord, its riskiest cell. */
  readonly riskiest?: Place;
  readonly safest: Risk;
}
