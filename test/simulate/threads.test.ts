import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { threadCount } from '../../src/simulate/threads.ts';
import { newCli } from '../helpers/cli.ts';

const SETTINGS = '--rows 8 --cols 8 --bombs 14 --first-clear safe';

test('game i is new --seed SEED-i and then auto', async () => {
  const cli = newCli();
  const results = join(cli.folder, 'results');
  const { wins } = await cli.json(
    `simulate ${SETTINGS} --seed s --games 20 --jobs 1 --results ${results}`,
  );
  const played = [];
  for (let index = 0; index < 20; index++) {
    await cli(`new ${SETTINGS} --seed s-${index}`);
    played.push((await cli.json('auto')).status);
  }
  expect(readFileSync(results, 'utf8').match(/(?<="status":")\w+/g)).toEqual(played);
  expect(wins).toBe(played.filter((status) => status === 'won').length);
  expect(wins % 20).not.toBe(0);
});

test('the threads do not change the result', async () => {
  const cli = newCli();
  const simulated = (jobs) =>
    cli.json(`simulate 3x4 --bombs 3 --first-clear safe --seed s --games 600 --jobs ${jobs}`);
  const alone = await simulated(1);
  expect(Object.keys(alone)).toEqual(['ok', 'games', 'wins', 'winRate', 'interval95', 'seconds']);
  expect(await simulated(3)).toEqual({ ...alone, seconds: expect.any(Number) });
  expect(cli.saved).toThrow(/ENOENT/);
});

test('the default strategy beats the safest cell', async () => {
  const words = 'simulate 4x4 --bombs 4 --first-clear safe --seed s --games 600 --jobs 1';
  const wins = async (more) => (await newCli().json(words + more)).wins;
  expect(await wins('')).toBeGreaterThan((await wins(' --strategy safest')) + 20);
});

test('a board that cannot be made fails the same way on several threads', async () => {
  const { error } = await newCli().json('simulate --rows 2 --cols 2 --no-guess --jobs 2');
  expect(error.code).toBe('no-guess-failed');
});

test('progress shows on a terminal only', async () => {
  const progress = async (kind) => (await newCli()('simulate --games 3 --jobs 1', { kind })).err;
  expect([await progress('terminal'), await progress('pipe')]).toEqual([
    expect.stringMatching(/\[-+\] Played 0 of 3/),
    '',
  ]);
});

test('there are never more solver threads than cores', () => {
  expect(threadCount({ games: 1000 }, { jobs: 256 })).toBe(Math.min(availableParallelism(), 256));
});
