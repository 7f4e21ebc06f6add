import {
  chmodSync,
  chownSync,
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
// SAVE.replaced just before it commits. That overwrites the game which was kept until then, so the
// owner first puts a backup of that game in the folder. If the commit never comes, the owner or
// whoever evicts it moves the backup back.

/** A living holder that shows no sign of work for this long is evicted. */
const STUCK_AFTER_MS = 10_000;
const HEARTBEAT_MS = 500;
const PRIVATE_PREFIX = '.minesweeper-';
export const REPLACED_SUFFIX = '.replaced';
const COPY_SUFFIX = '.copy';
const BACKUP_SUFFIX = '.swap';
const STICKY = 0o1000;
const WRITABLE_BY_OTHERS = 0o022;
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

/**
 * Moves a backup to SAVE.replaced if its owner overwrote that and never committed, and otherwise
 * deletes it. Only between those two steps do the save and SAVE.replaced hold the same game.
 */
function settleBackup(backup: string, savePath: string): void {
  const replaced = savePath + REPLACED_SUFFIX;
  const [save, kept] = [savePath, replaced].map(
    (path) => statSync(path, { throwIfNoEntry: false }) && readFileSync(path),
  );
  if (save && kept?.equals(save)) renameSync(backup, replaced);
  else unlinkSync(backup);
}

/** Returns whether the owners of some files are dead, or have all been silent for too long. */
function areAbandoned(names: string[], lockFolder: string): boolean {
  return names.every((name) => {
    // A time far ahead means that the clock was set back, which must not make a lock eternal.
    const silence = Math.abs(Date.now() - statSync(join(lockFolder, name)).mtimeMs);
    return silence > STUCK_AFTER_MS || isDead(processIdOf(name) as number);
  });
}

/** Clears away a lock whose owner is gone. Returns false if the system forbids us that. */
function evictIfGone(lockFolder: string, savePath: string): boolean {
  let isAbandoned = false;
  try {
    // In this order a backup goes last, when its owner has nothing left to rename.
    const names = readdirSync(lockFolder)
      .filter((name) => processIdOf(name) !== undefined)
      .sort();
    isAbandoned = areAbandoned(names, lockFolder);
    for (const name of isAbandoned ? names : []) {
      if (name.endsWith(BACKUP_SUFFIX)) settleBackup(join(lockFolder, name), savePath);
      else unlinkSync(join(lockFolder, name));
    }
    // Windows refuses a rename onto an empty folder too.
    if (isAbandoned) rmdirSync(lockFolder);
    return true;
  } catch (error) {
    const code = systemCode(error);
    if (code === undefined) throw error;
    // Any other failure means that another caller got there first, or that a file is in use.
    return IS_WINDOWS || !isAbandoned || (code !== 'EACCES' && code !== 'EPERM');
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

/** Who owns a file, and who may use it. */
export type Access = Pick<Stats, 'mode' | 'uid' | 'gid'>;

/** Writes and syncs a file, with the mode and, where allowed, the owner of another. */
function writeLike(old: Access | undefined, path: string, flags: string, bytes: Uint8Array): void {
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

/** The lock on one save. Always call `release`, even after an error. */
export class SaveLock {
  private readonly owner = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  private readonly lockFolder: string;
  /** The folder that holds the owner's file: first the private one, and then the lock folder. */
  private folder: string;
  private isCommitted = false;
  /** What SAVE.replaced was before this call overwrote it, if it has. */
  private overwritten: 'a game' | 'absent' | undefined;
  private hasBackup = false;
  private lastBeat = Date.now();

  constructor(
    readonly savePath: string,
    private readonly waitSeconds: number,
  ) {
    this.lockFolder = `${savePath}.lock`;
    this.folder = join(dirname(savePath), PRIVATE_PREFIX + this.owner);
  }

  private get file(): string {
    return join(this.folder, this.owner);
  }

  private get copy(): string {
    return join(this.folder, this.owner + COPY_SUFFIX);
  }

  private get backup(): string {
    return join(this.folder, this.owner + BACKUP_SUFFIX);
  }

  private get replacedPath(): string {
    return this.savePath + REPLACED_SUFFIX;
  }

  /** Takes the lock, or gives up after `waitSeconds`. */
  acquire(): void {
    const { waitSeconds } = this;
    makeEvictableFolder(this.folder);
    closeSync(openSync(this.file, 'wx'));
    const deadline = Date.now() + waitSeconds * 1000;
    for (let tries = 0; !this.enter(); tries++) {
      const mayEvict = evictIfGone(this.lockFolder, this.savePath);
      if (this.enter()) break;
      if (Date.now() >= deadline && !mayEvict) {
        throw new GameError(
          'save-unwritable',
          `Another user's call has left the lock ${this.lockFolder}, which you may not remove. A move of theirs clears it away.`,
        );
      }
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

  /**
   * Replaces the save in one step, and keeps `oldSave` as SAVE.replaced if it is given. All is
   * written before anything is renamed into place.
   */
  commit(bytes: Uint8Array, access: Access | undefined, oldSave?: Uint8Array): void {
    try {
      if (oldSave) this.whenFree(() => writeLike(access, this.copy, 'w', oldSave));
      // This mode creates nothing, so an evicted owner can't bring its file back.
      this.whenFree(() => writeLike(access, this.file, 'r+', bytes));
      if (oldSave) this.placeCopy();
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

  private placeCopy(): void {
    const { replacedPath } = this;
    const kept = this.whenFree(() => statSync(replacedPath, { throwIfNoEntry: false }));
    if (kept) {
      const bytes = this.whenFree(() => readFileSync(replacedPath));
      this.hasBackup = true;
      this.whenFree(() => writeLike(kept, this.backup, 'w', bytes));
    }
    this.whenFree(() => renameSync(this.copy, replacedPath));
    this.overwritten = kept ? 'a game' : 'absent';
  }

  /** Puts SAVE.replaced back as it was. Whoever has evicted this call has seen to that instead. */
  private rollBack(): void {
    const { replacedPath, overwritten } = this;
    if (!overwritten || !statSync(this.file, { throwIfNoEntry: false })) return;
    const deadline = Date.now() + this.waitSeconds * 1000;
    if (overwritten === 'absent') whenFree(deadline, () => unlinkSync(replacedPath));
    else whenFree(deadline, () => renameSync(this.backup, replacedPath));
  }

  /** Unlocks, and leaves nothing behind but a backup that could not be put back. */
  release(): void {
    if (!this.isCommitted) {
      ignoreSystemErrors(() => this.rollBack());
      for (const file of [this.copy, this.file]) ignoreSystemErrors(() => unlinkSync(file));
    }
    const isBackupSpare = this.hasBackup && (this.isCommitted || !this.overwritten);
    if (isBackupSpare) ignoreSystemErrors(() => unlinkSync(this.backup));
    ignoreSystemErrors(() => rmdirSync(this.folder));
  }
}

/** Returns 123 for an owner's file such as `123-k9x2.copy`, or undefined for a name that is not ours. */
function processIdOf(name: string): number | undefined {
  const match = /^([1-9]\d{0,8})-[\da-z]+(?:\.[a-z]+)?$/.exec(name);
  return match ? Number(match[1]) : undefined;
}

/** Returns whether a process has ended. One that can't be asked counts as alive. */
export function isDead(processId: number): boolean {
  try {
    process.kill(processId, 0);
    // A killed process answers signals until its parent collects it. Linux then shows a Z, as in
    // `123 (node) Z 1 ...`.
    return !IS_WINDOWS && /\) Z [^)]*$/.test(readFileSync(`/proc/${processId}/stat`, 'latin1'));
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}
