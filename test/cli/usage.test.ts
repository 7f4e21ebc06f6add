import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXIT_CODES } from '../../src/errors.ts';
import { cliOn, newCli, newProgram } from '../helpers/cli.ts';
import { newFolder, ROOT } from '../helpers/folders.ts';
import { command, shell } from '../helpers/processes.ts';

test('a bare call says how to start', async () => {
  expect(await newCli()('')).toMatchObject({
    code: 0,
    out: expect.stringContaining('minesweeper new'),
  });
});

test('--version is that of the package', async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect((await newCli()('--version')).out).toBe(`${version}\n`);
});

test.each(newProgram().commands.map((command) => command.name()))(
  '%s is listed, and its help has examples',
  async (name) => {
    const cli = newCli();
    const { code, out } = await cli(`${name} --help`);
    expect([code, out]).toEqual([
      0,
      expect.stringMatching(new RegExp(`Examples:\n.*minesweeper ${name}`, 's')),
    ]);
    expect(out).not.toMatch(/.{81}/);
    expect(out).toMatch(/shared options.* "minesweeper help options".\n$/);
    const everyday = { new: '--bombs.*--seed.*--no-guess', simulate: '--games.*--bot .*--results' }[
      name
    ];
    if (everyday)
      expect(out).toMatch(new RegExp(`Options:.*${everyday}.*More options:.*--rows`, 's'));
    else expect(out.split('\n').length).toBeLessThanOrEqual(24);
    expect((await cli(`help ${name}`)).out).toBe(out);
    expect((await cli('--help')).out).toMatch(new RegExp(`(  |, )${name}[ ,\n]`));
  },
);

test('the first page is short, and "help options" has the shared options and the exit codes', async () => {
  const cli = newCli();
  const [first, second] = [(await cli('--help')).out, (await cli('HELP Options')).out];
  expect(first.split('\n').length).toBeLessThanOrEqual(42);
  expect(first).toMatch(/minesweeper help options .*exit codes/);
  expect(first).not.toContain('--save');
  for (const { long } of newProgram().options) expect(second).toContain(long);
  for (const code of new Set([0, 4, 6, ...Object.values(EXIT_CODES)]))
    expect(second).toContain(`\n  ${code}  `);
});

test.each([
  'show',
  'clera',
  'new --rows 0',
  'simulate beginner --games 5 --seed s --wait 1',
  'help options',
])('on a narrow terminal, "%s" wraps between words', async (words) => {
  const cli = newCli();
  const printed = async (options) => {
    const { out, err } = await cli(words, options);
    return (err + out).replace(/[\d.]+ s\b/, '');
  };
  const [narrow, piped] = [await printed({ env: { COLUMNS: '44' } }), await printed()];
  expect(narrow).not.toMatch(/.{45}/);
  expect(narrow.split(/\s+/)).toEqual(piped.split(/\s+/));
});

test('an error never wraps within a command to copy, and in a pipe it is one line', async () => {
  const cli = await cliOn('.x.', 'mark 0 1');
  for (let width = 32; width < 70; width++) {
    const { err } = await cli('clear 0 1', { env: { COLUMNS: String(width) } });
    expect(err).toContain('"minesweeper mark --unset 0,1"');
  }
  expect((await cli('clear 0 1')).err).toMatch(/^[^\n]+\n$/);
});

test.each([
  'clear 0 2 -f grid',
  '-f grid clear 0 2',
  '--format=GRID CLEAR 0, 2',
  'clear 0 -fgrid 2',
  'clear -f grid -- 0,2',
  'DIG -f=grid 0 2 # --json',
  'clear 0 2 -format grid',
])('"%s" means the same', async (words) => {
  expect((await (await cliOn('.x.'))(words)).out).toBe('oo1\n');
});

