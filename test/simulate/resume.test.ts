import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FIRST_CELL, linesIn, nodeBot, simulate } from '../helpers/bots.ts';
import { newCli } from '../helpers/cli.ts';
import { ROOT } from '../helpers/folders.ts';

const SETTINGS = '4x5 --bombs 3';
/** No opening wins these by itself, so the bot has to play each. */
const HARDER = '6x6 --bombs 9';
const withoutTime = ({ seconds: _, ...report }) => report;

/** Slips on about one move in twenty, and exits in each game for which `dies` holds. */
const slipping = (dies) => `({ game, turn, error }, hidden) => {
  if (${dies}) process.exit(1);
  return !error && (game * 7 + turn) % 20 === 0 ? 'clear 99 99' : 'clear ' + hidden[0];
}`;

test('a bot that slips and dies halfway is resumed to the results of one that never died', async () => {
  const cli = newCli();
  const words = `${HARDER} --games 40 --jobs 3 --resume`;
  const healthy = nodeBot(cli, slipping('false'), 'healthy');
  const whole = await simulate(words, healthy);
  expect([whole.report.refused > 2, whole.report.forfeits]).toEqual([true, 0]);
  const died = await simulate(
    `${words} --jobs 1`,
    nodeBot(cli, slipping('game === 3 || game >= 20')),
    cli,
  );
  expect([died.report.error.code, died.games.length]).toEqual(['bad-bot', 30]);

  cli.file('views', '');
  const resumed = await simulate(words, healthy, cli);
  expect(resumed.games).toEqual(whole.games);
  expect(withoutTime(resumed.report)).toEqual(withoutTime(whole.report));
  const played = new Set(linesIn(join(cli.folder, 'views')).map(({ game }) => game));
  expect([played.size, played.has(3), played.has(19)]).toEqual([21, true, false]);
  // With nothing left to play, no bot is started.
  expect(withoutTime((await simulate(words, 'exit 1', cli)).report)).toEqual(
    withoutTime(whole.report),
  );
});

test('games that fail again do not keep the missing ones from being played', async () => {
  const cli = newCli();
  const bot = nodeBot(cli, slipping('game < 20 && game % 2'));
  await simulate(`${HARDER} --games 20`, bot, cli);
  cli.file('views', '');
  const { report, games } = await simulate(`${HARDER} --games 60 --jobs 1 --resume`, bot, cli);
  expect([report.failures, games.map(({ game }) => game)]).toEqual([10, [...Array(60).keys()]]);
  expect(linesIn(join(cli.folder, 'views'))[0].game).toBe(20);
});

test('a file of release 3.0.0 goes on with any player, and keeps its lines', async () => {
  const cli = newCli();
  const old = readFileSync(join(ROOT, 'test/fixtures/results-3.0.0.jsonl'), 'utf8');
  const path = cli.file('results.jsonl', old);
  const bot = nodeBot(cli, FIRST_CELL);
  const { report, games } = await simulate(`${SETTINGS} --games 10 --resume`, bot, cli);
  expect(report).toMatchObject({ games: 10, forfeits: 1, failures: 0 });
  expect(games.filter(({ player }) => player).map(({ game }) => game)).toEqual([2, 8, 9]);
  const afresh = await simulate(`${SETTINGS} --games 10 --no-start`, bot);
  expect(games.slice(8)).toEqual(afresh.games.slice(8));
  const lines = readFileSync(path, 'utf8').split('\n');
  expect(lines.slice(0, 8).toSpliced(2, 1)).toEqual(old.trim().split('\n').toSpliced(2, 1));
});

test('the lines of release 3.0.0 are summed up as the same games would be today', async () => {
  const cli = newCli();
  cli.file('results.jsonl', readFileSync(join(ROOT, 'test/fixtures/results-3.0.0.jsonl')));
  // The bot that made the fixture, but for its crash in game 2.
  const answer =
    "({ game, turn }, hidden) => (game === 4 && turn > 0 ? 'dance' : 'clear ' + hidden[0])";
  const resumed = await simulate(`${SETTINGS} --games 8 --resume`, nodeBot(cli, answer), cli);
  const afresh = await simulate(`${SETTINGS} --games 8 --no-start`, nodeBot(cli, answer));
  expect(withoutTime(resumed.report)).toEqual(withoutTime(afresh.report));
});

test('a file that a killed run of release 4.0.0 left goes on as if it had never stopped', async () => {
  const cli = newCli();
  // It is out of order, lacks game 1, and has a failure for game 2.
  cli.file('results.jsonl', readFileSync(join(ROOT, 'test/fixtures/results-4.0.0.jsonl')));
  const answer = "({ game }, hidden) => (game === 4 ? 'dance' : 'clear ' + hidden[0])";
  const words = '6x6 --bombs 6 --games 9 --retries 1';
  const resumed = await simulate(`${words} --resume`, nodeBot(cli, answer), cli);
  const afresh = await simulate(`${words} --start 1,2`, nodeBot(cli, answer));
  expect([resumed.games, withoutTime(resumed.report)]).toEqual([
    afresh.games,
    withoutTime(afresh.report),
  ]);
});

