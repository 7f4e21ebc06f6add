import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createRandom } from '../../src/engine/random.ts';
import { ResultsFile } from '../../src/simulate/results-file.ts';
import { FIRST_CELL, linesIn, nodeBot, simulate } from '../helpers/bots.ts';
import { newCli } from '../helpers/cli.ts';
import { newFolder } from '../helpers/folders.ts';
import { refusalOf } from '../helpers/games.ts';
import { COMMAND, needs, shell, start, until } from '../helpers/processes.ts';

const SETTINGS = '4x5 --bombs 3';
const withoutTime = ({ seconds: _, ...report }) => report;
const textOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');
/** The values of a file's whole lines, while it may still be written. */
const wholeLinesIn = (path) =>
  textOf(path)
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** Stands still in game 1 for as long as its folder has a file named `hold`. */
const SLOW = `({ game }, hidden) => {
  while (game === 1 && require('fs').existsSync(__dirname + '/hold'))
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  return 'clear ' + hidden[0];
}`;

/** A folder with the slow bot, and a way to start real runs of it. */
function slowRuns(games) {
  const cli = newCli();
  const bot = nodeBot(cli, SLOW);
  const words = `${SETTINGS} --games ${games} --resume`;
  const path = join(cli.folder, 'results.jsonl');
  const hold = cli.file('hold', '');
  function startRun(...more) {
    const args = [...words.split(' '), '--seed=s', '--player=p', '--bot-timeout=300', '--json'];
    args.push(`--results=${path}`, '--bot', bot, ...more);
    const run = start(cli.folder, process.execPath, [COMMAND, 'simulate', ...args]);
    onTestFinished(() => run.kill('SIGKILL'));
    return run;
  }
  const neverStopped = () => simulate(words, nodeBot(newCli(), FIRST_CELL));
  return { cli, path, startRun, neverStopped, letGo: () => rmSync(hold) };
}

test('after any kill, each game that ended is in the file, and resuming gives the whole run', async () => {
  const { cli, path, startRun, neverStopped, letGo } = slowRuns(3000);
  const random = createRandom('kills', 'test');
  for (let kill = 0; kill < Number(process.env.KILL_RUNS ?? 12); kill++) {
    const before = textOf(path);
    const run = startRun(`--jobs=${2 + random(3)}`);
    // Some runs are killed as they start, and the others once they play.
    const isAllPlayed = () => wholeLinesIn(path).length === 2999;
    if (kill % 4 < 3) await until(() => textOf(path).length > before.length || isAllPlayed());
    await pause(random(150));
    run.kill(['SIGKILL', 'SIGINT', 'SIGTERM'][random(3)]);
    expect((await run.done).code).toBe(null);
    const written = new Set(wholeLinesIn(path).map(({ game }) => game));
    const ends = textOf(join(cli.folder, 'views')).matchAll(/"(?:won|lost)".*"game":(\d+)}/g);
    expect([...ends].map(([, game]) => Number(game)).filter((game) => !written.has(game))).toEqual(
      [],
    );
  }
  letGo();
  const { out } = await startRun().done;
  const whole = await neverStopped();
  expect(textOf(path)).toBe(whole.games.map((game) => `${JSON.stringify(game)}\n`).join(''));
  expect(withoutTime(JSON.parse(out))).toEqual(withoutTime(whole.report));
  expect(readdirSync(cli.folder).sort()).toEqual(['bot.cjs', 'results.jsonl', 'views']);
});

test('a second run is refused, even while the first is suspended and its lock is old', async (context) => {
  needs(context, '/proc/self');
  const { cli, path, startRun, neverStopped, letGo } = slowRuns(60);
  const first = startRun('--jobs=4');
  await until(() => wholeLinesIn(path).length === 59);
  const text = textOf(path);
  first.kill('SIGSTOP');
  utimesSync(join(`${path}.lock`, readdirSync(`${path}.lock`)[0]), 0, 0);
  symlinkSync(path, join(cli.folder, 'link'));
  for (const more of [[], ['--results=link']]) {
    const { code, out } = await startRun(...more).done;
    expect([code, JSON.parse(out).error.code, textOf(path)]).toEqual([2, 'results-busy', text]);
  }
  first.kill('SIGCONT');
  letGo();
  expect([(await first.done).code, linesIn(path)]).toEqual([0, (await neverStopped()).games]);
});

