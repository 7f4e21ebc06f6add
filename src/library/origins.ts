import { randomBytes } from 'node:crypto';
import type { Origin } from '../engine/secret.ts';
import type { Settings } from '../engine/settings.ts';
import { type Keys, keyedSeedOf } from '../formats/save/seal.ts';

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
