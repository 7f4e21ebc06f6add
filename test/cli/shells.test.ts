import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cliOn, newCli, newProgram } from '../helpers/cli.ts';
import { blocks } from '../helpers/docs.ts';
import { newFolder } from '../helpers/folders.ts';
import { COMMAND, needs, shell, start } from '../helpers/processes.ts';
import { newTerminal } from '../helpers/terminal.ts';

test('a lone # ends the arguments, unless it is the value of an option', async () => {
  const cli = newCli();
  expect((await cli('new 3x4 --seed # # --rows 9 --json')).out).toMatch(/New game: 3x4/);
  await cli('mark -- 0 1 # 2 2');
  expect(await cli.grid()).toBe('oMoo/oooo/oooo');
  expect((await cli.json('finish')).seed).toBe('#');
  expect((await cli('show #board')).code).toBe(2);
});

/** Every command line in the menus, the help and the README. */
async function printedLines() {
  const pages = [
    ...blocks('sh', ['README.md']).map(([, code]) => code),
    ...blocks('console', ['README.md']).flatMap(([, code]) => code.match(/(?<=^\$ ).*/gm)),
  ];
  for (const moves of [
    [],
    ['clear 0,0 0,2'],
    ['clear 0,0 0,1'],
    ['clear 0,0 0,2', 'mark 0,1', 'finish'],
  ])
    pages.push((await (await cliOn('.x.', ...moves))('show')).out);
  const cli = newCli();
  pages.push((await cli(['new', '-s', join(cli.folder, "it's a game?")])).out);
  for (const name of ['', ...newProgram().commands.map((command) => command.name())])
    pages.push(/Examples:\n(.+\n)+/.exec((await cli(`${name} --help`)).out)[0]);
  // The menu may stand beside the board.
  const lines = pages.join('\n').match(/(?<=^| {2})(minesweeper|echo|eval) .*/gm);
  return [...new Set(lines)].filter((line) => !line.endsWith('in config.fish'));
}

test('every command line that we print can be pasted into interactive zsh', async (context) => {
  needs(context, 'zsh');
  const lines = await printedLines();
  expect(lines.length).toBeGreaterThan(70);
  // Each shell only records its calls, so that no line depends on the game before it.
  const recorder = String.raw`minesweeper() { printf '%s\t' "$@" >> calls; echo >> calls; }`;
  const callsIn = (folder) => readFileSync(join(folder, 'calls'), 'utf8');
  const forBash = newFolder();
  expect((await shell(forBash, ['set +e', recorder, ...lines].join('\n'))).err).toBe('');
  expect(callsIn(forBash).match(/\n/g).length).toBe(lines.join().match(/minesweeper /g).length);

  const terminal = newTerminal(context, { program: 'zsh -f' });
  terminal.type('minesweeper new 3x4 # the real command');
  await terminal.shows('New game');
  writeFileSync(join(terminal.folder, 'recorder'), `${recorder}; exec 2> errors`);
  terminal.type('source ./recorder');
  for (const line of lines) terminal.type(line);
  terminal.type('echo "all"" pasted"');
  await terminal.shows('all pasted');
  expect(readFileSync(join(terminal.folder, 'errors'), 'utf8')).toBe('');
  expect(callsIn(terminal.folder).replace(/(?<=\t)#\t.*/g, '')).toBe(callsIn(forBash));
});

test("in PowerShell, through a script like npm's, commas and the docs' MBF survive", async (context) => {
  const folder = newFolder();
  writeFileSync(join(folder, 'minesweeper.ps1'), `& node '${COMMAND}' $args; exit $LASTEXITCODE`);
  const script = `minesweeper new --game-id 9x9:8,0,m73094da48f92ca80f4af8 --quiet
    minesweeper mark 8,7 8,8 --quiet # two cells
    minesweeper export --as game-id
    minesweeper show --format grid
    ${blocks('powershell')[0][1]}`;
  const env = {
    HOME: folder,
    PATH: `${folder}:${dirname(process.execPath)}:/usr/bin:/bin`,
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  };
  expect(
    await start(folder, needs(context, 'pwsh'), ['-NoProfile', '-Command', script], env).done,
  ).toEqual({
    code: 0,
    err: '',
    out: expect.stringMatching(/^9x9:8,0,m73094da48f92ca80f4af8\n(.{9}\n){8}.{7}MM\n$/),
  });
  const cli = newCli();
  await cli(['new', '--board', join(folder, 'board.mbf')]);
  expect((await cli('export --as game-id')).out).toBe('9x9:m73094da48f92ca80f4af8\n');
});
