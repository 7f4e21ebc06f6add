import { markdownCode, shellWord } from '../escape.ts';
import { wrapped } from '../render/text/spans.ts';
import { counted } from '../words.ts';
import type { Series } from './series.ts';
import { newArgumentsOf } from './series.ts';
import type { Interval } from './statistics.ts';
import type { BotStandings, MistakeKind } from './tally.ts';
import { BotTally, type Tally } from './tally.ts';

// The summary of a series for people, as text or as a Markdown table.

/** What a run found. */
export interface SeriesOutcome {
  readonly series: Series;
  readonly tally: Tally;
  readonly seconds: number;
}

/** A line of the summary. */
type Figure = [name: string, value: string];

const BAR_WIDTH = 20;
/** A longer command to replay a mistake is not worth printing. */
const MAX_REPLAY_LENGTH = 1000;
const MISTAKES: Record<MistakeKind, string> = {
  blunder: 'lost to a blunder',
  needless: 'lost to a needless guess',
  poor: 'lost to a poor guess',
  survived: 'which had a mistake',
};

function inPercent(share: number): string {
  return `${(share * 100).toFixed(2)}%`;
}

function inPoints(share: number): string {
  return `${share > 0 ? '+' : ''}${(share * 100).toFixed(2)}`;
}

function rangeOf([low, high]: Interval, format = inPercent): string {
  return `(95% interval: ${format(low)} to ${format(high)})`;
}

function verdictOn({ difference95: [low, high], failures }: BotStandings): string {
  if (low > 0 || high < 0)
    return `The bot is ${low > 0 ? 'better' : 'worse'} than the solver: that is more than noise.`;
  if (failures > 0)
    return 'That could be noise, or the failures, which could have been won or lost.';
  return 'That could be noise: these games do not tell the two apart.';
}

function botFigures(tally: BotTally): Figure[] {
  const standings = tally.botStandings();
  const { cleared, accuracy, accuracy95, refused, failures, solver, losses } = standings;
  const { guess, needless, blunder, poor } = losses;
  const clears = counted(tally.accuracy.trials, 'clear');
  const graded = accuracy95 && `${inPercent(accuracy ?? 0)} of ${clears} ${rangeOf(accuracy95)}`;
  const lead = inPoints(tally.wins / tally.games - solver.winRate);
  const mistakes = `${poor} poor, ${needless} needless, ${counted(blunder, 'blunder')}`;
  const failed: Figure = ['Failures', `${failures} of the forfeits, by a crash or a time-out`];
  return [
    ['Cleared', `${inPercent(cleared)} of the safe cells`],
    ['Accuracy', graded ?? 'no clear to grade'],
    ['Refused lines', String(refused)],
    ...(failures > 0 ? [failed] : []),
    [
      'Losses',
      `${guess - poor} by bad luck, ${poor + needless + blunder} by mistake (${mistakes})`,
    ],
    [
      'The built-in solver',
      `won ${solver.wins} of the same games, or ${inPercent(solver.winRate)}`,
    ],
    ['Bot minus solver', `${lead} points ${rangeOf(standings.difference95, inPoints)}`],
    ['Verdict', verdictOn(standings)],
  ];
}

function figuresOf(tally: Tally): Figure[] {
  const { winRate, interval95 } = tally.standings();
  const rate: Figure = ['Win rate', `${inPercent(winRate)} ${rangeOf(interval95)}`];
  return tally instanceof BotTally ? [rate, ...botFigures(tally)] : [rate];
}

/** Returns such as `3 of 20 games in 1.5 s, with 0 forfeits`. */
function scoreOf({ tally, seconds }: SeriesOutcome): string {
  const score = `${tally.wins} of ${counted(tally.games, 'game')} in ${seconds.toFixed(1)} s`;
  if (!(tally instanceof BotTally)) return score;
  return `${score}, with ${counted(tally.botStandings().forfeits, 'forfeit')}`;
}

/** Returns a sentence on one mistake, and then the commands that replay it, if they are short. */
function exampleLines({ series, tally }: SeriesOutcome): string[] {
  if (!(tally instanceof BotTally) || !tally.example) return [];
  const { kind, played, turn } = tally.example;
  const start = `Look at game ${played.game}, ${MISTAKES[kind]} at turn ${turn}.`;
  const deal = newArgumentsOf(series.recipe)(played.seed).map(shellWord).join(' ');
  const script = [...played.moves.slice(0, turn), 'review'].join('; ');
  const commands = [
    `minesweeper new ${deal} -q -s replay.json`,
    `echo ${shellWord(script)} | minesweeper run -s replay.json`,
  ];
  if (commands.join().length <= MAX_REPLAY_LENGTH) return [`${start} To replay it:`, ...commands];
  const source = series.recordsMoves ? 'Its line in --results' : 'With --results FILE, its line';
  return [`${start} ${source} has the "new" and the "moves" that replay it.`];
}

/** The sentences wrap at `width`. The seed and the commands are there to be copied, and never do. */
export function summaryText(outcome: SeriesOutcome, width?: number): string {
  const { tally, series } = outcome;
  const [example, ...commands] = exampleLines(outcome);
  const figures = [
    `${tally instanceof BotTally ? 'The bot won' : 'Won'} ${scoreOf(outcome)}.`,
    ...figuresOf(tally).map(([name, value]) => `${name}: ${value}`),
  ];
  const lines = [
    wrapped(figures.join('\n'), width),
    `Seed: ${shellWord(series.seed)}`,
    ...(example ? [wrapped(example, width), ...commands.map((command) => `  ${command}`)] : []),
  ];
  return `${lines.join('\n')}\n`;
}

export function summaryMarkdown(outcome: SeriesOutcome): string {
  const { tally, series } = outcome;
  const rows = [
    ['Measure', tally instanceof BotTally ? 'The bot' : 'The solver'],
    [':--', ':--'],
    ['Won', scoreOf(outcome)],
    ...figuresOf(tally),
    ['Seed', markdownCode(series.seed)],
  ];
  const table = rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  const [example, ...commands] = exampleLines(outcome);
  // Indented code has no closing mark that a seed could hold.
  const code = commands.map((command) => `    ${command}`).join('\n');
  return `${[table, example, code].filter(Boolean).join('\n\n')}\n\n`;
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
