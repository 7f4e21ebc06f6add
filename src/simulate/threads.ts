import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ResourceLimits, Worker } from 'node:worker_threads';
import type { Status } from '../engine/position.ts';
import { GameError } from '../errors.ts';
import type { GameResult, Lane, Series } from './series.ts';
import { playBatch, playInLanes } from './series.ts';

export interface Threads {
  /** How many threads may run the solver. There are never more than cores. */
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
/** Without a limit, V8 keeps enlarging the space for new objects during a long series. */
const RIVAL_HEAP: ResourceLimits = { maxYoungGenerationSizeMb: 12 };

/**
 * A thread on which the solver plays batches of a series, in the order in which they are asked for.
 */
class SolverThread {
  private readonly worker: Worker;
  private readonly asked: { resolve(batch: GameResult[]): void; reject(error: Error): void }[] = [];
  private failure: Error | undefined;

  constructor(series: Series, workerPath: string, resourceLimits?: ResourceLimits) {
    this.worker = new Worker(workerPath, { workerData: series, resourceLimits });
    this.worker.on('message', (batch: GameResult[]) => this.asked.shift()?.resolve(batch));
    this.worker.on('error', (error: GameError) => {
      // An error loses its class when it crosses threads.
      this.failure =
        error.code === 'no-guess-failed' ? new GameError(error.code, error.message) : error;
      for (const { reject } of this.asked.splice(0)) reject(this.failure);
    });
  }

  readonly play: Lane<GameResult> = (first, count) =>
    new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.asked.push({ resolve, reject });
      this.worker.postMessage([first, count]);
    });

  stop(): void {
    void this.worker.terminate();
  }
}

function batchSizeOf({ recipe: { settings } }: Series): number {
  return Math.ceil(BATCH_CELLS / (settings.rows * settings.cols));
}

/** The solver as a bot's rival. It plays on its own thread, a batch ahead, so that no bot waits. */
export class Rival {
  private readonly thread: SolverThread;
  /** The batch of the last game that was asked for, and the batch after it. */
  private batches: Promise<GameResult[]>[];

  constructor(
    private readonly series: Series,
    workerPath: string,
  ) {
    this.thread = new SolverThread({ ...series, recordsMoves: false }, workerPath, RIVAL_HEAP);
    this.batches = [this.batchFrom(0)];
  }

  private batchFrom(first: number): Promise<GameResult[]> {
    const count = Math.min(batchSizeOf(this.series), this.series.games - first);
    const batch = this.thread.play(first, Math.max(count, 0));
    // A failure is reported once a game of this batch is asked for.
    batch.catch(() => {});
    return batch;
  }

  /** Returns how the solver's game ended. Ask for every game once, in order. */
  async statusOf(game: number): Promise<Status> {
    const size = batchSizeOf(this.series);
    if (game % size === 0) this.batches = [...this.batches.slice(-1), this.batchFrom(game + size)];
    return (await this.batches[0])[game % size].status;
  }

  stop(): void {
    this.thread.stop();
  }
}

export function threadCount({ games }: Series, { jobs }: Threads): number {
  return Math.min(jobs, games, availableParallelism());
}

/** Lets the solver play a series. A game depends on its seed alone, so threads change nothing. */
export async function playOnThreads(
  series: Series,
  threads: Threads,
  onGame: (played: GameResult) => void,
): Promise<void> {
  const workers = Array.from(
    { length: threadCount(series, threads) - 1 },
    () => new SolverThread(series, threads.workerPath),
  );
  const ownLane: Lane<GameResult> = async (first, count) => {
    await nextTurn();
    return playBatch(series, first, count);
  };
  // Interleave the workers' lanes, so that even a few games are spread over all threads.
  const lanes = Array.from({ length: LANES_A_WORKER }, () => workers.map(({ play }) => play));
  try {
    await playInLanes(series, batchSizeOf(series), [ownLane, ...lanes.flat()], onGame);
  } finally {
    for (const worker of workers) worker.stop();
  }
}
