import { availableParallelism } from 'node:os';
import { checkSeed } from '../../engine/settings.ts';
import { GameError, locate } from '../../errors.ts';
import { jsonText, shellWord } from '../../escape.ts';
import { counted } from '../../words.ts';
import { type Call, type CommandSpec, optionValue } from '../command.ts';
import { choice, whole } from '../options.ts';
import { writeOutput } from '../printer.ts';
import { chosenSeed, drawSeed, RECIPE_OPTIONS, recipeOf } from '../recipe.ts';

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

function seedOf({ raw }: Call, games: number): string {
  const seed = chosenSeed(raw) ?? drawSeed();
  try {
    checkSeed(`${seed}-${games - 1}`);
  } catch (error) {
    throw locate(error, `With "-${games - 1}" added for the last game, the seed is too long`);
  }
  return seed;
}

export const simulateCommand: CommandSpec = {
  name: 'simulate',
  summary: 'auto-play many games, and give the win rate',
  details: 'Game i, from 0, is "new --seed SEED-i" and then "auto". It touches no save.',
  options: [
    ['--games <n>', `how many (default: ${DEFAULT_GAMES})`],
    ['--jobs <n>', 'threads, which do not change the result (default: one a core)'],
    [
      '--strategy <name>',
      'best (default), as hint and auto guess; or safest, the lowest odds alone',
    ],
    ...RECIPE_OPTIONS,
  ],
  examples: [
    ['minesweeper simulate --preset beginner', '1000 games'],
    ['minesweeper simulate --games 500 --seed a --json', 'repeatable'],
  ],
  async run(call) {
    const { raw, shared, io } = call;
    if (shared.format !== 'text' && shared.format !== 'json') {
      throw new GameError('usage', 'simulate has no board to show. Use --format text or json.');
    }
    const { STRATEGIES } = await import('../../solver/guess/guess.ts');
    const { simulate } = await import('../../autoplay/simulate.ts');
    const games = optionValue(raw, '--games', whole(1, MAX_GAMES)) ?? DEFAULT_GAMES;
    const jobs = optionValue(raw, '--jobs', whole(1, MAX_JOBS)) ?? availableParallelism();
    const strategy = optionValue(raw, '--strategy', choice(STRATEGIES)) ?? 'best';
    const series = { games, strategy, seed: seedOf(call, games), recipe: recipeOf(call) };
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
};
