import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { newFolder } from '../helpers/folders.ts';
import { shell } from '../helpers/processes.ts';
import { newTerminal } from '../helpers/terminal.ts';

test('a terminal gets colour and a board that fits it', async (context) => {
  const terminal = newTerminal(context);
  terminal.type('minesweeper new --rows 2 --cols 50 --no-menu');
  await terminal.shows(/\|\[o\]( ?o){29} \|\n.* 0 \|( o){20} \|.*Bombs remaining/s);
  expect(terminal.screen('-e')).toContain('\x1b[38;5;');
});

test.for(['run', 'show -s -', 'new --board -'])(
  '"%s" does not wait on a terminal',
  async (words, context) => {
    const terminal = newTerminal(context);
    terminal.type(`minesweeper ${words}; echo "exit $?"`);
    await terminal.shows(/Expected piped input.*exit 2/s);
  },
);

describe('minesweeper-keys', () => {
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
  ])('starts a game, and %s leaves the terminal as it was', async ([key, code], context) => {
    const terminal = newTerminal(context);
    terminal.type(
      `bash -c 'trap : INT; was=$(stty -g); minesweeper-keys; echo "exit $?"; [ "$was" = "$(stty -g)" ] && echo "modes" "kept"'`,
    );
    await terminal.shows(/New game.*Q: quit/s);
    const flags = () => terminal.tmux('display', '-p', '#{alternate_on} #{cursor_flag}').trim();
    expect(flags()).toBe('1 0');
    terminal.press(key);
    await terminal.shows(`exit ${code}\nmodes kept`);
    expect(flags()).toBe('0 1');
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
});
