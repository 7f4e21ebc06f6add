import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ResourceLimits, Worker } from 'node:worker_threads';
import type { Status } from '../engine/position.ts';
import { GameError } from '../errors.ts';
import { type Lane, playInLanes } from './lanes.ts';
import type { Schedule } from './series.ts';
import { batchOf, type GameResult, playBatch, type Series, scheduleOf } from './series.ts';

export interface Threads {
  /** How many threads may run the solver. There are never more than cores. */
  readonly jobs: number;
  /** The path of the bundle of `worker.ts`. */
  readonly workerPath: string;
}

/** A batch has about this many cells: enough to be worth a message, and still quick to play. */
const BATCH_CELLS = 4000;
/** A worker gets several batches ahead, so that it does not idle while this thread plays. */
const LANES_A_WORKER = 4;

/** A thread on which the solver plays batches of a series, in the order of asking. */
export class SolverThread {
  private readonly worker: Worker;
  private readonly asked: { resolve(batch: GameResult[]): void; reject(error: Error): void }[] = [];
  private failure: Error | undefined;

  constructor(series: Series, workerPath: string, resourceLimits?: ResourceLimits) {
    this.worker = new Worker(workerPath, { workerData: series, resourceLimits });
    this.worker.on('message', (batch: GameResult[]) => this.asked.shift()?.resolve(batch));
    this.worker.on('error', (error: GameError) => {
      // An error loses its class when it crosses threads.
      this.failure =
        error.code === 'no-guess-failed'
          ? new GameError(error.code, error.message, error.facts)
          : error;
      for (const { reject } of this.asked.splice(0)) reject(this.failure);
    });
  }

  readonly play: Lane<GameResult> = (games) =>
    new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.asked.push({ resolve, reject });
      this.worker.postMessage(games);
    });

  /** Yields how each game of a schedule ended. It keeps a batch ahead, so that its caller seldom waits. */
  async *statuses(series: Series, schedule: Schedule): AsyncGenerator<Status, undefined> {
    const size = batchSizeOf(series);
    const batchFrom = (first: number) => this.play(batchOf(schedule, first, size));
    for (let first = 0, next = batchFrom(0); first < schedule.length; first += size) {
      const batch = await next;
      next = batchFrom(first + size);
      // A failure is reported once a game of that batch is asked for.
      next.catch(() => {});
      for (const { status } of batch) yield status;
    }
  }

  stop(): void {
    void this.worker.terminate();
  }
}

function batchSizeOf({ recipe: { settings } }: Series): number {
  return Math.ceil(BATCH_CELLS / (settings.rows * settings.cols));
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
  const ownLane: Lane<GameResult> = async (games) => {
    await nextTurn();
    return playBatch(series, games);
  };
  // Interleave the workers' lanes, so that even a few games are spread over all threads.
  const lanes = Array.from({ length: LANES_A_WORKER }, () => workers.map(({ play }) => play));
  try {
    await playInLanes(
      series,
      scheduleOf(series),
      batchSizeOf(series),
      [ownLane, ...lanes.flat()],
      onGame,
    );
  } finally {
    for (const worker of workers) worker.stop();
  }
}
