import type { GameResult, Series } from './series.ts';

/** Takes the games of a series as they end, in any order. */
export interface Receiver<Result> {
  add(played: Result): void;
  /** Resolves once another game may begin. */
  ready(): Promise<void>;
}

/** Limits memory: finished games that wait for an earlier one may have this many cells in all. */
const WAITING_CELLS = 200_000;

/** Passes on the games of a whole series in their order, from game 0. */
export class InOrder<Result extends GameResult> implements Receiver<Result> {
  private readonly waiting = new Map<number, Result>();
  private readonly maxWaiting: number;
  private readonly sleepers: (() => void)[] = [];
  private next = 0;

  constructor(
    { recipe: { settings } }: Series,
    private readonly passOn: (played: Result) => void,
  ) {
    this.maxWaiting = WAITING_CELLS / (settings.rows * settings.cols);
  }

  add(played: Result): void {
    const { waiting } = this;
    waiting.set(played.game, played);
    for (let due = waiting.get(this.next); due; due = waiting.get(this.next)) {
      waiting.delete(this.next++);
      this.passOn(due);
    }
    for (const wake of this.sleepers.splice(0)) wake();
  }

  async ready(): Promise<void> {
    while (this.waiting.size > this.maxWaiting)
      await new Promise<void>((wake) => this.sleepers.push(wake));
  }
}
