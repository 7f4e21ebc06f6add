import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** Node loads the sources itself: see test/helpers/loader.js. Vitest matches them as paths or URLs. */
const sources = new URL('src/', import.meta.url);
const patternOf = (prefix) => new RegExp(`^${prefix.replace(/\W/g, '\\$&')}`);

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/helpers/build.ts',
    setupFiles: 'test/helpers/setup.ts',
    server: {
      deps: {
        external: [sources.href, fileURLToPath(sources).replaceAll(sep, '/')].map(patternOf),
      },
    },
    // Vitest would leave one of two cores idle.
    maxWorkers: 2,
    // No test changes a module, so each worker loads them once.
    isolate: false,
    // Only a guard against a hang: no test is about speed.
    testTimeout: process.env.FUZZ_RUNS || process.env.KILL_RUNS ? 0 : 300_000,
  },
});