test.each(['--start 0,1', '--no-start', '--no-guess --start 0,1'])(
  '--resume takes "%s" from the file',
  async (choice) => {
    const cli = newCli();
    const bot = nodeBot(cli, FIRST_CELL);
    await simulate(`${SETTINGS} --games 2 ${choice}`, bot, cli);
    const board = `${SETTINGS}${choice.includes('guess') ? ' --no-guess' : ''}`;
    const resumed = await simulate(`${board} --games 4 --resume`, bot, cli);
    expect(resumed.games).toEqual((await simulate(`${SETTINGS} --games 4 ${choice}`, bot)).games);
  },
);

test('the forfeits of a bot that never moved are not resumed into a verdict', async () => {
  const cli = newCli();
  const words = `${HARDER} --games 2 --retries 0 --resume`;
  for (const answer of ["() => 'dance'", FIRST_CELL]) {
    const { report } = await simulate(words, nodeBot(cli, answer), cli);
    expect(report.error.message).toMatch(/never made a move.*start afresh with --force/);
  }
});

test('a line for a very late game costs nothing', async () => {
  const cli = newCli();
  const { games } = await simulate(`${HARDER} --games 1`, nodeBot(cli, FIRST_CELL), cli);
  const late = JSON.stringify({ ...games[0], game: 999_999_999 }).replaceAll('s-0', 's-999999999');
  cli.file('results.jsonl', `${late}\n`);
  const resumed = await simulate(`${HARDER} --games 1000000000 --jobs 1 --resume`, 'exit 1', cli);
  expect(resumed.games.map(({ game }) => game)).toEqual([...Array(10).keys(), 999_999_999]);
});

describe("a file is one player's", () => {
  async function runAs(cli, bot, ...more) {
    const args = ['simulate', '3x3', '--json', '--resume', `--results=${cli.folder}/r`];
    const { code, out } = await cli([...args, '--bot', bot, ...more]);
    return { code, ...JSON.parse(out), text: readFileSync(`${cli.folder}/r`, 'utf8') };
  }

  test('another command is refused, until it has the --player that the error names', async () => {
    const cli = newCli();
    const bot = nodeBot(cli, FIRST_CELL);
    const first = await runAs(cli, `${bot} secret-key`, '--games=2');
    expect(first.text).not.toMatch(/secret|bot.cjs/);
    const refused = await runAs(cli, bot, '--games=3');
    expect(refused).toMatchObject({ code: 2, error: { code: 'bad-results' }, text: first.text });
    const [option] = /--player=\w+/.exec(refused.error.message);
    expect(await runAs(cli, bot, '--games=3', option)).toMatchObject({ code: 0, games: 3 });
  });

  test("failed games are anyone's", async () => {
    const cli = newCli();
    expect(await runAs(cli, 'exit 1', '--games=2')).toMatchObject({ code: 2 });
    expect(await runAs(cli, nodeBot(cli, FIRST_CELL), '--games=2')).toMatchObject({ failures: 0 });
  });
});

