import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ResourceLimits, Worker } from 'node:worker_threads';
import { GameError } from '../errors.ts';
import { InOrder } from './in-order.ts';
import { everyGame, type GameResult, playBatch, type Series } from './series.ts';

export interface Threads {
  /** How many threads may run the solver. There are never more than cores. */
  readonly jobs: number;
  /** The path of the bundle of `worker.ts`. */
  readonly workerPath: string;
}

/** Plays games on some thread, one batch at a time. */
type Lane = (games: number[]) => Promise<GameResult[]>;

/** A batch has about this many cells: enough to be worth a message, and still quick to play. */
const BATCH_CELLS = 4000;
/** A worker gets several batches ahead, so that it does not idle while this thread plays. */
const LANES_A_WORKER = 4;

/** A thread on which the solver plays batches of a series, in the order of asking. */
export class SolverThread {
  private readonly worker: Worker;
  private readonly asked: { resolve(batch: GameResult[]): void; reject(error: Error): void }[] = [];
  private failure: Error | undefined;

  constructor(
    private readonly series: Series,
    workerPath: string,
    resourceLimits?: ResourceLimits,
  ) {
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

  readonly play: Lane = (games) =>
    new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.asked.push({ resolve, reject });
      this.worker.postMessage(games);
    });

  /** Yields the result of each of some games. It keeps a batch ahead, so that its caller seldom waits. */
  async *results(games: Iterator<number>): AsyncGenerator<GameResult, undefined> {
    const playNext = () => this.play(nextBatch(games, batchSizeOf(this.series)));
    for (let batch = await playNext(); batch.length > 0; ) {
      const next = playNext();
      // A failure is reported once a game of that batch is asked for.
      next.catch(() => {});
      yield* batch;
      batch = await next;
    }
  }

  stop(): void {
    void this.worker.terminate();
  }
}

function batchSizeOf({ recipe: { settings } }: Series): number {
  return Math.ceil(BATCH_CELLS / (settings.rows * settings.cols));
}

/** Takes up to `count` of some games. */
function nextBatch(games: Iterator<number>, count: number): number[] {
  const batch: number[] = [];
  while (batch.length < count) {
    const { done, value } = games.next();
    if (done) break;
    batch.push(value);
  }
  return batch;
}

/** Shares a series out among lanes, and reports each game in order. A failure stops every lane. */
async function playInLanes(
  series: Series,
  lanes: readonly Lane[],
  onGame: (played: GameResult) => void,
): Promise<void> {
  const games = everyGame(series);
  const inOrder = new InOrder(series, onGame);
  let left = series.games;
  let hasFailed = false;

  async function work(lane: Lane): Promise<void> {
    try {
      while (left > 0 && !hasFailed) {
        // Batches shrink towards the end, so that the lanes finish together.
        const size = Math.min(batchSizeOf(series), Math.ceil(left / (2 * lanes.length)));
        left -= size;
        for (const played of await lane(nextBatch(games, size)))
          if (!hasFailed) inOrder.add(played);
        await inOrder.ready();
      }
    } catch (error) {
      hasFailed = true;
      throw error;
    }
  }

  await Promise.all(lanes.map(work));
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
  const ownLane: Lane = async (games) => {
    await nextTurn();
    return playBatch(series, games);
  };
  // Interleave the workers' lanes, so that even a few games are spread over all threads.
  const lanes = Array.from({ length: LANES_A_WORKER }, () => workers.map(({ play }) => play));
  try {
    await playInLanes(series, [ownLane, ...lanes.flat()], onGame);
  } finally {
    for (const worker of workers) worker.stop();
  }
}
