import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { GameError } from '../../errors.ts';
import { makeRecipe } from '../../game/new-game.ts';
import type { Format } from '../../render/render.ts';
import { playWithBots } from '../../simulate/bot-games.ts';
import { DEFAULT_RETRIES, defaultMaxLines } from '../../simulate/bot-play.ts';
import { safeCellsOf } from '../../simulate/bot-result.ts';
import { hasContent } from '../../simulate/results-file.ts';
import { holdsBotResults, resume, seedIn } from '../../simulate/resume.ts';
import type { Series } from '../../simulate/series.ts';
import { scheduleOf, seriesSeed } from '../../simulate/series.ts';
import { summaryMarkdown, summaryText } from '../../simulate/summary.ts';
import { BotTally, Tally } from '../../simulate/tally.ts';
import type { Threads } from '../../simulate/threads.ts';
import { playOnThreads } from '../../simulate/threads.ts';
import type { Strategy } from '../../solver/conclusions.ts';
import { STRATEGIES } from '../../solver/conclusions.ts';
import { flagOf } from '../../words.ts';
import type { Call } from '../call.ts';
import { details } from '../help.ts';
import { PIPE, statedWidth } from '../io.ts';
import type { GivenBoardOptions, Sizing } from '../new-options.ts';
import { readDealOptions, withBoardOptions } from '../new-options.ts';
import type { Program } from '../options.ts';
import { choiceOption, parseSeconds, wholeOption } from '../options.ts';
import type { ResultsTarget } from '../series-log.ts';
import { ReaderGone, SeriesLog } from '../series-log.ts';

const DEFAULT_GAMES = 1000;
const MAX_GAMES = 1_000_000_000;
const MAX_JOBS = 256;
const DEFAULT_BOT_TIMEOUT = 10;
const BOT_ONLY = ['botTimeout', 'retries', 'maxLines', 'resume'] as const;

/** The options of `simulate`, as they were typed. */
interface GivenSeries extends GivenBoardOptions {
  readonly games?: number;
  readonly jobs?: number;
  readonly strategy?: Strategy;
  readonly results?: string;
  readonly resume?: true;
  readonly force?: true;
  readonly bot?: string;
  readonly botTimeout?: number;
  readonly retries?: number;
  readonly maxLines?: number;
}

/** A series that is ready to be played. */
interface Run {
  readonly tally: Tally;
  readonly results?: ResultsTarget;
  play(log: SeriesLog): Promise<void>;
}

function checkCombination(given: GivenSeries, format: Format): void {
  const refuse = (message: string) => {
    throw new GameError('usage', message);
  };
  if (format !== 'text' && format !== 'json' && format !== 'markdown')
    refuse('simulate has no board to show. Use --format text, markdown or json.');
  const botOnly = BOT_ONLY.find((name) => given[name] !== undefined);
  if (botOnly && given.bot === undefined)
    refuse(`${flagOf(botOnly)} is for a bot. Add --bot COMMAND.`);
  if (given.botTimeout === 0) refuse('--bot-timeout takes more than 0 seconds.');
  if (given.resume && given.force)
    refuse('--resume keeps the results, and --force drops them. Give one.');
  if (given.resume && (given.results ?? PIPE) === PIPE)
    refuse('--resume goes on with the results in a file. Add --results FILE.');
}

/** Returns the path of the results to go on with, if any. Throws if a bot's would be overwritten. */
function findEarlierResults({ results, bot, resume, force }: GivenSeries): string | undefined {
  if (results === undefined || results === PIPE || force || !hasContent(results)) return undefined;
  if (resume) return results;
  if (bot === undefined && !holdsBotResults(results)) return undefined;
  const problem =
    bot === undefined
      ? `The file ${results} holds a bot's results. Name another file`
      : `The file ${results} is not empty. Add --resume to go on with its run`;
  throw new GameError('results-exist', `${problem}, or add --force to overwrite it.`);
}

function solverRun(series: Series, threads: Threads, { results }: GivenSeries): Run {
  return {
    tally: new Tally(),
    results: results === undefined ? undefined : { path: results },
    play: (log) => playOnThreads(series, threads, (played) => log.add(played)),
  };
}

