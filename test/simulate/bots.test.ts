import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BotProcess } from '../../src/simulate/bot-process.ts';
import { difference95 } from '../../src/simulate/statistics.ts';
import { isDead } from '../../src/store/lock.ts';
import { sleep } from '../../src/store/system.ts';
import { newCli } from '../helpers/cli.ts';
import { newFolder } from '../helpers/folders.ts';
import { dealt, play } from '../helpers/games.ts';
import { COMMAND, ENV, needs, shell, start, until } from '../helpers/processes.ts';

const linesIn = (path) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Clears the first hidden cell, and logs what it is sent. */
const FIRST_CELL = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  require('fs').appendFileSync(process.argv[2], line + '\\n');
  const { status, playerGrid, cols } = JSON.parse(line);
  const cell = playerGrid.join('').indexOf('o');
  if (status === 'playing') console.log('clear', Math.floor(cell / cols), cell % cols);
});`;

async function simulate(words, bot) {
  const cli = newCli();
  const results = join(cli.folder, 'results.jsonl');
  const result = await cli([
    'simulate',
    '--json',
    '--seed=s',
    `--results=${results}`,
    ...words.split(' '),
    ...(bot ? ['--bot', bot] : []),
  ]);
  return { ...result, report: JSON.parse(result.out), games: linesIn(results) };
}

test('a bot plays the boards of the solver, on any number of jobs, and each game replays', async () => {
  const folder = newFolder();
  writeFileSync(join(folder, 'bot.cjs'), FIRST_CELL);
  const bot = (log) => `"${process.execPath}" ${folder}/bot.cjs ${folder}/${log}`;
  const settings = '4x5 --bombs 3 --games 40';
  const { report, games, err } = await simulate(`${settings} --jobs 1`, bot('one'));
  const solver = await simulate(`${settings} --jobs 2`);
  expect([(await simulate(`${settings} --jobs 3`, bot('three'))).games, err]).toEqual([games, '']);
  const wins = games.filter(({ status }) => status === 'won').length;
  expect(report).toMatchObject({
    wins,
    forfeits: 0,
    solver: { wins: solver.report.wins, winRate: solver.report.winRate },
  });
  expect([wins > 0, report.difference95[1] < 0]).toEqual([true, true]);
  for (const [results, autoFinish] of [
    [games, true],
    [solver.games, true],
    [solver.games, false],
  ]) {
    for (const [at, { game, seed, status, moves }] of results.entries()) {
      const replayed = play(dealt({ rows: 4, cols: 5, bombs: 3 }, seed, { autoFinish }), ...moves);
      expect([game, seed, status]).toEqual([at, `s-${at}`, replayed.status]);
    }
  }
  const views = linesIn(join(folder, 'one'));
  expect(views.filter(({ status }) => status !== 'playing').map(({ game }) => game)).toEqual(
    games.map(({ game }) => game),
  );
  expect(
    views.filter(
      (view) =>
        'seed' in view || (view.status === 'playing' && view.playerGrid.join().includes('x')),
    ),
  ).toEqual([]);
});

test.each([
  ['read _; echo jump; cat >/dev/null', /"jump" was refused. Expected clear, mark or chord/],
  ['read _; echo finish; cat >/dev/null', /"finish" was refused/],
  ['read _; echo reset; cat >/dev/null', /"reset" was refused/],
  ['read _; echo "mark 0 0; hint"; cat >/dev/null', /hint" was refused/],
  ['read _; echo; cat >/dev/null', /"" was refused.*standard error/],
  ['read _; echo clear 9 9; cat >/dev/null', /off the board/],
  ['while read _; do echo mark 0,0 0,0; done', /changed nothing/],
  ['while read _; do echo mark 0 0; done', /not ended the game in 24 lines/],
  ['while read _; do echo mark $(yes 0,0 | head -n 51); done', /not ended the game in 2 lines/],
  ['read _; exit 3', /exit code 3/],
  ['kill -9 $$', /killed by SIGKILL/],
  ['cat /dev/zero', /over 1000000 characters with no line end/],
  ['read _; printf clear', /"clear" with no line end/],
])('the bot "%s" forfeits, and is started afresh', async (bot, reason) => {
  const { code, report, games, err } = await simulate('2x3 --games 2 --jobs 1', bot);
  expect(err).toMatch(reason);
  if (games[0].moves.length > 0)
    expect({ code, ...report }).toMatchObject({ code: 0, forfeits: 2, wins: 0 });
  else expect({ code, error: report.error.code }).toEqual({ code: 2, error: 'bad-bot' });
  expect(games.map(({ forfeit }) => forfeit)).toEqual(Array(2).fill(expect.stringMatching(reason)));
});

test.each([
  ['cat >/dev/null', '2x3', /silent for 0.2 s.*flush/],
  ['yes mark 0 0', '600x600 --bombs 1', /not read its input/],
])('the bot "%s" runs out of time', async (bot, size, reason) => {
  expect((await simulate(`${size} --games 1 --bot-timeout 0.2`, bot)).games[0].forfeit).toMatch(
    reason,
  );
});

test('a bot that never moves ends the run after ten games', async () => {
  const { code, report, games } = await simulate('2x3 --games 1000 --jobs 3', 'exit 127');
  expect([code, report.error, games.length]).toEqual([
    2,
    { code: 'bad-bot', message: expect.stringMatching(/did not find/) },
    10,
  ]);
});

test.for(
  ['the end', 'SIGINT', 'SIGKILL'].flatMap((ending) => [
    [ending, 'env'],
    [ending, 'setsid'],
  ]),
)("no child of a bot's outlives %s, if %s starts it", async ([ending, starter], context) => {
  // Only Linux can find a process that has left its group.
  if (starter === 'setsid') for (const name of ['setsid', '/proc/self']) needs(context, name);
  const folder = newFolder();
  const bot = `trap '' INT TERM; ${starter} sleep 99 & echo $$ $! > new; mv new pids; ${ending === 'the end' ? '' : 'wait'}`;
  const run = start(folder, process.execPath, [
    COMMAND,
    'simulate',
    '--games=1',
    '--bot-timeout=99',
    '--bot',
    bot,
  ]);
  await until(() => existsSync(join(folder, 'pids')));
  const processIds = readFileSync(join(folder, 'pids'), 'utf8').split(' ').map(Number);
  if (ending !== 'the end') run.kill(ending);
  expect((await run.done).code).toBe(ending === 'the end' ? 2 : null);
  await expect.poll(() => processIds.map(isDead), { timeout: 10_000 }).toEqual([true, true]);
});

test.each(['SIGINT', 'SIGTERM'])(
  '%s ends a run whose reader has stalled, and its bot',
  async (signal) => {
    const folder = newFolder();
    const bot = 'echo $$ > new; mv new pid; while read _; do echo clear 0,0 0,1 0,2; done';
    // Each line of results holds the board, and is larger than any pipe.
    writeFileSync(join(folder, 'board'), `x${'.'.repeat(999)}\n`.repeat(1000));
    const args = ['simulate', '--board=board', '--jobs=1', '--results=-', '--bot', bot];
    const run = spawn(process.execPath, [COMMAND, ...args], { cwd: folder, env: ENV });
    onTestFinished(() => run.kill('SIGKILL'));
    await once(run.stdout, 'readable');
    run.kill(signal);
    expect(await once(run, 'exit')).toEqual([null, signal]);
    const processId = Number(readFileSync(join(folder, 'pid'), 'utf8'));
    await expect.poll(() => isDead(processId), { timeout: 10_000 }).toBe(true);
  },
);

test('the interval of a difference is about the games that only one side won', () => {
  expect(difference95(30, 10, 200)).toEqual([expect.closeTo(0.0384, 4), expect.closeTo(0.1596, 4)]);
  expect(difference95(0, 0, 98)).toEqual([expect.closeTo(-0.0196, 4), expect.closeTo(0.0196, 4)]);
  expect(difference95(0, 50, 50)[0]).toBe(-1);
});

test('the text says whether the difference is more than noise', async () => {
  const said = async (games) =>
    (
      await newCli()([
        'simulate',
        'beginner',
        '--seed=s',
        `--games=${games}`,
        '--bot',
        'read _; echo mark 0 0',
      ])
    ).out;
  expect([await said(1), await said(9)]).toEqual([
    expect.stringMatching(/could be noise/),
    expect.stringMatching(/worse than the solver: that is more than noise/),
  ]);
});

/** Clears the first two hidden cells in one answer. */
const TWO_CELLS = FIRST_CELL.replace(
  'cell % cols);',
  "cell % cols, ';clear', Math.floor(last / cols), last % cols);",
).replace('  if (status', "  const last = playerGrid.join('').lastIndexOf('o');\n  if (status");

test.each([
  '5x5 --bombs 5',
  '5x5 --bombs 5 --no-guess --start 0,4',
  '--game-id 4x3:3,2,u840 --first-clear safe',
])('each result of "%s" replays by itself, to the loss that review finds', async (settings) => {
  const cli = newCli();
  const bot = `"${process.execPath}" ${cli.file('bot.cjs', TWO_CELLS)} ${cli.folder}/log`;
  const { report, games } = await simulate(`${settings} --games 15 --seed=--s`, bot);
  for (const played of games) {
    await cli(['new', ...played.new]);
    await cli('auto');
    expect((await cli('status')).out).toBe(`${played.solver}\n`);
    await cli(['new', ...played.new]);
    const { status, review } = await cli.json('run', {
      input: [...played.moves, 'review'].join(';'),
    });
    expect(status).toBe(played.status);
    expect(played.lostBy).toBe(status === 'lost' ? review.clears.at(-1).grade : undefined);
    expect(played.poor).toBe(status === 'lost' ? review.clears.at(-1).poor : undefined);
  }
  const count = (grade) => games.filter(({ lostBy }) => lostBy === grade).length;
  expect(report.losses).toEqual({
    guess: count('guess'),
    needless: count('needless'),
    blunder: count('blunder'),
    poor: games.filter(({ poor }) => poor).length,
  });
  expect(report.wins).toBeLessThan(15);
});

test('the text counts the kinds of loss, and names a game to look at', async () => {
  const cli = newCli();
  const bot = `"${process.execPath}" ${cli.file('bot.cjs', FIRST_CELL)} ${cli.folder}/log`;
  const settings = '5x5 --bombs 6 --first-clear safe --games 30 --strategy safest --jobs 1';
  const { games } = await simulate(settings, bot);
  const { out } = await cli(['simulate', ...settings.split(' '), '--seed=s', '--bot', bot]);
  const [guess, needless, blunder] = ['guess', 'needless', 'blunder'].map(
    (grade) => games.filter(({ lostBy }) => lostBy === grade).length,
  );
  const poor = games.filter((game) => game.poor).length;
  expect(Math.min(needless, blunder, poor)).toBeGreaterThan(0);
  expect(out).toContain(`${guess - poor} by bad luck, ${poor + needless + blunder} by mistake`);
  expect(out).toContain('Add --results');
  expect(out).toContain(
    `Look at game ${games.find(({ lostBy }) => lostBy === 'blunder').game}, lost to a blunder`,
  );
});

test("time in which our own thread is busy is not the bot's", async () => {
  const bot = await BotProcess.start('head -n 1 >/dev/null; echo ready; cat', 0.5);
  onTestFinished(() => bot.stop());
  const told = bot.tell(`${'o'.repeat(2_000_000)}\n`);
  sleep(700);
  await told;
  expect(await bot.answer()).toBe('ready');
});

test.each(['', "--bot 'while read _; do echo clear 0,0 0,8 8,0 8,8; done' 2>/dev/null"])(
  'simulate %s stops once nobody reads its results',
  async (bot) => {
    const { code, out } = await shell(
      newFolder(),
      `minesweeper simulate beginner --games 100000000 --results - ${bot} | head -1`,
    );
    expect({ code, game: JSON.parse(out).game }).toEqual({ code: 0, game: 0 });
  },
);

test('too many bots for the limit on open files is an error that names the cure', async () => {
  expect(
    await shell(newFolder(), "ulimit -n 128; minesweeper simulate --jobs 100 --bot 'sleep 9'"),
  ).toMatchObject({
    code: 2,
    err: expect.stringMatching(/^minesweeper: .*too many open files. Use fewer --jobs.*\n$/),
  });
});
