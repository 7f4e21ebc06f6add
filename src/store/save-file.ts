import { accessSync, constants, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { GameError, ParseError, systemCode, systemReason } from '../errors.ts';
import { hearingBeats } from '../heartbeat.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import { type Access, followLinks, realPath } from './files.ts';
import { REPLACED_SUFFIX, SaveLock } from './save-lock.ts';
import { readPath } from './streams.ts';
import { whenFree } from './system.ts';

/** A save while its lock is held. */
export interface LockedSave {
  read(): Uint8Array;
  /** Replaces the save, all or nothing, and keeps `oldSave` as SAVE.replaced. Call at most once. */
  write(save: string | Uint8Array, oldSave?: Uint8Array): void;
  /** The same for a save that comes from SAVE.replaced, which stays as private as it was there. */
  restore(save: Uint8Array, oldSave?: Uint8Array): void;
  /** Leaves the save as it is, which for a pipe means to pass it on. */
  leave(): void;
}

/** Where a save lives: in a file, or in a pipe. */
export interface SaveStore {
  /** The name to use in messages. */
  readonly name: string;
  /** Whether writing destroys the old save, so that a game which it replaces must be kept. */
  readonly overwrites: boolean;
  read(): Uint8Array;
  /** Returns the save that was last replaced. Throws if there is none. */
  readReplaced(): Uint8Array;
  /** Runs `work` under the lock. With `create`, a missing save reads as empty. Long work must `beat`. */
  withLock<Result>(work: (save: LockedSave) => Result, create?: boolean): Result;
}

export const DEFAULT_WAIT_SECONDS = 30;

/** The real paths of the saves that this thread has locked. Waiting for one would never end. */
const lockedHere = new Set<string>();

function missing(path: string): GameError {
  return new GameError('save-missing', `There is no save at ${resolve(path)}.`);
}

function nothingToRestore(reason: string): GameError {
  return new GameError('nothing-to-restore', `There is no game to restore: ${reason}.`);
}

function unwritable(path: string, reason: string): GameError {
  return new GameError(
    'save-unwritable',
    `Can't write the save ${path}: ${reason}. Nothing changed.`,
  );
}

/** Runs `read`, and words its failures for a save. */
function readSaveBytes(name: string, read: () => Uint8Array, absent = missing): Uint8Array {
  try {
    return read();
  } catch (error) {
    if (error instanceof ParseError) {
      const message = `Can't use the save ${name}. ${error.message}`;
      throw new GameError('save-invalid', message, { file: 'too large' });
    }
    if (systemCode(error) === 'ENOENT') throw absent(name);
    throw new GameError('save-unreadable', `Can't read the save ${name}: ${systemReason(error)}.`);
  }
}

/** Encodes a save. Throws if it would be too large to read back. */
export function encodeSave(path: string, save: string | Uint8Array): Uint8Array {
  if (Buffer.byteLength(save) <= MAX_FILE_BYTES) return Buffer.from(save);
  throw unwritable(path, 'with so many moves it would be over the limit of 64 MiB');
}

/** Checks that a save can be replaced, and returns its real path. */
function prepare(path: string, create: boolean, deadline: number): string {
  const stats = whenFree(deadline, () => statSync(path, { throwIfNoEntry: false }));
  if (stats) {
    if (!stats.isFile())
      throw unwritable(path, stats.isDirectory() ? 'it is a folder' : 'it is not a plain file');
    // A rename would replace even a read-only file.
    accessSync(path, constants.W_OK);
    return whenFree(deadline, () => realPath(path));
  }
  if (!create) throw missing(path);
  if ([sep, '/'].some((end) => path.endsWith(end))) throw unwritable(path, 'it names a folder');
  const target = followLinks(path);
  mkdirSync(dirname(target), { recursive: true });
  return join(realPath(dirname(target)), basename(target));
}

/** Runs a step of writing a save, and turns a failed system call into a `save-unwritable` error. */
function writing<Value>(name: string, step: () => Value): Value {
  try {
    return step();
  } catch (error) {
    throw unwritable(name, systemReason(error));
  }
}

/** Returns the access of a save, less what the kept game does not allow to other users. */
function stricter(save: Access | undefined, kept: Access): Access {
  if (!save) return kept;
  return { uid: save.uid, gid: save.gid, mode: save.mode & (kept.mode | 0o700) };
}

/** A save on disk. Reading takes no lock, since a save is only ever replaced whole. */
export function fileStore(path: string, waitSeconds = DEFAULT_WAIT_SECONDS): SaveStore {
  const deadline = () => Date.now() + waitSeconds * 1000;
  return {
    name: path,
    overwrites: true,
    read: () => readSaveBytes(path, () => whenFree(deadline(), () => readPath(path))),
    readReplaced: () =>
      readSaveBytes(
        path + REPLACED_SUFFIX,
        () => whenFree(deadline(), () => readPath(followLinks(path) + REPLACED_SUFFIX)),
        () => nothingToRestore(`new and reset have replaced none in ${resolve(path)}`),
      ),
    withLock(work, create = false) {
      const lock = new SaveLock(
        writing(path, () => prepare(path, create, deadline())),
        waitSeconds,
      );
      if (lockedHere.has(lock.path)) {
        throw new GameError(
          'usage',
          `The save ${path} is already being changed by an outer call, which can't finish before this one. Use the game that the outer call passes.`,
        );
      }
      lockedHere.add(lock.path);
      try {
        const old = writing(path, () => {
          lock.acquire();
          return statSync(lock.path, { throwIfNoEntry: false });
        });
        const write = (
          save: string | Uint8Array,
          oldSave: Uint8Array | undefined,
          access: () => Access | undefined,
        ) =>
          writing(
            oldSave ? `${path} and keep the old one as ${path}${REPLACED_SUFFIX}` : path,
            () => lock.commit(encodeSave(path, save), access(), oldSave),
          );
        const restoredAccess = () => stricter(old, statSync(lock.path + REPLACED_SUFFIX));
        const save: LockedSave = {
          read: () =>
            create && !old
              ? new Uint8Array()
              : readSaveBytes(path, () => lock.whenFree(() => readPath(lock.path))),
          write: (save, oldSave) => write(save, oldSave, () => old),
          restore: (save, oldSave) => write(save, oldSave, restoredAccess),
          leave: () => {},
        };
        return hearingBeats(
          () => lock.keepAlive(),
          () => work(save),
        );
      } finally {
        lockedHere.delete(lock.path);
        lock.release();
      }
    },
  };
}

/** A save that is read from standard input and written to standard output, changed or not. */
export function pipeStore(
  readInput: () => Uint8Array,
  writeOutput: (bytes: Uint8Array) => void,
): SaveStore {
  const name = 'on standard output';
  let input: Uint8Array | undefined;
  const read = () => (input ??= readSaveBytes('on standard input', readInput));
  const write = (save: string | Uint8Array) =>
    writing(name, () => writeOutput(encodeSave(name, save)));
  return {
    name: 'standard input',
    overwrites: false,
    read,
    readReplaced() {
      throw nothingToRestore('a piped save keeps none');
    },
    withLock: (work) => work({ read, write, restore: write, leave: () => write(read()) }),
  };
}