function botRun(series: Series, threads: Threads, given: GivenSeries, earlier?: string): Run {
  const { settings } = series.recipe;
  const { bot: command = '', botTimeout: timeoutSeconds = DEFAULT_BOT_TIMEOUT, results } = given;
  const { retries = DEFAULT_RETRIES, maxLines = defaultMaxLines(settings) } = given;
  const options = [
    retries !== DEFAULT_RETRIES && `--retries=${retries}`,
    maxLines !== defaultMaxLines(settings) && `--max-lines=${maxLines}`,
    series.strategy !== 'best' && `--strategy=${series.strategy}`,
  ].filter((option) => option !== false);
  const tally = new BotTally(safeCellsOf(settings));
  const resumed = earlier === undefined ? undefined : resume(earlier, series, options, tally);
  const schedule = resumed?.schedule ?? scheduleOf(series);
  const bots = { ...threads, command, timeoutSeconds, rules: { retries, maxLines } };
  return {
    tally,
    results: results === undefined ? undefined : { path: results, options, index: resumed?.index },
    play: (log) => playWithBots(series, schedule, bots, (played) => log.add(played)),
  };
}

/** Adds to a `bad-bot` error that the run can be resumed, if it can. */
function withResumeAdvice(error: unknown, { results }: Run): unknown {
  if (!(error instanceof GameError) || error.code !== 'bad-bot') return error;
  if (!results || results.path === PIPE) return error;
  const advice = 'Once it works, add --resume to play the games that are missing or failed.';
  return new GameError(error.code, `${error.message} ${advice}`);
}

async function simulate(call: Call, size: Sizing | undefined, given: GivenSeries): Promise<void> {
  const { games = DEFAULT_GAMES, jobs = availableParallelism(), strategy = 'best', bot } = given;
  checkCombination(given, call.options.format);
  call.noteUnusedSaveOptions('simulate');
  const earlier = findEarlierResults(given);
  const seed = seriesSeed(games, given.seed ?? (earlier && seedIn(earlier)));
  const options = readDealOptions(size, given, call.io);
  const recipe = makeRecipe(bot === undefined ? options : { ...options, autoFinish: true });
  const series = { recipe, seed, games, strategy, recordsMoves: given.results !== undefined };
  const threads = { jobs, workerPath: join(call.io.buildFolder, 'worker.cjs') };
  const run =
    bot === undefined ? solverRun(series, threads, given) : botRun(series, threads, given, earlier);

  const { tally } = run;
  const log = new SeriesLog(call, series, tally, run.results);
  const started = Date.now();
  try {
    await run.play(log);
  } catch (error) {
    if (error instanceof ReaderGone) return;
    throw withResumeAdvice(error, run);
  } finally {
    log.close();
  }
  const seconds = (Date.now() - started) / 1000;
  const outcome = { series, tally, seconds };
  const output =
    call.options.format === 'markdown'
      ? summaryMarkdown(outcome)
      : summaryText(outcome, statedWidth(call.io.stdout, call.io.env));
  const botFields = tally instanceof BotTally && tally.botStandings();
  const fields = { ...tally.standings(), ...botFields, seconds };
  call.printer.reply({ output, fields });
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
    .optionsGroup('Options for a bot:')
    .option(
      '--bot-timeout <seconds>',
      `how long it may take to answer (default: ${DEFAULT_BOT_TIMEOUT})`,
      (text) => parseSeconds('--bot-timeout', text),
    )
    .addOption(
      wholeOption(
        '--retries <n>',
        `how many lines in a row may be refused (default: ${DEFAULT_RETRIES})`,
        0,
      ),
    )
    .addOption(
      wholeOption('--max-lines <n>', 'how many lines it may send in a game (default: 4 a cell)', 1),
    )
    .option('--resume', 'play only the games that are missing or failed in --results')
    .option('--force', 'overwrite the file of --results')
    .action((size, given) => simulate(call, size, given));
}
