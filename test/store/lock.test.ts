import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SaveLock } from '../../src/store/save-lock.ts';
import { newFolder } from '../helpers/folders.ts';
import { refusalOf } from '../helpers/games.ts';

/** Returns a save, and a lock on it whose claim is dated some seconds from now. */
function heldSave(seconds) {
  const path = join(newFolder(), 'game.json');
  writeFileSync(path, 'old');
  const holder = new SaveLock(path, 0);
  holder.acquire();
  const claim = join(`${path}.lock`, readdirSync(`${path}.lock`)[0]);
  utimesSync(claim, 0, Date.now() / 1000 + seconds);
  return { path, holder };
}

test('a holder that was evicted cannot write while the next one holds the lock', () => {
  const { path, holder } = heldSave(-60);
  const next = new SaveLock(path, 0);
  next.acquire();
  expect(refusalOf(() => holder.commit(Buffer.from('stale')))?.code).toBe('save-busy');
  holder.release();
  expect(readFileSync(path, 'utf8')).toBe('old');
  next.commit(Buffer.from('new'));
  next.release();
  expect(readFileSync(path, 'utf8')).toBe('new');
});

test.each([
  [60, undefined],
  [2, 'save-busy'],
])('a claim that is dated %i s ahead gives the next caller %s', (seconds, code) => {
  const { path } = heldSave(seconds);
  expect(refusalOf(() => new SaveLock(path, 0).acquire())?.code).toBe(code);
});

test('a holder that is evicted just before it commits leaves the kept game as it was', () => {
  const path = join(newFolder(), 'game.json');
  for (const name of [path, `${path}.replaced`]) writeFileSync(name, 'old');
  mkdirSync(`${path}.lock`);
  writeFileSync(join(`${path}.lock`, '999999999-a'), 'new');
  writeFileSync(join(`${path}.lock`, '999999999-a.swap'), 'kept');
  new SaveLock(path, 0).acquire();
  expect([path, `${path}.replaced`].map((name) => readFileSync(name, 'utf8'))).toEqual([
    'old',
    'kept',
  ]);
});

test('a backup is not put back while its copy could still be renamed over it', () => {
  const path = join(newFolder(), 'game.json');
  // A folder stands in for a copy that can't be deleted.
  mkdirSync(join(`${path}.lock`, '999999999-a.copy'), { recursive: true });
  writeFileSync(join(`${path}.lock`, '999999999-a.swap'), 'restored');
  expect(refusalOf(() => new SaveLock(path, 0).acquire())?.code).toBe('save-busy');
  expect(existsSync(`${path}.replaced`)).toBe(false);
});
