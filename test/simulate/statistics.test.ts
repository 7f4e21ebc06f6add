import { expect, test } from 'vitest';
import { createRandom } from '../../src/engine/random.ts';
import { difference95, GroupedShare, interval95 } from '../../src/simulate/statistics.ts';

test("the interval of a win rate is Wilson's", () => {
  expect(interval95(50, 100)).toEqual([expect.closeTo(0.4038, 4), expect.closeTo(0.5962, 4)]);
  expect(interval95(0, 10)).toEqual([0, expect.closeTo(0.2775, 4)]);
});

test('the interval of a difference is about the games that only one side won', () => {
  expect(difference95(30, 10, 200)).toEqual([expect.closeTo(0.0384, 4), expect.closeTo(0.1596, 4)]);
  expect(difference95(0, 0, 98)).toEqual([expect.closeTo(-0.0196, 4), expect.closeTo(0.0196, 4)]);
  expect(difference95(0, 50, 50)[0]).toBe(-1);
});

/** A game of up to 30 clears. Each is a mistake by some chance, and half of the mistakes end it. */
function gameWith(random, mistakesIn100) {
  const game = { good: 0, all: 0 };
  for (let isOn = true; isOn && game.all < 30; game.all++) {
    if (random(100) >= mistakesIn100) game.good++;
    else isOn = random(2) === 0;
  }
  return game;
}

const PLAYERS = {
  weak: (random) => gameWith(random, 40),
  strong: (random) => gameWith(random, 4),
  // Its clears are far from independent: an interval that took them to be would cover under 90%.
  moody: (random) => ({ good: random(3) === 0 ? 10 + random(10) : 27 + random(4), all: 30 }),
};

test.each(Object.keys(PLAYERS).flatMap((name) => [20, 200].map((games) => [name, games])))(
  "accuracy95 covers a %s player's true accuracy about 95 times in 100, at %i games",
  (name, games) => {
    const random = createRandom('coverage', name);
    const population = Array.from({ length: 20_000 }, () => PLAYERS[name](random));
    const total = (field) => population.reduce((sum, game) => sum + game[field], 0);
    const truth = total('good') / total('all');
    let covered = 0;
    for (let run = 0; run < 2000; run++) {
      const accuracy = new GroupedShare();
      for (let game = 0; game < games; game++) {
        const { good, all } = population[random(population.length)];
        accuracy.add(good, all);
      }
      const [low, high] = accuracy.interval95;
      if (low <= truth && truth <= high) covered++;
    }
    expect(covered / 2000).toBeGreaterThan(0.93);
    expect(covered / 2000).toBeLessThan(0.975);
  },
);

test('one game, or games with no mistake, claim little', () => {
  const accuracy = new GroupedShare();
  accuracy.add(30, 30);
  expect(accuracy.interval95).toEqual([0, 1]);
  for (let game = 1; game < 20; game++) accuracy.add(30, 30);
  expect(accuracy.interval95).toEqual([expect.closeTo(0.82, 2), 1]);
});
