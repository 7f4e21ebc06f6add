import { Option } from 'commander';
import { GameError } from '../../errors.ts';
import type { Format } from '../../render/render.ts';
import { DEFAULT_RETRIES } from '../../simulate/bot-play.ts';
import { compare } from '../../simulate/compare.ts';
import { comparisonMarkdown, comparisonText } from '../../simulate/comparison-table.ts';
import { MAX_PLAYER_LENGTH } from '../../simulate/resume.ts';
import { type SeriesOutcome, summaryMarkdown, summaryText } from '../../simulate/summary.ts';
import { BotTally } from '../../simulate/tally.ts';
import { STRATEGIES } from '../../solver/conclusions.ts';
import { flagOf } from '../../words.ts';
import { recipeIn } from '../bot-boards.ts';
import type { Call } from '../call.ts';
import { details } from '../help.ts';
import { PIPE, statedWidth } from '../io.ts';
import type { GivenBoardOptions, Sizing } from '../new-options.ts';
import { readDealOptions, withBoardOptions } from '../new-options.ts';
import type { Program } from '../options.ts';
import { choiceOption, parseSeconds, wholeOption } from '../options.ts';
import { openResults, ReaderGone } from '../results.ts';
import { DEFAULT_BOT_TIMEOUT, DEFAULT_GAMES, type GivenSeries, runSeries } from '../series-run.ts';

const MAX_GAMES = 1_000_000_000;
const MAX_JOBS = 256;
const BOT_ONLY = ['player', 'noStart', 'botTimeout', 'retries', 'maxLines', 'resume'] as const;

function refuse(message: string): never {
  throw new GameError('usage', message);
}

function checkFormat(command: string, format: Format): void {
  if (format !== 'text' && format !== 'json' && format !== 'markdown')
    refuse(`${command} has no board to show. Use --format text, markdown or json.`);
}

function checkCombination(given: GivenSeries): void {
  const botOnly = BOT_ONLY.find((name) => given[name] !== undefined);
  if (botOnly && given.bot === undefined)
    refuse(`${flagOf(botOnly)} is for a bot. Add --bot COMMAND.`);
  // Bun and Deno lack the extra pipe that a bot's guard needs, and the clock that we time a bot by.
  if (given.bot !== undefined && (process.versions.bun || process.versions.deno))
    refuse('simulate --bot needs Node, and does not run under Bun or Deno.');
  if (given.botTimeout === 0) refuse('--bot-timeout takes more than 0 seconds.');
  if (given.player && given.player.length > MAX_PLAYER_LENGTH)
    refuse(`--player takes at most ${MAX_PLAYER_LENGTH} characters.`);
  if (given.resume && given.force)
    refuse('--resume keeps the results, and --force drops them. Give one.');
  if (given.resume && (given.results ?? PIPE) === PIPE)
    refuse('--resume goes on with the results in a file. Add --results FILE.');
}

function printSummary(call: Call, outcome: SeriesOutcome): void {
  const { tally, seconds } = outcome;
  const output =
    call.options.format === 'markdown'
      ? summaryMarkdown(outcome)
      : summaryText(outcome, statedWidth(call.io.stdout, call.io.env));
  const botFields = tally instanceof BotTally && tally.botStandings();
  call.printer.reply({ output, fields: { ...tally.standings(), ...botFields, seconds } });
}

async function simulate(
  call: Call,
  size: Sizing | undefined,
  given: GivenSeries & GivenBoardOptions,
): Promise<void> {
  checkFormat('simulate', call.options.format);
  checkCombination(given);
  call.noteUnusedSaveOptions('simulate');
  const board = readDealOptions(size, given, call.io);
  const results = given.results === undefined ? undefined : openResults(given.results, call.io);
  try {
    printSummary(call, await runSeries(call, board, given, results));
  } catch (error) {
    if (!(error instanceof ReaderGone)) throw error;
  } finally {
    results?.close();
  }
}

function printComparison(call: Call, files: readonly string[]): void {
  const { io, options } = call;
  checkFormat('compare', options.format);
  call.noteUnusedSaveOptions('compare');
  const comparison = compare(files, (played) => recipeIn(played, io));
  const output =
    options.format === 'markdown'
      ? comparisonMarkdown(comparison)
      : comparisonText(comparison, statedWidth(io.stdout, io.env));
  const { games, leftOut, solver, players } = comparison;
  call.printer.reply({ output, fields: { games, leftOut, solver, players } });
}

/** Gives `noStart`. Commander would take it for the opposite of `--start`, and let the later one win. */
function noStartOption(): Option<'--noStart'> {
  const help = 'let it choose its first clear, which gives it other boards than the solver';
  const option = Object.assign(new Option('--no-start', help), { negate: false });
  return option as unknown as Option<'--noStart'>;
}

/** Adds `simulate` and `compare`. */
export function addMeasuringCommands(program: Program, call: Call): void {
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
    .option('--player <name>', 'whose results these are (default: a short hash of its command)')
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
    .addOption(noStartOption())
    .option('--resume', 'play only the games that are missing or failed in --results')
    .option('--force', 'overwrite the file of --results, once a game is finished')
    .action((size, given) => simulate(call, size, given));

  program
    .command('compare')
    .summary('put the results of bots in one table, best first')
    .description(
      details(
        'It counts the games that every file has finished. It writes nothing, so a run may be under way.',
        ['minesweeper compare a.jsonl b.jsonl', 'from simulate --results, with one --seed'],
        ['minesweeper compare a.jsonl b.jsonl -f markdown', 'for a paper'],
      ),
    )
    .argument('<file...>', 'the --results of a bot')
    .action((files) => printComparison(call, files));
}
