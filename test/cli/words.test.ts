import { expect, test } from 'vitest';
import { cliOn, newCli } from '../helpers/cli.ts';
import { KEY } from '../helpers/games.ts';

test.each([
  ['open 0 0', '1oM'],
  ['REVEAL 0,0', '1oM'],
  ['dig 0 0', '1oM'],
  ['flag 0 2', 'ooo'],
  ['unmark 0,2 0,0', 'ooo'],
  ['unflag 0 0', 'ooM'],
])('"%s" plays as a command and as a script line', async (words, grid) => {
  const [first, second] = [await cliOn('.x.', 'mark 0 2'), await cliOn('.x.', 'mark 0 2')];
  await first(words);
  await second('run', { input: words });
  expect([await first.grid(), second.saved()]).toEqual([grid, first.saved()]);
});

test.each([
  ['clear -', '0 0\r\n\r\n# far\r\n0,2\r\n', '1o1'],
  ['clear -', '0\t0\to\t0.333333333\n0\t2\to\n', '1o1'],
  ['mark --set -', '0 1\n0\t1\tM\n', 'oMo'],
  ['unmark -', '0 1\n', 'ooo'],
  ['chord -', '\n', 'ooo'],
  ['clear -', '', 'ooo'],
  ['clear', '0 2', '1oo'],
])('"%s" with %j on standard input gives %s', async (words, input, grid) => {
  const cli = await cliOn('.x.');
  expect([(await cli(words, { input })).code, await cli.grid()]).toEqual([0, grid]);
});

test('a line with two cells is refused, not cut short', async () => {
  const cli = await cliOn('.x.');
  expect(await cli('clear -', { input: '0 0\n0 2 0 1' })).toMatchObject({
    code: 2,
    err: expect.stringMatching(/Line 2: .* one cell/),
  });
  expect(await cli.grid()).toBe('ooo');
});

test('odds of some cells gives just those', async () => {
  const cli = await cliOn('.../..x', 'clear 0 0');
  expect((await cli('odds 1 2 0,0')).out).toBe('1,2: 50%\n0,0: clear\n');
  expect((await cli('odds 1,2 -f cells')).out).toBe('1\t2\to\t0.500000000\n');
  expect((await cli.json('odds 1,2')).cells).toEqual([{ row: 1, col: 2, bombChance: 0.5 }]);
});

test.each(['', '--help'])('"minesweeper %s" leads with the seven commands', async (words) => {
  const lines = (await newCli()(words)).out.split('\n');
  const listed = lines.flatMap((line) => /^ {2}(?!minesweeper)([a-z]+) /.exec(line)?.[1] ?? []);
  expect(listed.slice(0, 7)).toEqual(['new', 'move', 'clear', 'mark', 'finish', 'reset', 'show']);
  expect(lines.findIndex((line) => line.startsWith('  show'))).toBeLessThan(20);
  expect(lines.filter((line) => line.length > 80 || /reveal|unflag/.test(line))).toEqual([]);
});

test.each([
  ['simulate --games 1 --expect-turn 4', /--expect-turn has no effect/],
  ['simulate --games 1 --fail-on-loss -s x', /--save has no effect.*--fail-on-loss has no effect/s],
  [
    'show -f markdown --link https://example.com/{r}/{col}',
    /only \{row\}, \{col\} and \{turn\}.* \{r\} /,
  ],
])('"%s" works, with a note', async (words, note) => {
  expect(await (await cliOn('.x.'))(words)).toMatchObject({
    code: 0,
    err: expect.stringMatching(note),
  });
});

test.each([
  ['.xx.', ['mark 0 2'], 'mark 0,2 0,1', 'Toggled 0,2 and 0,1: 1 on and 1 off.'],
  ['.xx.', ['mark 0,1 0,2'], 'unmark 0,1 0,2', 'Unmarked 0,1 and 0,2.'],
  ['.x...', [], 'clear 0,0 0,4', 'Cleared 0,0, 0,4 and 2 more cells.'],
  ['.x...', ['clear 0 4'], 'clear 0,3 0,4', 'Nothing was left to clear there.'],
  ['.x...', [], 'clear 0,0 0,1 0,2', /^Cleared 0,0\. Boom!.* 0,1\. Skipped 1 cell/],
  ['.x...', ['clear 0 2', 'mark 0 1'], 'chord 0 2', 'Chorded 0,2, which cleared 2 cells.'],
  ['.x...', ['clear 0 2', 'mark 0 3'], 'chord 0 2', /^Chorded 0,2\. Boom!.* 0,1\.$/],
  ['.xxxxxxx', ['clear 0 0'], 'mark --rest', /^Marked 0,1, .* 0,5 and 2 more cells\./],
  ['.x...', ['clear 0,0 0,2', 'mark 0 1'], 'undo 2', 'Took back "clear 0 2" and 1 later move.'],
  ['.x...', ['mark 0 1', 'move d'], 'show', 'The game is on. Last move: mark 0 1.'],
  ['.x.', ['mark 0 0'], 'new', /The game before is kept at turn 1: "restore" brings it back.$/],
  ['.x.', ['mark 0 0'], 'new --force', /The game before is kept/],
  ['.x.', ['mark 0 0'], 'reset', /The game before is kept/],
  ['.x.', ['finish'], 'new', /15 bombs.$/],
  ['.x.', [], 'finish', /"undo" takes that back.$/],
  ['.x..x', ['clear 0 0', 'mark 0,1 0,2'], 'odds', /^No cell is proved safe[^!]*0,2.$/],
  ['.x..x', ['clear 0,0 0,2', 'mark 0,1 0,3'], 'odds', /The mark at 0,3 is wrong.$/],
])('on %s after %j, "%s" says what happened', async (board, before, words, message) => {
  expect((await (await cliOn(board, ...before)).json(words)).message).toMatch(message);
});

test('a finish that undo would not take back does not offer it', async () => {
  const cli = newCli();
  const env = { MINESWEEPER_KEY: KEY };
  await cli('new --seal', { env });
  expect((await cli.json('finish', { env })).message).not.toMatch(/undo/);
  cli.file('game.json', '{"version":1,"answerGrid":[".x."],"playerGrid":["1oo"]}');
  expect((await cli.json('finish')).message).not.toMatch(/undo/);
});
