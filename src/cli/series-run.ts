import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { GameError } from '../errors.ts';
import { printable } from '../escape.ts';
import { type DealOptions, makeRecipe } from '../game/new-game.ts';
import { playWithBots } from '../simulate/bot-games.ts';
import { DEFAULT_RETRIES, defaultMaxLines } from '../simulate/bot-play.ts';
import { ResultsFile, readingResults } from '../simulate/results-file.ts';
import { type BotLine, countLines } from '../simulate/results-lines.ts';
import { fromFirstGame, type RunFields, resume } from '../simulate/resume.ts';
import { everyGame, type Series, seriesSeed } from '../simulate/series.ts';
import type { SeriesOutcome } from '../simulate/summary.ts';
import { BotTally, Tally } from '../simulate/tally.ts';
import { playOnThreads, type Threads } from '../simulate/threads.ts';
import { Watchdog } from '../simulate/watchdog.ts';
import type { Strategy } from '../solver/conclusions.ts';
import { botBoards, choicesIn, type StartChoice } from './bot-boards.ts';
import type { Call } from './call.ts';
import { checkOverwrite, type Results } from './results.ts';
import { SeriesLog } from './series-log.ts';

// One run of `simulate`: from its options and any earlier results, to a tally of every game.

export const DEFAULT_GAMES = 1000;
export const DEFAULT_BOT_TIMEOUT = 10;
const PLAYER_HASH_LENGTH = 8;

/** The options of `simulate` that are not about the board, as they were typed. */
export interface GivenSeries extends StartChoice {
  readonly seed?: string;
  readonly games?: number;
  readonly jobs?: number;
  readonly strategy?: Strategy;
  readonly results?: string;
  readonly resume?: true;
  readonly force?: true;
  readonly bot?: string;
  readonly player?: string;
  readonly botTimeout?: number;
  readonly retries?: number;
  readonly maxLines?: number;
}

/** A series that is ready to be played. */
interface Run {
  readonly tally: Tally;
  /** These two are present if a bot plays. */
  readonly fields?: RunFields;
  readonly watchdog?: Watchdog;
  play(log: SeriesLog): Promise<void>;
}

/** Names a bot without giving its command away, since that may hold a key. */
function playerOf(command: string): string {
  return createHash('sha256').update(command).digest('hex').slice(0, PLAYER_HASH_LENGTH);
}

function solverRun(series: Series, threads: Threads): Run {
  return {
    tally: new Tally(),
    play: (log) => playOnThreads(series, threads, (played) => log.add(played)),
  };
}

function botRun(series: Series, threads: Threads, given: GivenSeries, earlier?: string): Run {
  const { settings } = series.recipe;
  const { bot: command = '', botTimeout: timeoutSeconds = DEFAULT_BOT_TIMEOUT } = given;
  const { retries = DEFAULT_RETRIES, maxLines = defaultMaxLines(settings) } = given;
  const options = [
    retries !== DEFAULT_RETRIES && `--retries=${retries}`,
    maxLines !== defaultMaxLines(settings) && `--max-lines=${maxLines}`,
    series.strategy !== 'best' && `--strategy=${series.strategy}`,
  ].filter((option) => option !== false);
  const fields = { options, player: given.player ?? playerOf(command) };
  const tally = new BotTally();
  const watchdog = new Watchdog();
  const onFinished = (played: BotLine) => {
    tally.add(played);
    watchdog.add(played);
  };
  const games = earlier ? resume(earlier, series, fields, onFinished) : everyGame(series);
  const schedule = { games, length: series.games - tally.games };
  const bots = { ...threads, command, timeoutSeconds, rules: { retries, maxLines }, watchdog };
  return { tally, fields, watchdog, play: (log) => playWithBots(series, schedule, bots, log) };
}

/** Returns the path of the results to go on with, if any. Throws if they must not be overwritten. */
function findEarlier(file: ResultsFile | undefined, given: GivenSeries): string | undefined {
  if (!file?.hasContent() || given.force) return undefined;
  if (given.resume) return file.name;
  checkOverwrite(file, given.bot !== undefined);
  return undefined;
}

function adviceOn(file: ResultsFile, { tally, watchdog }: Run): string {
  if (file.isDraft) return `${file.name} still holds what it did before.`;
  if (tally.finished > 0 && !watchdog?.hasMoved)
    return 'A forfeit counts as played, so once the bot works, start afresh with --force.';
  return 'Once that is mended, go on with --resume, which plays the games that are missing or failed.';
}

/** Adds to the error that ended a bot's run what has become of its results. */
function withResultsAdvice(error: unknown, file: ResultsFile, run: Run): unknown {
  if (!(error instanceof GameError) || !run.fields) return error;
  if (error.code !== 'bad-bot' && error.code !== 'output-failed') return error;
  return new GameError(error.code, `${error.message} ${adviceOn(file, run)}`);
}

/** Returns a sentence if a file does not have the games of the run that has just ended. */
function describeShortfall({ name, isDraft }: ResultsFile, { games }: Series): string | undefined {
  if (isDraft) return `The bot finished no game, so ${name} still holds what it did before.`;
  const lines = readingResults(name, () => countLines(name));
  if (lines >= games) return undefined;
  return `${name} has only ${lines} of the ${games} games, since it was moved or changed during the run.`;
}

/** Plays a run whose results go to a file, and leaves that in order whether or not all goes well. */
async function playInto(file: ResultsFile, run: Run, log: SeriesLog): Promise<void> {
  const settle = () => {
    file.sync();
    // Only a bot's games end out of order.
    if (run.fields) file.putInOrder();
  };
  try {
    await run.play(log);
  } catch (error) {
    try {
      settle();
    } catch {
      // The first error is the one to report, and `--resume` puts the file in order.
    }
    throw withResultsAdvice(error, file, run);
  }
  // The opening alone may win a game, which then does not show that the bot can play.
  if (run.tally.finished === run.tally.games) file.replaceOld();
  settle();
}

/** Plays the games of a series that its results do not have yet. */
export async function runSeries(
  call: Call,
  board: DealOptions,
  given: GivenSeries,
  results: Results | undefined,
): Promise<SeriesOutcome> {
  const { games = DEFAULT_GAMES, jobs = availableParallelism(), strategy = 'best', bot } = given;
  const file = results instanceof ResultsFile ? results : undefined;
  const earlier = findEarlier(file, given);
  const stored = earlier
    ? fromFirstGame(earlier, (played) => choicesIn(played, call.io))
    : undefined;
  const seed = seriesSeed(games, given.seed ?? stored?.seed);
  const boards =
    bot === undefined ? { recipe: makeRecipe(board) } : botBoards(board, given, stored);
  const series = { ...boards, seed, games, strategy, recordsMoves: results !== undefined };
  const threads = { jobs, workerPath: join(call.io.buildFolder, 'worker.cjs') };
  const run =
    bot === undefined ? solverRun(series, threads) : botRun(series, threads, given, earlier);

  // Putting earlier results in order also drops a last line that a kill cut short.
  if (earlier) file?.putInOrder();
  else file?.startAfresh();
  const log = new SeriesLog(call, series, run.tally, results, run.fields);
  const resumed = run.tally.games;
  const started = Date.now();
  try {
    await (file ? playInto(file, run, log) : run.play(log));
  } finally {
    log.close();
  }
  const shortfall = file && describeShortfall(file, series);
  if (shortfall) call.printer.note(printable(shortfall));
  const seconds = (Date.now() - started) / 1000;
  return { series, tally: run.tally, seconds, resumed, canResume: file?.isDraft === false };
}
