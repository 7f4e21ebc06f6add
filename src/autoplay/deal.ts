import { placeBombs } from '../engine/bombs.ts';
import { type Game, initGrids, type Origin } from '../engine/game.ts';
import { createRandom } from '../engine/random.ts';
import type { Settings } from '../engine/settings.ts';
import { placeSolvableBombs } from './no-guess.ts';

/** What `new` is asked for: settings, and perhaps the bombs themselves. */
export interface Recipe extends Settings {
  readonly answerGrid?: Uint8Array;
}

/** The game that a recipe and a seed give. Long work calls `keepAlive` as it goes. */
export function deal(recipe: Recipe, origin: Origin, keepAlive?: () => void): Game {
  const { rows, cols, start } = recipe;
  const answerGrid = recipe.answerGrid?.slice() ?? layBombs(recipe, origin.seed ?? '', keepAlive);
  return initGrids({ rows, cols, answerGrid, start }, recipe, origin);
}

function layBombs(settings: Settings, seed: string, keepAlive?: () => void): Uint8Array {
  const { bombs, start } = settings;
  return settings.noGuess && start !== undefined
    ? placeSolvableBombs(settings, start, createRandom('no guess', seed), keepAlive)
    : placeBombs(settings, bombs, createRandom('bombs', seed));
}
