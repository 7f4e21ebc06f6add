import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { declared, sharedCommand } from '../src/cli/catalogue.ts';
import { COMMANDS } from '../src/cli/commands/index.ts';
import { EXIT_CODES } from '../src/errors.ts';
import { parseSave } from '../src/index.ts';
import { newFolder, ROOT } from './helpers/folders.ts';
import { needs, shell } from './helpers/processes.ts';

const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/**
 * The code blocks in a language. Those in `bash` are too slow for here, and `.ci/run` runs them.
 */
function blocks(language, pages = PAGES) {
  const pattern = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms');
  return pages.flatMap((page) => [...read(page).matchAll(pattern)].map(([, code]) => [page, code]));
}

test.for(blocks('sh'))('a script in %s runs (%#)', async ([, script], context) => {
  if (script.includes('| jq')) needs(context, 'jq');
  expect(await shell(newFolder(), script)).toMatchObject({ code: 0, err: '' });
});

test.each(blocks('console'))('a session in %s prints what it shows (%#)', async (_, session) => {
  const commands = session.match(/^\$ .*/gm).map((line) => line.slice(2));
  const { code, out } = await shell(newFolder(), `exec 2>&1\n${commands.join('\n')}`);
  expect([code, out]).toEqual([0, session.replace(/^\$ .*\n/gm, '')]);
});

test('the steps of the workflow play in colour, and write the summary', async () => {
  const [[, workflow]] = blocks('yaml');
  const folder = newFolder();
  const env = { GITHUB_ACTIONS: 'true', GITHUB_RUN_NUMBER: '1', GITHUB_STEP_SUMMARY: 'summary.md' };
  const { code, out } = await shell(
    folder,
    workflow.match(/(?<=run: )minesweeper.*/g).join('\n'),
    env,
  );
  expect([code, out.includes('\x1b[')]).toEqual([0, true]);
  expect(readFileSync(join(folder, 'summary.md'), 'utf8')).toMatch(/^\| .*YOU WON/s);
});

test('actionlint passes the workflow', async (context) => {
  needs(context, 'actionlint');
  const folder = newFolder();
  writeFileSync(join(folder, 'play.yml'), blocks('yaml')[0][1]);
  expect(await shell(folder, 'actionlint play.yml')).toMatchObject({ code: 0, out: '' });
});

test('the example of a save loads', () => {
  expect(parseSave(blocks('json', ['docs/files.md'])[0][1]).view().turn).toBe(1);
});

test('the reference names every command, option and error code', () => {
  const options = [sharedCommand(), ...COMMANDS.map(declared)].flatMap(({ options }) => options);
  const names = [
    ...COMMANDS.map(({ name }) => `\`${name}`),
    ...options.map(({ long }) => long),
    ...Object.keys(EXIT_CODES),
  ];
  expect(names.filter((name) => !read('docs/commands.md').includes(name))).toEqual([]);
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const isBroken = ([, path, anchor]) => {
    const target = join(dirname(page), path);
    return (
      !existsSync(join(ROOT, target)) ||
      (anchor && !new RegExp(`^#+ ${anchor.replaceAll('-', '.')}$`, 'im').test(read(target)))
    );
  };
  expect(
    [...read(page).matchAll(/\]\(([\w./-]+)(?:#([\w-]+))?\)/g)]
      .filter(isBroken)
      .map(([link]) => link),
  ).toEqual([]);
});

test('the picture is the real output', () => {
  expect(
    execFileSync(process.execPath, [join(ROOT, 'docs/make-picture.js')], { encoding: 'utf8' }),
  ).toBe(read('docs/board.svg'));
});
