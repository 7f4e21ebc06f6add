import { ignoreSystemErrors } from '../errors.ts';
import { jsonText, printable } from '../escape.ts';
import { USUAL_WIDTH } from '../render/text/layout.ts';
import { type BotResult, hasMoved } from '../simulate/bot-result.ts';
import { InOrder, type Receiver } from '../simulate/in-order.ts';
import { ResultsFile } from '../simulate/results-file.ts';
import type { RunFields } from '../simulate/resume.ts';
import type { GameResult, Series } from '../simulate/series.ts';
import { newArgumentsOf } from '../simulate/series.ts';
import { progressBar } from '../simulate/summary.ts';
import type { Tally } from '../simulate/tally.ts';
import { sentences } from '../words.ts';
import type { Call } from './call.ts';
import { PIPE, statedWidth } from './io.ts';
import { type Results, ResultsPipe } from './results.ts';

const PROGRESS_EVERY_MS = 200;
/** Back to the start of the line, and erase it. */
const ERASE_LINE = '\r\x1b[K';
const NOTED_FORFEITS = 3;

type Played = GameResult & Pick<BotResult, 'forfeit' | 'failed' | 'start'>;

/** Reports a series as it runs: its tally, its results, the progress bar and the first forfeits. */
export class SeriesLog implements Receiver<Played> {
  private readonly newArguments: (seed: string) => string[];
  private readonly pipeQueue: InOrder<Played> | undefined;
  private readonly progressTimer: NodeJS.Timeout | undefined;
  private shownBar = '';
  private forfeits = 0;

  /** `run` is present if a bot plays. */
  constructor(
    private readonly call: Call,
    private readonly series: Series,
    private readonly tally: Tally,
    private readonly results?: Results,
    private readonly run?: RunFields,
  ) {
    this.newArguments = newArgumentsOf(series.recipe);
    if (results instanceof ResultsPipe)
      this.pipeQueue = new InOrder(series, (played) => results.append(this.lineOf(played)));
    const { stderr, env } = call.io;
    const isLive = stderr.kind() === 'terminal' && env.TERM !== 'dumb';
    if (!isLive || call.options.quiet || results?.name === PIPE) return;
    this.progressTimer = setInterval(() => this.showProgress(), PROGRESS_EVERY_MS).unref();
    this.showProgress();
  }

  add(played: Played): void {
    this.pipeQueue?.add(played);
    if (this.results instanceof ResultsFile) this.writeTo(this.results, played);
    this.tally.add(played);
    if (played.forfeit !== undefined && ++this.forfeits <= NOTED_FORFEITS) this.noteForfeit(played);
  }

  async ready(): Promise<void> {
    await this.pipeQueue?.ready();
  }

  close(): void {
    clearInterval(this.progressTimer);
    this.draw('');
  }

  private writeTo(file: ResultsFile, played: Played): void {
    file.append(this.lineOf(played));
    // A command with a typo in it finishes no game, or else makes no move.
    if (!played.failed && hasMoved(played)) file.replaceOld();
  }

  private lineOf(played: Played): string {
    const { options = [], player } = this.run ?? {};
    const run = { options: options.length > 0 ? options : undefined, player };
    return `${jsonText({ ...played, new: this.newArguments(played.seed), ...run })}\n`;
  }

  private noteForfeit({ game, forfeit, failed }: Played): void {
    const start = `Game ${game} ${failed ? 'failed' : 'is forfeit'}.`;
    const more =
      this.forfeits === NOTED_FORFEITS && 'Later forfeits and failures show only in --results.';
    this.draw('');
    this.call.printer.note(printable(sentences(start, forfeit, more)));
  }

  private showProgress(): void {
    const { stderr, env } = this.call.io;
    this.draw(progressBar(this.tally, this.series, statedWidth(stderr, env) ?? USUAL_WIDTH));
  }

  private draw(bar: string): void {
    if (bar === this.shownBar) return;
    this.shownBar = bar;
    // A terminal that has gone is no reason to end a long run.
    ignoreSystemErrors(() => this.call.io.stderr.write(ERASE_LINE + bar));
  }
}
