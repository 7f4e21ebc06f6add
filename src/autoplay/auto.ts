import type { Game } from '../engine/game.ts';
import { checkPlaying, clear, finish, mark } from '../engine/moves.ts';
import { viewOf } from '../engine/view.ts';
import { type Advice, Adviser, isGuess } from '../solver/adviser.ts';
import type { Strategy } from '../solver/guess/guess.ts';

export interface AutoOptions {
  readonly strategy?: Strategy;
  /** Stop before a guess. */
  readonly noGuess?: boolean;
  /** Stop after this many moves. */
  readonly steps?: number;
  /** Called after each move, with what it did. */
  readonly afterMove?: (advice: Advice, message: string, reason?: string) => void;
  /** Give `afterMove` the reason for each move. */
  readonly explain?: boolean;
}

export interface AutoResult {
  readonly moves: number;
  readonly guesses: number;
  /** The guess that `noGuess` stopped at. */
  readonly nextGuess?: Advice;
}

/** Makes an advised move as a person would, and says what it did. */
function follow(game: Game, { action, cell }: Advice): string {
  game.cursor = cell;
  if (action === 'finish') return finish(game);
  return action === 'clear' ? clear(game, cell) : mark(game, cell, 'toggle');
}

/** Follows the solver's advice until the game ends or an option stops it. */
export function autoplay(game: Game, options: AutoOptions = {}): AutoResult {
  checkPlaying(game);
  const result = { moves: 0, guesses: 0 };
  let adviser = new Adviser(viewOf(game), options.strategy);
  for (;;) {
    const advice = adviser.advise();
    if (options.noGuess && isGuess(advice)) return { ...result, nextGuess: advice };
    const reason = options.explain ? adviser.reasonFor(advice) : undefined;
    const { clearedCount } = game;
    const message = follow(game, advice);
    options.afterMove?.(advice, message, reason);
    if (advice.action === 'clear' && isGuess(advice)) result.guesses++;
    if (++result.moves === options.steps || game.status !== 'playing') return result;
    const clearedCells: number[] = [];
    for (let at = clearedCount; at < game.clearedCount; at++)
      clearedCells.push(game.clearOrder[at]);
    adviser = adviser.after(advice, viewOf(game), clearedCells);
  }
}
