import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Tests of the built command and the built action must not meet a stale build. */
export default function setup() {
  const script = join(import.meta.dirname, '../../esbuild.config.js');
  for (const args of [[], ['action']])
    execFileSync(process.execPath, [script, ...args], { stdio: 'inherit' });
}
