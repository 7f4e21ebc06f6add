import { expect, test } from 'vitest';
import { FIRST_CELL, nodeBot, simulate } from '../helpers/bots.ts';
import { newCli } from '../helpers/cli.ts';
import { shell } from '../helpers/processes.ts';

const textOf = async (words, bot) =>
  (await newCli()(['simulate', '--seed=s', ...words.split(' '), '--bot', bot])).out;

test('the verdict says whether the difference is more than noise', async () => {
  const bot = 'while read _; do echo mark 0 0; done';
  expect(await textOf('beginner --games 1 --max-lines 1', bot)).toMatch(/could be noise/);
  expect(await textOf('beginner --games 9 --max-lines 1', bot)).toMatch(
    /worse than the solver: that is more than noise/,
  );
});

test('failed games give no verdict that their results could change', async () => {
  const bot = 'read _; echo mark 0 0';
  const failed = (await simulate('beginner --games 9 --no-start', bot)).report;
  const lost = (await simulate('beginner --games 9 --no-start --max-lines 1', bot)).report;
  expect([lost.failures, lost.difference95[1] < 0]).toEqual([0, true]);
  expect(failed.difference95[0]).toBe(lost.difference95[0]);
  // Had the bot won them all, it would lead by the games that the solver lost.
  expect(failed.difference95[1]).toBeGreaterThan(1 - failed.solver.winRate);
});

test.each(['text', 'markdown'])(
  'in %s, failed games come first, with their cure',
  async (format) => {
    const cli = newCli();
    const failingIn = (games) =>
      nodeBot(
        cli,
        `({ game, turn }, hidden) => ${games} && turn > 1 ? process.exit(1) : 'mark ' + hidden[0]`,
      );
    const words = (name) =>
      `beginner --games 3 --max-lines 3 -f ${format} --results ${cli.folder}/${name}`;
    expect(await textOf(words('some'), failingIn('game > 0'))).toMatch(
      /^2 of 3 games failed.* --resume\..*with 1 forfeit\b.*Win rate.*or the failures/s,
    );
    expect(await textOf(words('all'), failingIn('true'))).toMatch(
      /^3 of 3 games failed[^%]*--resume[^%]*$/,
    );
  },
);

test('a summary names its board, and says that the games were the same only if they were', async () => {
  const bot = nodeBot(newCli(), FIRST_CELL);
  const summary = (words) => textOf(`beginner --games 2 -f markdown ${words}`.trim(), bot);
  expect(await summary('')).toMatch(/the same games.*\| Board \| 9x9 with 10 bombs, .* at 4,4 \|/s);
  expect(await summary('--no-start')).not.toMatch(/same/);
  expect(await summary('--no-start --first-clear any')).toMatch(/the same games/);
});

test('the text leads with the main figures, and its commands replay one mistake', async () => {
  const cli = newCli();
  const bot = nodeBot(cli, FIRST_CELL);
  const settings = '5x5 --bombs 6 --first-clear safe --games 30 --strategy safest --jobs 1';
  const { games } = await simulate(settings, bot);
  const out = await textOf(settings, bot);
  expect(out).toMatch(/^The bot won .*\nWin rate.*\nCleared.*\nAccuracy.*\nRefused lines: 0\n/);
  const [guess, needless, blunder] = ['guess', 'needless', 'blunder'].map(
    (grade) => games.filter(({ lostBy }) => lostBy === grade).length,
  );
  const poor = games.filter((game) => game.poor).length;
  expect(Math.min(needless, blunder, poor)).toBeGreaterThan(0);
  expect(out).toContain(`${guess - poor} by bad luck, ${poor + needless + blunder} by mistake`);
  const { game, moves } = games.find(({ lostBy }) => lostBy === 'blunder');
  expect(out).toContain(`Look at game ${game}, lost to a blunder at turn ${moves.length}.`);
  expect(await shell(cli.folder, out.split('To replay it:')[1])).toMatchObject({
    code: 0,
    out: expect.stringMatching(/proved .*bomb/),
  });
});

test.each([[[]], [['--bot', 'while read _; do echo mark 0 0; done']]])(
  'in Markdown, the summary is a table that a seed can not break (%j)',
  async (bot) => {
    const args = ['simulate', '3x3', '--games=2', '-f', 'markdown', '--seed=a|b`<i>', ...bot];
    const { code, out } = await newCli()(args);
    const rows = out.trim().split('\n');
    expect([code, rows[1], rows.length > 4]).toEqual([0, '| :-- | :-- |', true]);
    expect(rows.filter((row) => !/^\|[^|<]+\|[^|<]+\|$/.test(row))).toEqual([]);
  },
);
