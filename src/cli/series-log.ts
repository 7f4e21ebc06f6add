import { jsonText, printable } from '../escape.ts';
import { USUAL_WIDTH } from '../render/text/layout.ts';
import type { BotResult } from '../simulate/bot-result.ts';
import { type ResultsIndex, ResultsWriter } from '../simulate/results-file.ts';
import type { GameResult, Series } from '../simulate/series.ts';
import { newArgumentsOf } from '../simulate/series.ts';
import { progressBar } from '../simulate/summary.ts';
import type { Tally } from '../simulate/tally.ts';
import { sentences } from '../words.ts';
import type { Call } from './call.ts';
import { PIPE, statedWidth, writeTo } from './io.ts';

const PROGRESS_EVERY_MS = 200;
/** Back to the start of the line, and erase it. */
const ERASE_LINE = '\r\x1b[K';
const NOTED_FORFEITS = 3;

/** Stops a series whose results nobody reads any more. */
export class ReaderGone extends Error {}

/** Where the lines of `--results` go. */
export interface ResultsTarget {
  readonly path: string;
  /** The index of a file that is resumed. */
  readonly index?: ResultsIndex;
  /** The options of the run that change a bot's result, which each line records. */
  readonly options?: string[];
}

/** Reports a series as it runs: its tally, its results, the progress bar and the first forfeits. */
export class SeriesLog {
  private readonly writer: ResultsWriter | undefined;
  private readonly newArguments: (seed: string) => string[];
  private readonly showsProgress: boolean;
  private shownAt = 0;
  private forfeits = 0;

  constructor(
    private readonly call: Call,
    private readonly series: Series,
    private readonly tally: Tally,
    private readonly results?: ResultsTarget,
  ) {
    const { stderr, env } = call.io;
    const isLive = stderr.kind() === 'terminal' && env.TERM !== 'dumb';
    this.showsProgress = isLive && !call.options.quiet && results?.path !== PIPE;
    this.newArguments = newArgumentsOf(series.recipe);
    if (results && results.path !== PIPE)
      this.writer = new ResultsWriter(results.path, results.index);
  }

  add(played: GameResult & Pick<BotResult, 'forfeit' | 'failed'>): void {
    this.tally.add(played);
    if (this.results) this.write(played, this.results);
    if (played.forfeit !== undefined && ++this.forfeits <= NOTED_FORFEITS) {
      const start = `Game ${played.game} ${played.failed ? 'failed' : 'is forfeit'}.`;
      const more = this.forfeits === NOTED_FORFEITS && 'Later forfeits show only in --results.';
      this.showProgress('');
      this.call.printer.note(printable(sentences(start, played.forfeit, more)));
    }
    if (Date.now() - this.shownAt < PROGRESS_EVERY_MS) return;
    this.shownAt = Date.now();
    const { stderr, env } = this.call.io;
    this.showProgress(
      progressBar(this.tally, this.series, statedWidth(stderr, env) ?? USUAL_WIDTH),
    );
  }

  close(): void {
    this.showProgress('');
    this.writer?.close();
  }

  private write(played: GameResult, { options = [] }: ResultsTarget): void {
    const replay = { new: this.newArguments(played.seed), ...(options.length > 0 && { options }) };
    const line = `${jsonText({ ...played, ...replay })}\n`;
    if (this.writer) this.writer.append(played.game, line);
    else if (!writeTo(this.call.io.stdout, line)) throw new ReaderGone();
  }

  private showProgress(bar: string): void {
    if (this.showsProgress) this.call.io.stderr.write(ERASE_LINE + bar);
  }
}
