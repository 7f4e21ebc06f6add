import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextSeed } from '../../src/engine/random.ts';
import { bombsOf, dealt, gameOf, gridOf, play, secretIn } from '../helpers/games.ts';

const bombCount = (game) => bombsOf(game).split('x').length - 1;

test('a seed gives the game that it gave in every release', () => {
  const game = dealt({ rows: 5, cols: 8, bombs: 9 }, 42);
  expect(bombsOf(game)).toMatchInlineSnapshot(`"x...x..x/x...x.../x.....x./.....x.x/........"`);
  expect(bombsOf(play(game, 'clear 2 3'))).toMatchInlineSnapshot(
    `"x...x..x/x......./x.....x./.....x.x/...x...."`,
  );
  const safe = dealt({ rows: 2, cols: 6, bombs: 9, firstClear: 'safe' }, 'Grüße 🎄');
  expect(bombsOf(safe)).toMatchInlineSnapshot(`"xxxxx./x.xxx."`);
  expect(bombsOf(play(safe, `clear 0 ${bombsOf(safe).indexOf('x')}`))).toMatchInlineSnapshot(
    `".xxxx./xxxxx."`,
  );
  expect(bombsOf(play(gameOf('xx..../x.....', 'open'), 'clear 0 0'))).toMatchInlineSnapshot(
    `"...xx./.....x"`,
  );
  expect(nextSeed('42')).toMatchInlineSnapshot(`"6f09ee6d7a1f6b5eb15ec9bd"`);
});

test('a first clear gets what its rule promises, and no bomb is lost', () => {
  const side = fc.integer({ min: 2, max: 7 });
  const rule = fc.constantFrom('open', 'safe', 'any');
  fc.assert(
    fc.property(side, side, fc.nat(), fc.nat(), rule, (rows, cols, number, seed, firstClear) => {
      const bombs = 1 + (number % (rows * cols - 1));
      const [row, col] = [seed % rows, (seed >> 8) % cols];
      const game = dealt({ rows, cols, bombs, firstClear }, seed);
      const before = bombsOf(game);
      const wasBomb = secretIn(game).answerGrid[row * cols + col] === 1;
      play(game, `clear ${row} ${col}`);
      const span = (at, length) => Math.min(at + 1, length - 1) - Math.max(at - 1, 0) + 1;
      const fits = bombs <= rows * cols - span(row, rows) * span(col, cols);
      expect(bombCount(game)).toBe(bombs);
      expect(game.status).toBe(firstClear === 'any' && wasBomb ? 'lost' : 'playing');
      if (firstClear === 'open' && fits) expect(gridOf(game).split('/')[row][col]).toBe('0');
      else if (firstClear === 'any' || !wasBomb) expect(bombsOf(game)).toBe(before);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  [3, 8, 1, 'ooo/o8o/ooo'],
  [3, 8, 0, '3oo/ooo/ooo'],
  [5, 17, 2, /^ooooo\/ooooo\/oo[1-8]oo\/ooooo\/ooooo$/],
])('a crowded board of side %i with %i bombs survives a first clear', (side, bombs, at, grid) => {
  expect(gridOf(play(dealt({ rows: side, cols: side, bombs }, 1), `clear ${at} ${at}`))).toMatch(
    grid,
  );
});

test('marks do not use up the protection, and the second clear has none', () => {
  expect(play(gameOf('x..x', 'safe'), 'mark 0 2', 'clear 0 0').status).toBe('playing');
  expect(play(gameOf('.x..', 'safe'), 'clear 0 0', 'clear 0 1').status).toBe('lost');
});

// Equal layouts imply equal cells. The bounds are the chi-squared values that 1 run in 1000 passes.
test.each([
  ['as dealt', 'any', { rows: 2, cols: 4, bombs: 2 }, 28, 55.5],
  ['after a safe first clear', 'safe', { rows: 2, cols: 4, bombs: 3 }, 35, 65.2],
  ['after an open first clear', 'open', { rows: 2, cols: 5, bombs: 3 }, 20, 43.8],
])('every layout is as likely as any other %s', (_, firstClear, settings, layouts, bound) => {
  const each = 300;
  const counts = new Map();
  for (let seed = 0; seed < layouts * each; seed++) {
    const layout = bombsOf(play(dealt(settings, seed, { firstClear }), 'clear 0 0'));
    counts.set(layout, (counts.get(layout) ?? 0) + 1);
  }
  expect(counts.size).toBe(layouts);
  expect(
    [...counts.values()].reduce((sum, count) => sum + (count - each) ** 2 / each, 0),
  ).toBeLessThan(bound);
});
