import {
  chmodSync,
  chownSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  statSync,
  unlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { ignoreSystemErrors, systemCode } from '../errors.ts';
import { isDead } from './processes.ts';
import { IS_WINDOWS } from './system.ts';

// The lock on FILE is a folder, FILE.lock, that holds a file named for its owner: the claim. A folder
// can't be renamed onto one that holds a file, so only one caller gets in. The owner writes the new
// content into the folder, and renames it over FILE. To evict an owner is to delete its files: its
// rename then fails, so it can never overwrite newer content. A file is open only while it is
// written, since Windows renames no folder with an open file.

/** A holder that shows no sign of work for this long is taken to be stuck. */
export const STUCK_AFTER_MS = 10_000;
export const HEARTBEAT_MS = 500;
const PRIVATE_PREFIX = '.minesweeper-';
const STICKY = 0o1000;
const WRITABLE_BY_OTHERS = 0o022;
/** How systems refuse a rename onto a folder that is in use. */
const OCCUPIED = ['ENOTEMPTY', 'EEXIST', 'EPERM', 'EBUSY'];

/** A file in a lock's folder. */
export interface HolderFile {
  readonly name: string;
  readonly processId: number;
  /** When it was last written or renewed. */
  readonly touchedAt: number;
}

/**
 * How a try at a lock went. `forbidden` means that its holder is gone, but that the system does not
 * let us remove its files. `not a folder` means that a plain file has the lock's name.
 */
export type Entry = 'entered' | 'busy' | 'forbidden' | 'not a folder';

/** Returns 123 for an owner's file such as `123-k9x2.copy`, or undefined for a name that is not ours. */
function processIdOf(name: string): number | undefined {
  const match = /^([1-9]\d{0,8})-[\da-z]+(?:\.[\da-z]+)?$/.exec(name);
  return match ? Number(match[1]) : undefined;
}

export function isSilent({ touchedAt }: HolderFile): boolean {
  // A time far ahead means that the clock was set back, which must not make a lock eternal.
  return Math.abs(Date.now() - touchedAt) > STUCK_AFTER_MS;
}

/** Removes the private folders of callers that were killed before they got a lock. */
function sweep(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (!name.startsWith(PRIVATE_PREFIX)) continue;
    const owner = name.slice(PRIVATE_PREFIX.length);
    const processId = processIdOf(owner);
    if (processId === undefined || !isDead(processId)) continue;
    // Either step may fail, mostly because another caller got there first.
    ignoreSystemErrors(() => unlinkSync(join(folder, name, owner)));
    ignoreSystemErrors(() => rmdirSync(join(folder, name)));
  }
}

/** Makes a folder that all who may replace files beside it may also empty, if we are killed. */
function makeEvictableFolder(path: string): void {
  mkdirSync(path);
  const { mode, gid } = statSync(dirname(path));
  if (IS_WINDOWS || (mode & WRITABLE_BY_OTHERS) === 0 || (mode & STICKY) !== 0) return;
  ignoreSystemErrors(() => {
    // The group's rights must not go to another group than the one that has them.
    if (statSync(path).gid !== gid && (mode & 0o002) === 0) chownSync(path, -1, gid);
    chmodSync(path, (mode & 0o2777) | 0o700);
  });
}

/** The lock on one file. A subclass says how long to wait for it, and when a holder is gone. */
export abstract class FileLock {
  protected readonly owner: string;
  protected readonly lockFolder: string;
  /** The folder that holds the owner's files: first the private one, and then the lock folder. */
  protected folder: string;
  private lastBeat = Date.now();

  /** `path` is the file's real path. `stamp` is letters and digits that go into the owner's name. */
  constructor(
    readonly path: string,
    stamp = '',
  ) {
    this.owner = `${process.pid}-${stamp}${Math.random().toString(36).slice(2)}`;
    this.lockFolder = `${path}.lock`;
    this.folder = join(dirname(path), PRIVATE_PREFIX + this.owner);
  }

  /** Returns whether the owner of a file may be evicted. */
  protected abstract isGone(file: HolderFile): boolean;

  /** Removes a file of an evicted owner. */
  protected clearAway(path: string): void {
    unlinkSync(path);
  }

  protected get claim(): string {
    return join(this.folder, this.owner);
  }

  /** Makes the claim, in a private folder. Call it once, before `tryToEnter`. */
  protected prepare(): void {
    makeEvictableFolder(this.folder);
    closeSync(openSync(this.claim, 'wx'));
  }

  /** Takes the lock if it is free, or if its holder is gone. */
  protected tryToEnter(): Entry {
    const first = this.enter();
    if (first !== 'busy') return first;
    const mayEvict = this.evictIfGone();
    const second = this.enter();
    return second === 'busy' && !mayEvict ? 'forbidden' : second;
  }

  private enter(): Entry {
    this.keepAlive();
    try {
      renameSync(this.folder, this.lockFolder);
    } catch (error) {
      if (OCCUPIED.includes(systemCode(error) ?? '')) return 'busy';
      if (systemCode(error) === 'ENOTDIR') return 'not a folder';
      throw error;
    }
    this.folder = this.lockFolder;
    ignoreSystemErrors(() => sweep(dirname(this.path)));
    return 'entered';
  }

  /** Returns the holder's files, with its claim first. Throws if it unlocks meanwhile. */
  protected holderFiles(): HolderFile[] {
    return readdirSync(this.lockFolder)
      .sort()
      .flatMap((name) => {
        const processId = processIdOf(name);
        if (processId === undefined) return [];
        return { name, processId, touchedAt: statSync(join(this.lockFolder, name)).mtimeMs };
      });
  }

  /** Clears away a lock whose owner is gone. Returns false if the system forbids us that. */
  private evictIfGone(): boolean {
    let isAbandoned = false;
    try {
      const files = this.holderFiles();
      isAbandoned = files.every((file) => this.isGone(file));
      if (!isAbandoned) return true;
      for (const { name } of files) this.clearAway(join(this.lockFolder, name));
      // Windows refuses a rename onto an empty folder too.
      rmdirSync(this.lockFolder);
      return true;
    } catch (error) {
      const code = systemCode(error);
      if (code === undefined) throw error;
      // Any other failure means that another caller got there first, or that a file is in use.
      return IS_WINDOWS || !isAbandoned || (code !== 'EACCES' && code !== 'EPERM');
    }
  }

  /** Shows waiters that the holder is at work. Cheap enough to call at every step. */
  keepAlive(): void {
    const now = Date.now();
    if (Math.abs(now - this.lastBeat) < HEARTBEAT_MS) return;
    this.lastBeat = now;
    // An evicted owner has no claim, and learns of that when it writes.
    ignoreSystemErrors(() => utimesSync(this.claim, now / 1000, now / 1000));
  }
}
