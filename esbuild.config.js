import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';

// Most calls need none of these modules of Node's, and each takes milliseconds to load. So the
// bundle gets stand-ins that load the real one on first use. The names are all that it may import.
const LAZY_BUILTINS = {
  'node:child_process': ['spawn'],
  'node:crypto': ['createHash', 'randomBytes'],
  'node:os': ['availableParallelism', 'release'],
  'node:tty': ['isatty'],
};

const lazyBuiltins = {
  name: 'lazy-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, namespace }) =>
      path in LAZY_BUILTINS && namespace !== 'lazy' ? { path, namespace: 'lazy' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
      const names = LAZY_BUILTINS[path];
      const standIns = names.map(
        (name) => `export const ${name} = (...args) => require('${path}').${name}(...args);`,
      );
      return { contents: `${standIns.join('\n')}\nexport default { ${names} };` };
    });
  },
};

const dist = join(import.meta.dirname, 'dist');
const command = join(dist, 'minesweeper.js');
// CommonJS, because Node starts it faster than an ES module.
const options = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  minify: true,
  plugins: [lazyBuiltins],
  logLevel: 'warning',
};

rmSync(dist, { recursive: true, force: true });
await build({
  ...options,
  entryPoints: ['src/autoplay/worker.ts'],
  outfile: join(dist, 'worker.cjs'),
});
// As one function, which bin/minesweeper.cjs calls.
await build({
  ...options,
  entryPoints: ['src/cli/start.ts'],
  outfile: command,
  banner: { js: '(function (require, __dirname) {' },
  footer: { js: '})' },
});

// V8 compiles a function when it is first called. For the bytecode it has to compile them all now.
setFlagsFromString('--no-lazy');
const script = new Script(readFileSync(command, 'utf8'), { filename: command });
setFlagsFromString('--lazy');
writeFileSync(
  join(dist, `${process.version}-${process.platform}-${process.arch}.bytecode`),
  script.createCachedData(),
);
