import type { Place } from '../engine/grid.ts';
import type { FirstClear } from '../engine/position.ts';

// What the solver concludes, as data. This is the only file of the solver that renderers may
// import.

/** A cleared cell that a proof rests on. */
export interface Clue extends Place {
  readonly shown: number;
  /** Its bombs that are still to be found. */
  readonly needs: number;
}

export const STRATEGIES = ['best', 'safest'] as const;
/** How to choose a guess: with every technique, or by the lowest odds alone. */
export type Strategy = (typeof STRATEGIES)[number];

export type GuessMethod = 'safest' | 'endgame' | 'isolated' | 'fifty-fifty' | 'look-ahead';

/** Why a move is the best. Of a pair of clues, the first needs more bombs. */
export type Reason = { readonly clues: readonly Clue[] } & (
  | { readonly kind: 'single' | 'pair' | 'count' | 'region' | 'wrong-mark' | 'done' }
  | { readonly kind: 'board'; readonly bombsLeft: number }
  | { readonly kind: 'opening'; readonly protection: FirstClear; readonly winChance?: number }
  | {
      readonly kind: 'guess';
      readonly method: GuessMethod;
      readonly exact: boolean;
      readonly winChance?: number;
    }
);

/** The best next move. For `finish`, the place is the cursor. */
export interface Suggestion extends Place {
  readonly action: 'clear' | 'mark' | 'unmark' | 'finish';
  /** 0 or 1 unless the move is a guess, or makes way for one. */
  readonly bombChance: number;
}

/** The result of letting the solver play. */
export interface AutoResult {
  readonly moves: number;
  readonly guesses: number;
  /** The guess at which `noGuess` stopped it. */
  readonly nextGuess?: Suggestion;
}

/** Why no layout fits a position. */
export type Flaw =
  /** This number can't be met: by itself, or along with those around it. */
  | { readonly kind: 'clue'; readonly clue: Clue; readonly isAlone: boolean }
  | { readonly kind: 'too few bombs' | 'too many bombs' | 'wrong count' };

export function isGuess({ bombChance }: Suggestion): boolean {
  return bombChance > 0 && bombChance < 1;
}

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
  /** The fewest clears that open the board. Present only once the game has ended. */
  readonly threeBV?: number;
  /** Present only if some turns were too hard to count, so that their grades are estimates. */
  readonly exact?: false;
}

/** A cell with its chance of being a bomb. */
export interface Risk extends Place {
  readonly bombChance: number;
}

/** A clear that was not sure, with the safest cell that the player could have chosen. */
export interface Doubt extends GradedClear {
  /** For a chord, its riskiest cell. */
  readonly riskiest?: Place;
  readonly safest: Risk;
}

/** A review, with more on each clear that was not sure. */
export interface DetailedReview {
  readonly review: Review;
  readonly doubts: readonly Doubt[];
}
