import fc from 'fast-check';

// Seeded, so that a run can't flake.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1), numRuns: 200 });
