import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliOn, newCli } from '../helpers/cli.ts';
import { shell } from '../helpers/processes.ts';

const HOSTILE = [
  '\x1b[31m',
  '\n::error::x',
  '\r##[error]x',
  '\u009b2J',
  '\u202e',
  '` | <b>[a](b)',
  "it's $(id)",
];
const ACTIVE = /[^\n\P{C}]|::|##/u;

test.each(HOSTILE)('%j stays text in every error', async (text) => {
  const cli = await cliOn('.x');
  const calls = [
    [text],
    ['clear', text],
    ['show', `--${text}`],
    ['show', '-s', join(cli.folder, text)],
    ['new', '--preset', text],
    ['run', text],
    ['run'],
  ];
  for (const args of calls) {
    const { code, out, err } = await cli([...args, '--json'], { input: `jump${text}` });
    expect([code > 0, err.split('\n').length, JSON.parse(out).ok]).toEqual([true, 2, false]);
    expect(out + err).not.toMatch(ACTIVE);
  }
});

test.each(['::error::x', '##[error]x', '\u202e', '` | <b>[a](b)'])(
  'the seed %j stays text',
  async (seed) => {
    const cli = newCli();
    await cli(['new', '--seed', seed]);
    expect((await cli.json('finish')).seed).toBe(seed);
    for (const format of ['text', 'markdown', 'json'])
      expect((await cli(`show -f ${format}`)).out).not.toMatch(ACTIVE);
    expect((await cli('show -f markdown')).out).toMatch(/^Seed: `[^`<|[]+`$/m);
  },
);

test.each(HOSTILE)('%j cannot break out of a link', async (text) => {
  const cli = await cliOn('.x');
  const { out } = await cli([
    'show',
    '-f',
    'markdown',
    '--link',
    `https://example.com/${text}{col}`,
  ]);
  expect(out).toMatch(/^\| \*\*0\*\* (\| \[🟦\]\([^\s()|<>`[\]\\]+[01]\) ){2}\|$/mu);
  expect(out).not.toMatch(ACTIVE);
});

test.each(HOSTILE)('the menu for a save named %j is text that can be pasted', async (name) => {
  const cli = newCli();
  const save = join(cli.folder, name);
  const { out } = await cli(['new', '-s', save]);
  expect(out).not.toMatch(ACTIVE);
  expect(
    (await shell(cli.folder, /minesweeper mark.*/.exec(out)[0].replace('ROW COL', '0 0'))).code,
  ).toBe(0);
  expect((await cli(['show', '-s', save, '-f', 'grid'])).out[0]).toBe('M');
});
