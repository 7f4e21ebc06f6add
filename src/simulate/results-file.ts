import { accessSync, appendFileSync, constants, existsSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GameError, ignoreSystemErrors, parsing, systemReason } from '../errors.ts';
import { followLinks, realPath, writeLike } from '../store/files.ts';
import { type Entry, HEARTBEAT_MS } from '../store/lock.ts';
import { RunLock } from '../store/run-lock.ts';
import { DEFAULT_WAIT_SECONDS } from '../store/save-file.ts';
import { whenFree } from '../store/system.ts';
import { isInOrder } from './results-lines.ts';
import { linesInOrder } from './results-order.ts';

// The file of `--results`, under its lock. It changes in only two ways: a line is appended, which a
// kill can cut short and no more, or a whole new file is renamed over it. Each line is appended by
// the file's name, so it also arrives if an editor has saved the file meanwhile.

function unwritable(name: string, reason: string): GameError {
  return new GameError('output-failed', `Can't write the results to ${name}: ${reason}.`);
}

/** Runs a step of writing results, and words its failure. */
export function writingResults<Value>(name: string, step: () => Value): Value {
  try {
    return step();
  } catch (error) {
    throw unwritable(name, systemReason(error));
  }
}

/** Runs a step of reading results, and words a failure of the system. */
export function readingResults<Value>(name: string, step: () => Value): Value {
  try {
    return step();
  } catch (error) {
    const message = `Can't read the results ${name}: ${systemReason(error)}.`;
    throw new GameError('input-unreadable', message);
  }
}

/** Returns whether a path names a plain file, or none yet. Anything else is written like a pipe. */
export function isPlainFile(name: string): boolean {
  return writingResults(name, () => statSync(name, { throwIfNoEntry: false })?.isFile() ?? true);
}

/** Checks that a file could be replaced, and returns its real path. */
function realPathToWrite(name: string): string {
  if (statSync(name, { throwIfNoEntry: false })) {
    // A rename would replace even a read-only file.
    accessSync(name, constants.W_OK);
    return realPath(name);
  }
  if (/[/\\]$/.test(name)) throw unwritable(name, 'it names a folder');
  const target = followLinks(name);
  return join(realPath(dirname(target)), basename(target));
}

function refusalOf(entry: Exclude<Entry, 'entered'>, name: string, lock: RunLock): GameError {
  if (entry === 'forbidden')
    return unwritable(name, `another user's run left ${lock.path}.lock, which you may not remove`);
  if (!lock.holder) return unwritable(name, `${lock.path}.lock is where its lock must go`);
  return new GameError(
    'results-busy',
    `Another run is writing to ${name} (process ${lock.holder.processId}). Wait for it, stop it, or name another file.`,
  );
}

/** A results file that this run has to itself. Always call `close`. */
export class ResultsFile {
  /** Where lines go: the file itself, or a draft that is to replace it. */
  private target: string;
  private isSynced = true;
  private readonly heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS).unref();

  /** Takes a file's lock, and changes nothing. Throws if another run has it. */
  static lock(name: string): ResultsFile {
    const lock = new RunLock(writingResults(name, () => realPathToWrite(name)));
    try {
      const entry = writingResults(name, () => lock.acquire());
      if (entry !== 'entered') throw refusalOf(entry, name, lock);
      return new ResultsFile(name, lock);
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  /** `name` is the path as the user gave it. */
  private constructor(
    readonly name: string,
    private readonly lock: RunLock,
  ) {
    this.target = lock.path;
  }

  /** Whether the lines go to a draft, while the file still holds what it did before the run. */
  get isDraft(): boolean {
    return this.target !== this.lock.path;
  }

  hasContent(): boolean {
    const stats = this.writing(() => statSync(this.lock.path, { throwIfNoEntry: false }));
    return stats !== undefined && stats.size > 0;
  }

  /** Starts a run afresh. What the file holds stays there until `replaceOld`. */
  startAfresh(): void {
    if (this.hasContent()) this.target = this.writeDraft([]);
    else this.append('');
  }

  /** Puts the lines of this run in place of what the file held before it. */
  replaceOld(): void {
    if (!this.isDraft) return;
    this.sync();
    this.commit(this.target);
    this.target = this.lock.path;
  }

  append(line: string): void {
    this.checkLock();
    this.writing(() => appendFileSync(this.target, line));
    this.isSynced = false;
  }

  /** Leaves a bot's results with one whole line for each game, in order. */
  putInOrder(): void {
    const { path } = this.lock;
    const reorder = () => {
      if (this.isDraft || this.writing(() => isInOrder(path))) return;
      this.commit(this.writeDraft(linesInOrder(path, () => this.lock.newScratchPath())));
      this.lock.removeScratch();
    };
    parsing('bad-results', reorder, `Can't put ${this.name} in order`);
  }

  /** Sends what was appended to the disk, where a power cut can't lose it. */
  sync(): void {
    this.writing(() => this.flush());
  }

  close(): void {
    clearInterval(this.heartbeat);
    this.lock.release();
  }

  private beat(): void {
    this.lock.keepAlive();
    // If this fails, the lines stay unsynced, and the sync at the end of the run reports it.
    ignoreSystemErrors(() => this.flush());
  }

  private flush(): void {
    // A file that was moved away is no longer ours to sync.
    if (!this.isSynced && existsSync(this.target))
      writeLike(undefined, this.target, 'existing', []);
    this.isSynced = true;
  }

  private writeDraft(lines: Iterable<string>): string {
    const draft = this.lock.newScratchPath();
    this.checkLock();
    this.writing(() => writeLike(statSync(this.lock.path), draft, 'afresh', lines));
    return draft;
  }

  private commit(draft: string): void {
    this.checkLock();
    this.writing(() => renameSync(draft, this.lock.path));
  }

  private checkLock(): void {
    if (this.writing(() => this.lock.isHeld())) return;
    throw new GameError(
      'results-busy',
      `This run has lost its lock on ${this.name}, so it stops here. Another run may have taken over.`,
    );
  }

  /** Runs a step once no other program has the file open, which on Windows may refuse it. */
  private writing<Value>(step: () => Value): Value {
    const deadline = Date.now() + DEFAULT_WAIT_SECONDS * 1000;
    return writingResults(this.name, () => whenFree(deadline, step));
  }
}
