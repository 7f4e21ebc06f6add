import Module from 'node:module';
import fc from 'fast-check';

// Seeded, so that a run can't flake.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1), numRuns: 200 });

// This runs before each test file. Node's `--import` would also run in every thread of `simulate`.
if (!globalThis.hasLoader) {
  globalThis.hasLoader = true;
  // Node 20 has only `register`, which Node 26 warns of.
  if (Module.registerHooks) Module.registerHooks({ load: (await import('./loader.js')).load });
  else Module.register('./loader.js', import.meta.url);
}
