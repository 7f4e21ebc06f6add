import { deal } from '../../autoplay/deal.ts';
import { type Game, initGrids } from '../../engine/game.ts';
import { cellName } from '../../engine/grid.ts';
import { nextSeed } from '../../engine/random.ts';
import { counted } from '../../words.ts';
import type { CommandSpec } from '../command.ts';
import { showSaved } from '../play.ts';
import { chosenSeed, drawSeed, RECIPE_OPTIONS, recipeOf } from '../recipe.ts';
import { changeGame, saveNewGame } from '../saves.ts';

function describe(game: Game): string {
  const board = `${game.rows}x${game.cols} with ${counted(game.bombs, 'bomb')}.`;
  if (game.start === undefined) return board;
  const start = cellName(game, game.start);
  return `${board} ${game.noGuess ? `Logic alone solves it from ${start}.` : `It starts at ${start}.`}`;
}

export const newCommand: CommandSpec = {
  name: 'new',
  summary: 'start a game',
  details: 'It replaces the game in the save.',
  options: [...RECIPE_OPTIONS, ['--force', 'replace a file that is not a valid save']],
  examples: [
    ['minesweeper new', '10x10 with 15 bombs'],
    ['minesweeper new --preset expert --no-guess', 'no luck needed'],
    ['minesweeper new --rows 5 --cols 20 --bombs 12', 'any size'],
    ['minesweeper new --seed "$(date +%F)"', "today's board"],
  ],
  run(call) {
    const chosen = chosenSeed(call.raw);
    const recipe = recipeOf(call);
    const seedDrawn = chosen === undefined && recipe.answerGrid === undefined;
    const game = deal(recipe, { seed: seedDrawn ? drawSeed() : chosen, seedDrawn });
    saveNewGame(call, game, call.raw.force === true);
    return showSaved(call, game, `New game: ${describe(game)}`);
  },
};

function dealNext(old: Game, keepAlive: () => void): Game {
  const { rows, cols, bombs, firstClear, noGuess, seed } = old;
  const seedDrawn = seed === undefined || old.seedDrawn;
  // A given board's start cell goes with that board. A no-guess start is a setting.
  const settings = {
    rows,
    cols,
    bombs,
    firstClear,
    noGuess,
    start: noGuess ? old.start : undefined,
  };
  return deal(settings, { seed: seedDrawn ? drawSeed() : nextSeed(seed), seedDrawn }, keepAlive);
}

export const resetCommand: CommandSpec = {
  name: 'reset',
  summary: 'start again with the same settings',
  details: 'After --seed, the next seed follows from the last, so a script stays repeatable.',
  options: [['--same', 'keep the bombs where they are']],
  examples: [
    ['minesweeper reset', 'new bombs'],
    ['minesweeper reset --same', 'try this board again'],
  ],
  run(call) {
    const { same } = call.raw;
    const { game } = changeGame(call, (old, keepAlive) => ({
      game: {
        ...(same ? initGrids(old, old, old) : dealNext(old, keepAlive)),
        foreignFields: old.foreignFields,
      },
    }));
    return showSaved(
      call,
      game,
      `${same ? 'The same board again' : 'New game'}: ${describe(game)}`,
    );
  },
};
