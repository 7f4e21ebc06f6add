// Lets Node itself load src/. Under Vitest's own loader every use of an import is a function call,
// which makes the solver several times as slow.
import { readFileSync } from 'node:fs';
import Module from 'node:module';
import { isMainThread } from 'node:worker_threads';
import { transformSync } from 'esbuild';

const root = new URL('../..', import.meta.url).href;

// Node 20 has only `register`, which Node 26 warns of.
if (Module.registerHooks) Module.registerHooks({ load });
else if (isMainThread) Module.register(import.meta.url);

export function load(url, context, nextLoad) {
  if (!url.startsWith(`${root}src/`) && url !== `${root}package.json`)
    return nextLoad(url, context);
  const { code } = transformSync(readFileSync(new URL(url)), {
    loader: url.endsWith('.json') ? 'json' : 'ts',
    format: 'esm',
    target: 'node20',
    sourcefile: url,
    sourcemap: 'inline',
  });
  return { format: 'module', source: code, shortCircuit: true };
}
