import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { GameError, within } from '../../errors.ts';
import { jsonText } from '../../escape.ts';
import { checkSeed } from '../../formats/values.ts';
import { randomSeed } from '../../game/deal.ts';
import { recipeOf } from '../../game/new-game.ts';
import { standingsText } from '../../simulate/summary.ts';
import { STRATEGIES } from '../../solver/conclusions.ts';
import { noteSaveOptions, writeOutput } from '../call.ts';
import { defineCommand } from '../command.ts';
import { recipeOptionsOf, withRecipeOptions } from '../new-options.ts';
import { choiceOption, secondsOption, textOption, wholeOption } from '../option-types.ts';

const DEFAULT_GAMES = 1000;
const MAX_GAMES = 1_000_000_000;
const MAX_JOBS = 256;
const DEFAULT_BOT_TIMEOUT = 10;

function checkedSeed(seed: string, games: number): string {
  checkSeed(seed);
  within(`With "-${games - 1}" added for the last game, the seed is too long`, () =>
    checkSeed(`${seed}-${games - 1}`),
  );
  return seed;
}

function checkTimeout(bot: string | undefined, seconds: number | undefined): void {
  if (seconds === undefined) return;
  if (bot === undefined)
    throw new GameError('usage', '--bot-timeout is for a bot. Add --bot COMMAND.');
  if (seconds === 0) throw new GameError('usage', '--bot-timeout takes more than 0 seconds.');
}

export const simulateCommand = defineCommand({
  name: 'simulate',
  summary: "measure the solver's win rate, or your bot's",
  details:
    'Game i, from 0, is "new --seed SEED-i". It touches no save. A bot stays up, reads a --json view a line, and answers each with a line such as "clear 3 4".',
  examples: [
    ['minesweeper simulate beginner', '1000 games'],
    ['minesweeper simulate --games 500 --seed a --json', 'repeatable'],
    ["minesweeper simulate --bot 'python3 bot.py'", 'against the solver'],
  ],
  declare: (command) =>
    withRecipeOptions(command)
      .addOption(wholeOption('--games <n>', `how many (default: ${DEFAULT_GAMES})`, 1, MAX_GAMES))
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
      .addOption(textOption('--bot <command>', 'a shell command that plays in place of the solver'))
      .addOption(
        secondsOption(
          '--bot-timeout <seconds>',
          `how long it may take to answer (default: ${DEFAULT_BOT_TIMEOUT})`,
        ),
      )
      .addOption(
        textOption('--results <file>', 'write a JSON line a game, with its seed and moves'),
      ),
  async run(call, given, sizing) {
    const { shared, io } = call;
    const {
      games = DEFAULT_GAMES,
      jobs = availableParallelism(),
      strategy = 'best',
      bot,
      botTimeout,
      results,
    } = given;
    if (shared.format !== 'text' && shared.format !== 'json') {
      throw new GameError('usage', 'simulate has no board to show. Use --format text or json.');
    }
    checkTimeout(bot, botTimeout);
    noteSaveOptions(call, 'simulate');
    const seed = checkedSeed(given.seed ?? randomSeed(), games);
    const options = recipeOptionsOf(given, sizing, io);
    const recipe = recipeOf({ ...options, autoFinish: options.autoFinish || bot !== undefined });
    const series = { recipe, seed, games, strategy, recordsMoves: results !== undefined };
    const log = new (await import('../series-log.ts')).SeriesLog(call, games, results);
    const started = Date.now();
    try {
      if (bot === undefined) {
        const { simulate } = await import('../../simulate/threads.ts');
        await simulate(series, { jobs, workerPath: join(io.buildFolder, 'worker.cjs') }, (game) =>
          log.add(game),
        );
      } else {
        const { runContest } = await import('../../simulate/bot-games.ts');
        const timeoutSeconds = botTimeout ?? DEFAULT_BOT_TIMEOUT;
        await runContest(series, { command: bot, timeoutSeconds, jobs }, (game) => log.add(game));
      }
    } finally {
      log.close();
    }
    const seconds = (Date.now() - started) / 1000;
    const standings = log.tally.standings(bot !== undefined);
    const text =
      shared.format === 'json'
        ? `${jsonText({ ok: true, ...standings, seconds })}\n`
        : standingsText(standings, seconds, seed);
    if (!shared.quiet) writeOutput(io.stdout, text);
    return 0;
  },
});
