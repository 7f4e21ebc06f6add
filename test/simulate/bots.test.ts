import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BotProcess } from '../../src/simulate/bot-process.ts';
import { Listening } from '../../src/simulate/listening.ts';
import { isDead } from '../../src/store/processes.ts';
import { sleep } from '../../src/store/system.ts';
import { FIRST_CELL, linesIn, nodeBot, simulate } from '../helpers/bots.ts';
import { newCli } from '../helpers/cli.ts';
import { newFolder } from '../helpers/folders.ts';
import { dealt, play } from '../helpers/games.ts';
import { COMMAND, ENV, needs, shell, start, until } from '../helpers/processes.ts';

test('under --no-start, a bot plays the seeds of the solver, on any number of jobs, and each game replays', async () => {
  const cli = newCli();
  const settings = '4x5 --bombs 3 --games 40';
  const { report, games, err } = await simulate(
    `${settings} --jobs 1 --no-start`,
    nodeBot(cli, FIRST_CELL),
  );
  const solver = await simulate(`${settings} --jobs 2`);
  const onThree = await simulate(`${settings} --jobs 3 --no-start`, nodeBot(newCli(), FIRST_CELL));
  expect([onThree.games, err]).toEqual([games, '']);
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
  const views = linesIn(join(cli.folder, 'views'));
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
  [
    'while read _; do echo mark $(yes 0,0 | head -n 51); done',
    /not ended the game in 2 lines, with 102 moves/,
  ],
  ['read _; exit 3', /exit code 3/],
  ['kill -9 $$', /killed by SIGKILL/],
  ['cat /dev/zero', /over 1000000 characters with no line end/],
  ['read _; printf clear', /"clear" with no line end/],
])('with no retries, the bot "%s" forfeits, and is started afresh', async (bot, reason) => {
  const { code, report, games, err } = await simulate(
    '2x3 --games 2 --jobs 1 --retries 0 --no-start',
    bot,
  );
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
  const { games } = await simulate(`${size} --games 1 --bot-timeout 0.2 --no-start`, bot);
  expect(games).toMatchObject([{ failed: true, forfeit: expect.stringMatching(reason) }]);
});

