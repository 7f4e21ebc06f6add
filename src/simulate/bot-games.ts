import type { Status } from '../engine/position.ts';
import { GameError } from '../errors.ts';
import type { BotRules } from './bot-play.ts';
import { BotGame } from './bot-play.ts';
import { BotProcess, Forfeit } from './bot-process.ts';
import type { BotResult } from './bot-result.ts';
import { resultOf } from './bot-result.ts';
import type { Receiver } from './in-order.ts';
import { Listening } from './listening.ts';
import type { Series } from './series.ts';
import { openedGame } from './series.ts';
import type { Threads } from './threads.ts';
import { SolverThread } from './threads.ts';
import type { Watchdog } from './watchdog.ts';

// Lets bots play a series, beside the solver.

/** Here `jobs` is how many runs of the command play at once. */
export interface BotOptions extends Threads {
  readonly command: string;
  readonly timeoutSeconds: number;
  readonly rules: BotRules;
  readonly watchdog: Watchdog;
}

/** The games of a series that are still to be played. */
export interface Schedule {
  readonly length: number;
  readonly games: Iterator<number>;
}

/** Without a limit, V8 keeps enlarging the space for new objects during a long series. */
const RIVAL_HEAP = { maxYoungGenerationSizeMb: 12 };

/** Runs the bot of one job, and restarts it after each forfeit. */
class BotRunner {
  private bot: BotProcess | undefined;
  private isClosed = false;
  private readonly listening = new Listening();

  constructor(
    private readonly series: Series,
    private readonly options: BotOptions,
    private readonly record: (played: BotResult) => void,
  ) {}

  /** Lets the bot play a game. The game is recorded before the bot hears that it has ended. */
  async play(index: number, solver: Status): Promise<void> {
    const game = new BotGame(openedGame(this.series, index), index, this.options.rules);
    const bot = this.bot ?? (await this.start());
    const played = await this.resultWith(bot, game, solver);
    this.checkOpen();
    this.record(played);
    if (played.forfeit === undefined && (await bot.endGame(game.viewLine()))) return;
    await bot.stop();
    this.bot = undefined;
  }

  private async start(): Promise<BotProcess> {
    const { command, timeoutSeconds } = this.options;
    this.checkOpen();
    this.bot = await BotProcess.start(command, timeoutSeconds, this.listening);
    if (this.isClosed) await this.bot.stop();
    return this.bot;
  }

  private async resultWith(bot: BotProcess, game: BotGame, solver: Status): Promise<BotResult> {
    // The opening may have won the game already.
    if (game.game.status !== 'playing') return resultOf(this.series, game, solver);
    try {
      await game.playWith(bot);
      const played = resultOf(this.series, game, solver);
      // If the bot is an answer behind, its extra line has had time to arrive during the grading.
      await bot.checkInStep();
      return played;
    } catch (error) {
      if (!(error instanceof Forfeit)) throw error;
      game.takeBackEnd();
      return resultOf(this.series, game, solver, error);
    }
  }

  private checkOpen(): void {
    if (this.isClosed) throw new GameError('internal', 'The run was stopped.');
  }

  async dismiss(): Promise<void> {
    await this.bot?.dismiss();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.bot?.stop();
  }
}

/**
 * Lets a bot and the solver play some games of a series, and hands over each as it ends. No process of
 * the bot's outlives it. A run that the watchdog ends first finishes the games that are under way.
 */
export async function playWithBots(
  series: Series,
  schedule: Schedule,
  options: BotOptions,
  receiver: Receiver<BotResult>,
): Promise<void> {
  const { watchdog } = options;
  const record = (played: BotResult) => {
    receiver.add(played);
    watchdog.add(played);
  };
  const length = Math.min(options.jobs, schedule.length);
  const runners = Array.from({ length }, () => new BotRunner(series, options, record));
  const rival = new SolverThread(
    { ...series, recordsMoves: false },
    options.workerPath,
    RIVAL_HEAP,
  );
  // The solver plays each board first, so that a bot's finished game never waits for it.
  const solved = rival.results(schedule.games);

  async function work(runner: BotRunner): Promise<void> {
    for (await receiver.ready(); !watchdog.complaint(); await receiver.ready()) {
      const { value: next } = await solved.next();
      if (!next) return;
      await runner.play(next.game, next.status);
    }
  }

  try {
    await Promise.all(runners.map(work));
    const complaint = watchdog.finalComplaint();
    if (complaint) throw new GameError('bad-bot', complaint);
    await Promise.all(runners.map((runner) => runner.dismiss()));
  } finally {
    rival.stop();
    await Promise.all(runners.map((runner) => runner.close()));
  }
}
