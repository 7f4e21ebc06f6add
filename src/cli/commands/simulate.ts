import { availableParallelism } from 'node:os';
import { STRATEGIES } from '../../engine/advice.ts';
import { GameError, within } from '../../errors.ts';
import { jsonText, shellWord } from '../../escape.ts';
import { checkSeed } from '../../formats/limits.ts';
import { drawnOrigin } from '../../library/origins.ts';
import { recipeOf } from '../../library/recipe.ts';
import { counted } from '../../words.ts';
import { type Call, defineCommand } from '../command.ts';
import { choiceOption, wholeOption } from '../option-types.ts';
import { noteSaveOptions, writeOutput } from '../printer.ts';
import { recipeOptionsOf, withRecipeOptions } from '../recipe-options.ts';

const DEFAULT_GAMES = 1000;
const MAX_GAMES = 1_000_000_000;
const MAX_JOBS = 256;
const PROGRESS_EVERY_MS = 200;
/** Back to the start of the line, and erase it. */
const ERASE_LINE = '\r\x1b[K';

function progressOf({ shared, io }: Call, games: number) {
  if (shared.quiet || io.stderr.kind() !== 'terminal' || io.env.TERM === 'dumb') return undefined;
  let shownAt = 0;
  return (played: number, wins: number): void => {
    if (Date.now() - shownAt < PROGRESS_EVERY_MS) return;
    shownAt = Date.now();
    io.stderr.write(`${ERASE_LINE}Played ${played} of ${games} games, won ${wins}`);
  };
}

function seedOf(seed: string, games: number): string {
  checkSeed(seed);
  within(`With "-${games - 1}" added for the last game, the seed is too long`, () =>
    checkSeed(`${seed}-${games - 1}`),
  );
  return seed;
}

export const simulateCommand = defineCommand({
  name: 'simulate',
  summary: 'auto-play many games, and give the win rate',
  details: 'Game i, from 0, is "new --seed SEED-i" and then "auto". It touches no save.',
  examples: [
    ['minesweeper simulate --preset beginner', '1000 games'],
    ['minesweeper simulate --games 500 --seed a --json', 'repeatable'],
  ],
  declare: (command) =>
    withRecipeOptions(command)
      .addOption(wholeOption('--games <n>', `how many (default: ${DEFAULT_GAMES})`, 1, MAX_GAMES))
      .addOption(
        wholeOption(
          '--jobs <n>',
          'threads, which do not change the result (default: one a core)',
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
      ),
  async run(call, given, sizing) {
    const { shared, io } = call;
    noteSaveOptions(call, 'simulate');
    if (shared.format !== 'text' && shared.format !== 'json') {
      throw new GameError('usage', 'simulate has no board to show. Use --format text or json.');
    }
    const { simulate } = await import('../../autoplay/simulate.ts');
    const { games = DEFAULT_GAMES, jobs = availableParallelism(), strategy = 'best' } = given;
    const seed = seedOf(given.seed ?? drawnOrigin().seed, games);
    const series = { games, strategy, seed, recipe: recipeOf(recipeOptionsOf(given, sizing, io)) };
    const onProgress = progressOf(call, games);
    const started = Date.now();
    const result = await simulate(series, { jobs, workerPath: io.workerPath, onProgress }).finally(
      () => onProgress && io.stderr.write(ERASE_LINE),
    );
    const seconds = (Date.now() - started) / 1000;
    const [rate, low, high] = [result.winRate, ...result.interval95].map(
      (share) => `${(share * 100).toFixed(2)}%`,
    );
    const lines =
      shared.format === 'json'
        ? [jsonText({ ok: true, games, ...result, seconds })]
        : [
            `Won ${result.wins} of ${counted(games, 'game')} in ${seconds.toFixed(1)} s.`,
            `Win rate: ${rate} (95% interval: ${low} to ${high})`,
            `Seed: ${shellWord(series.seed)}`,
          ];
    if (!shared.quiet) writeOutput(io.stdout, `${lines.join('\n')}\n`);
    return 0;
  },
});
