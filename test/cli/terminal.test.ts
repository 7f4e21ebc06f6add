import { expect, test } from 'vitest';
import { newTerminal } from '../helpers/terminal.ts';

test('a terminal gets colour and a board that fits it', async (context) => {
  const terminal = newTerminal(context);
  terminal.type('minesweeper new --rows 2 --cols 50 --no-menu');
  await terminal.shows(/\|\[o\]( ?o){29} \| 0\n.* 0 \|( o){20} \|.*Bombs remaining/s);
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

test.for([
  ['expert', 80, 24],
  ['beginner', 60, 20],
  ['expert', 200, 50],
])('a hint on %s is all on a screen of %ix%i', async ([preset, cols, rows], context) => {
  const terminal = newTerminal(context, { cols, rows });
  terminal.type(
    `PS1='done>'; minesweeper new ${preset} --seed 1 -q; minesweeper clear 5 5 -q; minesweeper hint`,
  );
  await terminal.shows(/^ +0 +1 +2 +3 .*^ 0 \|.*^Turn 1\. .*^ {2}minesweeper .*^done>$/ms);
});
