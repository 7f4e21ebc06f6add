import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIRST_CELL, linesIn, nodeBot, simulate } from '../helpers/bots.ts';
import { newCli } from '../helpers/cli.ts';

// Each line is checked by replaying it through the command, as the manual tells a user to.

const TWO_CELLS = "(view, hidden) => 'clear ' + hidden[0] + ';clear ' + hidden.at(-1)";
const LAST_CELL = "(view, hidden) => 'clear ' + hidden.at(-1)";

test.each([
  ['', 'clear 4 4'],
  [' --start 0,8', 'clear 0 8'],
  [' --first-clear safe', 'clear 4 4'],
])('with "%s", two bots and the solver meet the same bombs', async (option, opening) => {
  const cli = newCli();
  const words = `beginner --games 25${option}`;
  const { games } = await simulate(words, nodeBot(cli, FIRST_CELL));
  const others = (await simulate(words, nodeBot(newCli(), LAST_CELL))).games;
  const views = linesIn(join(cli.folder, 'views'));
  async function bombsAfter(played, moves) {
    await cli(['new', ...played.new]);
    await cli('run', { input: moves.join('\n') });
    return (await cli('export --as board')).out;
  }
  for (const played of games) {
    const bombs = await bombsAfter(played, played.moves);
    expect(await bombsAfter(played, others[played.game].moves)).toBe(bombs);
    expect([played.moves[0], await bombsAfter(played, [opening])]).toEqual([opening, bombs]);
    const firstView = views.find(({ game }) => game === played.game);
    expect(firstView.playerGrid).toEqual((await cli.json('show')).playerGrid);
    expect((await cli.json('auto')).status).toBe(played.solver);
  }
});

test.each([
  ['5x5 --bombs 5', 1],
  ['5x5 --bombs 5 --no-start', 1],
  ['5x5 --bombs 5 --first-clear any', 0],
  ['5x5 --bombs 5 --no-guess --start 0,4', 0],
  ['--game-id 4x3:3,2,u840 --first-clear safe', 0],
  ['4x5 --bombs 2', 1],
])('each result of "%s" has the grades of review, but for the opening', async (settings, free) => {
  const cli = newCli();
  const { report, games } = await simulate(
    `${settings} --games 15 --seed=--s`,
    nodeBot(cli, TWO_CELLS),
  );
  const clears = { good: 0, all: 0 };
  for (const played of games) {
    const afterMoves = async (count) => {
      await cli(['new', ...played.new]);
      return cli.json('run', { input: [...played.moves.slice(0, count), 'review'].join(';') });
    };
    const leftHidden = (await afterMoves(free)).safeCellsLeft;
    const { status, review, safeCellsLeft } = await afterMoves(Infinity);
    expect(status).toBe(played.status);
    expect(played.cleared).toBeCloseTo(leftHidden === 0 ? 1 : 1 - safeCellsLeft / leftHidden, 12);
    expect(played.lostBy).toBe(status === 'lost' ? review.clears.at(-1).grade : undefined);
    expect(played.poor).toBe(status === 'lost' ? review.clears.at(-1).poor : undefined);
    const own = review.clears.slice(free);
    const graded = { sure: 0, guess: 0, needless: 0, blunder: 0 };
    for (const { grade } of own) graded[grade]++;
    expect(played.grades).toEqual({ ...graded, poor: own.filter(({ poor }) => poor).length });
    const mistakes = own.filter(({ poor, grade }) => poor || /needless|blunder/.test(grade));
    expect(played.firstMistake).toBe(mistakes[0]?.turn);
    clears.all += own.length;
    clears.good += own.length - mistakes.length;
  }
  const count = (grade) => games.filter(({ lostBy }) => lostBy === grade).length;
  expect(report.losses).toEqual({
    guess: count('guess'),
    needless: count('needless'),
    blunder: count('blunder'),
    poor: games.filter(({ poor }) => poor).length,
  });
  expect(report.wins).toBeLessThan(15);
  expect(report.accuracy).toBe(clears.good / clears.all);
  expect(report.cleared).toBeCloseTo(games.reduce((sum, { cleared }) => sum + cleared, 0) / 15, 12);
});

test.each(['--first-clear any', '--board BOARD'])(
  'we make no first clear with %s',
  async (words) => {
    const cli = newCli();
    const board = words.replace('BOARD', cli.file('board', '..x\n...\nx..\n'));
    const [{ moves }] = (await simulate(`--games 1 ${board}`, nodeBot(cli, FIRST_CELL))).games;
    expect(moves[0]).toBe('clear 0 0');
  },
);

test('a bot that quits after its free opening scores nothing', async () => {
  const bot = nodeBot(newCli(), "({ turn }) => (turn === 0 ? 'clear 4 4' : 'dance')");
  const { report } = await simulate('beginner --games 4 --no-start', bot);
  expect(report).toMatchObject({ forfeits: 4, cleared: 0, accuracy: 0 });
});
