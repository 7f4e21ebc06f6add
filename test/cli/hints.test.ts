import { expect, test } from 'vitest';
import { FORMATS } from '../../src/render/render.ts';
import { cliOn, newCli } from '../helpers/cli.ts';
import { newFolder } from '../helpers/folders.ts';
import { KEY } from '../helpers/games.ts';
import { runAction } from '../helpers/repository.ts';

const SCREEN = { kind: 'terminal', rows: 24, env: { NO_COLOR: '1' } };

async function after(...commands) {
  const cli = newCli();
  for (const words of commands) await cli(words);
  return cli;
}

test('the moves of hints play a game to its end, wrong marks and all', async () => {
  const cli = await after('new beginner --no-guess --seed 1', 'mark 0,0 0,8 8,0');
  let view = await cli.json('hint');
  while (view.hint) view = await cli.json('run', { input: `${view.hint.move}; hint` });
  expect(view.status).toBe('won');
});

test.each([
  ['0 1', { action: 'mark', bombChance: 1, move: 'mark --set 0 1' }, /^The mark at 0,1 is right/],
  ['0,3', { action: 'clear', bombChance: 0, move: 'clear 0 3' }, /^Clear 0,3\./],
  ['0 5', { action: 'clear', bombChance: 0.5, proof: [] }, /^Nothing proves 0,5.*50%.*best.* 0,3/],
])('hint %s is the same on a save, on a position and in a script', async (cell, fields, reason) => {
  const cli = await cliOn('.x..x.', 'clear 0,0 0,2', 'mark 0 1');
  const { hint } = await cli.json(`hint ${cell}`);
  expect(hint).toMatchObject({ ...fields, reason: expect.stringMatching(reason) });
  const pasted = await cli.json(`hint ${cell} --position - --bombs 2`, { input: '1M1ooo' });
  const scripted = await cli.json('run', { input: `move right; hint ${cell}` });
  expect([pasted.hint, scripted.hint]).toEqual([hint, hint]);
  // A cell that nothing proves is not offered as a command to paste.
  expect((await cli(`hint ${cell}`)).out.includes(`\n  minesweeper ${hint.move}`)).toBe(
    hint.proof.length > 0,
  );
});

test('a hint on a clear cell is refused, and a script that ends in one saves nothing', async () => {
  const cli = await cliOn('.x.', 'clear 0 0');
  const before = cli.saved();
  for (const [words, input] of [['hint 0 0'], ['run', 'clear 0 2; hint 0 2']])
    expect((await cli.json(words, { input })).error.code).toBe('cell-cleared');
  expect([(await cli('hint 0,1 0,2')).code, cli.saved()]).toEqual([2, before]);
});

test('a hint on a cell needs no key, and works in the form of the action', async () => {
  const cli = newCli();
  const env = { MINESWEEPER_KEY: KEY };
  await cli('new --game-id 3x1:0,0,u4 --seal', { env });
  expect((await cli.json('hint 0 1')).hint.bombChance).toBe(1);
  const inputs = { commit: false, new: '--game-id 3x1:u4', moves: 'clear 0 0; hint 0 2' };
  const { log, summary } = await runAction(newFolder(), inputs);
  for (const text of [log, summary]) expect(text).toMatch(/0,2 is safe\..*clear 0 2; hint/s);
});

test('a pasted position with no safe cell gets its best guess too', async () => {
  const { hint } = await newCli().json('hint --position - --bombs 2', { input: '1ooo' });
  expect(hint).toMatchObject({
    move: 'mark --set 0 1',
    reason: expect.stringMatching(/No cell is proved safe.*50%/),
  });
});

test.each(FORMATS)('%s loses no step of a hint or of a review', async (format) => {
  const cli = await cliOn('.x..x', 'clear 0,0 0,2');
  const said = async (words) => {
    const { out, err } = await cli(`${words} -f ${format}`);
    return (out + err).replace(/<.*?>/g, '').replace(/\s+/g, ' ');
  };
  const steps =
    /touches only 1 hidden cell, so 0,1 is a bomb.*already has its bomb at 0,1, so 0,3 is safe/;
  expect(await said('hint 0 3')).toMatch(steps);
  await cli('clear 0 4');
  expect(await said('review')).toMatch(/A mistake.*so 0,1 is a bomb/);
});

test('on a small screen a hint has its own lines, and a long proof keeps its hard step', async () => {
  const cli = await after('new expert --seed r1', 'auto --steps 11');
  const { out } = await cli('hint', SCREEN);
  expect(out).toMatch(/^Turn 11\. Clear 5,0\./m);
  expect([out.split('\n').length <= 24, /its proof|--help/.test(out)]).toEqual([true, false]);
  const long = await after('new expert --seed r7', 'auto --steps 261');
  const cut = (await long('hint 0 19', { ...SCREEN, rows: 28 })).out;
  expect(cut.split('\n').length).toBeLessThanOrEqual(28);
  expect(cut.replaceAll('\n', ' ')).toMatch(/Step 2: Suppose .* 2 other steps did not fit/);
  expect((await long('hint 0 19')).out.match(/^Step \d:/gm)).toHaveLength(4);
});

