import { placeBombs } from '../engine/bombs.ts';
import { createRandom } from '../engine/random.ts';
import type { Origin } from '../engine/secret.ts';
import type { Settings } from '../engine/settings.ts';
import { type GameState, initGrids } from '../engine/state.ts';
import { placeSolvableBombs } from './no-guess.ts';

/** What `new` is asked for: settings, and perhaps the bombs themselves. */
export interface Recipe {
  readonly settings: Settings;
  readonly answerGrid?: Uint8Array;
}

function layBombs(settings: Settings, origin: Origin, keepAlive?: () => void): Uint8Array {
  const { bombs, start } = settings;
  const seed = origin.keyedSeed ?? origin.seed ?? '';
  return settings.noGuess && start !== undefined
    ? placeSolvableBombs(settings, start, createRandom('no guess', seed), keepAlive)
    : placeBombs(settings, bombs, createRandom('bombs', seed));
}

/** The game that a recipe and a seed give. Long work calls `keepAlive` as it goes. */
export function deal(recipe: Recipe, origin: Origin, keepAlive?: () => void): GameState {
  const { settings } = recipe;
  const answerGrid = recipe.answerGrid?.slice() ?? layBombs(settings, origin, keepAlive);
  return initGrids(settings, { rows: settings.rows, cols: settings.cols, answerGrid, origin });
}
