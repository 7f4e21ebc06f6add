import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newGame, printGrid, review } from '../../src/index.ts';
import { cliOn, newCli } from '../helpers/cli.ts';
import { boardsWithMoves, KEY } from '../helpers/games.ts';

// Nothing that we print may mislead, and no slip may cost a game.

const fieldsOf = (cli) => JSON.parse(cli.saved());

test('no line of a menu loses when it is pasted', async () => {
  const cli = newCli();
  const named = new Set();
  const rules = fc.constantFrom('open', 'safe', 'any');
  const property = fc.asyncProperty(
    boardsWithMoves(5),
    rules,
    fc.nat(9),
    fc.boolean(),
    async ([board, lines], rule, count, isRetried) => {
      await cli(`new --board - --first-clear ${rule}`, { input: board.replaceAll('/', '\n') });
      for (const line of lines.slice(0, count ** 2)) if (line !== 'finish') await cli(line);
      if (isRetried) await cli('reset --same');
      const [before, long] = [cli.saved(), (await cli('show')).out];
      const short = (await cli('show --no-color', { kind: 'terminal', rows: 6 })).out;
      const offers = [
        ...long.match(/(?<=minesweeper ).*?(?= +#)/g),
        .../^minesweeper (.*)/m.exec(short)[1].split(' / '),
      ];
      for (const offer of JSON.parse(before).status === 'lost' ? [] : offers) {
        cli.file('game.json', before);
        await cli(offer);
        expect(fieldsOf(cli).status, offer).not.toBe('lost');
        named.add(offer.replace(/\d+/g, 'N'));
      }
    },
  );
  const nearlyWon = [['.x', ['clear 0 0', 'mark 0 1']], 'any', 2, false];
  await fc.assert(property, { numRuns: 60, examples: [nearlyWon] });
  expect([...named]).toEqual(expect.arrayContaining(['clear N N', 'clear ROW COL', 'finish']));
});

test('reset --same is the same board, and a plain reset has the old rule back', async () => {
  const cli = newCli();
  for (const words of ['new beginner --seed 1', 'clear 4 4']) await cli(words);
  const { answerGrid } = fieldsOf(cli);
  for (const round of [1, 2]) {
    const view = await cli.json('reset --same');
    expect([view.firstClear, view.message]).toEqual([
      undefined,
      expect.stringContaining('can lose'),
    ]);
    expect(await cli.json('clear 1 2')).toMatchObject({ status: 'lost' });
    expect(fieldsOf(cli)).toMatchObject({ answerGrid, resetFirstClear: 'open' });
    expect(fieldsOf(cli).lossesUndone).toBe(round - 1 || undefined);
  }
  expect((await cli.json('review')).review.clears[0].grade).toBe('guess');
  expect((await cli.json('new beginner --resume --seed 1')).message).not.toMatch(/other settings/);
  expect(await cli.json('reset')).toMatchObject({ firstClear: 'open' });
  expect(cli.saved()).not.toMatch(/resetFirstClear|lossesUndone/);
});

test.each([[['mark 0 0', 'reset --same']], [['clear 4 4', 'reset --same --first-clear open']]])(
  'after %j the first clear is protected',
  async (commands) => {
    const cli = newCli();
    for (const words of ['new beginner --seed 1', ...commands]) await cli(words);
    expect(await cli.json('clear 1 2')).toMatchObject({ status: 'playing' });
  },
);

test("a lost game's grid and cells show 0 only where no bomb is near", async () => {
  const cli = newCli();
  await cli('new 4x6 --bombs 3 --seed 7');
  const script = 'clear 0 0; mark 1 2; mark 0 5; clear 0 2';
  expect((await cli('run -f grid', { input: script })).out).toBe(
    '02xooM\n02xooo\n01111o\n00001x\n',
  );
  expect((await cli('show -f cells')).out).toContain('0\t0\t0\n0\t1\t2\n0\t2\tx\n0\t3\to\n');
  expect((await cli.json('show')).playerGrid[0]).toBe(' 2x  M');
});

test('a loss that was taken back is counted, and the win is not put down to logic', async () => {
  const cli = newCli();
  await cli('new beginner --no-guess --seed 2026-12-29');
  await cli('run', { input: 'clear 0 4' });
  expect((await cli.json('show')).lossesUndone).toBeUndefined();
  for (const words of ['undo', 'finish', 'reset --same', 'mark 0 0', 'undo']) await cli(words);
  const told = expect.stringContaining('2 losses were taken back');
  expect(await cli.json('auto')).toMatchObject({ status: 'won', lossesUndone: 2, message: told });
  const reviewed = await cli.json('review');
  expect(reviewed).toMatchObject({ message: told, review: { lossesUndone: 2 } });
  expect(reviewed.message).not.toMatch(/logic/);
  expect((await cli.json('new')).lossesUndone).toBeUndefined();
});

test('a refused script takes back its count of losses too', async () => {
  const cli = await cliOn('.x.', 'clear 0 1');
  expect((await cli('run', { input: 'undo; clear 9 9' })).code).toBe(2);
  expect(fieldsOf(cli).lossesUndone).toBeUndefined();
});

test('the library has the last move and the losses', () => {
  const game = newGame({ board: '.x.' });
  expect(game.view()).not.toHaveProperty('lastMove');
  game.clear(0, 1);
  game.undo();
  game.clear(0, 2);
  expect(game.view()).toMatchObject({ lastMove: 'clear 0 2', lossesUndone: 1 });
  expect([review(game).lossesUndone, printGrid(game.view())]).toEqual([
    1,
    expect.stringContaining('clear 0 2'),
  ]);
});

test('a last move that someone wrote into the save stays text', async () => {
  const cli = await cliOn('.x.');
  cli.file('game.json', JSON.stringify({ ...fieldsOf(cli), moves: ['::error::<b>'] }));
  for (const format of ['text', 'markdown', 'svg'])
    expect((await cli(`show -f ${format}`)).out).not.toContain('error');
  expect((await cli.json('show')).lastMove).toBe('::error::<b>');
});

test.each([{ lossesUndone: 1 }, { resetFirstClear: 'any' }])(
  'the seal covers %j',
  async (field) => {
    const cli = newCli();
    const env = { MINESWEEPER_KEY: KEY };
    await cli('new --seal', { env });
    cli.file('game.json', JSON.stringify({ ...fieldsOf(cli), ...field }));
    expect((await cli.json('show', { env })).error.code).toBe('save-invalid');
  },
);

test('a missing save is named by its full path', async () => {
  expect((await newCli()('show -s elsewhere.json')).err).toContain(
    `${process.cwd()}/elsewhere.json`,
  );
});

test("the help explains the symbols, the win, and every field of a move's JSON", async () => {
  const cli = await cliOn('.x.', 'clear 0 0');
  expect((await cli('--help')).out).toMatch(/ o +a hidden cell.* 1 to 8 .* M .*To win:/s);
  const help = (await cli('show --help')).out;
  expect(Object.keys(await cli.json('show')).filter((field) => !help.includes(field))).toEqual([]);
});
