// Lets Node itself load src/. Under Vitest's own loader every use of an import is a function call,
// which makes the solver several times as slow.
import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';

const root = new URL('../..', import.meta.url).href;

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
