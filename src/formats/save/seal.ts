import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import type { Settings } from '../../engine/settings.ts';
import { GameError, ParseError } from '../../errors.ts';

const MIN_KEY_LENGTH = 32;
const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** The keys that are derived from a user's key, one for each use. */
export interface SealKeys {
  readonly cipher: Uint8Array;
  readonly deal: Uint8Array;
  /** Public. It tells a wrong key from an edited save. */
  readonly id: string;
}

/** Whether a game is sealed, and if so whether the user's key opens it. */
export type Seal =
  | { readonly kind: 'none' }
  | { readonly kind: 'unlocked'; readonly keys: SealKeys }
  | { readonly kind: 'locked'; readonly reason: GameError };

/** Encrypted text, in the form that a save holds. */
export type Sealed = Record<'keyId' | 'nonce' | 'secret' | 'tag', string>;

/** Derives the keys from a user's key, less white space around it, or says why it is unusable. */
export function deriveKeys(userKey: string): Seal {
  const material = userKey.trim();
  if (material.length < MIN_KEY_LENGTH) {
    const problem = `MINESWEEPER_KEY is ${material === '' ? 'not set' : 'too short'}`;
    const cure = `It takes ${MIN_KEY_LENGTH} characters or more: "openssl rand -hex 32" makes one.`;
    const message = `A sealed game needs its key, and ${problem}. ${cure}`;
    return { kind: 'locked', reason: new GameError('key-missing', message) };
  }
  // Released sealed saves must open for ever: nothing here may change its output.
  const bytes = Buffer.from(hkdfSync('sha256', material, '', 'minesweeper seal', 72));
  const keys = {
    cipher: bytes.subarray(0, 32),
    deal: bytes.subarray(32, 64),
    id: bytes.toString('hex', 64),
  };
  return { kind: 'unlocked', keys };
}

/**
 * Returns the seed that a sealed game deals from. It depends on the settings too, since two boards
 * of different sizes from one seed have much in common.
 */
export function keyedSeedOf({ deal }: SealKeys, settings: Settings, seed?: string): string {
  const { rows, cols, bombs, firstClear, start, noGuess, logic } = settings;
  const game = JSON.stringify([seed, rows, cols, bombs, firstClear, start, logic ?? noGuess]);
  return createHmac('sha256', deal).update(game).digest('hex');
}

/** Encrypts `secret`, and authenticates the public text `covered` with it. */
export function seal(keys: SealKeys, secret: string, covered: string): Sealed {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keys.cipher, nonce, { authTagLength: TAG_BYTES });
  cipher.setAAD(Buffer.from(covered));
  const encrypted = Buffer.concat([cipher.update(secret), cipher.final()]);
  return {
    keyId: keys.id,
    nonce: nonce.toString('base64'),
    secret: encrypted.toString('base64'),
    tag: cipher.getAuthTag().toString('base64'),
  };
}

/** Node's decoder ignores stray characters, which would let some edits go unnoticed. */
function strictBase64(text: string): Buffer {
  const bytes = Buffer.from(text, 'base64');
  if (bytes.toString('base64') !== text) throw new RangeError('Not Base64');
  return bytes;
}

/** Decrypts the secret. Throws if it or `covered` has changed since `seal`. */
export function unseal(keys: SealKeys, { nonce, secret, tag }: Sealed, covered: string): string {
  try {
    const decipher = createDecipheriv(CIPHER, keys.cipher, strictBase64(nonce), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(covered)).setAuthTag(strictBase64(tag));
    return Buffer.concat([decipher.update(strictBase64(secret)), decipher.final()]).toString();
  } catch {
    throw new ParseError('It was edited after it was sealed: only fields of your own may change.');
  }
}
