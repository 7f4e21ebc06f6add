import { PROVED_BOMB, UNKNOWN } from '../knowledge.ts';
import { interiorSize } from '../odds/survey.ts';
import { type Breadth, isPlainlyDead, listCandidates } from './candidates.ts';
import type { Supposed, Supposer } from './suppose.ts';

/** The outcome if a guess shows one number. Spots whose number would tell nothing are left out. */
export interface Prospect {
  readonly shown: number;
  readonly chance: number;
  /** How many spots it proves safe, up to `ENOUGH`. */
  clears: number;
  /** Whether one of those has so few unknown neighbours that its number is likely to decide them. */
  hasSharpClear: boolean;
  /** The bomb chances of the safest guesses that it leaves, lowest first, up to `ENOUGH`. */
  readonly risks: number[];
}

/** Clears and next guesses are counted only up to this number. */
const ENOUGH = 4;
const SHARP_NEIGHBOURS = 3;
/** Outcomes that together are less likely than this are not looked at. */
const NEGLIGIBLE = 0.0005;

function addRisk(risks: number[], risk: number): void {
  let at = Math.min(risks.length, ENOUGH - 1);
  if (risks.length === ENOUGH && risk >= risks[at]) return;
  for (; at > 0 && risks[at - 1] > risk; at--) risks[at] = risks[at - 1];
  risks[at] = risk;
}

function assessProspect(shown: number, { chance, knowledge, counts, joined }: Supposed): Prospect {
  const prospect: Prospect = { shown, chance, clears: 0, hasSharpClear: false, risks: [] };
  const { risks } = prospect;
  const offer = (risk: number, spot?: number): void => {
    if (spot !== undefined && isPlainlyDead(knowledge, spot)) return;
    if (risk > 0) {
      addRisk(risks, risk);
      return;
    }
    prospect.clears = Math.min(prospect.clears + 1, ENOUGH);
    prospect.hasSharpClear ||=
      spot !== undefined && knowledge.countAround(spot, UNKNOWN) <= SHARP_NEIGHBOURS;
  };
  if (knowledge.unknownCount === 0)
    return { shown, chance, clears: ENOUGH, hasSharpClear: true, risks };
  for (const spot of knowledge.provedSafe) offer(0, spot);
  if (prospect.clears === ENOUGH && prospect.hasSharpClear) return prospect;
  const interior = Math.min(interiorSize(knowledge, counts), ENOUGH);
  for (let count = 0; count < interior; count++) offer(joined.interiorChance);
  const outsides = joined.outsides();
  for (let index = 0; index < counts.length; index++) {
    const { groups } = counts[index].region;
    const { chances } = counts[index].chances(outsides[index]);
    for (let group = 0; group < groups.length; group++) {
      if (chances[group] >= (risks.length === ENOUGH ? risks[ENOUGH - 1] : 1)) continue;
      for (const spot of groups[group].spots) offer(chances[group], spot);
    }
  }
  return prospect;
}

/** Returns the prospect of each number that a spot could show. */
export function listProspects(supposer: Supposer, spot: number): Prospect[] {
  const { knowledge, survey } = supposer;
  const fewest = knowledge.countAround(spot, PROVED_BOMB);
  const most = fewest + knowledge.countAround(spot, UNKNOWN);
  const prospects: Prospect[] = [];
  let unseen = 1 - survey.chances[spot];
  for (let shown = fewest; shown <= most && unseen > NEGLIGIBLE; shown++) {
    const supposed = supposer.shows(spot, shown);
    if (!supposed) continue;
    prospects.push(assessProspect(shown, supposed));
    unseen -= supposed.chance;
  }
  return prospects;
}

// A move is worth the chance to survive it and the next one, with a little extra for progress.
// Where a few guesses are worth nearly the same, we play each of them on by one more move.
// The figures here were tuned on expert games, as docs/internals.md tells.

const FIRST_MOVES: Breadth = { safetyShare: 0.9, interior: 6, most: Infinity };
const REPLIES: Breadth = { safetyShare: 0.93, interior: 2, most: 5 };
/** Up to `most` guesses get a second move, if their worth is within `margin` of the best. */
const RIVALS = { most: 3, margin: 0.015 };

