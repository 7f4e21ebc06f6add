import { placeOf } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { Block } from './frame.ts';
import type { Theme } from './theme.ts';

type Entry = readonly [words: string, comment: string];

const AFTER_THE_END: Entry[] = [
  ['reset', 'new bombs'],
  ['reset --same', 'same board'],
  ['undo', 'one move back'],
  ['--help', 'all commands'],
];

function whilePlaying(view: View): Entry[] {
  const playerGrid = view.playerGrid.join('');
  const middle = (view.rows >> 1) * view.cols + (view.cols >> 1);
  const hidden = [playerGrid.indexOf('o', middle), playerGrid.indexOf('o')];
  const { row, col } = placeOf(view, hidden.find((cell) => cell >= 0) ?? middle);
  return [
    ['move right', 'left, up, down'],
    ['clear', 'at the cursor'],
    [`clear ${row} ${col}`, 'row, column'],
    ['mark', 'a bomb is here'],
    ['hint', 'best next move'],
    ['finish', 'when no o is left'],
    ['reset', 'new bombs'],
    ['--help', 'all commands'],
  ];
}

/** The commands that fit the state of the game, as lines that can be pasted whole. */
export function helpMenu(view: View, command: (words: string) => string, theme: Theme): Block {
  const entries = view.status === 'playing' ? whilePlaying(view) : AFTER_THE_END;
  const commands = entries.map(([words]) => command(words));
  const commandWidth = Math.max(...commands.map(({ length }) => length)) + 1;
  const lines = entries.map(([, comment], at) => ({
    text: commands[at].padEnd(commandWidth) + theme.faint(`# ${comment}`),
    width: commandWidth + 2 + comment.length,
  }));
  return { lines, width: Math.max(...lines.map(({ width }) => width)) };
}
