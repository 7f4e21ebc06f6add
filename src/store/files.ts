import {
  chmodSync,
  closeSync,
  constants,
  fsyncSync,
  lchownSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, sep } from 'node:path';
import { ignoreSystemErrors, systemCode } from '../errors.ts';

// What it takes to replace a file by a rename: its real path, and a new file that is like it.

/** Who owns a file, and who may use it. */
export type Access = Pick<Stats, 'mode' | 'uid' | 'gid'>;

/** Resolves symlinks, even to a file that does not exist yet. */
export function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  statSync(path, { throwIfNoEntry: false }); // Throws if the links loop.
  const target = readlinkSync(path);
  return followLinks(isAbsolute(target) ? target : dirname(path) + sep + target);
}

/**
 * Returns the one name that every path to a file shares. Only the system knows its letter case, but
 * on a RAM disk Windows can't say, and fails with EISDIR.
 */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (systemCode(error) !== 'EISDIR') throw error;
    return realpathSync(path);
  }
}

const FLAGS = {
  afresh: constants.O_CREAT | constants.O_TRUNC,
  /** It creates nothing, and so fails for a file that is gone. */
  existing: 0,
};

/** Writes and syncs a file, with the mode and, where allowed, the owner of another. */
export function writeLike(
  old: Access | undefined,
  path: string,
  mode: keyof typeof FLAGS,
  pieces: Iterable<string | Uint8Array>,
): void {
  // Under `node --permission`, no call on a descriptor is allowed but reads and writes. So this goes by
  // the path, and there has each write wait for the disk by itself.
  const canSync = process.permission === undefined;
  const descriptor = openSync(
    path,
    constants.O_WRONLY | FLAGS[mode] | (canSync ? 0 : constants.O_SYNC),
  );
  try {
    if (old) {
      ignoreSystemErrors(() => lchownSync(path, old.uid, old.gid));
      chmodSync(path, old.mode & 0o777);
    }
    for (const piece of pieces) writeFileSync(descriptor, piece);
    if (canSync) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
