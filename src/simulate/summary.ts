import { markdownCode, shellWord } from '../escape.ts';
import { wrapped } from '../render/text/spans.ts';
import { counted, sentences } from '../words.ts';
import { areSameBoards, asLead, describeBoards, inPoints, markdownTable } from './figures.ts';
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
  /** How many of the games an earlier run had finished. */
  readonly resumed: number;
  /** Whether the games are in a file that `--resume` can go on with. */
  readonly canResume: boolean;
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
  return `${inPoints(share, 2)}%`;
}

function leadInPoints(share: number): string {
  return asLead(share, 2);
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

/** Returns the forfeits that were no failure. */
function forfeitsOf(tally: BotTally): number {
  const { forfeits, failures } = tally.botStandings();
  return forfeits - failures;
}

function describeAccuracy(tally: BotTally): string {
  const { share, interval95, trials } = tally.accuracy;
  if (share === null || interval95 === null) return 'no clear to grade';
  const forfeits = forfeitsOf(tally);
  const graded = sentences(
    counted(trials - forfeits, 'clear'),
    forfeits > 0 && `and ${counted(forfeits, 'forfeit')}`,
  );
  return `${inPercent(share)} of ${graded} ${rangeOf(interval95)}`;
}

function botFigures(tally: BotTally, series: Series): Figure[] {
  const standings = tally.botStandings();
  const { cleared, cleared95, refused, solver, losses } = standings;
  const { guess, needless, blunder, poor } = losses;
  const lead = leadInPoints(tally.wins / tally.games - solver.winRate);
  const mistakes = `${poor} poor, ${needless} needless, ${counted(blunder, 'blunder')}`;
  const boards = areSameBoards(series) ? 'of the same games' : 'from its own first clears';
  return [
    ['Cleared', `${inPercent(cleared)} after the opening ${rangeOf(cleared95)}`],
    ['Accuracy', describeAccuracy(tally)],
    ['Refused lines', String(refused)],
    [
      'Losses',
      `${guess - poor} by bad luck, ${poor + needless + blunder} by mistake (${mistakes})`,
    ],
    ['The built-in solver', `won ${solver.wins} ${boards}, or ${inPercent(solver.winRate)}`],
    ['Bot minus solver', `${lead} points ${rangeOf(standings.difference95, leadInPoints)}`],
    ['Verdict', verdictOn(standings)],
  ];
}

function figuresOf({ tally, series, resumed }: SeriesOutcome): Figure[] {
  const { winRate, interval95 } = tally.standings();
  const rate: Figure = ['Win rate', `${inPercent(winRate)} ${rangeOf(interval95)}`];
  const board: Figure = ['Board', describeBoards(series)];
  const figures = [rate, ...(tally instanceof BotTally ? botFigures(tally, series) : []), board];
  if (resumed > 0) figures.push(['From an earlier run', counted(resumed, 'game')]);
  return figures;
}

/** Returns such as `3 of 20 games in 1.5 s, with 0 forfeits`. */
function scoreOf({ tally, seconds }: SeriesOutcome): string {
  const score = `${tally.wins} of ${counted(tally.games, 'game')} in ${seconds.toFixed(1)} s`;
  if (!(tally instanceof BotTally)) return score;
  return `${score}, with ${counted(forfeitsOf(tally), 'forfeit')}`;
}

/** Returns what a summary begins with if games failed. If all did, there is no more to say. */
function failureNotice({ tally: { games, finished }, canResume }: SeriesOutcome): string {
  if (finished === games) return '';
  return sentences(
    `${games - finished} of ${counted(games, 'game')} failed, which says nothing of the bot's skill.`,
    canResume
      ? 'To play the failed games again, repeat the command with --resume.'
      : 'A run with --results FILE can play its failed games again, by --resume.',
    finished > 0
      ? 'Until then, the figures count them as far as they got, and as not won.'
      : 'There are no figures yet.',
  );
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
  const notice = wrapped(failureNotice(outcome), width);
  if (tally.finished === 0) return `${notice}\n`;
  const [example, ...commands] = exampleLines(outcome);
  const figures = [
    `${tally instanceof BotTally ? 'The bot won' : 'Won'} ${scoreOf(outcome)}.`,
    ...figuresOf(outcome).map(([name, value]) => `${name}: ${value}`),
  ];
  const lines = [
    ...(notice ? [notice, ''] : []),
    wrapped(figures.join('\n'), width),
    `Seed: ${shellWord(series.seed)}`,
    ...(example ? [wrapped(example, width), ...commands.map((command) => `  ${command}`)] : []),
  ];
  return `${lines.join('\n')}\n`;
}

export function summaryMarkdown(outcome: SeriesOutcome): string {
  const { tally, series } = outcome;
  const notice = failureNotice(outcome);
  if (tally.finished === 0) return `${notice}\n\n`;
  const table = markdownTable([
    ['Measure', tally instanceof BotTally ? 'The bot' : 'The solver'],
    [':--', ':--'],
    ['Won', scoreOf(outcome)],
    ...figuresOf(outcome),
    ['Seed', markdownCode(series.seed)],
  ]);
  const [example, ...commands] = exampleLines(outcome);
  // Indented code has no closing mark that a seed could hold.
  const code = commands.map((command) => `    ${command}`).join('\n');
  return `${[notice, table, example, code].filter(Boolean).join('\n\n')}\n\n`;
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
