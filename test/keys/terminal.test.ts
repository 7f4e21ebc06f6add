import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newFolder } from '../helpers/folders.ts';
import { command, shell, until } from '../helpers/processes.ts';
import { newTerminal } from '../helpers/terminal.ts';

const playerIn = ({ folder }) => Number(readFileSync(join(folder, 'pid'), 'utf8'));
const screenFlags = ({ tmux }) => tmux('display', '-p', '#{alternate_on} #{cursor_flag}').trim();

test('plays by letters and arrows to a win, and restarts', async (context) => {
  const terminal = newTerminal(context);
  writeFileSync(join(terminal.folder, 'board'), '.x\n..\n');
  terminal.type('minesweeper-keys --board board -s "my game.json"');
  await terminal.shows(/Space: clear.*Q: quit/s);
  terminal.press('Space', 'm');
  await terminal.shows(/\[1\].*already clear/s);
  terminal.press(
    'End',
    'Down',
    'Space',
    'D',
    'Space',
    'Left',
    'Up',
    's',
    'w',
    'a',
    'Right',
    'M',
    'f',
  );
  await terminal.shows(/YOU WON/);
  expect(JSON.parse(readFileSync(join(terminal.folder, 'my game.json'))).moves).toEqual([
    'clear 0 0',
    'clear 1 0',
    'clear 1 1',
    'mark 0 1',
    'finish',
  ]);
  terminal.press('r');
  await terminal.shows(/Turn 0. New game/);
});

test.for([
  ['q', 0],
  ['C-c', 130],
  ['SIGTERM', 143],
])('starts a game, and %s leaves the terminal as it was', async ([key, code], context) => {
  const terminal = newTerminal(context);
  terminal.type(
    `bash -c 'trap : INT; was=$(stty -g); sh -c "echo \\$\\$ > pid; exec minesweeper-keys"; echo "exit $?"; [ "$was" = "$(stty -g)" ] && echo "modes" "kept"'`,
  );
  await terminal.shows(/New game.*Q: quit/s);
  expect(screenFlags(terminal)).toBe('1 1');
  if (key === 'SIGTERM') process.kill(playerIn(terminal), key);
  else terminal.press(key);
  await terminal.shows(`exit ${code}\nmodes kept`);
  expect(screenFlags(terminal)).toBe('0 1');
});

test('leaves a broken save alone', async (context) => {
  const terminal = newTerminal(context);
  writeFileSync(join(terminal.folder, 'notes'), 'my notes');
  terminal.type('minesweeper-keys -s notes; echo "exit $?"');
  await terminal.shows(/not JSON.*exit 3/s);
});

test('needs a terminal', async () => {
  expect(await shell(newFolder(), 'minesweeper-keys')).toMatchObject({
    code: 2,
    err: expect.stringMatching(/needs a terminal/),
  });
});

test('scrolls with a held key, follows a resize and another player, and comes back after Ctrl-Z', async (context) => {
  const terminal = newTerminal(context, { cols: 60, rows: 20 });
  terminal.type('minesweeper-keys 40x70');
  await terminal.shows(/Rows 0-\d+ of 40.*Q: quit/s);
  terminal.press(...Array(80).fill('Right'), ...Array(80).fill('s'));
  await terminal.shows(/^39 \|.*\[o\]\|.*39,69: hidden/ms);
  const [x, y] = terminal.tmux('display', '-p', '#{cursor_x} #{cursor_y}').split(' ').map(Number);
  expect(
    terminal
      .screen()
      .split('\n')
      [y].slice(x - 1, x + 2),
  ).toBe('[o]');
  terminal.tmux('resize-window', '-x', '200', '-y', '50');
  await terminal.shows(/^ 0 \|( o){70} \|.*^39 \|/ms);
  await command(terminal.folder, 'mark 0 0');
  await terminal.shows(/\[M\].*changed from elsewhere/s);
  terminal.press('C-z');
  await terminal.shows(/Stopped/);
  expect(screenFlags(terminal)).toBe('0 1');
  terminal.type('fg');
  await terminal.shows(/Q: quit/);
  terminal.press('m');
  await terminal.shows(/Unmarked 0,0/);
});

test('gives the terminal back after a bug, and prints its stack', async (context) => {
  const terminal = newTerminal(context);
  writeFileSync(
    join(terminal.folder, 'bug.cjs'),
    "process.stdin.on('keypress', () => null.missing);",
  );
  terminal.type('NODE_OPTIONS="-r ./bug.cjs" minesweeper-keys; echo "exit $?"');
  await terminal.shows(/Q: quit/);
  terminal.press('d');
  await terminal.shows(/This is a bug.* at .*exit 5/s);
  expect(screenFlags(terminal)).toBe('0 1');
});

test('names its version, with no terminal', async () => {
  expect(await shell(newFolder(), 'minesweeper-keys --version')).toEqual(
    await shell(newFolder(), 'minesweeper --version'),
  );
});

test('ends quietly, by the signal, when its terminal closes', async (context) => {
  const terminal = newTerminal(context);
  writeFileSync(
    join(terminal.folder, 'play'),
    'trap : HUP; minesweeper-keys 2> errors; echo $? > new; mv new code',
  );
  terminal.tmux('new-window', 'bash play');
  await terminal.shows(/Q: quit/);
  terminal.tmux('kill-window');
  await until(() => existsSync(join(terminal.folder, 'code')));
  expect(readFileSync(join(terminal.folder, 'code'), 'utf8')).toBe('129\n');
  expect(readFileSync(join(terminal.folder, 'errors'), 'utf8')).not.toMatch(/Assert|minesweeper:/);
});
