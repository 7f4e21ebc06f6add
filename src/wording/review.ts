import type { Place } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { DetailedReview, Doubt, Risk } from '../solver/conclusions.ts';
import { counted, listed, percent, placeName, sentences } from '../words.ts';
import { describeLossesUndone } from './moves.ts';

// Puts the grades of a game into words.

/** Chances that differ by less than this are reported as equal. */
const ALIKE = 0.005;

function nameRiskyCell(doubt: Doubt): string {
  return doubt.riskiest
    ? `${placeName(doubt.riskiest)} (by the chord at ${placeName(doubt)})`
    : placeName(doubt);
}

/** Says what else the player could have done. It never faults a guess as good as the solver's. */
function alternative(doubt: Doubt): string {
  const { bombChance, safest, advised = safest, poor, riskiest = doubt } = doubt;
  const isAdvised = riskiest.row === advised.row && riskiest.col === advised.col;
  if (safest.bombChance === 0) return `${placeName(safest)} was proved safe`;
  if (!poor && isAsSafe(bombChance, safest)) return 'no cell was safer';
  if (!poor && isAsSafe(bombChance, advised))
    return isAdvised ? 'it was the best bet all the same' : 'the best bet was no safer';
  return `${placeName(advised)} had only ${percent(advised.bombChance)}`;
}

function isAsSafe(bombChance: number, safest: Risk): boolean {
  return bombChance - safest.bombChance < ALIKE;
}

function verdictOnLoss({ turn, exploded = [] }: View, { doubts }: DetailedReview): string {
  const last = doubts.at(-1);
  if (exploded.length === 0 || last?.turn !== turn) {
    return 'A mistake: finish came while some cells were neither cleared nor marked.';
  }
  const risk = `${nameRiskyCell(last)} had a bomb chance of ${percent(last.bombChance)}`;
  if (last.grade === 'blunder')
    return `A mistake: the numbers proved that ${nameRiskyCell(last)} was a bomb.`;
  if (last.grade === 'needless') return `A mistake: ${risk}, while ${alternative(last)}.`;
  if (last.poor) return `A mistake, a poor guess: ${risk}, while ${alternative(last)}.`;
  const joint = isAsSafe(last.bombChance, last.advised ?? last.safest) ? 'and' : 'though';
  return `Bad luck: nothing was proved safe, so you had to guess; ${risk}, ${joint} ${alternative(last)}.`;
}

function verdictOnSurvival(view: View, { doubts, review }: DetailedReview): string {
  if (review.clears.length === 0 && view.status === 'playing')
    return 'The game is on, with no clear to grade yet.';
  const start = view.status === 'won' ? 'Won' : 'Alive so far';
  if (doubts.length === 0 && view.lossesUndone) return `${start}, but not at the first try.`;
  if (doubts.length === 0) return `${start} by logic alone: every clear was sure.`;
  const needless = doubts.filter(({ grade }) => grade === 'needless').length;
  const poor = doubts.filter((doubt) => doubt.poor).length;
  const risks = `${counted(doubts.length, 'risk')}, ${needless || 'none'} of them needless`;
  const andPoor = poor > 0 ? ` and ${poor} poor` : '';
  return `${start} after ${risks}${andPoor}.`;
}

function describeMisledChord(wrongMarks: readonly Place[] = []): string {
  if (wrongMarks.length === 0) return '';
  const [marks, were] = wrongMarks.length === 1 ? ['mark', 'was'] : ['marks', 'were'];
  return `The chord trusted the ${marks} at ${listed(wrongMarks.map(placeName), 'and')}, which ${were} wrong.`;
}

/** Sums up a game. For a loss, it says whether that was bad luck or a mistake. */
export function verdictOn(view: View, reviewed: DetailedReview): string {
  const verdict = view.status === 'lost' ? verdictOnLoss : verdictOnSurvival;
  const cause = describeMisledChord(reviewed.review.wrongMarks);
  return sentences(verdict(view, reviewed), cause, describeLossesUndone(view));
}

/** Returns such as `Turn 3, guess: 0,2 was a 20% risk; no cell was safer.` */
export function describeDoubt(doubt: Doubt): string {
  const { turn, grade, bombChance } = doubt;
  const chance = percent(bombChance);
  // An 8%, an 11%, an 18%, an over 99.9%, an under 0.1%.
  const article = /^(?:8|1[18]\D|[ou])/.test(chance) ? 'an' : 'a';
  const risk = grade === 'blunder' ? 'a proved bomb' : `${article} ${chance} risk`;
  return `Turn ${turn}, ${doubt.poor ? 'poor ' : ''}${grade}: ${nameRiskyCell(doubt)} was ${risk}; ${alternative(doubt)}.`;
}

export function describeTotals({ review, doubts }: DetailedReview): string[] {
  const { clears, luck, threeBV, exact } = review;
  return [
    `Sure: ${clears.length - doubts.length} of ${counted(clears.length, 'clear')}. The chance of surviving them all was ${percent(luck)}.`,
    threeBV !== undefined && `3BV: ${threeBV}, the fewest clears that open this board.`,
    exact === false &&
      'Some turns were too hard to count, so their grades and chances are estimates.',
  ].filter((sentence) => sentence !== false);
}
