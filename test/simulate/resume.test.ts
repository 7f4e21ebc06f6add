import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/engine/random.ts';
import { FIRST_CELL, linesIn, nodeBot, simulate } from '../helpers/bots.ts';
import { newCli } from '../helpers/cli.ts';
import { COMMAND, start, until } from '../helpers/processes.ts';

const SETTINGS = '4x5 --bombs 3';
const withoutTime = ({ seconds: _, ...report }) => report;

/** Slips on about one move in twenty, and exits in each game for which `dies` holds. */
const slipping = (dies) => `({ game, turn, error }, hidden) => {
  if (${dies}) process.exit(1);
  return !error && (game * 7 + turn) % 20 === 0 ? 'clear 99 99' : 'clear ' + hidden[0];
}`;

test('a bot that slips and dies halfway is resumed to the results of one that never died', async () => {
  const cli = newCli();
  const words = `${SETTINGS} --games 40 --jobs 3 --resume`;
  const healthy = nodeBot(cli, slipping('false'), 'healthy');
  const whole = await simulate(words, healthy);
  expect([whole.report.refused > 2, whole.report.forfeits]).toEqual([true, 0]);
  const died = await simulate(words, nodeBot(cli, slipping('game === 3 || game >= 20')), cli);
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

test('no kill loses a game that was written, on any number of jobs', async () => {
  const cli = newCli();
  const words = `${SETTINGS} --games 1500`;
  const healthy = nodeBot(cli, slipping('false'), 'healthy');
  const flaky = nodeBot(cli, slipping('game % 97 === 5'));
  const path = join(cli.folder, 'results.jsonl');
  const text = () => (existsSync(path) ? readFileSync(path, 'utf8') : '');
  const finishedLines = () =>
    text()
      .split('\n')
      .slice(0, -1)
      .filter((line) => !line.includes('"failed"'));
  const random = createRandom('kills', 'test');
  for (let kill = 0; kill < 12; kill++) {
    const [before, finished] = [text(), finishedLines()];
    const args = [COMMAND, 'simulate', ...words.split(' '), '--seed=s', `--results=${path}`];
    args.push('--resume', `--jobs=${1 + random(4)}`, '--bot', kill % 2 ? healthy : flaky);
    const run = start(cli.folder, process.execPath, args);
    // Some runs are killed as they start, and the others once they write.
    if (kill % 4 < 3) await until(() => text() !== before || run.exitCode !== null);
    await pause(random(80));
    run.kill('SIGKILL');
    expect([null, 0]).toContain((await run.done).code);
    const kept = new Set(finishedLines());
    expect(finished.filter((line) => !kept.has(line))).toEqual([]);
  }
  const resumed = await simulate(`${words} --resume`, healthy, cli);
  const whole = await simulate(words, healthy);
  expect(resumed.games).toEqual(whole.games);
  expect(withoutTime(resumed.report)).toEqual(withoutTime(whole.report));
}, 120_000);

describe('with the results of six games', () => {
  async function earlierRun() {
    const cli = newCli();
    const bot = nodeBot(cli, FIRST_CELL);
    const { games } = await simulate(`${SETTINGS} --games 6`, bot, cli);
    const path = join(cli.folder, 'results.jsonl');
    const run = async (words, more = ['--bot', bot]) => {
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
    [`${SETTINGS} --seed t`, /another seed: "s-0", not "t-0"/],
    [`${SETTINGS} --games 4`, /Line 5: It has game 4/],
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
  ['--bot cat --resume', /Add --results FILE/],
  ['--bot cat --resume --results -', /Add --results FILE/],
  ['--bot cat --resume --force --results r', /Give one/],
])('simulate %s is bad usage', async (words, cause) => {
  expect((await newCli().json(`simulate ${words}`)).error).toEqual({
    code: 'usage',
    message: expect.stringMatching(cause),
  });
});
