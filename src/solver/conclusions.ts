import type { Place } from '../engine/grid.ts';
import type { FirstClear } from '../engine/position.ts';

// What the solver concludes, as data that the renderers can put into words.

/** A cleared cell that a proof rests on. */
export interface Clue extends Place {
  readonly shown: number;
  /** Its bombs that are still to be found. */
  readonly needs: number;
}

export const STRATEGIES = ['best', 'safest'] as const;
/** How to choose a guess: by all that the solver can do, or by the lowest odds alone. */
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

/** What came of following the solver. */
export interface AutoResult {
  readonly moves: number;
  readonly guesses: number;
  /** The guess that it was told to stop at. */
  readonly nextGuess?: Suggestion;
}

/** Why no layout fits a position. */
export type Flaw =
  /** This number can't be met: by itself, or along with those around it. */
  | { readonly kind: 'clue'; readonly clue: Clue; readonly isAlone: boolean }
  | { readonly kind: 'too few bombs' | 'too many bombs' | 'wrong count' };

/** Whether following a suggestion means taking a risk. */
export function isGuess({ bombChance }: Suggestion): boolean {
  return bombChance > 0 && bombChance < 1;
}
