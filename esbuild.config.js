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

// CommonJS, because Node starts it faster than an ES module.
await build({
  entryPoints: { minesweeper: 'src/cli/start.ts', worker: 'src/autoplay/worker.ts' },
  absWorkingDir: import.meta.dirname,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  minify: true,
  plugins: [lazyBuiltins],
  logLevel: 'warning',
});
