import { makeMove } from '../engine/actions.ts';
import { type Place, placeOf } from '../engine/grid.ts';
import type { Status } from '../engine/position.ts';
import { within } from '../errors.ts';
import { makeGameId } from '../formats/game-id.ts';
import { checkSeed } from '../formats/values.ts';
import { autoplay } from '../game/autoplay.ts';
import { type Recipe, randomSeed } from '../game/deal.ts';
import type { Game } from '../game/game.ts';
import { dealGame } from '../game/new-game.ts';
import type { Strategy } from '../solver/conclusions.ts';
import { placeName } from '../words.ts';

/** Games that differ only in their seeds: `SEED-0`, `SEED-1` and so on. */
export interface Series {
  readonly recipe: Recipe;
  readonly seed: string;
  readonly games: number;
  readonly strategy: Strategy;
  /** Where the first clear is made for every player. Without it, each player chooses. */
  readonly start?: Place;
  /** If false, `moves` is left empty, which is quicker. */
  readonly recordsMoves: boolean;
}

/** How one game of a series went. */
export interface GameResult {
  readonly game: number;
  readonly seed: string;
  readonly status: Status;
  /** Script lines that replay it. */
  readonly moves: readonly string[];
}

export function* everyGame({ games }: Series): Generator<number> {
  for (let game = 0; game < games; game++) yield game;
}

/** Validates the seed of a series, or draws one. */
export function seriesSeed(games: number, seed = randomSeed()): string {
  checkSeed(seed);
  within(`With "-${games - 1}" added for the last game, the seed is too long`, () =>
    checkSeed(`${seed}-${games - 1}`),
  );
  return seed;
}

export function seedOf({ seed }: Pick<Series, 'seed'>, game: number): string {
  return `${seed}-${game}`;
}

/** Returns a function that gives the arguments of `new` for a seed. They name no file. */
export function newArgumentsOf({ settings, answerGrid }: Recipe): (seed: string) => string[] {
  const { rows, cols, bombs, firstClear, start, noGuess, logic, autoFinish } = settings;
  const board = answerGrid
    ? ['--game-id', makeGameId({ rows, cols, answerGrid, start })]
    : [`${rows}x${cols}`, '--bombs', String(bombs)];
  if (noGuess && start !== undefined)
    board.push('--no-guess', '--start', placeName(placeOf(settings, start)));
  if (logic) board.push('--logic', logic);
  if (autoFinish) board.push('--auto-finish');
  // Joined by `=`, a seed may begin with dashes.
  return (seed) => [...board, '--first-clear', firstClear, `--seed=${seed}`];
}

/** Returns a game as its player gets it, after any first clear of ours. */
export function openedGame(series: Series, index: number): Game {
  const { recipe, start } = series;
  const game = dealGame(recipe, { seed: seedOf(series, index), seedDrawn: false });
  if (start) game.clear(start.row, start.col);
  return game;
}

/** Moves the last clear after the last marks, so that a win replays with or without auto-finish. */
function replayableMoves(game: Game): string[] {
  const moves = game.history();
  const lastClear = moves.findLastIndex(({ verb }) => verb === 'clear');
  if (moves.at(-1)?.verb === 'finish' && lastClear >= 0)
    moves.splice(-1, 0, ...moves.splice(lastClear, 1));
  return moves.map(makeMove);
}

/** Lets the solver play some games of a series. */
export function playBatch(series: Series, games: readonly number[]): GameResult[] {
  return games.map((index) => {
    const game = openedGame(series, index);
    if (game.status === 'playing') autoplay(game, { strategy: series.strategy });
    const moves = series.recordsMoves ? replayableMoves(game) : [];
    return { game: index, seed: seedOf(series, index), status: game.status, moves };
  });
}
