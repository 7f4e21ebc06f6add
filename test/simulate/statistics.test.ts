import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/engine/random.ts';
import {
  difference95,
  GroupedShare,
  interval95,
  MeanShare,
} from '../../src/simulate/statistics.ts';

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

const CLEARERS = {
  weak: (random) => (random(1000) / 1000) ** 4,
  strong: (random) => (random(8) > 0 ? 1 : random(100) / 100),
  'all or nothing': (random) => Number(random(3) > 0),
};

function accuracyOf(games) {
  const accuracy = new GroupedShare();
  for (const { good, all } of games) accuracy.add(good, all);
  return accuracy;
}

function meanOf(shares) {
  const mean = new MeanShare();
  for (const share of shares) mean.add(share);
  return mean;
}

/** Checks how often an interval covers the truth, over 2,000 runs of each length. */
function checkCoverage(player, truthOf, intervalOf) {
  const random = createRandom('coverage', 'test');
  const population = Array.from({ length: 20_000 }, () => player(random));
  const truth = truthOf(population);
  const coverageAt = (length) => {
    const draw = () => Array.from({ length }, () => population[random(population.length)]);
    const intervals = Array.from({ length: 2000 }, () => intervalOf(draw()));
    return intervals.filter(([low, high]) => low <= truth && truth <= high).length / 2000;
  };
  const coverages = [5, 20, 200].map(coverageAt);
  expect(Math.min(...coverages)).toBeGreaterThan(0.93);
  // With many games, it is not needlessly wide either.
  expect(coverages[2]).toBeLessThan(0.975);
}

const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);

test.each(Object.keys(PLAYERS))("accuracy95 covers a %s player's true accuracy", (name) => {
  const truthOf = (games) =>
    sumOf(games.map(({ good }) => good)) / sumOf(games.map(({ all }) => all));
  checkCoverage(PLAYERS[name], truthOf, (games) => accuracyOf(games).interval95);
});

test.each(Object.keys(CLEARERS))("cleared95 covers a %s player's true mean", (name) => {
  const truthOf = (shares) => sumOf(shares) / shares.length;
  checkCoverage(CLEARERS[name], truthOf, (shares) => meanOf(shares).interval95);
});

test('cleared95 holds the mean, whatever the order of the games', () => {
  const share = fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 0, max: 1, noNaN: true }));
  fc.assert(
    fc.property(fc.array(share, { minLength: 1, size: 'medium' }), (shares) => {
      const { mean, interval95 } = meanOf(shares);
      expect([interval95[0] <= mean, mean <= interval95[1]]).toEqual([true, true]);
      expect(meanOf(shares.toSorted()).mean).toBe(mean);
    }),
  );
});

const RECORD = fc.array(fc.record({ good: fc.nat(100), wrong: fc.nat(2) }), {
  minLength: 1,
  size: 'medium',
});

test('accuracy95 is never narrower than for independent clears', () => {
  fc.assert(
    fc.property(RECORD, (record) => {
      const accuracy = accuracyOf(record.map(({ good, wrong }) => ({ good, all: good + wrong })));
      fc.pre(accuracy.trials > 0);
      const [low, high] = interval95(sumOf(record.map(({ good }) => good)), accuracy.trials);
      expect([accuracy.interval95[0] <= low, accuracy.interval95[1] >= high]).toEqual([true, true]);
    }),
  );
});

test('a mistake never raises the lower bound of a perfect record', () => {
  fc.assert(
    fc.property(RECORD, fc.boolean(), (record, isAdded) => {
      const perfect = record.map(({ good }) => ({ good, all: good }));
      const [{ good }] = perfect;
      fc.pre(perfect.some(({ all }) => all > 0) && (isAdded || good > 0));
      const slip = isAdded ? { good, all: good + 1 } : { good: good - 1, all: good };
      const [flawed, flawless] = [perfect.with(0, slip), perfect].map(accuracyOf);
      expect(flawless.interval95[0]).toBeGreaterThanOrEqual(flawed.interval95[0]);
    }),
  );
});

test('one game claims nothing, and twenty flawless ones claim much', () => {
  const flawless = (length) => accuracyOf(Array(length).fill({ good: 19, all: 19 })).interval95;
  expect([flawless(1), meanOf([0.5]).interval95]).toEqual([
    [0, 1],
    [0, 1],
  ]);
  expect(flawless(20)).toEqual([expect.closeTo(0.98, 2), 1]);
});

test('the intervals have the values of their formulas, with a table of t', () => {
  // The accuracy is 47 of 80. These six games vary as much as 7.213 independent clears would, and t(5) is 2.571.
  const good = [10, 2, 9, 1, 20, 5];
  const all = [10, 10, 10, 10, 20, 20];
  const accuracy = accuracyOf(good.map((_, at) => ({ good: good[at], all: all[at] })));
  expect(accuracy.interval95).toEqual([0.2027, 0.8886].map((end) => expect.closeTo(end, 3)));
  // t(7) is 2.365.
  const cleared = meanOf([0.2, 0.3, 0.35, 0.4, 0.5, 0.45, 0.6, 0.25]);
  expect(cleared.interval95).toEqual([0.2148, 0.5952].map((end) => expect.closeTo(end, 3)));
});
