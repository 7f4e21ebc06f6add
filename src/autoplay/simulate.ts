import { Worker } from 'node:worker_threads';
import { GameError } from '../errors.ts';
import { newTally, PLAYED, playSeries, type Series, WON } from './series.ts';

export interface Threads {
  /** This thread is one of them. */
  readonly jobs: number;
  /** The build of `worker.ts`. */
  readonly workerPath: string;
  readonly onProgress?: (played: number, wins: number) => void;
}

export interface WinRate {
  readonly wins: number;
  readonly winRate: number;
  readonly interval95: readonly [number, number];
}

const NORMAL_95 = 1.959964;

/** Wilson's score interval, which stays sound near 0 and 1 and for few games. */
export function interval95(wins: number, games: number): [number, number] {
  const square = NORMAL_95 * NORMAL_95;
  const middle = (wins + square / 2) / (games + square);
  const margin =
    (NORMAL_95 * Math.sqrt((wins * (games - wins)) / games + square / 4)) / (games + square);
  return [wins === 0 ? 0 : middle - margin, wins === games ? 1 : middle + margin];
}

/** Resolves when a thread ends, with its error if it had one. */
function endOf(worker: Worker): Promise<Error | undefined> {
  return new Promise((resolve) => {
    worker.on('exit', () => resolve(undefined));
    // An error loses its class on the way between threads.
    worker.on('error', (error: GameError) =>
      resolve(error.code === 'no-guess-failed' ? new GameError(error.code, error.message) : error),
    );
  });
}

/** Plays a series. Each game depends on its seed alone, so the threads don't change the result. */
export async function simulate(
  series: Series,
  { jobs, workerPath, onProgress }: Threads,
): Promise<WinRate> {
  const tally = newTally();
  const ends = Array.from({ length: Math.min(jobs, series.games) - 1 }, () =>
    endOf(new Worker(workerPath, { workerData: { series, tally } })),
  );
  playSeries(series, tally, () =>
    onProgress?.(Atomics.load(tally, PLAYED), Atomics.load(tally, WON)),
  );
  for (const error of await Promise.all(ends)) if (error) throw error;
  const wins = Atomics.load(tally, WON);
  return { wins, winRate: wins / series.games, interval95: interval95(wins, series.games) };
}
