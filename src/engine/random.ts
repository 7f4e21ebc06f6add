import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { createHash, toHex } from '#platform';

// Released seeds must give the same games for ever: nothing in this file may change its output.

/** Draws a whole number from 0 to one less than `limit`, uniformly. */
export type Random = (limit: number) => number;

function digest(purpose: string, seed: string | Uint8Array): Uint8Array {
  return createHash('sha256').update(`${purpose}\n`).update(seed).digest();
}

/** Returns a seed's random stream for one purpose, so that its draws never shift another's. */
export function createRandom(purpose: string, seed: string | Uint8Array): Random {
  const bytes = digest(purpose, seed);
  const words = new DataView(bytes.buffer, bytes.byteOffset);
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((at) => words.getInt32(at)));
  return (limit) => uniformInt(generator, 0, limit - 1);
}

/** Returns the seed that `reset` uses after a seed that the user chose. */
export function nextSeed(seed: string): string {
  return toHex(digest('reset', seed).subarray(0, 12));
}

/** Removes one item of a list, chosen uniformly, and returns it. The list's order changes. */
export function takeRandom(items: number[], random: Random): number {
  const index = random(items.length);
  const item = items[index];
  items[index] = items[items.length - 1];
  items.pop();
  return item;
}
