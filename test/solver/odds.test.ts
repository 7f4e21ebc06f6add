import fc from 'fast-check';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { Knowledge } from '../../src/solver/knowledge.ts';
import { computeChances, Surveyor } from '../../src/solver/odds/survey.ts';
import { bruteOdds } from '../helpers/brute-force.ts';
import { dealt, gameOf, play, positionIn, secretIn } from '../helpers/games.ts';
import { clearWhere, lattice, smallPositions } from '../helpers/positions.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The chances that are no number from 0 to 1, or are certain and wrong. */
function falseClaims(game, chances) {
  const { answerGrid } = secretIn(game);
  return [
    ...chances.filter(
      (chance, cell) => !(chance >= 0 && chance <= 1) || chance === 1 - answerGrid[cell],
    ),
  ];
}

function chancesIn(position) {
  const { chanceAt, exact } = computeChances(position);
  return { chances: Float64Array.from(position.playerGrid, (_, cell) => chanceAt(cell)), exact };
}

test('the odds equal brute force, whatever the marks', () => {
  fc.assert(
    fc.property(smallPositions(15), (game) => {
      const { chances, exact } = chancesIn(game.position());
      const agrees = (expected, cell) =>
        expected % 1 === 0
          ? chances[cell] === expected
          : Math.abs(chances[cell] - expected) < 1e-12;
      return exact && bruteOdds(game.position()).every(agrees);
    }),
    { numRuns: 4000 },
  );
});

test('what only the nearest numbers prove holds on the whole board', () => {
  let proofs = 0;
  for (const [at, game] of fc.sample(smallPositions(15), 1500).entries()) {
    const knowledge = Knowledge.of(game.position());
    const clue = knowledge.open.findIndex((directions) => directions !== 0);
    if (clue < 0) continue;
    const surveyor = new Surveyor(knowledge);
    surveyor.finder.startRound();
    const region = surveyor.finder.regionOf(knowledge, clue, 1 + (at % 3));
    expect(region.clues.length).toBeLessThanOrEqual(1 + (at % 3));
    const expected = bruteOdds(game.position());
    for (const [group, chance] of surveyor
      .localChances(knowledge, region, { left: 1e6 })
      .entries()) {
      if (chance % 1 !== 0) continue;
      proofs++;
      for (const spot of region.groups[group].spots)
        expect(expected[knowledge.cellOf(spot)]).toBe(chance);
    }
  }
  expect(proofs).toBeGreaterThan(200);
});

test('the bomb count weighs the layouts', () => {
  // One bomb between the 1s leaves one for three far cells. Two outside them leave none.
  const { chances } = chancesIn(positionIn(play(gameOf('..x....x'), 'clear 0,1 0,3')));
  expect([...chances]).toEqual(
    [1 / 4, 0, 3 / 4, 0, 1 / 4, 1 / 4, 1 / 4, 1 / 4].map((chance) => expect.closeTo(chance, 12)),
  );
});

test.each([
  [
    'a game under way',
    1000,
    (game) => autoplay(play(game, 'clear 500 500'), { steps: 3000, noGuess: true }) && game,
  ],
  [
    'a thousand lone numbers',
    1000,
    (game) => clearWhere(game, (row, col) => row % 30 === 0 && col % 30 === 0),
  ],
  ['a straight frontier', 300, (game) => clearWhere(game, (row) => row < 5)],
])('%s on a large board has exact odds that add up to the bombs', (_, side, prepare) => {
  const game = prepare(dealt({ rows: side, cols: side, bombs: side * side * 0.15 }, 1));
  const { chances, exact } = chancesIn(game.position());
  expect([game.status, exact, falseClaims(game, chances)]).toEqual(['playing', true, []]);
  expect(sum(chances)).toBeCloseTo(game.position().bombs, 3);
});

test.each([40, 200, 1000])(
  'a lattice of side %i meets the work bound, and claims nothing false',
  (side) => {
    const game = lattice(side);
    const { chances, exact } = chancesIn(game.position());
    expect([exact, falseClaims(game, chances)]).toEqual([false, []]);
    const open = chances.filter((chance) => chance % 1 !== 0);
    expect(open.length).toBeGreaterThan((side * side) / 3);
  },
);
