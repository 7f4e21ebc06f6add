// Makes dist/. With the argument `action`, it makes only the GitHub Action's bundle.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';

const root = import.meta.dirname;
const isAction = process.argv[2] === 'action';
// Node 18 and older have no `import.meta.dirname`.
if (root === undefined) {
  const problem = `minesweeper needs Node 20.20 or later, and this is Node ${process.versions.node}.`;
  const cure = 'Put actions/setup-node with a newer "node-version" before this step.';
  process.stderr.write(isAction ? `::error::${problem} ${cure}\n` : `${problem}\n`);
  process.exit(1);
}
const dist = join(root, 'dist');
const readJson = (name) => JSON.parse(readFileSync(join(root, name), 'utf8'));

/** What the action's bundle needs, beside the package's own dependencies. */
const ACTION_TOOLS = ['esbuild', '@actions/core', '@actions/github', '@octokit/plugin-retry'];

/** Runs `npm ci`, which a signal to this script stops too. */
async function installIn(cwd, moreFlags = '') {
  const flags = '--global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund';
  const command = `${process.platform === 'win32' ? '' : 'exec '}npm ci ${flags} ${moreFlags}`;
  const npm = spawn(command, { cwd, shell: true, stdio: ['ignore', 'ignore', 'inherit'] });
  const stop = () => npm.kill('SIGKILL');
  process.once('SIGINT', stop).once('SIGTERM', stop);
  const [code] = await once(npm, 'exit');
  process.off('SIGINT', stop).off('SIGTERM', stop);
  if (code !== 0) process.exit(1);
}

/**
 * Installs only what the action needs, since every run of it waits for this. npm can't install part
 * of a package.json, so it gets a shorter one, beside a copy of the one lock file.
 */
async function installForAction() {
  const [{ dependencies, devDependencies }, lock] = ['package.json', 'package-lock.json'].map(
    readJson,
  );
  for (const name of ACTION_TOOLS) dependencies[name] = devDependencies[name];
  // These are only types, and would be half of the download.
  for (const locked of Object.values(lock.packages)) delete locked.dependencies?.['@octokit/types'];
  const folder = join(dist, 'install');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ dependencies }));
  writeFileSync(join(folder, 'package-lock.json'), JSON.stringify(lock));
  // For so few packages, setting up more connections takes longer than they save.
  await installIn(folder, '--maxsockets=4 --no-update-notifier --loglevel=error');
  rmSync(join(root, 'node_modules'), { recursive: true, force: true });
  renameSync(join(folder, 'node_modules'), join(root, 'node_modules'));
}

const isInstalled = (name) => existsSync(join(root, 'node_modules', name));
if (isAction && !ACTION_TOOLS.every(isInstalled)) await installForAction();
// An install for production, or a global one from git, comes without the tools that build.
if (!isAction && !['esbuild', 'typescript'].every(isInstalled)) await installIn(root);
const { build } = await import('esbuild');

/**
 * Wraps `require` in the command's bundle, so that Node's modules load on first use: most calls
 * need few of them. Modules that Node has loaded already, or that are functions, are not wrapped.
 */
function lazily(load) {
  const eager = /^node:(fs|path|assert|events|stream)\b/;
  return (name) => {
    if (name === 'node:process') return process;
    if (eager.test(name)) return load(name);
    let real;
    const standIn = new Proxy(
      {},
      {
        get(_, key) {
          real ??= key === '__esModule' ? undefined : load(name);
          return real?.[key];
        },
        getPrototypeOf: () => standIn,
      },
    );
    return standIn;
  };
}

/**
 * Loads chalk on first use too, and without its slow probe of the terminal. We always tell chalk
 * which colours to use. The probe also makes Node abort in a Windows console that has no title.
 */
const lazyChalk = {
  name: 'lazy-chalk',
  setup(plugin) {
    const standIns = {
      chalk: `export function Chalk(options) { return new (require('chalk').Chalk)(options); }`,
      '#supports-color': 'export default {};',
    };
    plugin.onResolve({ filter: /^(chalk|#supports-color)$/, namespace: 'file' }, ({ path }) => ({
      path,
      namespace: 'stand-in',
    }));
    plugin.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({
      contents: standIns[path],
      resolveDir: root,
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
    outfile: join(dist, name),
    legalComments: 'none',
    logLevel: 'warning',
    metafile: true,
    write: false,
    ...options,
  });
  mkdirSync(dist, { recursive: true });
  for (const { path, text } of outputFiles)
    writeFileSync(path, path.endsWith('.map') ? text : text + notices(metafile));
  return join(dist, name);
}

async function buildCommand() {
  for (const file of readdirSync(join(root, 'src/cli/bundles'))) {
    // As one function, which bin/minesweeper.cjs calls to get the exports. It is the value of the file as
    // a script, and also its export as a module.
    const start =
      "(typeof module === 'object' ? module : {}).exports = (function (load, __dirname) {";
    await bundle(`src/cli/bundles/${file}`, `command-${file.replace('.ts', '.cjs')}`, {
      // A call reads all of it. The map makes the stack of a bug readable again.
      minify: true,
      plugins: [lazyChalk],
      sourcemap: 'external',
      sourcesContent: false,
      banner: { js: `${start} const module = {}, require = (${lazily})(load);` },
      footer: { js: 'return module.exports; })' },
    });
  }
  if (spawnSync(process.execPath, [join(root, 'bin/bytecode.cjs')]).status !== 0)
    process.stderr.write('No bytecode could be saved, so the command will start more slowly.\n');
}

async function buildLibrary() {
  // The browser's hashes go into its bundle, so that they are no dependency of the package.
  const options = { format: 'esm', external: Object.keys(readJson('package.json').dependencies) };
  await bundle('src/index.ts', 'index.js', options);
  await bundle('src/index.ts', 'browser.js', { ...options, platform: 'browser', target: 'es2022' });
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.types.json'], {
    cwd: root,
    stdio: 'inherit',
  });
}

if (isAction) {
  await bundle('src/github/bin.ts', 'action.cjs');
} else {
  rmSync(dist, { recursive: true, force: true });
  await buildCommand();
  await bundle('src/simulate/worker.ts', 'worker.cjs', { minifySyntax: true });
  await bundle('src/keys/main.ts', 'keys.cjs', { plugins: [lazyChalk] });
  await buildLibrary();
}
