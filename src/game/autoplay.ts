import type { Move, MoveResult } from '../engine/actions.ts';
import { Adviser } from '../solver/adviser.ts';
import type { Strategy } from '../solver/conclusions.ts';
import { type AutoResult, isGuess, type Reason, type Suggestion } from '../solver/conclusions.ts';
import type { Game } from './game.ts';

export type AutoMove = { move: Suggestion; result: MoveResult; reason?: Reason };

export interface AutoOptions {
  readonly strategy?: Strategy;
  /** Stop before a guess. */
  readonly noGuess?: boolean;
  /** Stop after this many moves. */
  readonly steps?: number;
  readonly afterMove?: (made: AutoMove) => void;
  /** Give `afterMove` the reason for each move. */
  readonly explain?: boolean;
}

function moveOf({ action, row, col }: Suggestion): Move {
  if (action === 'finish') return { verb: 'finish' };
  return { verb: action === 'clear' ? 'clear' : 'mark', row, col };
}

/** Follows the solver's advice until the game ends or an option stops it. Throws if it has ended already. */
export function autoplay(game: Game, options: AutoOptions = {}): AutoResult {
  const { position, play, clearedSince } = game.seat();
  const played = { moves: 0, guesses: 0 };
  let adviser = new Adviser(position, options.strategy);
  while (position.status === 'playing') {
    const advice = adviser.advise();
    if (options.noGuess && isGuess(advice)) return { ...played, nextGuess: advice };
    const reason = options.explain ? adviser.reasonFor(advice) : undefined;
    const { clearedCount } = position;
    const result = play(moveOf(advice));
    options.afterMove?.({ move: advice, result, reason });
    if (advice.action === 'clear' && isGuess(advice)) played.guesses++;
    if (++played.moves === options.steps || position.status !== 'playing') break;
    adviser = adviser.after(advice, clearedSince(clearedCount));
  }
  return played;
}
