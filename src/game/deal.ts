import { randomBytes, toHex } from '#platform';
import { keyedSeedOf, type Seal, type SealKeys } from '#seal';
import { type Origin, placeBombs, type Secret } from '../engine/bombs.ts';
import { createRandom, nextSeed } from '../engine/random.ts';
import type { Settings } from '../engine/settings.ts';
import { placeSolvableBombs } from './no-guess.ts';

/** What `new` is asked for: the settings, and for a given board its bombs. */
export interface Recipe {
  readonly settings: Settings;
  readonly answerGrid?: Uint8Array;
}

/** @internal Returns the keys of a sealed game. Throws if the user's key does not open it. */
export function keysOf(seal: Seal): SealKeys | undefined {
  if (seal.kind === 'locked') throw seal.reason;
  return seal.kind === 'unlocked' ? seal.keys : undefined;
}

/** Returns a seed that nobody can guess. */
export function randomSeed(): string {
  return toHex(randomBytes(12));
}

/** Returns the origin of the game that follows a `reset`. */
export function nextOrigin({ seed, seedDrawn }: Origin): Origin {
  // An ended game shows its seed, so anyone could compute the one that follows from it.
  if (seed === undefined || seedDrawn) return { seed: randomSeed(), seedDrawn: true };
  return { seed: nextSeed(seed), seedDrawn };
}

/** @internal Lays the bombs of a recipe. With `keys`, they depend on the key as well as the seed. */
export function dealSecret(recipe: Recipe, origin: Origin, keys?: SealKeys): Secret {
  const { settings } = recipe;
  const { rows, cols, bombs, start, logic } = settings;
  const keyedSeed = keys && keyedSeedOf(keys, settings, origin.seed);
  const seed = keyedSeed ?? origin.seed ?? '';
  const layBombs = (): Uint8Array => {
    if (settings.noGuess && start !== undefined) {
      const random = createRandom(logic ? `${logic} logic` : 'no guess', seed);
      return placeSolvableBombs(settings, start, random);
    }
    if (recipe.answerGrid) return recipe.answerGrid.slice();
    return placeBombs(settings, bombs, createRandom('bombs', seed));
  };
  return { rows, cols, answerGrid: layBombs(), origin: { ...origin, keyedSeed } };
}