test('of several runs that start at once, one plays', async () => {
  const { path, startRun, neverStopped, letGo } = slowRuns(60);
  const runs = Array.from({ length: 4 }, () => startRun('--jobs=2'));
  await until(() => runs.filter(({ exitCode }) => exitCode !== null).length === 3);
  letGo();
  const codes = await Promise.all(runs.map(async ({ done }) => (await done).code));
  expect([codes.sort(), linesIn(path)]).toEqual([[0, 2, 2, 2], (await neverStopped()).games]);
});

test('the progress bar counts the games that ended behind a slow one', async () => {
  const { cli, path, letGo } = slowRuns(9);
  const args = ['simulate', '3x3', '--games=9', '--jobs=2', `--results=${path}`, '--bot'];
  const run = cli([...args, nodeBot(cli, SLOW)], { kind: 'terminal' });
  await until(() => wholeLinesIn(path).length === 8);
  // The bar is drawn by an earlier timer of this same process.
  await pause(300);
  letGo();
  expect((await run).err).toMatch(/\[#+-+\] Played 8 of 9/);
});

test.each(['- --quiet', '>(cat) --quiet'])('the pipe %s gets the lines in order', async (pipe) => {
  const { cli, neverStopped } = slowRuns(30);
  const run = shell(
    cli.folder,
    `minesweeper simulate ${SETTINGS} --games 30 --jobs 3 --seed s --player p --bot 'node bot.cjs' --results ${pipe}`,
  );
  await until(() => textOf(join(cli.folder, 'views')).includes('"game":29'));
  rmSync(join(cli.folder, 'hold'));
  const lines = (await run).out.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual((await neverStopped()).games);
});

describe('a lock that was left', () => {
  /** Leaves a lock, whose owner's name is ours with a change. */
  function leftLock(change) {
    const path = join(newFolder(), 'r');
    const file = ResultsFile.lock(path);
    const [ours] = readdirSync(`${path}.lock`);
    file.close();
    mkdirSync(`${path}.lock`);
    const claim = join(`${path}.lock`, change(ours));
    writeFileSync(claim, '');
    return { path, claim };
  }
  const codeOfLocking = (path) => refusalOf(() => ResultsFile.lock(path).close())?.code;
  const inAnotherContainer = (owner) => owner.replace('-', '-abc');

  test('by a process whose id is now a living one blocks nobody', (context) => {
    needs(context, '/proc/self');
    expect(codeOfLocking(leftLock((owner) => owner.replace(/s\d+s/, 's1s')).path)).toBe(undefined);
  });

  test('in another container blocks nobody once it is silent', () => {
    const { path, claim } = leftLock(inAnotherContainer);
    utimesSync(claim, 0, Date.now() / 1000 - 9.8);
    expect(codeOfLocking(path)).toBe(undefined);
  });

  test('in another container is respected while its heart beats', async () => {
    const { path, claim } = leftLock(inAnotherContainer);
    const heart = start('.', 'bash', ['-c', 'while sleep 0.1; do touch -c "$0"; done', claim]);
    onTestFinished(() => heart.kill());
    expect(codeOfLocking(path)).toBe('results-busy');
  });
});

test('a run that has lost its lock writes no more', () => {
  const path = join(newFolder(), 'r');
  const file = ResultsFile.lock(path);
  onTestFinished(() => file.close());
  file.append('1\n');
  rmSync(`${path}.lock`, { recursive: true });
  expect([refusalOf(() => file.append('2\n'))?.code, textOf(path)]).toEqual([
    'results-busy',
    '1\n',
  ]);
});

test('a file that an editor saves during the run still gets every game', async () => {
  const { path, startRun, neverStopped, letGo } = slowRuns(9);
  const run = startRun('--jobs=2');
  await until(() => wholeLinesIn(path).length === 8);
  writeFileSync(`${path}.new`, textOf(path).replaceAll('\n', '\r\n'));
  renameSync(`${path}.new`, path);
  letGo();
  expect([(await run.done).code, linesIn(path)]).toEqual([0, (await neverStopped()).games]);
});

test('a file that is moved during the run keeps its games, and the run says so', async () => {
  const { path, startRun, letGo } = slowRuns(9);
  const run = startRun('--jobs=2');
  await until(() => wholeLinesIn(path).length === 8);
  renameSync(path, `${path}.old`);
  letGo();
  expect((await run.done).err).toMatch(/has only 1 of the 9 games/);
  expect([linesIn(`${path}.old`).length, linesIn(path).length]).toEqual([8, 1]);
});

test("time in which a run is suspended is not the bot's", async () => {
  const { cli, startRun, letGo } = slowRuns(2);
  const run = startRun('--jobs=1', '--bot-timeout=3');
  await until(() => textOf(join(cli.folder, 'views')).includes('"game":1'));
  run.kill('SIGSTOP');
  await pause(3200);
  run.kill('SIGCONT');
  await pause(100);
  letGo();
  expect(JSON.parse((await run.done).out)).toMatchObject({ games: 2, failures: 0 });
});

test('a full disk as a run ends leaves every game, and nothing else', async () => {
  const cli = newCli();
  const { games } = await simulate(`${SETTINGS} --games 40`, nodeBot(cli, FIRST_CELL), cli);
  const text = games
    .map((game) => `${JSON.stringify(game)}\n`)
    .reverse()
    .join('');
  const path = cli.file('results.jsonl', text);
  const { code, err } = await shell(
    cli.folder,
    `trap '' XFSZ; ulimit -f 4; minesweeper simulate ${SETTINGS} --games 40 --player p --bot x --results ${path} --resume`,
  );
  expect([code, textOf(path)]).toEqual([5, text]);
  expect(err).toMatch(/Can't write the results to .*: file too large/);
  expect(readdirSync(cli.folder).sort()).toEqual(['bot.cjs', 'results.jsonl', 'views']);
});

test('lines in any order, of any length, are put in order, and a failure gives way', async () => {
  const cli = newCli();
  const [sample] = (await simulate('3x3 --games 1', nodeBot(cli, FIRST_CELL))).games;
  const target = cli.file('private', '');
  chmodSync(target, 0o600);
  const link = join(cli.folder, 'link');
  symlinkSync(target, link);
  const entry = fc.record({ place: fc.nat(), length: fc.nat(40_000), retry: fc.option(fc.nat()) });
  const property = fc.property(fc.array(entry, { size: 'medium' }), (entries) => {
    const lineOf = (game, more) => `${JSON.stringify({ ...sample, game, ...more })}\n`;
    const wanted = entries.map(({ length }, game) => lineOf(game, { note: 'é'.repeat(length) }));
    const placed = entries.flatMap(({ place, retry }, game) => [
      [place, wanted[game]],
      ...(retry % 2 ? [[retry, lineOf(game, { failed: true })]] : []),
    ]);
    placed.sort(([first], [second]) => first - second);
    writeFileSync(target, placed.map(([, line]) => line).join(''));
    const file = ResultsFile.lock(link);
    file.putInOrder();
    file.close();
    return textOf(target) === wanted.join('');
  });
  fc.assert(property, { numRuns: 30 });
  expect([lstatSync(link).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o600]);
});

test.each([
  ['a save', (cli) => cli.saved(), 'results-exist'],
  ['a note', () => 'Dear diary', 'results-exist'],
  ['JSON with a game', () => '{"game":"chess"}', 'results-exist'],
  ["the solver's results and a note", (_, own) => `${own}my notes\n`, 'results-exist'],
  ["the solver's results", (_, own) => own, undefined],
  ["the solver's results, cut short", (_, own) => own.slice(0, -9), undefined],
])('the solver overwrites only its own results: %s', async (_, contentOf, code) => {
  const cli = newCli();
  await cli('new');
  const own = (await cli('simulate 3x3 --games 3 --results - --quiet')).out;
  const path = cli.file('r', contentOf(cli, own));
  const { error } = await cli.json(`simulate 3x3 --games 2 --results ${path}`);
  expect([error?.code, textOf(path) === contentOf(cli, own)]).toEqual([code, code !== undefined]);
});
