import type { Status } from '../engine/position.ts';
import type { GameState, History } from '../engine/state.ts';
import { makeMove } from '../formats/move.ts';
import { autoplay } from '../game/autoplay.ts';
import { deal, type Recipe } from '../game/deal.ts';
import type { Strategy } from '../solver/conclusions.ts';

/** Games that differ only in their seeds: `SEED-0`, `SEED-1` and so on. */
export interface Series {
  readonly recipe: Recipe;
  readonly seed: string;
  readonly games: number;
  readonly strategy: Strategy;
  /** Otherwise `moves` is left empty, which is quicker. */
  readonly recordsMoves: boolean;
}

/** How one game of a series went. */
export interface Played {
  readonly game: number;
  readonly seed: string;
  readonly status: Status;
  /** Script lines that replay it. */
  readonly moves: readonly string[];
}

export function seedOf({ seed }: Series, game: number): string {
  return `${seed}-${game}`;
}

export function dealGame(series: Series, game: number): GameState {
  return deal(series.recipe, { seed: seedOf(series, game), seedDrawn: false });
}

/** With the last marks before the last clear, a win replays with or without auto-finish. */
function scriptOf(moves: History['moves']): string[] {
  const lines = moves.map(makeMove);
  const lastClear = moves.findLastIndex(({ verb }) => verb === 'clear');
  if (lines.at(-1) === 'finish' && lastClear >= 0)
    lines.splice(-1, 0, ...lines.splice(lastClear, 1));
  return lines;
}

/** Lets the solver play some games of a series. */
export function playBatch(series: Series, first: number, count: number): Played[] {
  return Array.from({ length: count }, (_, at) => {
    const game = first + at;
    const state = dealGame(series, game);
    autoplay(state, { strategy: series.strategy });
    const moves = series.recordsMoves ? scriptOf(state.history.moves) : [];
    return { game, seed: seedOf(series, game), status: state.position.status, moves };
  });
}