describe('with the results of six games', () => {
  async function earlierRun() {
    const cli = newCli();
    const bot = nodeBot(cli, FIRST_CELL);
    const { games } = await simulate(`${SETTINGS} --games 6`, bot, cli);
    const path = join(cli.folder, 'results.jsonl');
    const run = async (words, more = ['--player=p', '--bot', bot]) => {
      const args = ['simulate', '--json', '--games=6', `--results=${path}`, ...words.split(' ')];
      const { code, out } = await cli([...args, ...more]);
      return { code, ...JSON.parse(out) };
    };
    return { cli, games, path, run, text: readFileSync(path, 'utf8') };
  }

  test('only --force overwrites them', async () => {
    const { path, run, text } = await earlierRun();
    for (const more of [['--bot', 'typo'], []])
      expect(await run(SETTINGS, more)).toMatchObject({
        code: 2,
        error: { code: 'results-exist' },
      });
    expect(readFileSync(path, 'utf8')).toBe(text);
    expect(await run('3x3 --games 2 --force')).toMatchObject({ code: 0, games: 2 });
    expect(linesIn(path)).toHaveLength(2);
  });

  test.each([
    ['exit 127', 2],
    ['cat', 2],
    ['read _; echo mark 0 0', 0],
  ])('they stay under --force if the bot "%s" can not play', async (bot, code) => {
    const { cli, path, run, text } = await earlierRun();
    expect(await run(`${SETTINGS} --seed s --force`, ['--bot', bot])).toMatchObject({ code });
    expect(readFileSync(path, 'utf8')).toBe(text);
    expect(readdirSync(cli.folder).sort()).toEqual(['bot.cjs', 'results.jsonl', 'views']);
  });

  test('--resume takes their seed, and goes on to more games', async () => {
    const { path, run } = await earlierRun();
    expect(await run(`${SETTINGS} --resume --games 9`)).toMatchObject({ code: 0, games: 9 });
    expect(linesIn(path).map(({ seed }) => seed)).toEqual([...'012345678'].map((at) => `s-${at}`));
  });

  test.each([
    ['5x4 --bombs 3', /other settings: "4x5 .*", not "5x4/],
    [`${SETTINGS} --first-clear safe`, /other settings/],
    [`${SETTINGS} --no-guess`, /other settings/],
    [`${SETTINGS} --retries 0`, /other settings.*--retries=0/],
    [`${SETTINGS} --max-lines 7`, /other settings/],
    [`${SETTINGS} --strategy safest`, /other settings/],
    [`${SETTINGS} --start 0,1`, /another start: --start 2,2, not --start 0,1/],
    [`${SETTINGS} --no-start`, /another start: --start 2,2, not --no-start/],
    ['2x2', /other settings/],
    [`${SETTINGS} --seed t`, /another seed: "s-0", not "t-0"/],
    [`${SETTINGS} --games 4`, /It has game 5, so --games must be 6 or more/],
  ])('"%s" is another run, and leaves them alone', async (words, cause) => {
    const { path, run, text } = await earlierRun();
    expect(await run(`${words} --resume`)).toMatchObject({
      code: 2,
      error: { code: 'bad-results', message: expect.stringMatching(cause) },
    });
    expect(readFileSync(path, 'utf8')).toBe(text);
  });

  test.each([
    [
      'a cut line before others',
      (text) => text.replace('"game":2,', '\n'),
      /Line 3: It is damaged/,
    ],
    [
      'a cut last line that has its end',
      (text) => `${text.slice(0, -9)}\n`,
      /Line 6: It is damaged/,
    ],
    ['a note at the end', (text) => `${text}my notes`, /Line 7: It is damaged/],
    ['a game twice', (text) => text + text, /Line 7: It has game 0 a second time/],
    ['no grades', (text) => text.replaceAll('"grades"', '"other"'), /Line 1: .*"grades"/],
    ['JSON of another kind, cut short', () => '{"game":"chess', /Line 1: It is damaged/],
    ['another kind of file', () => 'Dear diary', /Line 1: It is damaged, or is not JSON/],
  ])('a file with %s is refused, and left alone', async (_, damage, cause) => {
    const { path, run, text } = await earlierRun();
    writeFileSync(path, damage(text));
    expect(await run(`${SETTINGS} --resume`)).toMatchObject({
      code: 2,
      error: { code: 'bad-results', message: expect.stringMatching(cause) },
    });
    expect(readFileSync(path, 'utf8')).toBe(damage(text));
  });

  test.each([
    ['a last line cut short', (text) => text.slice(0, -40)],
    ['a first line cut short', (text) => text.slice(0, 4)],
    ['no last line end', (text) => text.split('\n').slice(0, 3).join('\n')],
    ['a game taken out', (text) => text.replace(/^{"game":2,.*\n/m, '')],
    [
      'a BOM and CRLF',
      (text) => `\ufeff${text.replace(/^{"game":0,.*\n/, '').replaceAll('\n', '\r\n')}`,
    ],
    ['its lines in reverse', (text) => text.split('\n').reverse().join('\n')],
    ['empty lines', (text) => text.replace(/^{"game":1,.*\n/m, '\n\n')],
  ])('a file with %s is completed', async (_, change) => {
    const { cli, games, path, run, text } = await earlierRun();
    writeFileSync(path, change(text));
    const { mode } = statSync(path);
    expect(await run(`${SETTINGS} --seed s --resume`)).toMatchObject({ code: 0, games: 6 });
    expect([linesIn(path), statSync(path).mode]).toEqual([games, mode]);
    expect(readdirSync(cli.folder).sort()).toEqual(['bot.cjs', 'results.jsonl', 'views']);
  });
});

test.each([
  ['--resume', /is for a bot/],
  ['--retries 1', /is for a bot/],
  ['--player p', /is for a bot/],
  ['--no-start', /--no-start is for a bot/],
  ['--bot cat --no-start --start 1,1', /Give one/],
  ['--bot cat --first-clear any --start 1,1', /Leave out --start/],
  ['--bot cat --resume', /Add --results FILE/],
  ['--bot cat --resume --results -', /Add --results FILE/],
  ['--bot cat --resume --force --results r', /Give one/],
])('simulate %s is bad usage', async (words, cause) => {
  expect((await newCli().json(`simulate ${words}`)).error).toEqual({
    code: 'usage',
    message: expect.stringMatching(cause),
  });
});
