import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const ROOT = join(import.meta.dirname, '../..');

/** An empty folder that goes when the test ends. */
export function newFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'minesweeper-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A copy of some files and folders of the package. */
export function copyOfPackage(...parts) {
  const folder = newFolder();
  for (const part of parts)
    cpSync(join(ROOT, part), join(folder, part), { recursive: true, verbatimSymlinks: true });
  return folder;
}
