import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { newFolder, ROOT } from '../helpers/folders.ts';
import { needs, shell, until } from '../helpers/processes.ts';
import { writeFiles } from '../helpers/repository.ts';

/** Packs the build with its dependencies inside, so that installing it needs no network. */
async function pack(folder) {
  const { scripts, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json')));
  const bundleDependencies = Object.keys(manifest.dependencies);
  for (const part of ['bin', 'dist', ...bundleDependencies.map((name) => `node_modules/${name}`)])
    cpSync(join(ROOT, part), join(folder, 'package', part), { recursive: true });
  writeFiles(folder, {
    'package/package.json': JSON.stringify({ ...manifest, bundleDependencies }),
  });
  const packed = await shell(folder, 'mv "$(npm pack --silent ./package)" package.tgz', {
    HOME: folder,
  });
  expect(packed).toMatchObject({ code: 0 });
}

/** Now and then Wine's own server crashes, and leaves its programs waiting for ever. */
const WINE_CRASH = /wineserver crashed/;
const options = { retry: { count: 2, condition: WINE_CRASH } };

test("the packed command plays under Windows' Node", options, async (context) => {
  needs(context, 'wine');
  const node = needs(context, 'node.exe');
  const folder = newFolder();
  await pack(folder);
  cpSync(join(import.meta.dirname, 'checks.mjs'), join(folder, 'my games/checks.mjs'));
  const env = {
    HOME: folder,
    WINEPREFIX: join(folder, 'wine'),
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml=',
    WINEPATH: dirname(node),
  };
  onTestFinished(() => shell(folder, 'wineserver -k; wineserver -w', env));
  // Under Wine, Node's streams can't open a Unix pipe, so the output goes to a file.
  const run = shell(
    folder,
    `exec >output 2>&1 </dev/null
    wine winecfg -v win10
    cd 'my games'
    wine node.exe "$WINEPATH/node_modules/npm/bin/npm-cli.js" install --offline --prefix . ../package.tgz
    wine node.exe checks.mjs`,
    env,
  );
  let code = 'running';
  run.then((result) => ({ code } = result));
  const output = () => readFileSync(join(folder, 'output'), { encoding: 'utf8', flag: 'a+' });
  await until(() => code !== 'running' || WINE_CRASH.test(output()), 200);
  expect(code, output()).toBe(0);
  expect(output()).toMatch(/^# pass [1-9]/m);
});
