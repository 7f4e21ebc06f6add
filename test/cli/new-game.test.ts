import { describe, expect, test } from 'vitest';
import { cliOn, newCli } from '../helpers/cli.ts';

const saveOf = (cli) => JSON.parse(cli.saved());

describe('new', () => {
  test.each([
    ['', 10, 10, 15],
    ['--preset beginner', 9, 9, 10],
    ['--preset Intermediate', 16, 16, 40],
    ['--preset expert', 16, 30, 99],
    ['--preset expert --bombs 170', 16, 30, 170],
    ['Expert', 16, 30, 99],
    ['9x12 --mines 20', 9, 12, 20],
    ['--rows 20', 20, 10, 30],
    ['--rows 1 --cols 2', 1, 2, 1],
  ])('%s is %ix%i with %i bombs', async (words, rows, cols, bombs) => {
    expect(await newCli().json(`new ${words}`)).toMatchObject({
      rows,
      cols,
      bombs,
      turn: 0,
      cursor: { row: 0, col: 0 },
    });
  });

  test('draws a seed that repeats the game once it is shown', async () => {
    const [first, second] = [newCli(), newCli()];
    await first('new');
    const { seed } = await first.json('finish');
    await second(`new --seed ${seed}`);
    expect([seed.length, saveOf(second).answerGrid]).toEqual([24, saveOf(first).answerGrid]);
  });

  test.each(['board', 'mbf', 'game-id'])('takes back what export --as %s gave', async (form) => {
    const cli = await cliOn('..x./x...');
    const { bytes, out } = await cli(`export --as ${form}`);
    await cli('new');
    await cli([
      'new',
      ...(form === 'game-id' ? ['--game-id', out] : ['--board', cli.file('board', bytes)]),
    ]);
    expect(saveOf(cli)).toMatchObject({ answerGrid: ['..x.', 'x...'], firstClear: 'any' });
    expect(await cli.json(`export --as ${form}`)).toEqual({
      ok: true,
      as: form,
      data: form === 'mbf' ? bytes.toString('base64') : out,
    });
  });

  test('clears the start cell of a game ID, as no move', async () => {
    const cli = newCli();
    expect(await cli.json('new --game-id 3x2:0,1,u04')).toMatchObject({
      turn: 0,
      playerGrid: [' 1o', ' 1o'],
    });
    await cli('mark 1 2');
    expect((await cli('export --as moves')).out).toBe('clear 1 0\nmark 1 2\n');
    expect((await cli.json('reset --same')).playerGrid).toEqual([' 1o', ' 1o']);
    expect((await cli.json('reset')).playerGrid).toEqual(['ooo', 'ooo']);
  });

  test.each([
    ['cut in half', (save) => save.slice(0, save.length / 2)],
    ["another program's", () => '{"name":"x"}'],
    ['newer', (save) => save.replace('"version": 1', '"version": 3')],
  ])('and every other command leave a save that is %s alone, until --force', async (_, spoil) => {
    const cli = await cliOn('.x.');
    const spoiled = spoil(cli.saved());
    cli.file('game.json', spoiled);
    for (const words of ['show', 'clear', 'reset', 'new']) {
      expect(await cli(words)).toMatchObject({
        code: 3,
        err: expect.stringContaining('new --force'),
      });
    }
    expect(cli.saved()).toBe(spoiled);
    expect((await cli('new --force')).code).toBe(0);
  });

  test('takes an empty file, which no other command does', async () => {
    const cli = newCli();
    cli.file('game.json', '');
    expect([(await cli('show')).code, (await cli('new')).code]).toEqual([3, 0]);
  });
});

describe('reset', () => {
  async function afterReset(words, resetWords = 'reset') {
    const cli = newCli();
    await cli(`new --rows 7 --cols 9 --first-clear safe ${words}`);
    await cli('clear 3 3');
    const before = saveOf(cli);
    await cli(resetWords);
    return { cli, before, after: saveOf(cli) };
  }

  test('lays new bombs with the same settings, repeatably after --seed', async () => {
    const { before, after } = await afterReset('--seed 1');
    expect(after).toMatchObject({
      cursor: { row: 0, col: 0 },
      firstClear: 'safe',
      moves: [],
      playerGrid: Array(7).fill('ooooooooo'),
    });
    expect(after.answerGrid).not.toEqual(before.answerGrid);
    expect((await afterReset('--seed 1')).after).toEqual(after);
  });

  test('does not follow from a drawn seed, which an ended game shows', async () => {
    const { cli, before, after } = await afterReset('');
    cli.file('game.json', JSON.stringify(before));
    await cli('reset');
    expect(saveOf(cli).seed).not.toBe(after.seed);
  });

  test('--same keeps the bombs', async () => {
    const { before, after } = await afterReset('--seed 1', 'reset --same');
    expect(after).toMatchObject({ answerGrid: before.answerGrid, seed: '1', moves: [] });
  });

  test('keeps --no-guess and its start', async () => {
    const { cli, after } = await afterReset('--seed 1 --bombs 18 --no-guess --start 6,0');
    expect([after.start, after.playerGrid[6][0]]).toEqual([{ row: 6, col: 0 }, ' ']);
    expect((await cli.json('auto --no-guess')).status).toBe('won');
  });
});

test.each([
  ['expert', /other settings than you asked for: cols and bombs\./],
  ['intermediate --auto-finish', /other settings than you asked for: auto-finish\./],
  ['intermediate', /^$/],
  ['', /^$/],
])('new %s --resume keeps an intermediate game, and notes %s', async (words, note) => {
  const cli = newCli();
  await cli('new intermediate --seed D');
  const before = cli.saved();
  const { code, err } = await cli(`new ${words} --resume --seed D -f grid`);
  expect([code, err, cli.saved()]).toEqual([0, expect.stringMatching(note), before]);
});
