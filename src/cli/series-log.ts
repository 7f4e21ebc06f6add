import { closeSync, openSync } from 'node:fs';
import { GameError, systemReason } from '../errors.ts';
import { jsonText, printable } from '../escape.ts';
import type { Played } from '../simulate/series.ts';
import { Tally } from '../simulate/statistics.ts';
import { progressBar } from '../simulate/summary.ts';
import { writeAll } from '../store/streams.ts';
import { note, writeOutput } from './call.ts';
import type { Call } from './command.ts';
import { widthOf } from './io.ts';
import { PIPE } from './options.ts';

const PROGRESS_EVERY_MS = 200;
/** Back to the start of the line, and erase it. */
const ERASE_LINE = '\r\x1b[K';
const NOTED_FORFEITS = 3;

/** Follows a series game by game: the tally, the results file, the progress bar and forfeits. */
export class SeriesLog {
  readonly tally = new Tally();
  private readonly descriptor: number | undefined;
  private readonly showsProgress: boolean;
  private shownAt = 0;

  constructor(
    private readonly call: Call,
    private readonly games: number,
    private readonly resultsPath: string | undefined,
  ) {
    const { shared, io } = call;
    this.showsProgress =
      !shared.quiet &&
      io.stderr.kind() === 'terminal' &&
      io.env.TERM !== 'dumb' &&
      resultsPath !== PIPE;
    this.descriptor =
      resultsPath === undefined || resultsPath === PIPE
        ? undefined
        : this.writing(() => openSync(resultsPath, 'w'));
  }

  private writing<Value>(step: () => Value): Value {
    try {
      return step();
    } catch (error) {
      throw new GameError(
        'output-failed',
        `Can't write the results to ${this.resultsPath}: ${systemReason(error)}.`,
      );
    }
  }

  add(played: Played & { readonly forfeit?: string }): void {
    const { call, tally, descriptor } = this;
    const { game, seed, status, moves, forfeit } = played;
    tally.add(played);
    if (this.resultsPath !== undefined) {
      const line = `${jsonText({ game, seed, status, moves, forfeit })}\n`;
      if (descriptor === undefined) writeOutput(call.io.stdout, line);
      else this.writing(() => writeAll(descriptor, line));
    }
    if (forfeit !== undefined && tally.forfeits <= NOTED_FORFEITS) {
      this.eraseProgress();
      const more =
        tally.forfeits === NOTED_FORFEITS ? ' Later forfeits show only in --results.' : '';
      note(call, printable(`Game ${game} is forfeit. ${forfeit}${more}`));
    }
    if (!this.showsProgress || Date.now() - this.shownAt < PROGRESS_EVERY_MS) return;
    this.shownAt = Date.now();
    const { stderr, env } = call.io;
    stderr.write(
      ERASE_LINE + progressBar(tally.games, this.games, tally.wins, widthOf(stderr, env)),
    );
  }

  private eraseProgress(): void {
    if (this.showsProgress) this.call.io.stderr.write(ERASE_LINE);
  }

  close(): void {
    this.eraseProgress();
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}
