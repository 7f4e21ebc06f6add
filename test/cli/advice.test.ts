import { expect, test } from 'vitest';
import { cliOn, newCli } from '../helpers/cli.ts';

// Each refusal of a pasted grid is followed here as a reader would follow it.

const linesOf = (text) => text.replaceAll('/', '\n');
const eachLine = (pattern, replacement) => (text) =>
  text.replace(new RegExp(pattern, 'gm'), replacement);

async function read(input, options = []) {
  const { out } = await newCli()(['odds', '--json', '--position', '-', ...options], { input });
  const { playerGrid, error } = JSON.parse(out);
  return error?.message ?? playerGrid.join('/').replaceAll(' ', '0');
}

const zeros = eachLine(' ', '0');

test.each([
  ['  222/  2oo', /indentation.*Remove the indentation/, eachLine('^ +', ''), '222/2oo'],
  ['\t121/\tooo', /Remove the indentation/, eachLine('^\t', ''), '121/ooo'],
  [' 1o/ 11', /write each blank as 0/, zeros, '01o/011'],
  ['o1 1o /11 11 ', /ends with a space.*Remove the trailing/, eachLine(' $', ''), 'o101o/11011'],
  ['o1 /11 /   /11 ', /write each blank as 0/, zeros, 'o10/110/000/110'],
  ['o,1,/1,1,', /empty field.*Remove the last separator/, eachLine(',$', ''), 'o1/11'],
  ['   /121/ooo', /empty line or a row.*Remove it/, (text) => text.slice(4), '121/ooo'],
  ['1 2 3/o 2 o/o o o', /nothing between them/, eachLine(' ', ''), '123/o2o/ooo'],
  ['3 o 1 0/4 o 1 0/5 o 1 0', /Remove any labels/, eachLine('^. ', ''), 'o10/o10/o10'],
  ['3: o 1 0/4: o 1 0', /begin at 3.*cut off.*remove the labels/, eachLine('^.: ', ''), 'o10/o10'],
  ['2: o 1/1: o 1', /count down.*Remove the labels/, eachLine('^.: ', ''), 'o1/o1'],
  [': 0 1/: 0 1', /":".*Remove it/, eachLine('^: ', ''), '01/01'],
])('%j is refused, and read once it is edited as advised', async (text, advice, edit, grid) => {
  expect(await read(linesOf(text))).toMatch(advice);
  expect(await read(edit(linesOf(text)))).toBe(grid);
});

test.each([
  ['⬜⬜⬜/1️⃣1️⃣1️⃣/1️⃣🚩1️⃣', ['ooo/111/1M1', '000/111/1M1']],
  ['.1-/.1-', ['o10/o10', '01o/01o']],
  ['  1?./  1../111?.', ['001oo/001oo/111oo']],
  ['.?1  1./..1  1?/111  11', ['oo1001o/oo1001o/1110011']],
  ['0 1 U/0 1 V', ['01o/01o']],
  ['F2o/!2o', ['M2o/M2o']],
  ['01o/ 1o', ['01o/01o']],
])('%j is refused, and read with each option that is advised', async (text, grids) => {
  const message = await read(linesOf(text));
  const options = Array.from(message.matchAll(/(--\w+) '([^']+)'/g), (match) => match.slice(1));
  expect(await Promise.all(options.map((option) => read(linesOf(text), option)))).toEqual(grids);
});

test('a mark that has no usual symbol is refused with the option that names it', async () => {
  expect(await read('+1\n■1')).toMatch(/"\+" and "■".*--marked/);
  expect(await read('+1\n■1', ['--marked', '+'])).toBe('M1/o1');
});

test.each([
  ['emoji', (text) => text.split('\n').slice(4).join('\n'), /cut off, since it is not 9x9/],
  ['markdown', eachLine('^((?:\\|[^|]*){5}).*', '$1'), /cut off, since it is not 9x9/],
  ['text', eachLine('^(.{24}).*', '$1'), /cut off/],
  ['cells', (text) => text, /"-f grid"/],
])('a print in %s that is not whole is refused, even with a count', async (format, cut, cause) => {
  const cli = await cliOn('x.', 'new beginner --seed 132 --force', 'clear 4 4');
  const { out } = await cli(`show -f ${format}`);
  for (const options of [[], ['--bombs', '10']])
    expect(await read(cut(out), options)).toMatch(cause);
  const advised = format === 'cells' ? (await cli('show -f grid')).out : out;
  expect(await read(advised)).toBe(await cli.grid());
});