test('a supposition gets a line for each sentence, where there is room', async () => {
  const cli = await after('new expert --seed r32', 'auto --steps 6');
  const sentences = (await cli.json('hint')).hint.proof[0].reason.split(/(?<=\.) /);
  expect(sentences[0]).toMatch(/^Suppose/);
  const points = (out) => out.match(/(?<=^ *- ).*/gm);
  // A board that draws letters has one for each of these cells too.
  const drawn = sentences.map((sentence) => sentence.replace('6,2', 'B').replace('4,0', 'C'));
  expect(points((await cli('hint')).out)).toEqual(drawn);
  expect(points((await cli('hint', { ...SCREEN, rows: 40 })).out)).toEqual(drawn);
  expect(points((await cli('hint -f markdown')).out).slice(0, sentences.length)).toEqual(sentences);
  const { out } = await cli('hint', SCREEN);
  expect(out.replaceAll('\n', ' ')).toContain(drawn.join(' '));
  expect(out.split('\n').length).toBeLessThanOrEqual(24);
});

test('the groups of a hint are drawn, or else spelled out', async () => {
  const cli = await after('new expert --seed x12', 'auto --steps 314');
  const spelled = 'A is 0,25 and 1,25. B is 2,25 and 2,26.';
  const { hint, message } = await cli.json('hint');
  expect(hint.proof[0].groups).toEqual([
    { name: 'A', cells: [0, 1].map((row) => ({ row, col: 25 })) },
    { name: 'B', cells: [25, 26].map((col) => ({ row: 2, col })) },
  ]);
  expect(message).toContain(spelled);
  const { out } = await cli('hint', SCREEN);
  expect(out).toMatch(/^ 0 \|.*\(1\)A .*\n 1 \|.* A\(2\).*\n 2 \|.* B B /m);
  const picture = (await cli('hint -f svg')).out;
  expect(picture.match(/(?<=href="#tile-group-)./g).join('')).toBe('AABB');
  expect(out + picture).not.toContain('A is');
  for (const words of ['hint -f markdown', 'hint -f emoji', 'hint -f grid', 'hint -f cells']) {
    const { out, err } = await cli(words);
    expect((out + err).replaceAll('\n- ', ' ')).toContain(spelled);
  }
  const trace = await after('new expert --seed r2', 'auto --steps 4');
  expect((await trace('auto --steps 1 --trace')).out).toMatch(/ in A\..* A is \d/);
});

test('a guess says why it beats a safer cell', async () => {
  const reasons = [];
  for (let seed = 0; seed < 12; seed++) {
    const cli = await after(`new expert --seed r${seed}`, 'auto --no-guess');
    const { hint, ok } = await cli.json('hint');
    if (!ok) continue;
    const chances = (await cli.json('odds')).odds;
    const lowest = Math.min(...chances.flat().filter((chance) => chance !== null));
    const [, row, col] = /(\d+),(\d+) is less risky, at .*, but /.exec(hint.reason) ?? [];
    expect(chances[row ?? hint.row][col ?? hint.col]).toBeCloseTo(lowest, row ? 8 : 2);
    reasons.push(row === undefined);
  }
  expect(new Set(reasons).size).toBe(2);
});

test('a review shows the board as it was before the fatal clear', async () => {
  const cli = await after('new --seed u1', 'clear 5,5 1,2 2,1 3,1');
  for (const { out } of [await cli('review'), await cli('review', SCREEN)]) {
    expect(out).toMatch(/^ 1 \| o {2}A \(1\).*\n 2 \| o {2}1 \(2\).*\n 3 \| o {2}\? /m);
    expect(out).not.toMatch(/ [xX] /);
  }
});

test('a poor guess is a mistake, and a guess that hint names is not faulted', async () => {
  const poor = await after(
    'new beginner --seed w39 --first-clear safe',
    'clear 4 4',
    'auto --steps 21',
  );
  const best = (await poor.json('hint')).hint;
  await poor('clear 6 4');
  const { review, message } = await poor.json('review');
  expect(review.clears.at(-1)).toMatchObject({ grade: 'guess', poor: true });
  expect(message).toMatch(
    new RegExp(`^A mistake, a poor guess.*93.3%.* ${best.row},${best.col} had only`),
  );
  for (let seed = 0; seed < 8; seed++) {
    const { out } = await (await after(`new expert --seed r${seed}`, 'auto'))('review');
    expect(out).not.toMatch(/had only|poor|mistake/);
    if (seed === 0) expect(out).toMatch(/^Turn 253, .*the best bet all the same/m);
  }
});
