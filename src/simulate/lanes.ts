import type { Schedule, Series } from './series.ts';
import { batchOf } from './series.ts';

/** A thread or a bot that plays games, one batch at a time. */
export type Lane<Result> = (games: number[]) => Promise<Result[]>;

/** Limits memory: finished games that wait for an earlier one may have this many cells in all. */
const WAITING_CELLS = 200_000;

/** Shares a series out among lanes, and reports each game in order. A failure stops every lane. */
export async function playInLanes<Result>(
  { recipe: { settings } }: Series,
  schedule: Schedule,
  batchSize: number,
  lanes: readonly Lane<Result>[],
  onGame: (result: Result) => void,
): Promise<void> {
  const games = schedule.length;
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
        waiting.set(first, await lane(batchOf(schedule, first, taken - first)));
        report();
      }
    } catch (error) {
      hasFailed = true;
      throw error;
    }
  }

  await Promise.all(lanes.map(work));
}
