import { expect, test } from 'vitest';
import { themeOf } from '../../src/render/text/theme.ts';
import { newCli } from '../helpers/cli.ts';

test.each([
  ['', 'terminal', {}, true],
  ['', 'pipe', {}, false],
  ['', 'pipe', { GITHUB_ACTIONS: 'true' }, true],
  ['', 'pipe', { GITLAB_CI: 'true' }, true],
  ['', 'pipe', { TF_BUILD: 'True' }, true],
  ['', 'pipe', { DRONE: 'true' }, true],
  ['', 'pipe', { CI: 'woodpecker' }, true],
  ['', 'pipe', { CI: 'true' }, false],
  ['', 'file', { GITHUB_ACTIONS: 'true' }, false],
  ['', 'pipe', { GITHUB_ACTIONS: 'true', NO_COLOR: '1' }, false],
  ['', 'terminal', { NO_COLOR: '1' }, false],
  ['', 'terminal', { NO_COLOR: '' }, true],
  ['', 'terminal', { TERM: 'dumb' }, false],
  ['', 'terminal', { FORCE_COLOR: '0' }, false],
  ['', 'file', { FORCE_COLOR: '1', NO_COLOR: '1', TERM: 'dumb' }, true],
  ['--color auto', 'pipe', { FORCE_COLOR: '1' }, true],
  ['--color never', 'terminal', { FORCE_COLOR: '1' }, false],
  ['--no-color', 'terminal', { FORCE_COLOR: '1' }, false],
  ['--color always', 'file', { FORCE_COLOR: '0', NO_COLOR: '1' }, true],
  ['--color always -f markdown', 'terminal', {}, false],
])('"%s" to a %s with %j: colour is %s', async (flags, kind, env, isColoured) => {
  expect((await newCli()(`new ${flags}`, { kind, env })).out.includes('\x1b[')).toBe(isColoured);
});

test('Azure Pipelines gets only the basic colours', async () => {
  const cli = newCli();
  await cli('new beginner --seed 225');
  await cli('auto --steps 4');
  const { out } = await cli('hint', { env: { TF_BUILD: 'True' } });
  const codes = new Set(out.match(/(?<=\[)[\d;]+(?=m)/g));
  expect([...codes].filter((code) => !/^(1|22|[349]\d|10\d)$/.test(code))).toEqual([]);
  expect(codes.size).toBeGreaterThan(8);
});

test('in the basic colours, what differs in the 256 still differs', () => {
  const { digits, heat, groups, clue, mark, pointer, faint, shaded } = themeOf(true, true);
  for (const paints of [[...digits, faint, shaded], heat, [...groups, clue, mark, pointer]])
    expect(new Set(paints.map((paint) => paint('1'))).size).toBe(paints.length);
});
