import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { interval95 } from '../../src/simulate/statistics.ts';
import { threadCount } from '../../src/simulate/threads.ts';
import { newCli } from '../helpers/cli.ts';

const SETTINGS = '--rows 8 --cols 8 --bombs 14 --first-clear safe';

test('game i is new --seed SEED-i and then auto', async () => {
  const cli = newCli();
  let wins = 0;
  for (let index = 0; index < 20; index++) {
    await cli(`new ${SETTINGS} --seed s-${index}`);
    if ((await cli.json('auto')).status === 'won') wins++;
    expect(
      (await cli.json(`simulate ${SETTINGS} --seed s --games ${index + 1} --jobs 1`)).wins,
    ).toBe(wins);
  }
  expect(wins % 20).not.toBe(0);
});

test('the threads do not change the result, and the default strategy beats the safest cell', async () => {
  const cli = newCli();
  const simulated = (words) =>
    cli.json(`simulate 4x4 --bombs 4 --first-clear safe --seed s --games 600 ${words}`);
  const alone = await simulated('--jobs 1');
  expect(Object.keys(alone)).toEqual(['ok', 'games', 'wins', 'winRate', 'interval95', 'seconds']);
  expect(await simulated('--jobs 3')).toEqual({ ...alone, seconds: expect.any(Number) });
  expect(alone.wins).toBeGreaterThan((await simulated('--jobs 1 --strategy safest')).wins + 20);
  expect(cli.saved).toThrow(/ENOENT/);
});

test('a board that cannot be made fails the same way on several threads', async () => {
  const { error } = await newCli().json('simulate --rows 2 --cols 2 --no-guess --jobs 2');
  expect(error.code).toBe('no-guess-failed');
});

test("the interval is Wilson's", () => {
  expect(interval95(50, 100)).toEqual([expect.closeTo(0.4038, 4), expect.closeTo(0.5962, 4)]);
  expect(interval95(0, 10)).toEqual([0, expect.closeTo(0.2775, 4)]);
});

test('progress shows on a terminal only', async () => {
  const progress = async (kind) => (await newCli()('simulate --games 3 --jobs 1', { kind })).err;
  expect([await progress('terminal'), await progress('pipe')]).toEqual([
    expect.stringMatching(/\[#+-+\] Played 1 of 3/),
    '',
  ]);
});

test('there are never more solver threads than cores', () => {
  expect(threadCount({ games: 1000 }, { jobs: 256 })).toBe(Math.min(availableParallelism(), 256));
});