/** The worth of a prospect with one clear, two clears, and so on. */
const PROGRESS = [1.01, 1.015, 1.035, 1.045];
const SHARP_BONUS = 0.016;
const HIGHEST_WORTH = PROGRESS[ENOUGH - 1] + SHARP_BONUS;
/** How often a lone clear leads nowhere, so that a guess follows after all. */
const LONE_CLEAR_FAILS = 0.3;
/** How much the safest next guesses count, in order. The safest of all may be a poor move. */
const RISK_WEIGHTS = [0.5, 0.25, 0.1, 0.15];
const RELIEF_WEIGHT = 0.7;
/** A prospect below this chance gets no second move. Its worth is scaled by `TYPICAL` instead. */
const RARE = 0.01;
const TYPICAL = { afterClear: 0.97, afterGuess: 0.93 };

interface ScoredGuess {
  readonly spot: number;
  readonly prospects: Prospect[];
  /** A factor that discounts the part of its risk that a 50/50 would bring anyway. */
  readonly boost: number;
  readonly worth: number;
}

function scoreProspect({ clears, hasSharpClear, risks }: Prospect): number {
  if (clears > 0) {
    const laterRisk = clears === 1 ? LONE_CLEAR_FAILS * (risks[0] ?? 0) : 0;
    return PROGRESS[clears - 1] + (hasSharpClear ? SHARP_BONUS : 0) - laterRisk;
  }
  // With only dead spots left, the next guess is about an even chance.
  const lastRisk = risks.at(-1) ?? 0.5;
  let worth = 1;
  for (let rank = 0; rank < ENOUGH; rank++) worth -= RISK_WEIGHTS[rank] * (risks[rank] ?? lastRisk);
  return worth;
}

/** Returns the moves that score within `margin` of the best, best first. Of equal ones it keeps one. */
function bestMoves(
  supposer: Supposer,
  breadth: Breadth,
  margin: number,
  relief?: Map<number, number>,
): ScoredGuess[] {
  const { knowledge, survey, budget } = supposer;
  const moves: ScoredGuess[] = [];
  let bar = 0;
  for (const spot of listCandidates(knowledge, survey, breadth)) {
    const boost = 1 / (1 - RELIEF_WEIGHT * (relief?.get(spot) ?? 0));
    if ((1 - survey.chances[spot]) * HIGHEST_WORTH * boost < bar) continue;
    const prospects = listProspects(supposer, spot);
    if (budget.left < 0) break;
    let sum = 0;
    for (const prospect of prospects) sum += prospect.chance * scoreProspect(prospect);
    // Rounded, so that moves that mirror each other come out equal.
    const worth = Math.round(sum * boost * 1e9) / 1e9;
    if (moves.every((move) => move.worth !== worth)) moves.push({ spot, prospects, boost, worth });
    bar = Math.max(bar, worth - margin);
  }
  return moves
    .filter(({ worth }) => worth >= bar)
    .sort((first, second) => second.worth - first.worth);
}

/** Returns the score of the best move after a prospect. */
function scoreReply(supposer: Supposer, spot: number, prospect: Prospect): number {
  const { shown, chance, clears } = prospect;
  if (clears === ENOUGH) return scoreProspect(prospect);
  const next = chance < RARE ? undefined : supposer.after(spot, shown);
  const reply = next && bestMoves(next, REPLIES, 0).at(0);
  return (
    reply?.worth ?? scoreProspect(prospect) * (clears > 0 ? TYPICAL.afterClear : TYPICAL.afterGuess)
  );
}

/** Returns the guess worth most, or undefined if every spot is dead or the budget runs out. */
export function lookAhead(supposer: Supposer, relief: Map<number, number>): number | undefined {
  const rivals = bestMoves(supposer, FIRST_MOVES, RIVALS.margin, relief).slice(0, RIVALS.most);
  if (rivals.length < 2) return rivals.at(0)?.spot;
  const worths = rivals.map(({ spot, prospects, boost }) =>
    prospects.reduce(
      (sum, prospect) => sum + boost * prospect.chance * scoreReply(supposer, spot, prospect),
      0,
    ),
  );
  return rivals[supposer.budget.left < 0 ? 0 : worths.indexOf(Math.max(...worths))].spot;
}
