import { expect, test } from 'vitest';
import { hint } from '../../src/index.ts';
import { newCli } from '../helpers/cli.ts';
import { dealt } from '../helpers/games.ts';

test('every group of a hint has two cells or more, and no mark', () => {
  let groups = 0;
  for (let seed = 0; seed < 12; seed++) {
    const game = dealt('expert', seed);
    for (let turn = 0; turn < 200 && game.status === 'playing'; turn++) {
      const view = game.view();
      const { action, row, col, proof } = hint(view);
      for (const { cells } of proof.flatMap((step) => step.groups)) {
        expect(cells.map(({ row, col }) => view.playerGrid[row][col]).join('')).toMatch(/^oo+$/);
        groups++;
      }
      game[action](row, col);
    }
  }
  expect(groups).toBeGreaterThan(20);
});

test('a mark that nothing proves is named by its place, and stays in sight', async () => {
  const input = '112o\nMooo\noooo';
  const words = 'hint 1 2 --position - --bombs 3';
  const { hint } = await newCli().json(words, { input });
  expect(hint.proof[0].reason).toContain('1,0');
  expect(
    hint.proof.flatMap((step) => step.groups.flatMap(({ cells }) => cells)),
  ).not.toContainEqual({ row: 1, col: 0 });
  expect((await newCli()(words, { input })).out).toMatch(/^ 1 \| M /m);
});
