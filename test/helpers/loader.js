// Lets Node itself load src/. Under Vitest's own loader every use of an import is a function call,
// which makes the solver several times as slow.
import { readFileSync } from 'node:fs';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';
import { transform } from 'esbuild';

const root = new URL('../..', import.meta.url).href;

if (isMainThread) register(import.meta.url);

export async function load(url, context, nextLoad) {
  if (!url.startsWith(`${root}src/`) && url !== `${root}package.json`)
    return nextLoad(url, context);
  const { code } = await transform(readFileSync(new URL(url)), {
    loader: url.endsWith('.json') ? 'json' : 'ts',
    format: 'esm',
    target: 'node20',
    sourcefile: url,
    sourcemap: 'inline',
  });
  return { format: 'module', source: code, shortCircuit: true };
}
