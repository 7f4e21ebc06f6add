import type { View } from '../engine/view.ts';
import type { DetailedReview, Doubt, Risk } from '../solver/conclusions.ts';
import { counted, percent, placeName } from '../words.ts';
import type { Span } from './text/spans.ts';
import { flow, span, wordsIn } from './text/spans.ts';
import type { Theme } from './text/theme.ts';

/** Chances that differ by less than this are reported as equal. */
const ALIKE = 0.005;

function subjectOf(doubt: Doubt): string {
  return doubt.riskiest
    ? `${placeName(doubt.riskiest)} (by the chord at ${placeName(doubt)})`
    : placeName(doubt);
}

function alternative({ bombChance, safest }: Doubt): string {
  if (safest.bombChance === 0) return `${placeName(safest)} was proved safe`;
  return isAsSafe(bombChance, safest)
    ? 'no cell was safer'
    : `${placeName(safest)} had only ${percent(safest.bombChance)}`;
}

function isAsSafe(bombChance: number, safest: Risk): boolean {
  return bombChance - safest.bombChance < ALIKE;
}

function verdictOnLoss({ turn, exploded = [] }: View, { doubts }: DetailedReview): string {
  const last = doubts.at(-1);
  if (exploded.length === 0 || last?.turn !== turn) {
    return 'A mistake: finish came while some cells were neither cleared nor marked.';
  }
  const risk = `${subjectOf(last)} had a bomb chance of ${percent(last.bombChance)}`;
  if (last.grade === 'blunder')
    return `A mistake: the numbers proved that ${subjectOf(last)} was a bomb.`;
  if (last.grade === 'needless') return `A mistake: ${risk}, while ${alternative(last)}.`;
  const joint = isAsSafe(last.bombChance, last.safest) ? 'and' : 'though';
  return `Bad luck: nothing was proved safe, so you had to guess; ${risk}, ${joint} ${alternative(last)}.`;
}

/** Sums up a game in one sentence. For a loss, it says whether that was bad luck or a mistake. */
export function verdictOn(view: View, reviewed: DetailedReview): string {
  if (view.status === 'lost') return verdictOnLoss(view, reviewed);
  const { doubts, review } = reviewed;
  if (review.clears.length === 0 && view.status === 'playing')
    return 'The game is on, with no clear to grade yet.';
  const start = view.status === 'won' ? 'Won' : 'Alive so far';
  if (doubts.length === 0) return `${start} by logic alone: every clear was sure.`;
  const needless = doubts.filter(({ grade }) => grade === 'needless').length;
  return `${start} after ${counted(doubts.length, 'risk')}, ${needless === 0 ? 'none' : needless} of them needless.`;
}

function doubtLine(doubt: Doubt): string {
  const { turn, grade, bombChance } = doubt;
  const chance = percent(bombChance);
  const article = /^(?:8|1[18]\D|[ou])/.test(chance) ? 'an' : 'a';
  const risk = grade === 'blunder' ? 'a proved bomb' : `${article} ${chance} risk`;
  return `Turn ${turn}, ${grade}: ${subjectOf(doubt)} was ${risk}; ${alternative(doubt)}.`;
}

function summaryOf({ review: { clears, luck, threeBV, exact }, doubts }: DetailedReview): string[] {
  return [
    `Sure: ${clears.length - doubts.length} of ${counted(clears.length, 'clear')}. The chance of surviving them all was ${percent(luck)}.`,
    ...(threeBV === undefined ? [] : [`3BV: ${threeBV}, the fewest clears that open this board.`]),
    ...(exact === false
      ? ['Some turns were too hard to count, so their grades and chances are estimates.']
      : []),
  ];
}

/** Renders the verdict, the clears that were not sure, and the totals. */
export function reviewLines(
  verdict: string,
  reviewed: DetailedReview,
  theme: Theme,
  width: number,
): Span[] {
  const wrapped = (sentence: string) => flow(wordsIn(sentence), width);
  const parts = [
    wrapped(verdict).map(({ text }) => span(text, theme.strong)),
    reviewed.doubts.flatMap((doubt) => wrapped(doubtLine(doubt))),
    summaryOf(reviewed).flatMap(wrapped),
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .flatMap((lines, at) => (at > 0 ? [span('')] : []).concat(lines));
}

/** Keeps a job summary within its limit of 1 MiB. */
const MAX_MARKDOWN_DOUBTS = 5000;

export function reviewMarkdown(verdict: string, reviewed: DetailedReview): string {
  const { doubts } = reviewed;
  const list = doubts.slice(-MAX_MARKDOWN_DOUBTS).map((doubt) => `- ${doubtLine(doubt)}`);
  const cut =
    doubts.length > list.length &&
    `To stay within 1 MiB, this lists only the last ${list.length} risks.`;
  return `${[`**${verdict}**`, cut, list.join('\n'), ...summaryOf(reviewed)].filter(Boolean).join('\n\n')}\n\n`;
}
