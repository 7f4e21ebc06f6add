import type { MoveResult } from '../engine/actions.ts';
import type { Secret } from '../engine/bombs.ts';
import { cellAt } from '../engine/grid.ts';
import { clear, finish, mark } from '../engine/moves.ts';
import { clearedSince, type GameState } from '../engine/state.ts';
import { Adviser } from '../solver/adviser.ts';
import type { Strategy } from '../solver/conclusions.ts';
import { type AutoResult, isGuess, type Reason, type Suggestion } from '../solver/conclusions.ts';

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

/** Makes a suggested move, and moves the cursor there. The rules never refuse such a move. */
function follow(state: GameState, secret: Secret, move: Suggestion): MoveResult {
  state.position.cursor = cellAt(state.position, move);
  if (move.action === 'finish') return finish(state);
  return (
    move.action === 'clear' ? clear(state, secret, move) : mark(state, move, 'toggle')
  ) as MoveResult;
}

/** Follows the solver's advice until the game ends or an option stops it. */
export function autoplay(
  state: GameState,
  secret: Secret,
  options: AutoOptions,
  keepAlive?: () => void,
): AutoResult {
  const { position } = state;
  const played = { moves: 0, guesses: 0 };
  let adviser = new Adviser(position, options.strategy);
  while (position.status === 'playing') {
    const advice = adviser.advise();
    if (options.noGuess && isGuess(advice)) return { ...played, nextGuess: advice };
    const reason = options.explain ? adviser.reasonFor(advice) : undefined;
    const { clearedCount } = position;
    const result = follow(state, secret, advice);
    keepAlive?.();
    options.afterMove?.({ move: advice, result, reason });
    if (advice.action === 'clear' && isGuess(advice)) played.guesses++;
    if (++played.moves === options.steps || position.status !== 'playing') break;
    adviser = adviser.after(advice, clearedSince(state, clearedCount));
  }
  return played;
}
