import { expect, test } from 'vitest';
import { NO_SCORES, withMove } from '../../src/github/scores.ts';

test('players are ranked by their cells, and then by their wins', () => {
  const moves = [
    ['first', 5, 'playing'],
    ['second', 5, 'won'],
    ['third', 6, 'playing'],
  ].map(([by, cells, result]) => ({ by, row: 0, col: 0, cells, result }));
  const { players } = moves.reduce(withMove, NO_SCORES);
  expect(players.map(({ name }) => name)).toEqual(['third', 'second', 'first']);
});
