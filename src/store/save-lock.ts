import { readFileSync, renameSync, rmdirSync, statSync, unlinkSync } from 'node:fs';
import { GameError, ignoreSystemErrors, systemCode } from '../errors.ts';
import { type Access, writeLike } from './files.ts';
import { type Entry, FileLock, type HolderFile, isSilent } from './lock.ts';
import { isDead } from './processes.ts';
import { backOff, isInUse, whenFree } from './system.ts';

// The owner of a save's lock writes the new save into its claim, and renames that over the save,
// which commits and unlocks in one step.
//
// To keep the old save, the owner writes a copy of it into the folder too, and renames that to
// SAVE.replaced just before it commits. That overwrites the game which was kept until then, so the
// owner first puts a backup of that game in the folder. If the commit never comes, the owner or
// whoever evicts it moves the backup back.

export const REPLACED_SUFFIX = '.replaced';
const COPY_SUFFIX = '.copy';
/**
 * An eviction deletes files in the order of their names. This sorts last, so the owner can rename
 * nothing by the time its backup is put back.
 */
const BACKUP_SUFFIX = '.swap';

/** The lock on one save. Always call `release`, even after an error. */
export class SaveLock extends FileLock {
  private isCommitted = false;
  /** What SAVE.replaced was before this call overwrote it, if it has. */
  private overwritten: 'a game' | 'absent' | undefined;
  private hasBackup = false;

  constructor(
    path: string,
    private readonly waitSeconds: number,
  ) {
    super(path);
  }

  private get copy(): string {
    return this.claim + COPY_SUFFIX;
  }

  private get backup(): string {
    return this.claim + BACKUP_SUFFIX;
  }

  private get replacedPath(): string {
    return this.path + REPLACED_SUFFIX;
  }

  protected isGone(file: HolderFile): boolean {
    return isSilent(file) || isDead(file.processId);
  }

  protected override clearAway(path: string): void {
    if (path.endsWith(BACKUP_SUFFIX) && this.isHalfReplaced()) renameSync(path, this.replacedPath);
    else unlinkSync(path);
  }

  /**
   * Returns whether an owner overwrote SAVE.replaced and never committed. Only between those two
   * steps do the save and SAVE.replaced hold the same game.
   */
  private isHalfReplaced(): boolean {
    const [save, kept] = [this.path, this.replacedPath].map(
      (path) => statSync(path, { throwIfNoEntry: false }) && readFileSync(path),
    );
    return Boolean(save && kept?.equals(save));
  }

  /** Takes the lock, or gives up after `waitSeconds`. */
  acquire(): void {
    this.prepare();
    const deadline = Date.now() + this.waitSeconds * 1000;
    for (let tries = 0; ; tries++) {
      const entry = this.tryToEnter();
      if (entry === 'entered') return;
      if (entry === 'not a folder' || Date.now() >= deadline) throw this.refusal(entry);
      backOff(tries);
    }
  }

  private refusal(entry: Exclude<Entry, 'entered'>): GameError {
    const { lockFolder, waitSeconds } = this;
    switch (entry) {
      case 'busy':
        return new GameError(
          'save-busy',
          `The save is busy: another call still holds ${lockFolder} after ${waitSeconds} s.`,
        );
      case 'forbidden':
        return new GameError(
          'save-unwritable',
          `Another user's call has left the lock ${lockFolder}, which you may not remove. A move of theirs clears it away.`,
        );
      case 'not a folder':
        return new GameError(
          'save-unwritable',
          `The file ${lockFolder} is where the save's lock must go.`,
        );
    }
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
        `The save is busy: after ${this.waitSeconds} s, another program still has ${this.path} open, or access to it is denied.`,
      );
    }
  }

  /**
   * Replaces the save in one step, and keeps `oldSave` as SAVE.replaced if it is given. All is
   * written before anything is renamed into place.
   */
  commit(bytes: Uint8Array, access: Access | undefined, oldSave?: Uint8Array): void {
    try {
      if (oldSave) this.whenFree(() => writeLike(access, this.copy, 'afresh', [oldSave]));
      // This mode creates nothing, so an evicted owner can't bring its claim back.
      this.whenFree(() => writeLike(access, this.claim, 'existing', [bytes]));
      if (oldSave) this.placeCopy();
      this.whenFree(() => renameSync(this.claim, this.path));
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
      this.whenFree(() => writeLike(kept, this.backup, 'afresh', [bytes]));
    }
    this.whenFree(() => renameSync(this.copy, replacedPath));
    this.overwritten = kept ? 'a game' : 'absent';
  }

  /**
   * Puts SAVE.replaced back as it was. If this call was evicted, the evicting call has done that
   * already.
   */
  private rollBack(): void {
    const { replacedPath, overwritten } = this;
    if (!overwritten || !statSync(this.claim, { throwIfNoEntry: false })) return;
    const deadline = Date.now() + this.waitSeconds * 1000;
    if (overwritten === 'absent') whenFree(deadline, () => unlinkSync(replacedPath));
    else whenFree(deadline, () => renameSync(this.backup, replacedPath));
  }

  /** Unlocks, and leaves nothing behind but a backup that could not be put back. */
  release(): void {
    if (!this.isCommitted) {
      ignoreSystemErrors(() => this.rollBack());
      for (const file of [this.copy, this.claim]) ignoreSystemErrors(() => unlinkSync(file));
    }
    const isBackupSpare = this.hasBackup && (this.isCommitted || !this.overwritten);
    if (isBackupSpare) ignoreSystemErrors(() => unlinkSync(this.backup));
    ignoreSystemErrors(() => rmdirSync(this.folder));
  }
}
