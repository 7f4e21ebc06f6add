import type { Place } from '../engine/grid.ts';
import type { FirstClear } from '../engine/position.ts';
import type { View } from '../engine/view.ts';

// What the solver concludes, as data. This is the only file of the solver that those who word or
// draw its results may import.

/** A cleared cell that a proof rests on. */
export interface Clue extends Place {
  readonly shown: number;
}

/** What a number, or without `clue` the bomb count, says of the cells that are not yet known. */
export interface Rule {
  /** The cell of the number, or `COUNT`. */
  readonly source: number;
  readonly clue?: Clue;
  /** How many bombs lie on `cells` and the far cells. */
  readonly needs: number;
  readonly cells: readonly number[];
  /** How many more cells the count covers, which no number of its step touches. */
  readonly farCells: number;
  /** The hidden cells beside a number that are known already. */
  readonly bombs: readonly number[];
  readonly safe: readonly number[];
  /** The marks beside a number, whether or not they are among `bombs`. */
  readonly marks: readonly number[];
  /** For the count, all of the board's bombs, unless `needs` is just those less the marks. */
  readonly total?: number;
}

/**
 * A rule puts at least, or at most, so many bombs on some of its cells. Say a 2 touches the cells p, q
 * and r, and a 1 allows at most 1 bomb on p and q. That upper bound supports the 2's lower bound:
 * at least 1 bomb on r. A bound on no cells says that its rule can't be met.
 */
export interface Bound {
  readonly rule: Rule;
  readonly cells: readonly number[];
  readonly isLower: boolean;
  readonly bombs: number;
  /** The opposite bounds that other rules put on the rest of the rule's cells. */
  readonly supports: readonly Bound[];
  /** The rule's cells that are neither in `cells` nor in a support. */
  readonly others: readonly number[];
}

/** A step of a proof. Without `argument`, only trying every layout shows that it holds. */
export interface Step {
  readonly rules: readonly Rule[];
  readonly cells: readonly number[];
  readonly isBomb: boolean;
  readonly argument?: Bound;
}

/** Hidden cells that an argument comes back to, and calls by a capital letter. */
export interface Group {
  readonly name: string;
  readonly cells: readonly Place[];
}

/** A step of a proof. It may rely on the steps before it, and on marks that are proved right. */
export interface ProofStep {
  /** The cleared cells that it uses. */
  readonly numbers: readonly Place[];
  readonly usesCount: boolean;
  /** The hidden cells that it proves. */
  readonly safe: readonly Place[];
  readonly bombs: readonly Place[];
  /** Each has two cells or more, and no two of one step share a cell. */
  readonly groups: readonly Group[];
  /** The argument, for people. Its wording may change. */
  readonly reason: string;
}

/** A step in words, with the facts about them that it takes to draw it. */
export interface WordedStep extends Omit<ProofStep, 'reason'> {
  readonly sentences: readonly string[];
  /** The cells that its sentences name by their places. */
  readonly named: readonly Place[];
  /** Whether they speak of "the circled numbers", which a reader with no board can't see. */
  readonly pointsAtCircles: boolean;
  /** Returns the same step for a reader who has the board, on which single cells have letters too. */
  readonly onBoard?: () => WordedStep;
}

/** Returns a step as the JSON has it. */
export function proofStepOf(step: WordedStep): ProofStep {
  const { numbers, usesCount, safe, bombs, groups, sentences } = step;
  return { numbers, usesCount, safe, bombs, groups, reason: sentences.join(' ') };
}

export const STRATEGIES = ['best', 'safest'] as const;
/** How to choose a guess: with every technique, or by the lowest odds alone. */
export type Strategy = (typeof STRATEGIES)[number];

export type GuessMethod = 'safest' | 'endgame' | 'isolated' | 'fifty-fifty' | 'look-ahead';

/** Why a move is the best. */
export type Reason =
  | { readonly kind: 'proof'; readonly steps: readonly Step[] }
  | { readonly kind: 'done' }
  | OpeningReason
  | GuessReason;

