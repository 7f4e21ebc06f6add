import fc from 'fast-check';
import { expect, test } from 'vitest';
import { auto, hint, makeSave, newGame, nudge, parseSave } from '../../src/index.ts';
import { bruteOdds, unsettledBy } from '../helpers/brute-force.ts';
import { cliOn, newCli } from '../helpers/cli.ts';
import { dealt, KEY, play, positionIn, secretIn } from '../helpers/games.ts';
import { smallPositions } from '../helpers/positions.ts';

// `auto --logic`, and hints on boards of a level.

const LEVELS = ['easy', 'medium', 'hard'];
const cellsOf = (game) => [...game.view().playerGrid.join('')];
const hiddenIn = (game) => cellsOf(game).flatMap((symbol, cell) => (symbol === 'o' ? [cell] : []));

test.each([
  ['beginner', 80],
  ['intermediate', 20],
  [{ rows: 6, cols: 6, bombs: 9 }, 80],
])(
  "on %j, each level stops where the tests' own solver does, and says why",
  async (size, seeds) => {
    const cli = newCli();
    const said = new Set();
    for (let seed = 0; seed < seeds; seed++) {
      const game = play(dealt(size, seed), 'clear 3 3');
      const { cols } = game.view();
      const left = LEVELS.map((level) => unsettledBy(secretIn(game), 3 * cols + 3, level));
      for (const [at, level] of LEVELS.entries()) {
        cli.file('game.json', makeSave(game));
        const { status, message } = await cli.json(`auto --logic ${level}`);
        expect(hiddenIn(parseSave(cli.saved())), `${level}, seed ${seed}`).toEqual(left[at]);
        expect(status).toBe(left[at].length > 0 ? 'playing' : 'won');
        if (status === 'won') continue;
        const helps = left.findIndex(({ length }) => length < left[at].length);
        const need = { 1: 'two numbers', 2: 'a longer argument' }[helps] ?? 'a guess';
        expect(message).toContain(need);
        said.add(need);
      }
    }
    expect(said.size).toBe(3);
  },
);

test.each(['beginner', 'expert'])('a %s board is won by its own level, and by no lower', (size) => {
  for (let seed = 0; seed < 15; seed++) {
    for (const [at, logic] of LEVELS.entries()) {
      const game = dealt(size, seed, { logic });
      if (at > 0) auto(game, { logic: LEVELS[at - 1] });
      expect(game.status).toBe('playing');
      if (logic === 'medium') expect(nudge(game.view()).numbers).toHaveLength(2);
      auto(game, { logic });
      expect(game.status).toBe('won');
    }
  }
});

test('whatever the marks, it makes only proved moves, and stops at one grid', () => {
  const property = fc.property(smallPositions(14), fc.constantFrom(...LEVELS), (game, logic) => {
    fc.pre(game.status === 'playing');
    const stepped = game.clone();
    auto(game, { logic });
    while (stepped.status === 'playing') {
      const before = positionIn(stepped);
      const { playerGrid, firstClear } = stepped.view();
      const [line] = auto(stepped, { logic, steps: 1 });
      if (line === undefined || line === 'finish') break;
      const [verb, row, col] = line.split(' ');
      const isBomb = verb === 'mark' && playerGrid[row][col] === 'o';
      if (!firstClear)
        expect(bruteOdds(before)[row * before.cols + Number(col)]).toBe(Number(isBomb));
    }
    expect([stepped.status, cellsOf(stepped)]).toEqual([game.status, cellsOf(game)]);
  });
  fc.assert(property, { numRuns: 600 });
});

test('after the player makes the harder step, even if that is only a mark, it goes on', () => {
  const steps = new Set();
  for (let seed = 0; seed < 30; seed++) {
    const game = dealt('intermediate', seed, { logic: 'medium' });
    for (auto(game, { logic: 'easy' }); game.status === 'playing'; auto(game, { logic: 'easy' })) {
      const { action, move, because } = hint(game.view());
      expect(because).toHaveLength(2);
      steps.add(action);
      play(game, move);
    }
  }
  expect([...steps].sort()).toEqual(['clear', 'mark']);
});

test('following the hints never needs more than the level of the board', () => {
  for (const [logic, most] of Object.entries({ easy: 1, medium: 2 })) {
    for (let seed = 0; seed < 60; seed++) {
      const game = dealt('beginner', `s${seed}`, { logic });
      const sizes = [];
      while (game.status === 'playing') {
        const { move, because, proof } = hint(game.view());
        sizes.push(proof.some((step) => step.usesCount) && because.length > 0 ? 3 : because.length);
        play(game, move);
      }
      expect(Math.max(...sizes), `${logic} s${seed}`).toBe(most);
    }
  }
});

test('it opens at the centre where that is protected, and otherwise makes no move', async () => {
  expect(auto(newGame({ rows: 5, cols: 8 }), { logic: 'easy', steps: 1 })).toEqual(['clear 2 4']);
  const cli = await cliOn('.x./...');
  expect(await cli.json('auto --logic hard')).toMatchObject({
    turn: 0,
    message: 'Stopped, since the next move is a guess.',
  });
  expect((await cli('auto --logic easy -f grid')).err).toContain('a guess');
  expect((await cli.json('auto --logic tough')).error.code).toBe('usage');
});

test('a trace gives the reason for each move, on a sealed game too', async () => {
  const cli = newCli();
  const env = { MINESWEEPER_KEY: KEY };
  await cli('new beginner --logic medium --seal --seed a', { env });
  const { out } = await cli('auto --logic medium --trace --json', { env });
  const steps = out.trimEnd().split('\n').map(JSON.parse);
  expect(steps.at(-1).status).toBe('won');
  for (const { message } of steps.slice(0, -1)) expect(message).toMatch(/^(Clear|Mark) .*, so /);
});
