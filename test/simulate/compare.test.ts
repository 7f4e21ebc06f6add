import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { difference95 } from '../../src/simulate/statistics.ts';
import { FIRST_CELL, nodeBot, simulate } from '../helpers/bots.ts';
import { newCli } from '../helpers/cli.ts';
import { ROOT } from '../helpers/folders.ts';

const SETTINGS = '3x7 --bombs 2';
const LAST_CELL = "(view, hidden) => 'clear ' + hidden.at(-1)";
const QUITTER = "({ turn }, hidden) => (turn > 1 ? 'dance' : 'mark ' + hidden[0])";
const FIELDS = 'wins winRate interval95 cleared cleared95 accuracy accuracy95 refused'.split(' ');

const textOf = (games) => games.map((game) => `${JSON.stringify(game)}\n`).join('');
const rowOf = (report) => Object.fromEntries(FIELDS.map((field) => [field, report[field]]));
const run = (answer, words = '--games 12', settings = SETTINGS) =>
  simulate(`${settings} ${words}`, nodeBot(newCli(), answer));

test("each row has the figures of that player's own summary, best first", async () => {
  const cli = newCli();
  const runs = [await run(QUITTER), await run(FIRST_CELL), await run(LAST_CELL)].map((one, at) => ({
    ...one,
    file: cli.file(`${at}.jsonl`, textOf(one.games)),
  }));
  const compared = await cli.json(`compare ${runs.map(({ file }) => file).join(' ')}`);
  runs.sort(
    ({ report: one }, { report: other }) => other.wins - one.wins || other.cleared - one.cleared,
  );
  const wonAlone = (one, other) =>
    one.games.filter(({ status, game }) => status === 'won' && other.games[game].status !== 'won')
      .length;
  const [best] = runs;
  expect(compared).toEqual({
    ok: true,
    games: 12,
    leftOut: 0,
    solver: best.report.solver,
    players: runs.map((one) => ({
      file: one.file,
      ...rowOf(one.report),
      ...(one !== best && {
        difference95: difference95(wonAlone(one, best), wonAlone(best, one), 12),
      }),
    })),
  });
  expect(wonAlone(best, runs[2])).toBeGreaterThan(0);
});

test('a run under way counts as far as every file has come, and nothing is written', async () => {
  const cli = newCli();
  const { games } = await run(FIRST_CELL);
  const failed = (game) => ({
    ...games[game],
    status: 'playing',
    forfeit: 'A crash.',
    failed: true,
  });
  const underWay = textOf([failed(1), failed(6), ...games.slice(0, 6).reverse()]);
  const files = [cli.file('a', textOf(games)), cli.file('b', `${underWay}{"game":7,"se`)];
  const { players, ...counts } = await cli.json(`compare ${files.join(' ')}`);
  const firstSix = rowOf((await run(FIRST_CELL, '--games 6')).report);
  expect([counts, players]).toMatchObject([{ games: 6, leftOut: 6 }, [firstSix, firstSix]]);
  expect((await cli(['compare', ...files])).out).toMatch(
    /same boards.*Left out 6 games.*Failed games: 1 in \S*b\./s,
  );
  expect(readdirSync(cli.folder)).toEqual(['a', 'b']);
});

test.each([
  ['--seed t', /another seed/],
  ['--bombs 3', /other settings/],
  ['--max-lines 9', /other settings/],
  ['--start 0,0', /another start/],
  ['--no-start', /another start/],
])('a file of a run with %s is refused', async (words, cause) => {
  const cli = newCli();
  const first = cli.file('a', textOf((await run(FIRST_CELL, '--games 2')).games));
  const second = cli.file('b', textOf((await run(FIRST_CELL, `--games 2 ${words}`)).games));
  const { error } = await cli.json(`compare ${first} ${second}`);
  expect(error).toEqual({ code: 'bad-results', message: expect.stringMatching(cause) });
});

test.each([
  ['nothing', () => [], /no finished game/],
  ['a game twice', (games) => [...games, games[0]], /game 0 a second time/],
  ['two players', ([first, second]) => [first, { ...second, player: 'q' }], /another player's/],
  ['a file for its board', ([first]) => [{ ...first, new: ['--board=-'] }], /"new" is not what/],
  ["the solver's games", () => [{ game: 0, seed: 's-0', status: 'won', moves: [] }], /solver's/],
])('a file with %s is refused', async (_, change, cause) => {
  const cli = newCli();
  const file = cli.file('a', textOf(change((await run(FIRST_CELL, '--games 2')).games)));
  const { error } = await cli.json(`compare ${file}`);
  expect(error).toEqual({ code: 'bad-results', message: expect.stringMatching(cause) });
});

test('a file of release 3.0.0 is compared with --no-start, and the boards are not called the same', async () => {
  const cli = newCli();
  const old = cli.file('old', readFileSync(join(ROOT, 'test/fixtures/results-3.0.0.jsonl')));
  const { games } = await run(FIRST_CELL, '--games 2 --no-start', '4x5 --bombs 3');
  const files = `${old} ${cli.file('new', textOf(games))}`;
  const { players } = await cli.json(`compare ${files}`);
  expect(rowOf(players[0])).toEqual(rowOf(players[1]));
  expect((await cli(`compare ${files}`)).out).toMatch(/boards differ/);
});

test("a file's name stays text, in a table of either kind", async () => {
  const cli = newCli();
  const file = cli.file('a|b`<i>\x1b[2J\n::x', textOf((await run(FIRST_CELL, '--games 2')).games));
  const [text, markdown] = await Promise.all(
    ['text', 'markdown'].map(async (format) => (await cli(['compare', file, '-f', format])).out),
  );
  expect(text + markdown).not.toMatch(/[^\n -~]|::/);
  const rows = markdown.split('\n').filter((line) => line.startsWith('|'));
  expect(rows.map((row) => row.split(/[|<]/).length)).toEqual([9, 9, 9, 9]);
});