test('a bot that never moves ends the run after ten games', async () => {
  const { code, report, games } = await simulate(
    '2x3 --games 1000 --jobs 1 --no-start',
    'exit 127',
  );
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

test('a refused line gets the same view again, with the error', async () => {
  const cli = newCli();
  const lines = [
    'uncover (0, 0)',
    'clear 0 0',
    'dance',
    'mark 0 2; clear 7 7',
    'mark 1 2',
    'clear 1 2',
  ];
  lines.push('mark 1,2 1,2', 'mark --set 1 2', 'Clear(0,2)');
  const bot = nodeBot(
    cli,
    `() => ${JSON.stringify(lines)}[(globalThis.at = (globalThis.at ?? -1) + 1)]`,
  );
  const board = cli.file('board', '...\n..x\n');
  const { report, games } = await simulate(`--board ${board} --games 1`, bot, cli);
  const views = linesIn(join(cli.folder, 'views'));
  expect(views.map(({ error }) => error?.code ?? '-').join(' ')).toBe(
    '- - no-change bad-script off-board - cell-marked no-change no-change -',
  );
  for (const [at, { error, ...view }] of views.entries()) {
    if (!error) continue;
    expect(view).toEqual({ ...views[at - 1], error: undefined });
    expect(error.message).toMatch(/\.$/);
  }
  expect(games[0].moves.slice(0, 3)).toEqual(['clear 0 0', 'mark 1 2', 'clear 0 2']);
  expect([games[0].refused, report.refused, report.wins]).toEqual([6, 6, 1]);
});

test.each([
  ['', 4, /"dance" was refused/],
  [' --retries 1', 2, /"dance" was refused/],
  [' --retries 9 --max-lines 6', 5, /in 6 lines, which is all that --max-lines allows.$/],
])('a bot that never mends its line forfeits, with "%s"', async (options, refused, reason) => {
  const bot = nodeBot(newCli(), "({ turn }) => (turn === 0 ? 'mark 0 0' : 'dance')");
  const { report, games } = await simulate(`3x3 --games 1 --no-start${options}`, bot);
  expect(games).toMatchObject([{ refused, forfeit: expect.stringMatching(reason) }]);
  expect(games[0]).not.toHaveProperty('failed');
  expect(report).toMatchObject({ forfeits: 1, failures: 0, accuracy: 0, cleared: 0 });
});

test('ten failures in a row end the run, and fewer do not', async () => {
  const failingIn = (games) =>
    nodeBot(newCli(), `({ game }, hidden) => ${games} ? process.exit(1) : 'clear ' + hidden[0]`);
  const ended = await simulate('3x3 --games 30 --jobs 1', failingIn('game > 2'));
  expect([ended.code, ended.report.error.code, ended.games.length]).toEqual([2, 'bad-bot', 13]);
  expect(ended.err).toMatch(/failed 10 games in a row.*exit code 1.*--resume/s);
  const { report, games } = await simulate('3x3 --games 13 --jobs 2', failingIn('game % 10'));
  expect(report).toMatchObject({ ok: true, failures: 11, forfeits: 11 });
  expect(games.filter(({ failed }) => !failed).map(({ game }) => game)).toEqual([0, 10]);
});

test('a run that ends as bad-bot first finishes the game that is under way', async () => {
  const cli = newCli();
  // Game 0 goes on only once ten others have failed.
  const answer = `({ game }, hidden) => {
    if (game > 0) process.exit(1);
    const failures = () => require('fs').readFileSync(__dirname + '/results.jsonl', 'utf8').split('failed');
    while (failures().length <= 10);
    return 'clear ' + hidden[0];
  }`;
  const { report, games } = await simulate('3x3 --games 30 --jobs 2', nodeBot(cli, answer), cli);
  expect(report.error.message).toMatch(/failed 10 games in a row/);
  expect(games.map(({ failed }) => failed)).toEqual([undefined, ...Array(10).fill(true)]);
});

describe('a bot that writes a line unasked', () => {
  const SETTINGS = '5x5 --bombs 5 --first-clear safe --games 6 --jobs 1 --no-start';
  const STRAY = `({ game, turn }, hidden) => {
    const line = 'clear ' + hidden[0];
    if (game !== 1 || turn !== 0) return line;
    HOW
  }`;

  test.each([
    ['twice in one write', "return line + '\\n' + line;"],
    ['twice in two writes', 'console.log(line); return line;'],
    ['after a word of its own', "console.log('thinking'); return line;"],
    ['before an empty line', "return line + '\\n';"],
  ])('fails only the game in which it answers %s', async (_, how) => {
    const healthy = await simulate(SETTINGS, nodeBot(newCli(), FIRST_CELL));
    const { games, err } = await simulate(SETTINGS, nodeBot(newCli(), STRAY.replace('HOW', how)));
    expect(games.toSpliced(1, 1)).toEqual(healthy.games.toSpliced(1, 1));
    expect(games[1]).toMatchObject({ status: 'playing', failed: true });
    expect(err).toMatch(/^minesweeper: Game 1 failed. The bot is out of step: .*unasked.*\n$/);
  });

  test.each([
    ['a line as it starts', 'echo Loading; while read _; do sleep 1.2; echo mark 0 0; done'],
    ['notes until it would forfeit', 'read _; while sleep 0.5; do echo retrying; done'],
    [
      'each answer again, later',
      'n=0; while read _; do sleep 1.2; echo mark 0 $n; sleep 0.2; echo mark 0 $n; n=$((n+1)); done',
    ],
  ])('is found out even if it is slow, and writes %s', async (_, bot) => {
    const { games } = await simulate('3x9 --bombs 9 --games 1 --no-start', bot);
    expect(games).toMatchObject([{ failed: true, forfeit: expect.stringMatching(/out of step/) }]);
  });

  test('is told if it answers the view of an ended game', async () => {
    const bot = 'while read _; do echo clear 0,0 0,1 0,2; done';
    const { games } = await simulate('1x3 --games 2 --jobs 1 --no-start', bot);
    expect(games.map(({ failed }) => failed)).toEqual([undefined, true]);
    expect(games[1].forfeit).toMatch(/must not answer the view of a game that has ended/);
  });
});

test("time in which our own thread is busy is not the bot's", async () => {
  const bot = await BotProcess.start('head -n 1 >/dev/null; echo ready; cat', 0.5, new Listening());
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
