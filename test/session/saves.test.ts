import { join } from 'node:path';
import { expect, test } from 'vitest';
import { autoplay } from '../../src/game/autoplay.ts';
import { hearingBeats } from '../../src/heartbeat.ts';
import { newSave } from '../../src/index.ts';
import { startGame, updateGame } from '../../src/session/saves.ts';
import { runScript } from '../../src/session/script.ts';
import { fileStore } from '../../src/store/save-file.ts';
import { newFolder } from '../helpers/folders.ts';

const SLOW_DEAL = { rows: 100, cols: 100, bombs: 2500, noGuess: true, seed: '1' };

/** Returns how often some work on a save renews its lock. */
function renewalsDuring(work) {
  const path = join(newFolder(), 'game.json');
  newSave(path, SLOW_DEAL);
  const store = fileStore(path);
  let renewals = 0;
  work({
    ...store,
    withLock: (use) =>
      store.withLock((save) =>
        hearingBeats(
          () => renewals++,
          () => use(save),
        ),
      ),
  });
  return renewals;
}

test.each([
  ['reset', (game) => game.reset(), 1],
  ['a reset in a script', (game) => runScript(game, 'reset'), 1],
  ['auto', (game) => autoplay(game, { steps: 20 }), 20],
  [
    'a script, skipped lines too',
    (game) => runScript(game, `finish\n${'move d\n'.repeat(19)}`),
    20,
  ],
])('%s renews the lock as it works', (_, change, atLeast) => {
  expect(renewalsDuring((store) => updateGame(store, {}, change))).toBeGreaterThanOrEqual(atLeast);
});

test('new --resume renews the lock while it deals', () => {
  const options = { ...SLOW_DEAL, seed: '2', resume: true };
  expect(renewalsDuring((store) => startGame(store, options))).toBeGreaterThan(0);
});
