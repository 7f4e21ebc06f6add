import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { EXIT_CODES } from '../src/errors.ts';
import * as library from '../src/index.ts';
import { newProgram } from './helpers/cli.ts';
import { blocks, PAGES, read, savedFiles } from './helpers/docs.ts';
import { newFolder, ROOT } from './helpers/folders.ts';
import { movesOf } from './helpers/games.ts';
import { needs, shell, start } from './helpers/processes.ts';

// The blocks in `bash` are too slow for here, and `.ci/run` runs them.

const WORKFLOWS = blocks('yaml').filter(([, code]) => code.includes('runs-on'));

// simulate/model-bot.test.ts runs the script that needs a model.
const SCRIPTS = blocks('sh').filter(([, script]) => !script.includes('model.py'));

/** A folder with the files that the manual has its reader save. Skips a script that lacks a program. */
function folderFor(script, context) {
  for (const program of ['jq', 'python3', 'bwrap'])
    if (script.includes(`${program} `)) needs(context, program);
  const folder = newFolder();
  for (const [name, code] of savedFiles()) writeFileSync(join(folder, name), code);
  return folder;
}

test.for(SCRIPTS)('a script in %s runs (%#)', async ([, script], context) => {
  const folder = folderFor(script, context);
  const { code, err, out } = await shell(folder, script);
  expect([code, err]).toEqual([0, '']);
  if (script.includes('--bot')) expect(out).toMatch(/The bot won [1-9].* with 0 forfeits/);
  if (script.includes('loss.json'))
    expect(out).toMatch(/by mistake.*^A mistake: .* was proved safe/ms);
});

test.for(blocks('console'))(
  'a session in %s prints what it shows (%#)',
  async ([, session], context) => {
    const folder = folderFor(session, context);
    const commands = session.match(/^\$ .*/gm).map((line) => line.slice(2));
    const { code, out } = await shell(folder, `exec 2>&1\n${commands.join('\n')}`);
    expect([code, out]).toEqual([0, session.replace(/^\$ .*\n/gm, '')]);
  },
);

test.each(blocks('js'))('a program in %s runs on the built package (%#)', async (_, program) => {
  const folder = newFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/minesweeper-oneshot'));
  writeFileSync(join(folder, 'example.mjs'), program);
  const { code, err, out } = await start(folder, process.execPath, ['example.mjs']).done;
  expect([code, err, out.includes('Bombs remaining')]).toEqual([
    0,
    '',
    program.includes('printGrid('),
  ]);
});

test("the library's chat bot plays a move, draws a hint and gives a verdict", async () => {
  const folder = newFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/minesweeper-oneshot'));
  const [, bot] = blocks('js').find(([, code]) => code.includes('function reply'));
  writeFileSync(join(folder, 'bot.mjs'), bot.replace("'beginner'", "'beginner', seed: '7'"));
  const { reply } = await import(join(folder, 'bot.mjs'));
  expect(reply('clear 4 4')).toMatch(/🟦.*Cleared/su);
  const [, bomb] = /Mark (\d,\d)/.exec(reply('hint'));
  expect(reply('hint')).toContain('❓');
  expect(reply('clear 99 0')).toMatch(/off the board/);
  expect(reply(`clear ${bomb}`)).toMatch(/💥.*LOST.*mistake.*proved/isu);
  expect(reply('show')).not.toMatch(/mistake/);
  expect(reply('reset')).toMatch(/New game/);
});

test.for(WORKFLOWS)(
  'a workflow in %s is short, and actionlint passes it (%#)',
  async ([, workflow], context) => {
    expect(workflow.split('\n').length - 1).toBeLessThanOrEqual(25);
    needs(context, 'actionlint');
    const folder = newFolder();
    writeFileSync(join(folder, 'play.yml'), workflow);
    expect(await shell(folder, 'actionlint play.yml')).toMatchObject({ code: 0, out: '' });
  },
);

test('the example of a save loads', () => {
  expect(movesOf(library.parseSave(blocks('json', ['docs/files.md'])[0][1]))).toEqual([
    'clear 0 0',
  ]);
});

test('the reference names every command, option, error code, export and input', () => {
  const missingIn = (page, names) => names.filter((name) => !read(page).includes(name));
  const program = newProgram();
  const options = [program, ...program.commands].flatMap(({ options }) => options);
  const inputs = /^inputs:(.*)^outputs:/ms.exec(read('action.yml'))[1].match(/(?<=^ {2})\w+/gm);
  expect([
    ...missingIn(
      'docs/commands.md',
      program.commands
        .flatMap((command) => [command.name(), ...command.aliases()])
        .map((word) => `\`${word}`),
    ),
    ...missingIn('docs/commands.md', [
      ...options.map(({ long }) => long),
      ...Object.keys(EXIT_CODES),
    ]),
    ...missingIn(
      'docs/library.md',
      Object.keys(library).map((name) => `\`${name}`),
    ),
    ...missingIn(
      'docs/ci.md',
      inputs.map((name) => `| \`${name}\``),
    ),
  ]).toEqual([]);
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const isBroken = ([, path, anchor]) => {
    const target = join(dirname(page), path);
    return (
      !existsSync(join(ROOT, target)) ||
      (anchor && !new RegExp(`^#+ ${anchor.replaceAll('-', '.')}$`, 'im').test(read(target)))
    );
  };
  // A board in a block of code may have `[ ](1)`, which is no link.
  const prose = read(page).replace(/^```.*?^```/gms, '');
  const links = [...prose.matchAll(/\]\(([\w./-]+)(?:#([\w-]+))?\)/g)];
  expect(links.filter(isBroken).map(([link]) => link)).toEqual([]);
});
