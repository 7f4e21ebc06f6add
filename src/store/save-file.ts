import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { GameError, systemCode, systemReason } from '../errors.ts';
import { SaveLock } from './lock.ts';
import { MAX_FILE_BYTES, readPath, TOO_LARGE } from './streams.ts';

export interface WriteOptions {
  /** Make the save and its folder if they are missing. */
  readonly create: boolean;
  readonly waitSeconds: number;
}

/** What a command may use while it holds the lock. */
export interface HeldSave {
  /** There is no file, or one of no bytes. */
  readonly isEmpty: boolean;
  read(): Uint8Array;
  /** Long work calls this as it goes, so that it is not taken for stuck. */
  keepAlive(): void;
}

function missing(path: string): GameError {
  return new GameError(
    'save-missing',
    `There is no save at ${path}. Start a game with "minesweeper new", or name a save with --save.`,
  );
}

function unwritable(path: string, reason: string): GameError {
  return new GameError(
    'save-unwritable',
    `Can't write the save ${path}: ${reason}. Nothing changed. Fix that, or use another --save path.`,
  );
}

/** The bytes of a save. Takes no lock and writes nothing: a save is only ever replaced whole. */
export function readSaveFile(path: string): Uint8Array {
  let bytes: Uint8Array | undefined;
  try {
    bytes = readPath(path);
  } catch (error) {
    if (systemCode(error) === 'ENOENT') throw missing(path);
    throw new GameError(
      'save-unreadable',
      `Can't read the save ${path}: ${systemReason(error)}. Fix that, or use another --save path.`,
    );
  }
  if (bytes) return bytes;
  throw new GameError(
    'save-invalid',
    `Can't use ${path} as a save. ${TOO_LARGE} Use another --save path.`,
  );
}

/** A save's text as bytes. Refuses one that could not be read back. */
export function encodeSave(path: string, text: string): Uint8Array {
  if (Buffer.byteLength(text) <= MAX_FILE_BYTES) return Buffer.from(text);
  throw unwritable(path, 'with so many moves it would be over the limit of 64 MiB');
}

/** The file behind any symlinks, even one that does not exist yet. The links must not loop. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = readlinkSync(path);
  return followLinks(isAbsolute(target) ? target : dirname(path) + sep + target);
}

/** Checks that a save can be replaced, and returns its real path. */
function prepare(path: string, create: boolean): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats) {
    if (!stats.isFile())
      throw unwritable(path, stats.isDirectory() ? 'it is a folder' : 'it is not a plain file');
    // A rename would replace even a read-only file.
    accessSync(path, constants.W_OK);
    return realpathSync.native(path);
  }
  if (!create) throw missing(path);
  if (path.endsWith(sep)) throw unwritable(path, 'it names a folder');
  const target = followLinks(path);
  mkdirSync(dirname(target), { recursive: true });
  return join(realpathSync.native(dirname(target)), basename(target));
}

/** Replaces a save with the `text` that `change` returns, under its lock: wholly or not at all. */
export function updateSaveFile<Result extends { readonly text: string }>(
  path: string,
  { create, waitSeconds }: WriteOptions,
  change: (held: HeldSave) => Result,
): Result {
  try {
    const realPath = prepare(path, create);
    const lock = new SaveLock(realPath);
    try {
      lock.acquire(waitSeconds);
      const old = statSync(realPath, { throwIfNoEntry: false });
      const result = change({
        isEmpty: !old?.size,
        read: () => readSaveFile(realPath),
        keepAlive: () => lock.keepAlive(),
      });
      lock.commit(encodeSave(path, result.text), old);
      return result;
    } finally {
      lock.release();
    }
  } catch (error) {
    throw unwritable(path, systemReason(error));
  }
}
