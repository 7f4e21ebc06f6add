import { rmdirSync, statSync, unlinkSync } from 'node:fs';
import { ignoreSystemErrors } from '../errors.ts';
import { type Entry, FileLock, type HolderFile, isSilent, STUCK_AFTER_MS } from './lock.ts';
import { isDead, processSpace, startOf } from './processes.ts';
import { backOff } from './system.ts';

// A lock for a run that may last for days. Nobody queues for it, and a holder that is known to be
// alive keeps it even while it is suspended. So that a reused process id can't pass for the holder,
// the owner's name also says where and when its process started.
//
// Of a holder in another container, or on a system that tells less than Linux, only the heartbeat
// may be known. We then watch until it beats, or until it has been silent for too long.

/** Such as `123-7f3a90c14026531836s5821s...`. It captures the `processSpace` and the `startOf`. */
const STAMPED_OWNER = /^\d+-([\da-f]*)s(\d*)s/;
const TRIES_TO_SEE_A_CLAIM = 10;
const LONGEST_WATCH_MS = STUCK_AFTER_MS + 2000;

function lifeOf({ name, processId }: HolderFile): 'alive' | 'dead' | 'unknown' {
  const [, space, start] = STAMPED_OWNER.exec(name) ?? [];
  if (space !== undefined && space !== (processSpace() ?? '')) return 'unknown';
  if (isDead(processId)) return 'dead';
  const startNow = startOf(processId);
  if (!start || !startNow) return 'unknown';
  return startNow === start ? 'alive' : 'dead';
}

/** The lock of one run on a file. Always call `release`, even after an error. */
export class RunLock extends FileLock {
  /** The claim of the run that kept us out, as we last saw it. */
  holder: HolderFile | undefined;
  private readonly scratchPaths: string[] = [];
  private scratchCount = 0;

  constructor(path: string) {
    super(path, `${processSpace() ?? ''}s${startOf(process.pid) ?? ''}s`);
  }

  protected isGone(file: HolderFile): boolean {
    const life = lifeOf(file);
    return life === 'unknown' ? isSilent(file) : life === 'dead';
  }

  /** Takes the lock, unless another run is at work. */
  acquire(): Entry {
    this.prepare();
    const deadline = Date.now() + LONGEST_WATCH_MS;
    for (let tries = 0; ; tries++) {
      const entry = this.tryToEnter();
      if (entry !== 'busy' || this.isHolderAtWork() || Date.now() >= deadline) return entry;
      // A folder in which no claim ever shows is no lock of ours.
      if (!this.holder && tries >= TRIES_TO_SEE_A_CLAIM) return entry;
      backOff(tries);
    }
  }

  private isHolderAtWork(): boolean {
    const before = this.holder;
    // The holder may unlock while we look.
    ignoreSystemErrors(() => {
      [this.holder] = this.holderFiles();
    });
    const now = this.holder;
    if (!now || now === before) return false;
    const hasBeaten = before?.name === now.name && before.touchedAt !== now.touchedAt;
    return hasBeaten || lifeOf(now) === 'alive';
  }

  /** False once the owner has been evicted. */
  isHeld(): boolean {
    return statSync(this.claim, { throwIfNoEntry: false }) !== undefined;
  }

  /** Returns a path for a file of the owner's, which goes with the lock however the run ends. */
  newScratchPath(): string {
    const path = `${this.claim}.${++this.scratchCount}`;
    this.scratchPaths.push(path);
    return path;
  }

  removeScratch(): void {
    for (const path of this.scratchPaths.splice(0)) ignoreSystemErrors(() => unlinkSync(path));
  }

  release(): void {
    this.removeScratch();
    ignoreSystemErrors(() => unlinkSync(this.claim));
    ignoreSystemErrors(() => rmdirSync(this.folder));
  }
}
