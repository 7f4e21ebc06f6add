import { sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import * as noble from '@noble/hashes/utils.js';
import { GameError } from '../errors.ts';
import type * as NodeSeal from '../formats/save/seal.ts';
import type * as NodeSaveFile from '../store/save-file.ts';
import type * as Node from './node.ts';

// Takes the place of `#platform`, `#seal` and `#save-file` in a browser. A browser's own hashes
// and ciphers are no use here, since they are asynchronous and the library is not.

function hashOf(state: noble.Hash<unknown>): Node.Hash {
  return {
    update: (data) =>
      hashOf(state.update(typeof data === 'string' ? noble.utf8ToBytes(data) : data)),
    copy: () => hashOf(state.clone() as noble.Hash<unknown>),
    digest: () => state.digest(),
  };
}

export const createHash: typeof Node.createHash = (algorithm) =>
  hashOf({ sha1, sha256 }[algorithm].create());
export const randomBytes: typeof Node.randomBytes = noble.randomBytes;
export const toHex: typeof Node.toHex = noble.bytesToHex;
export const fromHex: typeof Node.fromHex = noble.hexToBytes;
export const defaultKey: typeof Node.defaultKey = () => '';

const NO_KEYS =
  'A key works only in Node. In a browser, a sealed game can be looked at, but not dealt or played.';

/** No key is usable here, so a sealed game opens read-only. */
export const deriveKeys: typeof NodeSeal.deriveKeys = () => ({
  kind: 'locked',
  reason: new GameError('key-missing', NO_KEYS),
});

/** Stands for each function that takes keys. */
function refuseKeys(): never {
  throw new GameError('key-missing', NO_KEYS);
}

export { refuseKeys as keyedSeedOf, refuseKeys as seal, refuseKeys as unseal };

export const fileStore: typeof NodeSaveFile.fileStore = () => {
  throw new GameError(
    'usage',
    'A browser has no files, so a save on disk needs Node. Keep the text of `makeSave` yourself, and load it with `parseSave`.',
  );
};
