import * as crypto from 'node:crypto';

// All that the library needs from Node, beside the seal and the disk. Import it as `#platform`,
// which `src/package.json` maps to `browser.ts` in a browser's bundle.

/** A hash in progress. Text is hashed as UTF-8. */
export interface Hash {
  update(data: string | Uint8Array): Hash;
  copy(): Hash;
  digest(): Uint8Array;
}

export function createHash(algorithm: 'sha1' | 'sha256'): Hash {
  return crypto.createHash(algorithm);
}

/** Returns bytes that nobody can guess. */
export function randomBytes(count: number): Uint8Array {
  return crypto.randomBytes(count);
}

export function toHex(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString('hex');
}

/** The text must be pairs of hex digits. */
export function fromHex(hex: string): Uint8Array {
  return Buffer.from(hex, 'hex');
}

/** Returns the key in the environment, or an empty string. */
export function defaultKey(): string {
  return process.env.MINESWEEPER_KEY ?? '';
}