export interface OpeningReason {
  readonly kind: 'opening';
  readonly protection: FirstClear;
  readonly winChance?: number;
}

export interface GuessReason {
  readonly kind: 'guess';
  readonly method: GuessMethod;
  readonly exact: boolean;
  readonly winChance?: number;
  /** The safest cell, if it is safer than the guess. */
  readonly safer?: Risk;
  /** A bomb is proved, but every mark is in use. */
  readonly lacksMark: boolean;
}

/** The best next move. For `finish`, the place is the cursor. */
export interface Suggestion extends Place {
  readonly action: 'clear' | 'mark' | 'unmark' | 'finish';
  /** 0 or 1 unless the move is a guess, or makes way for one. */
  readonly bombChance: number;
}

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

/** Where to look for a proved move, and nothing of what that move is. */
export interface Nudge {
  /** Whether the numbers prove any move. */
  readonly proved: boolean;
  /** The numbers of the simplest step, in reading order. With `wrongMark`, those that prove it wrong. */
  readonly numbers: readonly Place[];
  /** Whether the bomb count is needed too. */
  readonly usesCount: boolean;
  /** Present if some mark is proved wrong. */
  readonly wrongMark?: true;
  /** Present if a player who trusted the marks could be misled, since some are not proved right. */
  readonly marksAside?: true;
}

/** Each cell's chance of being a bomb. */
export interface Odds {
  /** Rows of chances, with `null` for a cleared cell. Only a proof is 0 or 1. */
  readonly odds: readonly (readonly (number | null)[])[];
  /** False where the open chances are estimates: with no bomb count, or too hard a position. */
  readonly exact: boolean;
}

/** What it takes to make a move: two numbers together, a longer argument, luck, or a spare mark. */
export type Need = 'pair' | 'argument' | 'guess' | 'mark';

/** The result of letting the solver play. */
export interface AutoResult {
  readonly moves: number;
  readonly guesses: number;
  /** The guess at which `noGuess` stopped it. */
  readonly nextGuess?: Suggestion;
  /** What the next move needs, if a level of logic proved no more. */
  readonly need?: Need;
}

/** Why no layout fits a position. */
export type Flaw = ClueFlaw | { readonly kind: 'too few bombs' | 'too many bombs' | 'wrong count' };

/** A number can't be met: by itself, or along with those around it. */
export interface ClueFlaw {
  readonly kind: 'clue';
  readonly clue: Clue;
  readonly isAlone: boolean;
}

/** Chances this close are the same but for rounding. */
export const ROUNDING = 1e-9;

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
  /** Present only on a guess that was under nine tenths as safe as the one that `hint` named. */
  readonly poor?: true;
}

export function isMistake({ grade, poor }: GradedClear): boolean {
  return poor === true || grade === 'needless' || grade === 'blunder';
}

/** How well a game was played. */
export interface Review {
  readonly clears: readonly GradedClear[];
  /** The chance of surviving all those clears. */
  readonly luck: number;
  /** After a loss by a chord, the marks beside its number that were on safe cells. */
  readonly wrongMarks?: readonly Place[];
  /** The fewest clears that open the board. Present only once the game has ended. */
  readonly threeBV?: number;
  /** How many losses on this board were taken back. Absent at 0. */
  readonly lossesUndone?: number;
  /** Present only if some turns were too hard to count, so that their grades are estimates. */
  readonly exact?: false;
  /**
   * After a loss by a blunder, the proof that its cell was a bomb. After a loss by a needless clear,
   * the proof that another cell was safe.
   */
  readonly proof?: readonly ProofStep[];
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
  /** For a guess that was not the safest, the guess that `hint` would have made. */
  readonly advised?: Risk;
}

/** The proof that a fatal mistake missed. */
export interface MissedProof {
  /** What the player saw before that move. */
  readonly before: View;
  readonly argument: readonly WordedStep[];
}

/** A review, with more on each clear that was not sure. */
export interface DetailedReview {
  readonly review: Review;
  readonly doubts: readonly Doubt[];
  readonly missed?: MissedProof;
}
