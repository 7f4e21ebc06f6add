import { expect, test } from 'vitest';
import { hint, run } from '../../src/index.ts';
import { newCli } from '../helpers/cli.ts';
import { dealt, play } from '../helpers/games.ts';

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

/** Returns an expert game after its hints were followed to a turn. */
function followed(seed, turn, more) {
  const game = dealt('expert', seed, more);
  while (game.turn < turn) play(game, hint(game.view()).move);
  return game;
}

test.each([
  ['h41', 282, undefined, '2 + 2 + 1 + 1 + 1 = 7'],
  ['h53', 289, undefined, '1 + 3 + 1 + 1 = 6'],
  ['h9', 308, undefined, '1 + 1 + 1 + 1 = 4'],
  ['h54', 273, 'hard', '1 + 1 + 1 = 3'],
])(
  'the sum of %s at turn %i says what each number needs, and adds that up',
  (seed, turn, logic, sum) => {
    const { reason, because } = hint(followed(seed, turn, { logic }).view());
    const terms = because.map(({ row, col }) => {
      return new RegExp(`at ${row},${col} (?:needs|allows at most) (\\d)`).exec(reason)[1];
    });
    expect(reason).toContain(sum);
    expect(terms.sort()).toEqual(sum.match(/\d(?= [+=])/g).sort());
  },
);

test('a sum of too many numbers to list is added up by what they need', () => {
  const playerGrid = ['ooo'.repeat(14), `${'o1o'.repeat(13)}o2o`, 'ooo'.repeat(14)].map(
    (row) => `${row}o`,
  );
  expect(hint({ playerGrid, bombs: 15 }).reason).toMatch(
    /13 need 1 bomb each and one needs 2 bombs.* 13 \+ 2 = 15/,
  );
});

test('where groups overlap, a board that draws letters has one for each of their cells', () => {
  const game = followed('h49', 304);
  const { output } = run(game, 'hint');
  expect(output).toMatch(/^ 2 \|.* E\(2\)C D M \|/m);
  expect(output).toMatch(
    /3,27 allows at most 1 bomb among C and D.*2,26 needs 1 more bomb among C and E/s,
  );
  expect(run(game, 'hint', { format: 'markdown' }).output).toContain('among 2,27 and 2,28');
});

test('on a wide board, the circled numbers can be told from the others, and the board reads back', async () => {
  const notations = new Set();
  const cli = newCli();
  for (const seed of ['h36', 'h50', 'h1', 'h2']) {
    const game = dealt('expert', seed, { logic: 'hard' });
    while (game.status === 'playing') {
      const { because, move } = hint(game.view());
      if (because.length > 2) {
        const { output } = run(game, 'hint');
        const rows = output.match(/(?<=\d \|).*(?=\|)/g);
        const circled = rows.flatMap((line, row) =>
          [...line.matchAll(/(?<=>)\d|\d(?=( \d)*\))(?<=\((\d )*\d)/g)].map(({ index }) => ({
            row,
            col: index >> 1,
          })),
        );
        expect(circled).toEqual(
          because.toSorted((one, other) => one.row - other.row || one.col - other.col),
        );
        expect(rows.join('\n')).not.toMatch(/\)\d\(|\).\]|\[.\(/);
        const read = await cli.json('odds --position -', { input: output });
        expect(read.playerGrid).toEqual(game.view().playerGrid);
        notations.add(output.includes('> is left of'));
      }
      play(game, move);
    }
  }
  expect(notations.size).toBe(2);
});
