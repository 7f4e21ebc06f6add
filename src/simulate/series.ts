import { makeMove } from '../engine/actions.ts';
import { placeOf } from '../engine/grid.ts';
import type { Status } from '../engine/position.ts';
import { within } from '../errors.ts';
import { makeGameId } from '../formats/game-id.ts';
import { checkSeed } from '../formats/values.ts';
import { type Recipe, randomSeed } from '../game/deal.ts';
import { Game } from '../game/game.ts';
import type { Grade, Strategy } from '../solver/conclusions.ts';
import { placeName } from '../words.ts';

/** Games that differ only in their seeds: `SEED-0`, `SEED-1` and so on. */
export interface Series {
  readonly recipe: Recipe;
  readonly seed: string;
  readonly games: number;
  readonly strategy: Strategy;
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
  /** This and the rest are only for a bot's game: the solver's result on the same board. */
  readonly solver?: Status;
  /** The grade of the move that hit a bomb, if one did. */
  readonly lostBy?: Exclude<Grade, 'sure'>;
  /** Present if that move was a poor guess. */
  readonly poor?: true;
  /** Why the bot forfeited, if it did. */
  readonly forfeit?: string;
}

/** Validates the seed of a series, or draws one. */
export function seriesSeed(games: number, seed = randomSeed()): string {
  checkSeed(seed);
  within(`With "-${games - 1}" added for the last game, the seed is too long`, () =>
    checkSeed(`${seed}-${games - 1}`),
  );
  return seed;
}

export function seedOf({ seed }: Series, game: number): string {
  return `${seed}-${game}`;
}

/** Returns a function that gives the arguments of `new` for a seed. They name no file. */
export function newArgumentsOf({ settings, answerGrid }: Recipe): (seed: string) => string[] {
  const { rows, cols, bombs, firstClear, start, noGuess, autoFinish } = settings;
  const board = answerGrid
    ? ['--game-id', makeGameId({ rows, cols, answerGrid, start })]
    : [`${rows}x${cols}`, '--bombs', String(bombs)];
  if (noGuess && start !== undefined)
    board.push('--no-guess', '--start', placeName(placeOf(settings, start)));
  if (autoFinish) board.push('--auto-finish');
  // Joined by `=`, a seed may begin with dashes.
  return (seed) => [...board, '--first-clear', firstClear, `--seed=${seed}`];
}

export function dealGame(series: Series, game: number): Game {
  return Game.deal(series.recipe, { seed: seedOf(series, game), seedDrawn: false });
}

/** Moves the last clear after the last marks, so that a win replays with or without auto-finish. */
function replayableMoves(game: Game): string[] {
  const moves = game.moves();
  const lastClear = moves.findLastIndex(({ verb }) => verb === 'clear');
  if (moves.at(-1)?.verb === 'finish' && lastClear >= 0)
    moves.splice(-1, 0, ...moves.splice(lastClear, 1));
  return moves.map(makeMove);
}

/** Lets the solver play some games of a series. */
export function playBatch(series: Series, first: number, count: number): GameResult[] {
  return Array.from({ length: count }, (_, at) => {
    const index = first + at;
    const game = dealGame(series, index);
    if (game.status === 'playing') game.auto({ strategy: series.strategy });
    const moves = series.recordsMoves ? replayableMoves(game) : [];
    return { game: index, seed: seedOf(series, index), status: game.status, moves };
  });
}

/** A thread or a bot that plays `count` games from index `first`. It gets one batch at a time. */
export type Lane<Result> = (first: number, count: number) => Promise<Result[]>;

/** Limits memory: finished games that wait for an earlier one may have this many cells in all. */
const WAITING_CELLS = 200_000;

/** Shares a series out among lanes, and reports each game in order. A failure stops every lane. */
export async function playInLanes<Result>(
  { games, recipe: { settings } }: Series,
  batchSize: number,
  lanes: readonly Lane<Result>[],
  onGame: (result: Result) => void,
): Promise<void> {
  const maxWaiting = lanes.length + WAITING_CELLS / (settings.rows * settings.cols * batchSize);
  const waiting = new Map<number, Result[]>();
  const sleepers: (() => void)[] = [];
  let taken = 0;
  let reported = 0;
  let hasFailed = false;

  function report(): void {
    for (let batch = waiting.get(reported); batch && !hasFailed; batch = waiting.get(reported)) {
      waiting.delete(reported);
      reported += batch.length;
      for (const result of batch) onGame(result);
    }
    for (const wake of sleepers.splice(0)) wake();
  }

  async function work(lane: Lane<Result>): Promise<void> {
    try {
      while (taken < games && !hasFailed) {
        if (waiting.size >= maxWaiting) {
          await new Promise<void>((wake) => sleepers.push(wake));
          continue;
        }
        const first = taken;
        // Batches shrink towards the end, so that the lanes finish together.
        taken += Math.min(batchSize, Math.ceil((games - taken) / (2 * lanes.length)));
        waiting.set(first, await lane(first, taken - first));
        report();
      }
    } catch (error) {
      hasFailed = true;
      throw error;
    }
  }

  await Promise.all(lanes.map(work));
}
