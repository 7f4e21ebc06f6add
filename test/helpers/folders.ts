import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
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
