import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: 'test/helpers/build.js',
    setupFiles: 'test/helpers/setup.js',
    // Only a guard against a hang: no test is about speed.
    testTimeout: process.env.FUZZ_RUNS || process.env.KILL_RUNS ? 0 : 300_000,
  },
});
