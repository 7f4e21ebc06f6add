import type { Move, MoveResult } from '../engine/actions.ts';
import type { Logic } from '../engine/settings.ts';
import { Adviser } from '../solver/adviser.ts';
import type { Strategy } from '../solver/conclusions.ts';
import { type AutoResult, isGuess, type Reason, type Suggestion } from '../solver/conclusions.ts';
import { LevelAdviser } from '../solver/level-adviser.ts';
import type { Game, Seat } from './game.ts';

export type AutoMove = { move: Suggestion; result: MoveResult; reason?: Reason };

export interface AutoOptions {
  readonly strategy?: Strategy;
  /** Stop before a guess. */
  readonly noGuess?: boolean;
  /** Make only the moves that this level of logic proves. */
  readonly logic?: Logic;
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

/** Makes a move that an adviser has just named, and returns the cells that it cleared. */
function follow<Advice extends Suggestion>(
  { position, play, clearedSince }: Seat,
  adviser: { reasonFor(move: Advice): Reason | undefined },
  move: Advice,
  options: AutoOptions,
): number[] {
  const reason = options.explain ? adviser.reasonFor(move) : undefined;
  const { clearedCount } = position;
  const result = play(moveOf(move));
  options.afterMove?.({ move, result, reason });
  return clearedSince(clearedCount);
}

function playLevel(seat: Seat, level: Logic, options: AutoOptions): AutoResult {
  const { position } = seat;
  const adviser = new LevelAdviser(position, level);
  let moves = 0;
  for (; position.status === 'playing' && moves !== options.steps; moves++) {
    const move = adviser.advise();
    if (!move) return { moves, guesses: 0, need: adviser.need };
    adviser.see(follow(seat, adviser, move, options));
  }
  return { moves, guesses: 0 };
}

function playBest(seat: Seat, options: AutoOptions): AutoResult {
  const { position } = seat;
  const played = { moves: 0, guesses: 0 };
  let adviser = new Adviser(position, options.strategy);
  while (position.status === 'playing') {
    const advice = adviser.advise();
    if (options.noGuess && isGuess(advice)) return { ...played, nextGuess: advice };
    const cleared = follow(seat, adviser, advice, options);
    if (advice.action === 'clear' && isGuess(advice)) played.guesses++;
    if (++played.moves === options.steps || position.status !== 'playing') break;
    adviser = adviser.after(advice, cleared);
  }
  return played;
}

/** Follows the solver's advice until the game ends or an option stops it. Throws if it has ended already. */
export function autoplay(game: Game, options: AutoOptions = {}): AutoResult {
  const seat = game.seat();
  return options.logic ? playLevel(seat, options.logic, options) : playBest(seat, options);
}
