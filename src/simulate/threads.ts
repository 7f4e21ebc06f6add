import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { GameError } from '../errors.ts';
import { type GameResult, type Lane, playBatch, playInLanes, type Series } from './series.ts';

export interface Threads {
  /** How many threads play, including this one. */
  readonly jobs: number;
  /** The path of the bundle of `worker.ts`. */
  readonly workerPath: string;
}

/** A batch has about this many cells: enough to be worth a message, and still quick to play. */
const BATCH_CELLS = 4000;
/**
 * A worker gets several batches ahead, so that it does not idle while this thread plays its own.
 */
const LANES_A_WORKER = 4;

function lanesOf(worker: Worker): Lane<GameResult>[] {
  const asked: { resolve(batch: GameResult[]): void; reject(error: Error): void }[] = [];
  worker.on('message', (batch: GameResult[]) => asked.shift()?.resolve(batch));
  // An error loses its class when it crosses threads.
  worker.on('error', (error: GameError) =>
    asked
      .shift()
      ?.reject(error.code === 'no-guess-failed' ? new GameError(error.code, error.message) : error),
  );
  const lane: Lane<GameResult> = (first, count) =>
    new Promise((resolve, reject) => {
      asked.push({ resolve, reject });
      worker.postMessage([first, count]);
    });
  return Array(LANES_A_WORKER).fill(lane);
}

/** Lets the solver play a series. A game depends on its seed alone, so threads change nothing. */
export async function playOnThreads(
  series: Series,
  { jobs, workerPath }: Threads,
  onGame: (played: GameResult) => void,
): Promise<void> {
  const { games, recipe } = series;
  const batchSize = Math.ceil(BATCH_CELLS / (recipe.settings.rows * recipe.settings.cols));
  const workers = Array.from(
    { length: Math.min(jobs, games) - 1 },
    () => new Worker(workerPath, { workerData: series }),
  );
  const ownLane: Lane<GameResult> = async (first, count) => {
    await nextTurn();
    return playBatch(series, first, count);
  };
  const lanes = workers.map(lanesOf);
  // Interleave the workers' lanes, so that even a few games are spread over all threads.
  const inTurns = Array.from({ length: LANES_A_WORKER }, (_, turn) =>
    lanes.map((own) => own[turn]),
  );
  try {
    await playInLanes(series, batchSize, [ownLane, ...inTurns.flat()], onGame);
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
