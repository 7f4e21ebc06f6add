import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  type Stats,
  statSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { GameError, ignoreSystemErrors, systemCode } from '../errors.ts';
import { backOff, IS_WINDOWS, isInUse, whenFree } from './system.ts';

// The lock is a folder, SAVE.lock, that holds one file named for its owner. A folder can't be
// renamed onto one that holds a file, so only one caller gets in. The owner writes the new save
// into its file and renames that over the save, which commits and unlocks in one step. To evict an
// owner is to delete its file: its rename then fails, so it can never overwrite a newer save.
// The file is open only while it is written, since Windows renames no folder with an open file.
//
// To keep the old save, the owner writes a copy of it into the folder too, and renames that to
// SAVE.replaced just before it commits. In a swap, that overwrites the game which is being restored.
// So the owner first gives its file, which holds that game, a name that says "do not delete":
// eviction then moves the file back to SAVE.replaced.

/** A living holder that shows no sign of work for this long is evicted. */
const STUCK_AFTER_MS = 10_000;
const HEARTBEAT_MS = 500;
const PRIVATE_PREFIX = '.minesweeper-';
export const REPLACED_SUFFIX = '.replaced';
const COPY_SUFFIX = '.copy';
const SWAP_SUFFIX = '.swap';
/** How systems refuse a rename onto a folder that is in use. */
const OCCUPIED = ['ENOTEMPTY', 'EEXIST', 'EPERM', 'EBUSY'];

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

/** Takes an owner's file out of the lock folder. */
function withdraw(file: string, savePath: string): void {
  if (file.endsWith(SWAP_SUFFIX)) renameSync(file, savePath + REPLACED_SUFFIX);
  else unlinkSync(file);
}

function evictIfGone(lockFolder: string, savePath: string): void {
  // In this order a copy goes first, so that its owner can't rename it over a file that we put back.
  for (const name of readdirSync(lockFolder).sort()) {
    const processId = processIdOf(name);
    if (processId === undefined) continue;
    const file = join(lockFolder, name);
    // A time far ahead means that the clock was set back, which must not make a lock eternal.
    const silence = Math.abs(Date.now() - statSync(file).mtimeMs);
    if (silence > STUCK_AFTER_MS || isDead(processId)) withdraw(file, savePath);
  }
  // Windows refuses a rename onto an empty folder too.
  rmdirSync(lockFolder);
}

