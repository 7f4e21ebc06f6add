import { setImmediate as nextTurn } from 'node:timers/promises';
import { reviewGame } from '../analysis/review.ts';
import { isCellAction, makeMove } from '../engine/actions.ts';
import type { View } from '../engine/view.ts';
import { GameError } from '../errors.ts';
import { parseScript } from '../formats/script.ts';
import type { Game } from '../game/game.ts';
import { jsonOf } from '../render/machine-formats.ts';
import { playAction, playScript } from '../session/changes.ts';
import { describeStatus } from '../wording/moves.ts';
import { counted, quoted } from '../words.ts';
import { BotProcess, Forfeit } from './bot-process.ts';
import { dealGame, type GameResult, playInLanes, type Series, seedOf } from './series.ts';
import { SolverThread, type Threads } from './threads.ts';

const LINES_A_CELL = 4;
/** A line may hold many cells, so the moves need a bound of their own. */
const MOVES_A_CELL = 16;
const HOW_TO_ANSWER =
  'Expected clear, mark or chord, as in "clear 3 4". Send anything else to standard error.';

/** Plays a bot's line, and returns its message. Throws a `Forfeit` if it is refused. */
function playLine(game: Game, line: string): string {
  let cause = HOW_TO_ANSWER;
  try {
    const actions = Array.from(parseScript(line), ({ instruction }) => instruction);
    // A script copies the whole game first, which a single move does not need.
    if (actions.length > 0 && actions.every(isCellAction))
      return (actions.length === 1 ? playAction(game, actions[0]) : playScript(game, line)).message;
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    if (error.code !== 'bad-script') cause = error.message;
  }
  throw new Forfeit(`The bot's line ${quoted(line)} was refused. ${cause}`);
}

function lineFor(view: View, message: string, index: number): string {
  const json = jsonOf({ kind: 'game', view, message });
  json.seed = undefined;
  json.game = index;
  return `${JSON.stringify(json)}\n`;
}

/** Lets a bot play a game to its end, and returns the last line to send it. Throws a `Forfeit`. */
async function playBotGame(bot: BotProcess, game: Game, index: number): Promise<string> {
  let view = game.view();
  let message = describeStatus(view);
  const cells = view.rows * view.cols;
  for (let lines = 0; view.status === 'playing'; lines++) {
    if (lines === LINES_A_CELL * cells || view.turn > MOVES_A_CELL * cells) {
      throw new Forfeit(
        `The bot has not ended the game in ${lines} lines. Does it put a mark on and off again? "mark --set" only puts one on.`,
      );
    }
    await bot.tell(lineFor(view, message, index));
    const line = (await bot.answer()).trim();
    message = playLine(game, line);
    const before = view.playerGrid;
    view = game.view();
    if (view.status === 'playing' && view.playerGrid.every((row, at) => row === before[at])) {
      throw new Forfeit(
        `The bot's line ${quoted(line)} changed nothing. ${message} Does it also answer a view of an ended game?`,
      );
    }
  }
  return lineFor(view, message, index);
}

/** Here `jobs` is how many runs of the command play at once. */
export interface BotOptions extends Threads {
  readonly command: string;
  readonly timeoutSeconds: number;
}

/** A bot that forfeits this many games without ever making a move will never work. */
const HOPELESS_GAMES = 10;
/** Without a limit, V8 keeps enlarging the space for new objects during a long series. */
const RIVAL_HEAP = { maxYoungGenerationSizeMb: 12 };

/** Runs the bot of one job, and restarts it after each forfeit. */
class BotRunner {
  private bot: BotProcess | undefined;
  private isClosed = false;
  /** The bot plays one game at a time, so each waits for the one before. */
  private lastGame: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly series: Series,
    private readonly options: BotOptions,
  ) {}

  private checkOpen(): void {
    if (this.isClosed) throw new GameError('internal', 'The run was stopped.');
  }

  /** Lets the bot play a game. If it forfeits, stops it and returns the reason. */
  private async playOrForfeit(game: Game, index: number): Promise<string | undefined> {
    this.checkOpen();
    this.bot ??= await BotProcess.start(this.options.command, this.options.timeoutSeconds);
    try {
      await this.bot.tell(await playBotGame(this.bot, game, index));
      return undefined;
    } catch (error) {
      if (!(error instanceof Forfeit)) throw error;
      await this.bot.stop();
      this.bot = undefined;
      this.checkOpen();
      return error.message;
    }
  }

  async play(index: number): Promise<GameResult & { hasMoved: boolean }> {
    const { series } = this;
    const game = dealGame(series, index);
    const playing = this.lastGame.then(() => this.playOrForfeit(game, index));
    this.lastGame = playing;
    const failure = await playing;
    // Let the next game's first view go out, so that the bot thinks while we grade.
    await nextTurn();
    const { status, turn } = game;
    // A bot can't `finish`, so it loses only by a bomb.
    const fatal =
      status === 'lost'
        ? reviewGame(game, { firstTurn: turn, isBrief: true }).review.clears[0]
        : undefined;
    return {
      game: index,
      seed: seedOf(series, index),
      status,
      moves: series.recordsMoves ? game.moves().map(makeMove) : [],
      lostBy: fatal?.grade as GameResult['lostBy'],
      poor: fatal?.poor,
      // A game that has ended counts, even if the bot exited before it read the last view.
      forfeit: status === 'playing' ? failure : undefined,
      hasMoved: turn > 0,
    };
  }

  async dismiss(): Promise<void> {
    await this.bot?.dismiss();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.bot?.stop();
  }
}

/** Lets a bot and the solver play a series. No process of the bot's outlives it. */
export async function playWithBots(
  series: Series,
  options: BotOptions,
  onGame: (game: GameResult) => void,
): Promise<void> {
  const length = Math.min(options.jobs, series.games);
  const runners = Array.from({ length }, () => new BotRunner(series, options));
  const rival = new SolverThread(
    { ...series, recordsMoves: false },
    options.workerPath,
    RIVAL_HEAP,
  );
  let hasEverMoved = false;
  let lastForfeit: string | undefined;
  let forfeits = 0;
  const report = ({ hasMoved, ...played }: GameResult & { hasMoved: boolean }) => {
    onGame(played);
    hasEverMoved ||= hasMoved;
    lastForfeit = played.forfeit ?? lastForfeit;
    if (played.forfeit !== undefined) forfeits++;
    const isLast = played.game === series.games - 1;
    if (hasEverMoved || forfeits < (isLast ? 1 : HOPELESS_GAMES)) return;
    throw new GameError(
      'bad-bot',
      `The bot forfeited ${counted(forfeits, 'game')}, and never made a move. ${lastForfeit}`,
    );
  };
  const rivalStatuses = rival.statuses(series);
  // Two lanes for each bot, so that its next game is ready when one ends.
  const lanes = [...runners, ...runners].map((runner) => async (index: number) => {
    const [solver, played] = await Promise.all([rivalStatuses.next(), runner.play(index)]);
    return [{ ...played, solver: solver.value }];
  });
  try {
    await playInLanes(series, 1, lanes, report);
    await Promise.all(runners.map((runner) => runner.dismiss()));
  } finally {
    rival.stop();
    await Promise.all(runners.map((runner) => runner.close()));
  }
}
