import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPlainlyDead, safestSpot } from '../../src/solver/guess/candidates.ts';
import { solveEndgame, solveIsolated } from '../../src/solver/guess/endgame.ts';
import { findFiftyFifties } from '../../src/solver/guess/fifty-fifty.ts';
import { listProspects, lookAhead } from '../../src/solver/guess/look-ahead.ts';
import { Supposer } from '../../src/solver/guess/suppose.ts';
import { Knowledge, UNKNOWN } from '../../src/solver/knowledge.ts';
import { Surveyor, settleProved } from '../../src/solver/odds/survey.ts';
import { allLayouts, bruteWinChances, neighbourLists } from '../helpers/brute-force.ts';
import { smallPositions } from '../helpers/positions.ts';

/** A position as the guesser gets it, or nothing where some cell is proved safe. */
function stuck(game) {
  const view = game.position();
  const knowledge = Knowledge.of(view);
  const surveyor = new Surveyor(knowledge);
  settleProved(knowledge, surveyor.survey(knowledge));
  if (knowledge.provedSafe.length > 0 || knowledge.unknownCount === 0) return undefined;
  const survey = surveyor.survey(knowledge);
  return { view, knowledge, survey, supposer: new Supposer(knowledge, survey, surveyor) };
}

const POSITIONS = fc.sample(smallPositions(10), 4000).map(stuck).filter(Boolean);

/** How much less often a spot wins than the best one. */
function regretOf(position, spot) {
  position.winChances ??= bruteWinChances(position.view);
  const { winChances, knowledge } = position;
  return Math.max(...winChances) - winChances[knowledge.cellOf(spot)];
}

/** The chance of each number that a cell can show. */
function shownChances(view, cell) {
  const layouts = allLayouts(view);
  const around = neighbourLists(view)[cell];
  const chances = {};
  for (const layout of layouts.filter((layout) => !layout[cell])) {
    const shown = around.filter((near) => layout[near]).length;
    chances[shown] = (chances[shown] ?? 0) + 1 / layouts.length;
  }
  return chances;
}

test.each([
  ['the endgame search', ({ knowledge, survey }) => solveEndgame(knowledge, survey).spot],
  ['a walled-in region', ({ knowledge, survey }) => solveIsolated(knowledge, survey)?.spot],
  [
    'an unavoidable 50/50',
    ({ supposer, survey }) => {
      const { unavoidable } = findFiftyFifties(supposer);
      // A spot that is safer than even may be in no 50/50 at all, and is then only a good bet.
      return survey.chances[unavoidable] > 0.4999 ? unavoidable : undefined;
    },
  ],
])('the guess of %s is as good as any, by a plain exhaustive search', (_, choose) => {
  const choices = POSITIONS.map((position) => [position, choose(position)]).filter(
    ([, spot]) => spot !== undefined,
  );
  expect(choices.length).toBeGreaterThan(50);
  for (const [position, spot] of choices.slice(0, 400))
    expect(regretOf(position, spot)).toBeCloseTo(0, 9);
});

test('the outcomes of a guess have the chances of brute force, and a dead cell has one', () => {
  let deadCells = 0;
  for (const { view, knowledge, supposer } of POSITIONS.slice(0, 300)) {
    for (const spot of knowledge.spotsIn(UNKNOWN)) {
      const expected = Object.entries(shownChances(view, knowledge.cellOf(spot)));
      expect(
        listProspects(supposer, spot).map(({ shown, chance }) => [String(shown), chance]),
      ).toEqual(expected.map(([shown, chance]) => [shown, expect.closeTo(chance, 9)]));
      if (!isPlainlyDead(knowledge, spot)) continue;
      deadCells++;
      expect(expected.length).toBe(1);
    }
  }
  expect(deadCells).toBeGreaterThan(50);
});

test('looking ahead comes closer to the best play than the safest cell does', () => {
  let [ahead, safest] = [0, 0];
  for (const position of POSITIONS.slice(0, 400)) {
    const fallback = safestSpot(position.knowledge, position.survey);
    ahead += regretOf(position, lookAhead(position.supposer, new Map()) ?? fallback);
    safest += regretOf(position, fallback);
  }
  expect(ahead).toBeLessThan(safest / 2);
});