/** Writes and syncs a file, with the mode and, where allowed, the owner of the old save. */
function writeLike(old: Stats | undefined, path: string, flags: string, bytes: Uint8Array): void {
  const descriptor = openSync(path, flags);
  try {
    if (old) {
      ignoreSystemErrors(() => fchownSync(descriptor, old.uid, old.gid));
      fchmodSync(descriptor, old.mode & 0o777);
    }
    writeFileSync(descriptor, bytes);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** The old save, to be kept as SAVE.replaced. In a swap, the new save comes from that file. */
export interface Replaced {
  readonly bytes: Uint8Array;
  readonly isSwap?: boolean;
}

/** The lock on one save. Always call `release`, even after an error. */
export class SaveLock {
  private readonly owner = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  private fileName = this.owner;
  private readonly lockFolder: string;
  /** The folder that holds the owner's file: first the private one, and then the lock folder. */
  private folder: string;
  private isCommitted = false;
  private lastBeat = Date.now();

  constructor(
    readonly savePath: string,
    private readonly waitSeconds: number,
  ) {
    this.lockFolder = `${savePath}.lock`;
    this.folder = join(dirname(savePath), PRIVATE_PREFIX + this.owner);
  }

  private get file(): string {
    return join(this.folder, this.fileName);
  }

  private get copy(): string {
    return join(this.folder, this.owner + COPY_SUFFIX);
  }

  /** Takes the lock, or gives up after `waitSeconds`. */
  acquire(): void {
    const { waitSeconds } = this;
    mkdirSync(this.folder);
    closeSync(openSync(this.file, 'wx'));
    const deadline = Date.now() + waitSeconds * 1000;
    for (let tries = 0; !this.enter(); tries++) {
      ignoreSystemErrors(() => evictIfGone(this.lockFolder, this.savePath));
      if (this.enter()) break;
      if (Date.now() >= deadline) {
        throw new GameError(
          'save-busy',
          `The save is busy: another call still holds ${this.lockFolder} after ${waitSeconds} s.`,
        );
      }
      backOff(tries);
    }
    ignoreSystemErrors(() => sweep(dirname(this.savePath)));
  }

  private enter(): boolean {
    this.keepAlive();
    try {
      renameSync(this.folder, this.lockFolder);
    } catch (error) {
      if (OCCUPIED.includes(systemCode(error) ?? '')) return false;
      if (systemCode(error) !== 'ENOTDIR') throw error;
      throw new GameError(
        'save-unwritable',
        `The file ${this.lockFolder} is where the save's lock must go.`,
      );
    }
    this.folder = this.lockFolder;
    return true;
  }

  /** Shows waiters that the holder is at work. Cheap enough to call at every step. */
  keepAlive(): void {
    const now = Date.now();
    if (Math.abs(now - this.lastBeat) < HEARTBEAT_MS) return;
    this.lastBeat = now;
    // An evicted owner has no file, and learns of that when it commits.
    ignoreSystemErrors(() => utimesSync(this.file, now / 1000, now / 1000));
  }

  /** Runs `step` once no other program has its file open. Gives up after `waitSeconds`. */
  whenFree<Value>(step: () => Value): Value {
    try {
      return whenFree(Date.now() + this.waitSeconds * 1000, () => {
        this.keepAlive();
        return step();
      });
    } catch (error) {
      if (!isInUse(error)) throw error;
      throw new GameError(
        'save-busy',
        `The save is busy: after ${this.waitSeconds} s, another program still has ${this.savePath} open, or access to it is denied.`,
      );
    }
  }

  /** Replaces the save in one step. All is written before anything is renamed into place. */
  commit(bytes: Uint8Array, old: Stats | undefined, replaced?: Replaced): void {
    try {
      if (replaced) this.whenFree(() => writeLike(old, this.copy, 'w', replaced.bytes));
      // This mode creates nothing, so an evicted owner can't bring its file back.
      this.whenFree(() => writeLike(old, this.file, 'r+', bytes));
      if (replaced?.isSwap) {
        this.whenFree(() => renameSync(this.file, this.file + SWAP_SUFFIX));
        this.fileName += SWAP_SUFFIX;
      }
      if (replaced) this.whenFree(() => renameSync(this.copy, this.savePath + REPLACED_SUFFIX));
      this.whenFree(() => renameSync(this.file, this.savePath));
      this.isCommitted = true;
    } catch (error) {
      if (systemCode(error) !== 'ENOENT') throw error;
      throw new GameError(
        'save-busy',
        'This call stood still for too long, and another took over the save. It changed nothing.',
      );
    }
  }

  /** Unlocks, and leaves nothing behind. */
  release(): void {
    for (const file of this.isCommitted ? [] : [this.copy, this.file])
      ignoreSystemErrors(() => withdraw(file, this.savePath));
    ignoreSystemErrors(() => rmdirSync(this.folder));
  }
}

/** Returns the process id in the name of an owner's file, or undefined for a name that is not ours. */
function processIdOf(name: string): number | undefined {
  const match = /^([1-9]\d{0,8})-[\da-z]+(?:\.[a-z]+)?$/.exec(name);
  return match ? Number(match[1]) : undefined;
}

/** Returns whether a process has ended. One that can't be asked counts as alive. */
export function isDead(processId: number): boolean {
  try {
    process.kill(processId, 0);
    // A killed process answers signals until its parent collects it. Linux says so in /proc.
    return !IS_WINDOWS && /\) Z [^)]*$/.test(readFileSync(`/proc/${processId}/stat`, 'latin1'));
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}