test.each([
  ['claer', 2, 'usage', /Did you mean clear\?/],
  ['flagg 1 1', 2, 'usage', /Did you mean flag\?/],
  ['clera', 2, 'usage', /^There is no command "clera". Did you mean clear\?$/],
  ['revel', 2, 'usage', /Did you mean reveal\?/],
  ...['rest', 'results', 'restart', 'restor', 'solve', 'play', 'nwe', 'finsh', 'guess'].map(
    (word) => [word, 2, 'usage', /^There is no command "\w+". See "minesweeper --help".$/],
  ),
  ['new --forse', 2, 'usage', /^There is no option "--forse". See "minesweeper new --help".$/],
  ['show --rows 5', 2, 'usage', /^--rows is only for new and simulate. See "minesweeper show/],
  ['clear --same', 2, 'usage', /^--same is only for reset/],
  ['show --no-menu=1', 2, 'usage', /^--no-menu takes no value.$/],
  ['completion', 2, 'usage', /^completion needs a shell/],
  ['new -s= expert', 2, 'usage', /--save needs a value/],
  ['new -seal', 3, 'key-missing', /openssl rand/],
  ['hint --position - --hidden=', 2, 'usage', /--hidden needs a value/],
  ['run clear 0 0', 2, 'input-unreadable', /echo 'clear 0 0' \| minesweeper run$/],
  ['run a.txt b.txt', 2, 'usage', /only one file/],
  ['run a.txt', 2, 'input-unreadable', /Check the path/],
  ['hint --position 121\\nooo', 2, 'input-unreadable', /pipe it in/],
  ['new huge', 2, 'usage', /ROWSxCOLS/],
  ['new 0x5', 2, 'usage', /1 to 1000 rows/],
  ['new 9x12 --rows 3', 2, 'usage', /given twice/],
  ['new --seal', 3, 'key-missing', /openssl rand/],
  ['unmark --set', 2, 'usage', /not both/],
  ['clear - -s -', 2, 'usage', /cannot both come/],
  ['odds 5 5', 2, 'off-board', /Cell 5,5/],
  ['hint --bombs 3', 2, 'usage', /Add --position/],
  ['completion csh', 2, 'usage', /bash, zsh or fish/],
  ['simulate --bot-timeout 1', 2, 'usage', /Add --bot/],
  ['simulate --results nowhere/x', 5, 'output-failed', /results to nowhere\/x: no such file/],
  ['clear --sve x', 2, 'usage', /Did you mean --save\?/],
  ['', 2, 'usage', /No command was given/],
  ['--verison', 2, 'usage', /Did you mean --version\?/],
  ['help claer', 2, 'usage', /Did you mean clear\?/],
  ['show 3', 2, 'usage', /^show takes no argument/],
  ['show --save', 2, 'usage', /^--save needs a value.$/],
  ['-f nothing show', 2, 'usage', /--format takes/],
  ['show --save=', 2, 'usage', /--save needs a value/],
  ['show --color blue', 2, 'usage', /auto, always or never/],
  ['show -f grid', 2, 'usage', /ask for different things/],
  ['show --link x', 2, 'usage', /Add --format markdown/],
  ['show --wait soon', 2, 'usage', /number of seconds/],
  ['new --rows 0', 2, 'usage', /--rows takes a whole number from 1 to 1000/],
  ['new --rows 2.5', 2, 'usage', /not "2.5"/],
  ['new --rows -3', 2, 'usage', /not "-3"/],
  ['new --cols 1001', 2, 'usage', /--cols takes/],
  ['new --bombs abc', 2, 'usage', /--bombs takes a whole number/],
  ['new --rows 5 --cols 5 --bombs 25', 2, 'usage', /1 to 24 bombs/],
  ['new --rows 1 --cols 1', 2, 'usage', /at least 2 cells/],
  ['new --preset hard', 2, 'usage', /beginner, intermediate or expert/],
  [`new --seed ${'a'.repeat(201)}`, 2, 'usage', /1 to 200 characters/],
  ['new --start 1,1', 2, 'usage', /Add --no-guess/],
  ['new --no-guess --start 10,0', 2, 'off-board', /row from 0 to 9/],
  ['new --board - --rows 3', 2, 'usage', /leave out --rows/],
  ['new 9x9 --board -', 2, 'usage', /given twice. Leave out SIZE or --board/],
  ['new expert --game-id 3x1:u4', 2, 'usage', /given twice. Leave out SIZE or --game-id/],
  ['new --board - --mines 3', 2, 'usage', /leave out --bombs/],
  ['new --mines x', 2, 'usage', /^--bombs takes/],
  ['mark --rest', 1, 'safe-cells-left', /2 safe cells must still be cleared/],
  ['mark --rest -', 2, 'usage', /takes no cell/],
  ['new --board - --no-guess', 2, 'usage', /leave out --no-guess/],
  ['new --board -', 2, 'bad-board', /no rows/],
  ['new --board nowhere.txt', 2, 'input-unreadable', /no such file/],
  ['new --game-id 9x9#1', 2, 'bad-game-id', /holds no layout/],
  ['new --rows 2 --cols 2 --no-guess', 1, 'no-guess-failed', /Try fewer bombs/],
  ['clear 1 0', 2, 'off-board', /row from 0 to 0 and a column from 0 to 2/],
  ['clear -1,2', 2, 'off-board', /Cell -1,2 is off the board/],
  ['move 0 -1', 2, 'off-board', /Cell 0,-1/],
  ['clear 0,0 0,3', 2, 'off-board', /Cell 0,3/],
  ['clear 0,0 0,1', 1, 'cell-marked', /mark --unset 0,1/],
  ['mark 0 0', 1, 'no-marks-left', /mark --unset/],
  ['undo 2', 1, 'nothing-to-undo', /only 1 move/],
  ['clear 0 0 --expect-turn 0', 1, 'wrong-turn', /at turn 1, not 0/],
  ['new --expect-turn 0', 1, 'wrong-turn', /at turn 1, not 0/],
  ['export', 2, 'usage', /needs --as/],
  ['auto --steps 0', 2, 'usage', /--steps takes/],
  ['simulate --games 0', 2, 'usage', /--games takes/],
  [`simulate --seed ${'a'.repeat(199)}`, 2, 'usage', /seed is too long/],
  ['run -s -', 2, 'usage', /cannot both come from standard input/],
  ['show -s nowhere.json', 3, 'save-missing', /minesweeper new/],
  ['clear -s nowhere/game.json', 3, 'save-missing', /minesweeper new/],
])('"%s" exits with %i as %s, and changes nothing', async (words, exitCode, code, message) => {
  const cli = await cliOn('.x.', 'mark 0 1');
  const before = cli.saved();
  const result = await cli(`${words} --json`);
  const { error } = JSON.parse(result.out);
  expect([result.code, error]).toEqual([
    exitCode,
    { code, message: expect.stringMatching(message) },
  ]);
  expect([result.err, cli.saved()]).toEqual([`minesweeper: ${error.message}\n`, before]);
});

test("a command's own options may stand before it, and a value may look like an option", async () => {
  const cli = newCli();
  await cli(['--seed', '-q', '--rows', '3', 'new', '--mines', '2']);
  expect(JSON.parse(cli.saved())).toMatchObject({ seed: '-q', playerGrid: { length: 3 } });
  await cli(['new', '--seed', '#', '#', '--rows', '3']);
  expect(JSON.parse(cli.saved())).toMatchObject({ seed: '#', playerGrid: { length: 10 } });
});

test.each(newProgram().commands.map((command) => command.name()))(
  '%s prints one JSON object under --json',
  async (name) => {
    const cli = await cliOn('.x..', 'clear 0 0', 'reset --same', 'clear 0 2', 'mark 0 1');
    if (name === 'redo') await cli('undo');
    const more = {
      move: 'left',
      clear: '0 3',
      chord: '0 2',
      export: '--as board',
      completion: 'bash',
      simulate: '--games 1',
      compare: cli.file('results', readFileSync(join(ROOT, 'test/fixtures/results-4.0.0.jsonl'))),
    };
    expect(await cli.json(`${name} ${more[name] ?? ''}`)).toMatchObject({ ok: true });
  },
);

test('without --json an error leaves standard output empty', async () => {
  expect(await newCli()('show')).toMatchObject({ code: 3, out: '' });
});

test.each(['', ' '])('unset shell variables, as in %j, do not act at the cursor', async (word) => {
  expect((await (await cliOn('x.'))(['clear', word])).code).toBe(2);
});

test.each(['-qs=PATH', '-qsPATH', '-qs PATH', '-qf grid -s PATH', '-qqf=grid -s=PATH'])(
  '"%s" is quiet, and names the save',
  async (words) => {
    // In a folder of its own, so that a misread path can't leave a save in the checkout.
    const folder = newFolder();
    const result = await command(folder, `${words.replace('PATH', './x.json')} new`);
    expect([result.code, result.out, readdirSync(folder)]).toEqual([0, '', ['x.json']]);
  },
);

test('a script that is given in place of its file is run by the command that is advised', async () => {
  const folder = newFolder();
  const { err } = await shell(folder, "minesweeper new -q; minesweeper run 'clear 4 4; hint'");
  const advised = await shell(folder, /pipe it in: (.*)/.exec(err)[1]);
  expect(advised).toMatchObject({ code: 0, out: expect.stringContaining('Turn 1.') });
});

test.each([
  ['run', 3_000_000, 'mark 0 0', 'bad-script'],
  ['run', 300_000, 'redo;'.repeat(10), 'bad-script'],
  ['mark -', 3_000_001, '0 0', 'usage'],
])('"%s" with %i lines of "%s" is refused unplayed', async (words, lines, line, code) => {
  // The last line would be refused first, if the others were played.
  const input = `${`${line}\n`.repeat(lines)}jump`;
  const { error } = await (await cliOn('.x.')).json(words, { input });
  expect(error).toEqual({ code, message: expect.not.stringContaining('jump') });
});

test.each([
  ['show', '--save'],
  ['new', '--seed'],
  ['new', '--game-id'],
  ['odds', '--position'],
  ['simulate', '--bot'],
  ['run', '--'],
])('%s %s with an empty value is refused, as from an unset variable', async (command, flag) => {
  const cli = await cliOn('.x.');
  const before = cli.saved();
  const { code, err } = await cli([command, flag, '']);
  expect([code, err, cli.saved()]).toEqual([2, expect.stringMatching(/empty/), before]);
});
