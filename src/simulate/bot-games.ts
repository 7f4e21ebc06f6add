import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Status } from '../engine/position.ts';
import { GameError } from '../errors.ts';
import { counted } from '../words.ts';
import type { BotRules } from './bot-play.ts';
import { BotGame } from './bot-play.ts';
import { BotProcess, Forfeit } from './bot-process.ts';
import type { BotResult } from './bot-result.ts';
import { resultOf } from './bot-result.ts';
import type { Lane } from './lanes.ts';
import { playInLanes } from './lanes.ts';
import type { Schedule, Series } from './series.ts';
import { dealGame } from './series.ts';
import type { Threads } from './threads.ts';
import { SolverThread } from './threads.ts';

// Lets bots play a series, beside the solver.

/** Here `jobs` is how many runs of the command play at once. */
export interface BotOptions extends Threads {
  readonly command: string;
  readonly timeoutSeconds: number;
  readonly rules: BotRules;
}

/** So many failures in a row, or forfeits with no move at all, mean that the bot can't play now. */
const HOPELESS_GAMES = 10;
/** Without a limit, V8 keeps enlarging the space for new objects during a long series. */
const RIVAL_HEAP = { maxYoungGenerationSizeMb: 12 };

/** Runs the bot of one job, and restarts it after each forfeit. */
class BotRunner {
  private bot: BotProcess | undefined;
  private isClosed = false;
  /** The bot plays one game at a time, so each waits for the one before. */
  private lastGame: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: BotOptions) {}

  private checkOpen(): void {
    if (this.isClosed) throw new GameError('internal', 'The run was stopped.');
  }

  private async playNow(game: BotGame): Promise<Forfeit | undefined> {
    this.checkOpen();
    this.bot ??= await BotProcess.start(this.options.command, this.options.timeoutSeconds);
    try {
      await game.playWith(this.bot);
      return undefined;
    } catch (error) {
      if (!(error instanceof Forfeit)) throw error;
      await this.bot.stop();
      this.bot = undefined;
      this.checkOpen();
      return error;
    }
  }

  /** Lets the bot play a game, once it is free. If it forfeits, stops it and returns the reason. */
  play(game: BotGame): Promise<Forfeit | undefined> {
    const playing = this.lastGame.then(() => this.playNow(game));
    this.lastGame = playing;
    return playing;
  }

  async dismiss(): Promise<void> {
    await this.bot?.dismiss();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.bot?.stop();
  }
}

/** Ends a run whose bot can't play, so that it does not fail at every game of a long series. */
class Watchdog {
  private games = 0;
  private forfeits = 0;
  private failuresInARow = 0;
  private lastForfeit: string | undefined;

  /** `hasMoved` is true from the start of a resumed run. */
  constructor(
    private readonly schedule: Schedule,
    private hasMoved: boolean,
  ) {}

  check({ moves, forfeit, failed }: BotResult): void {
    this.games++;
    this.hasMoved ||= moves.length > 0;
    this.lastForfeit = forfeit ?? this.lastForfeit;
    this.failuresInARow = failed ? this.failuresInARow + 1 : 0;
    if (forfeit !== undefined) this.forfeits++;
    const mostForfeits = this.games === this.schedule.length ? 1 : HOPELESS_GAMES;
    if (!this.hasMoved && this.forfeits >= mostForfeits)
      this.giveUp(`forfeited ${counted(this.forfeits, 'game')}, and never made a move`);
    if (this.failuresInARow === HOPELESS_GAMES)
      this.giveUp(`failed ${HOPELESS_GAMES} games in a row`);
  }

  private giveUp(deed: string): never {
    throw new GameError('bad-bot', `The bot ${deed}. ${this.lastForfeit}`);
  }
}

/** Lets a bot and the solver play some games of a series. No process of the bot's outlives it. */
export async function playWithBots(
  series: Series,
  schedule: Schedule,
  options: BotOptions,
  onGame: (played: BotResult) => void,
): Promise<void> {
  if (schedule.length === 0) return;
  const length = Math.min(options.jobs, schedule.length);
  const runners = Array.from({ length }, () => new BotRunner(options));
  const rival = new SolverThread(
    { ...series, recordsMoves: false },
    options.workerPath,
    RIVAL_HEAP,
  );
  const rivalStatuses = rival.statuses(series, schedule);
  const watchdog = new Watchdog(schedule, schedule.length < series.games);

  const laneOf =
    (runner: BotRunner): Lane<BotResult> =>
    async ([index]) => {
      const game = new BotGame(dealGame(series, index), index, options.rules);
      const [solver, forfeit] = await Promise.all([rivalStatuses.next(), runner.play(game)]);
      // Let the next game's first view go out, so that the bot thinks while we grade.
      await nextTurn();
      return [resultOf(series, game, solver.value as Status, forfeit)];
    };
  // Two lanes for each bot, so that its next game is ready when one ends.
  const lanes = [...runners, ...runners].map(laneOf);
  try {
    await playInLanes(series, schedule, 1, lanes, (played) => {
      onGame(played);
      watchdog.check(played);
    });
    await Promise.all(runners.map((runner) => runner.dismiss()));
  } finally {
    rival.stop();
    await Promise.all(runners.map((runner) => runner.close()));
  }
}
