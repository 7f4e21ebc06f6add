import { randomBytes, toHex } from '#platform';
import { deriveKeys, keyedSeedOf } from '#seal';
import type { Origin, Secret } from '../engine/bombs.ts';
import { placeBombs } from '../engine/bombs.ts';
import { createRandom, nextSeed } from '../engine/random.ts';
import type { Settings } from '../engine/settings.ts';
import { keyError, type SealKeys } from '../formats/save/keys.ts';
import { placeSolvableBombs } from './no-guess.ts';

/** What `new` is asked for: the settings, and for a given board its bombs. */
export interface Recipe {
  readonly settings: Settings;
  readonly answerGrid?: Uint8Array;
}

/** Derives the keys of a sealed game. Throws if the user's key is unusable. */
export function requireKeys(userKey: string): SealKeys {
  const keys = deriveKeys(userKey);
  if (typeof keys === 'string') throw keyError(keys);
  return keys;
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

function layBombs(settings: Settings, seed: string, keepAlive?: () => void): Uint8Array {
  const { bombs, start } = settings;
  return settings.noGuess && start !== undefined
    ? placeSolvableBombs(settings, start, createRandom('no guess', seed), keepAlive)
    : placeBombs(settings, bombs, createRandom('bombs', seed));
}

/** Lays the bombs of a recipe. With `keys`, they depend on the key as well as the seed. */
export function dealSecret(
  { settings, answerGrid }: Recipe,
  origin: Origin,
  keys?: SealKeys,
  keepAlive?: () => void,
): Secret {
  const keyedSeed = keys && keyedSeedOf(keys, origin.seed, settings);
  return {
    rows: settings.rows,
    cols: settings.cols,
    answerGrid:
      answerGrid?.slice() ?? layBombs(settings, keyedSeed ?? origin.seed ?? '', keepAlive),
    origin: { ...origin, keyedSeed },
  };
}
