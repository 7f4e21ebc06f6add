import { randomBytes } from 'node:crypto';
import type { Origin } from '../engine/bombs.ts';
import { placeBombs } from '../engine/bombs.ts';
import { createRandom } from '../engine/random.ts';
import type { Settings } from '../engine/settings.ts';
import { type GameState, initGrids } from '../engine/state.ts';
import { type Keys, keyedSeedOf } from '../formats/save/seal.ts';
import { placeSolvableBombs } from './no-guess.ts';

/** A seed that nobody can guess. */
export function drawnOrigin(): { seed: string; seedDrawn: true } {
  return { seed: randomBytes(12).toString('hex'), seedDrawn: true };
}

/** With keys, the bombs follow from the seed and the key together. */
export function keyedOrigin(origin: Origin, settings: Settings, keys: Keys | undefined): Origin {
  return keys ? { ...origin, keyedSeed: keyedSeedOf(keys, origin.seed, settings) } : origin;
}

/** The key that a caller gives, or else the environment's. */
export function userKeyOf({ key }: { readonly key?: string }): string {
  return key ?? process.env.MINESWEEPER_KEY ?? '';
}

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
