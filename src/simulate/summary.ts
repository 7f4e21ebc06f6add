import { shellWord } from '../escape.ts';
import { counted } from '../words.ts';
import type { Series } from './series.ts';
import type { Tally } from './statistics.ts';

const BAR_WIDTH = 20;

function inPercent(share: number): string {
  return (share * 100).toFixed(2);
}

function comparisonLines(tally: Tally): string[] {
  const { solver, difference95 } = tally.comparison();
  const [low, high] = difference95;
  const signed = (share: number) => `${share > 0 ? '+' : ''}${inPercent(share)}`;
  const verdict =
    low > 0 || high < 0
      ? `The bot is ${low > 0 ? 'better' : 'worse'} than the solver: that is more than noise.`
      : 'That could be noise: these games do not tell the two apart.';
  return [
    `The built-in solver won ${solver.wins} of the same games: ${inPercent(solver.winRate)}%`,
    `Bot less solver: ${signed(tally.wins / tally.games - solver.winRate)} points (95% interval: ${signed(low)} to ${signed(high)})`,
    verdict,
  ];
}

function lossLines({ losses, worstLoss: example }: Tally, hasResults: boolean): string[] {
  if (!example) return [];
  const { guess, needless, blunder, poor } = losses;
  const kind = {
    guess: example.poor ? 'a poor guess' : 'a forced guess',
    needless: 'a needless guess',
    blunder: 'a blunder',
  };
  const replay = hasResults
    ? 'Its line in --results replays it'
    : 'Add --results FILE to replay it';
  return [
    `Losses: ${guess - poor} by bad luck, ${poor + needless + blunder} by mistake (${poor} poor, ${needless} needless, ${counted(blunder, 'blunder')})`,
    `Look at game ${example.game}, lost to ${kind[example.lostBy ?? 'guess']}. ${replay}.`,
  ];
}

/** Returns the summary of a series. */
export function standingsText(
  tally: Tally,
  series: Series,
  seconds: number,
  hasBot: boolean,
): string {
  const { games, wins, winRate, interval95 } = tally.standings();
  const [low, high] = interval95.map(inPercent);
  const score = `${wins} of ${counted(games, 'game')} in ${seconds.toFixed(1)} s`;
  const lines = [
    hasBot ? `The bot won ${score}, with ${counted(tally.forfeits, 'forfeit')}.` : `Won ${score}.`,
    `Win rate: ${inPercent(winRate)}% (95% interval: ${low}% to ${high}%)`,
    ...(hasBot ? comparisonLines(tally) : []),
    ...lossLines(tally, series.recordsMoves),
    `Seed: ${shellWord(series.seed)}`,
  ];
  return `${lines.join('\n')}\n`;
}

/** Returns one line, cut to `width`. */
export function progressBar(
  { games: played, wins }: Tally,
  { games }: Series,
  width: number,
): string {
  const bar = '#'.repeat(Math.floor((played / games) * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
  return `[${bar}] Played ${played} of ${games} games, won ${wins}`.slice(0, width - 1);
}
