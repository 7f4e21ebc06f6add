// Makes dist/. With the argument `action`, it makes only the GitHub Action's bundle.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

const root = import.meta.dirname;
const dist = join(root, 'dist');
const require = createRequire(import.meta.url);

// An install for production, or a global one from git, comes without the tools that build.
if (!existsSync(join(root, 'node_modules/esbuild'))) {
  const install = 'npm ci --global=false --ignore-scripts --include=dev --prefix .';
  execSync(install, { cwd: root, stdio: ['ignore', 'ignore', 'inherit'] });
}
const { build } = await import('esbuild');

/** Node has loaded these before any script runs. */
const PRELOADED = ['node:fs', 'node:path', 'node:process'];

/** Most calls use none of Node's other modules, and each is slow to load, so they load on use. */
const lazyBuiltins = {
  name: 'lazy-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, namespace }) =>
      namespace === 'lazy' || PRELOADED.includes(path) || typeof require(path) === 'function'
        ? undefined
        : { path, namespace: 'lazy' },
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = {};
        for (const name of '${Object.keys(require(path))}'.split(','))
          Object.defineProperty(module.exports, name, { enumerable: true, get: () => require('${path}')[name] });`,
    }));
  },
};

/** The licence of each package that went into a bundle, as a comment. */
function notices({ inputs }) {
  const folders = Object.keys(inputs).map(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0],
  );
  const texts = [...new Set(['.', ...folders.filter(Boolean).sort()])].map((folder) => {
    const read = (name) => readFileSync(join(root, folder, name), 'utf8');
    const { name, version, license } = JSON.parse(read('package.json'));
    const file = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `${name} ${version}\n\n${file ? read(file).trim() : `Licence: ${license}`}`;
  });
  return `/*!\n${texts
    .join('\n\n----\n\n')
    .replaceAll('*/', '* /')
    .replace(/[^\0-~]/g, '?')}\n*/\n`;
}

/** CommonJS unless told otherwise, because Node starts that faster than an ES module. */
async function bundle(entry, name, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    // Names stay, so that the stack of a bug can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    legalComments: 'none',
    logLevel: 'warning',
    metafile: true,
    write: false,
    ...options,
  });
  mkdirSync(dist, { recursive: true });
  writeFileSync(join(dist, name), outputFiles[0].text + notices(metafile));
  return join(dist, name);
}

async function buildCommand() {
  // As one function, which bin/minesweeper.cjs calls.
  const filename = await bundle('src/cli/start.ts', 'minesweeper.js', {
    plugins: [lazyBuiltins],
    banner: { js: '(function (require, __dirname) {' },
    footer: { js: '})' },
  });
  // V8 compiles a function when it is first called. For the bytecode it has to compile them all now.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(filename, 'utf8'), { filename });
  setFlagsFromString('--lazy');
  const bytecode = script.createCachedData();
  const name = `${process.version}-${process.platform}-${process.arch}.bytecode`;
  writeFileSync(join(dist, name), Buffer.concat([bytecode, bytecode]));
}

async function buildLibrary() {
  const readable = { minifyWhitespace: false, minifySyntax: false, lineLimit: 0 };
  await bundle('src/index.ts', 'index.js', { format: 'esm', packages: 'external', ...readable });
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.types.json'], {
    cwd: root,
    stdio: 'inherit',
  });
}

if (process.argv[2] === 'action') {
  await bundle('src/action/start.ts', 'action.cjs');
} else {
  rmSync(dist, { recursive: true, force: true });
  await buildCommand();
  await bundle('src/autoplay/worker.ts', 'worker.cjs');
  await buildLibrary();
}
