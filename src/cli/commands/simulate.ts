import { closeSync, openSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { GameError, systemReason } from '../../errors.ts';
import { jsonText, printable } from '../../escape.ts';
import { makeRecipe } from '../../game/new-game.ts';
import { USUAL_WIDTH } from '../../render/text/layout.ts';
import { playWithBots } from '../../simulate/bot-games.ts';
import type { GameResult, Series } from '../../simulate/series.ts';
import { newArgumentsOf, seriesSeed } from '../../simulate/series.ts';
import { Tally } from '../../simulate/statistics.ts';
import { progressBar, standingsText } from '../../simulate/summary.ts';
import { playOnThreads } from '../../simulate/threads.ts';
import { STRATEGIES } from '../../solver/conclusions.ts';
import { writeAll } from '../../store/streams.ts';
import { sentences } from '../../words.ts';
import type { Call } from '../call.ts';
import { details } from '../help.ts';
import { PIPE, statedWidth, writeTo } from '../io.ts';
import { readDealOptions, withBoardOptions } from '../new-options.ts';
import { choiceOption, type Program, parseSeconds, wholeOption } from '../options.ts';

const DEFAULT_GAMES = 1000;
const MAX_GAMES = 1_000_000_000;
const MAX_JOBS = 256;
const DEFAULT_BOT_TIMEOUT = 10;
const PROGRESS_EVERY_MS = 200;
/** Back to the start of the line, and erase it. */
const ERASE_LINE = '\r\x1b[K';
const NOTED_FORFEITS = 3;

/** Stops a series whose results nobody reads any more. */
class ReaderGone extends Error {}

/** Runs a step of writing the results file. */
function writing<Value>(path: string | undefined, step: () => Value): Value {
  try {
    return step();
  } catch (error) {
    const message = `Can't write the results to ${path}: ${systemReason(error)}.`;
    throw new GameError('output-failed', message);
  }
}

interface SeriesLog {
  readonly tally: Tally;
  add(played: GameResult): void;
  close(): void;
}

/** Reports a series as it runs: the tally, the results at `path`, the progress bar and forfeits. */
function openLog(call: Call, series: Series, path: string | undefined): SeriesLog {
  const { stdout, stderr, env } = call.io;
  const tally = new Tally();
  const newArguments = newArgumentsOf(series.recipe);
  const isLive = stderr.kind() === 'terminal' && env.TERM !== 'dumb';
  const showsProgress = isLive && !call.options.quiet && path !== PIPE;
  const showProgress = (bar: string) => showsProgress && stderr.write(ERASE_LINE + bar);
  const file = path && path !== PIPE ? writing(path, () => openSync(path, 'w')) : undefined;
  let shownAt = 0;

  function add(played: GameResult): void {
    const { game, seed, forfeit } = played;
    tally.add(played);
    const line = path && `${jsonText({ ...played, new: newArguments(seed) })}\n`;
    if (line && file !== undefined) writing(path, () => writeAll(file, line));
    else if (line && !writeTo(stdout, line)) throw new ReaderGone();
    if (forfeit !== undefined && tally.forfeits <= NOTED_FORFEITS) {
      showProgress('');
      const more = tally.forfeits === NOTED_FORFEITS && 'Later forfeits show only in --results.';
      call.printer.note(printable(sentences(`Game ${game} is forfeit.`, forfeit, more)));
    }
    if (Date.now() - shownAt < PROGRESS_EVERY_MS) return;
    shownAt = Date.now();
    showProgress(progressBar(tally, series, statedWidth(stderr, env) ?? USUAL_WIDTH));
  }

  function close(): void {
    showProgress('');
    if (file !== undefined) closeSync(file);
  }
  return { tally, add, close };
}

export function addSimulateCommand(program: Program, call: Call): void {
  const command = program
    .command('simulate')
    .addOption(wholeOption('--games <n>', `how many (default: ${DEFAULT_GAMES})`, 1, MAX_GAMES))
    .option('--bot <command>', 'a shell command that plays in place of the solver')
    .option('--results <file>', 'write a JSON line a game, with all that it takes to replay it');
  withBoardOptions(command)
    .summary("measure the solver's win rate, or your bot's")
    .description(
      details(
        'Game i, from 0, is "new --seed SEED-i". It touches no save. A bot stays up, reads a --json view a line, and answers each with a line such as "clear 3 4".',
        ['minesweeper simulate beginner', '1000 games'],
        ['minesweeper simulate --games 500 --seed a --json', 'repeatable'],
        ['minesweeper simulate --bot "python3 bot.py"', 'against the solver'],
      ),
    )
    .addOption(
      wholeOption(
        '--jobs <n>',
        'threads or bots, which do not change the result (default: one a core)',
        1,
        MAX_JOBS,
      ),
    )
    .addOption(
      choiceOption(
        '--strategy <name>',
        'best (default), as hint and auto guess; or safest, the lowest odds alone',
        STRATEGIES,
      ),
    )
    .option(
      '--bot-timeout <seconds>',
      `how long it may take to answer (default: ${DEFAULT_BOT_TIMEOUT})`,
      (text) => parseSeconds('--bot-timeout', text),
    )
    .action(async (size, given) => {
      const { games = DEFAULT_GAMES, jobs = availableParallelism(), strategy = 'best' } = given;
      const { bot, botTimeout, results } = given;
      const { format } = call.options;
      if (format !== 'text' && format !== 'json')
        throw new GameError('usage', 'simulate has no board to show. Use --format text or json.');
      if (botTimeout !== undefined && bot === undefined)
        throw new GameError('usage', '--bot-timeout is for a bot. Add --bot COMMAND.');
      if (botTimeout === 0)
        throw new GameError('usage', '--bot-timeout takes more than 0 seconds.');
      call.noteUnusedSaveOptions('simulate');
      const seed = seriesSeed(games, given.seed);
      const options = readDealOptions(size, given, call.io);
      const recipe = makeRecipe(bot === undefined ? options : { ...options, autoFinish: true });
      const series = { recipe, seed, games, strategy, recordsMoves: results !== undefined };
      const log = openLog(call, series, results);
      const started = Date.now();
      const threads = { jobs, workerPath: join(call.io.buildFolder, 'worker.cjs') };
      const timeoutSeconds = botTimeout ?? DEFAULT_BOT_TIMEOUT;
      try {
        if (bot === undefined) await playOnThreads(series, threads, log.add);
        else await playWithBots(series, { ...threads, command: bot, timeoutSeconds }, log.add);
      } catch (error) {
        if (error instanceof ReaderGone) return;
        throw error;
      } finally {
        log.close();
      }
      const seconds = (Date.now() - started) / 1000;
      const output = standingsText(log.tally, series, seconds, bot !== undefined);
      const fields = { ...log.tally.standings(), ...(bot && log.tally.comparison()), seconds };
      call.printer.reply({ output, fields });
    });
}
