import type { View } from '../../engine/view.ts';
import { safeCellsLeft } from '../../engine/view.ts';
import type { Report } from '../report.ts';
import { commandLine } from '../report.ts';
import { joined, type Span, span } from './spans.ts';
import type { Theme } from './theme.ts';

/** The comment has no quote or pattern, since interactive zsh reads it as arguments. */
export type MenuEntry = readonly [words: string, comment: string];

const HELP: MenuEntry = ['--help', 'all commands'];

function afterTheEnd(view: View, isSealed?: boolean): MenuEntry[] {
  const review: MenuEntry = ['review', view.status === 'lost' ? 'why you lost' : 'luck or skill'];
  const entries: MenuEntry[] = [review, ['reset', 'new bombs']];
  if (!isSealed) entries.push(['reset --same', 'same board']);
  if (!isSealed && view.turn > 0) entries.push(['undo', 'one move back']);
  return entries;
}

/** Returns the first hidden cell from the middle of the board on, as an example for the menu. */
export function exampleCell({ playerGrid, rows, cols }: View): string {
  const [middleRow, middleCol] = [rows >> 1, cols >> 1];
  for (let step = 0; step <= rows; step++) {
    const row = (middleRow + step) % rows;
    const col = playerGrid[row].indexOf('o', step === 0 ? middleCol : 0);
    if (col >= 0) return `${row} ${col}`;
  }
  return `${middleRow} ${middleCol}`;
}

function entriesFor(report: Report): MenuEntry[] {
  const { view } = report;
  if (view.status !== 'playing')
    return afterTheEnd(view, report.kind === 'game' && report.isSealed);
  if (safeCellsLeft(view) === 0) {
    const markRest: MenuEntry[] =
      view.remainingBombs > 0 ? [['mark --rest', 'the bombs left']] : [];
    return [...markRest, ['finish', 'and win'], ['reset', 'new bombs']];
  }
  return [
    ['move right', 'left, up, down'],
    ['clear', 'at the cursor'],
    [`clear ${exampleCell(view)}`, 'row, column'],
    ['mark', 'a bomb is here'],
    ['hint', 'best next move'],
    ['finish', 'when no o is left'],
    ['reset', 'new bombs'],
  ];
}

/** Returns the commands that suit the state of the game, one on each line. */
export function helpMenu(report: Report, theme: Theme, saveWord?: string): Span[] {
  const entries = entriesFor(report);
  const commands = [
    ...entries.map(([words]) => commandLine(words, saveWord)),
    commandLine(HELP[0]),
  ];
  const commandWidth = Math.max(...commands.map(({ length }) => length)) + 1;
  return [...entries, HELP].map(([, comment], at) =>
    joined([span(commands[at].padEnd(commandWidth)), span(`# ${comment}`, theme.faint)]),
  );
}

/** Returns the menu as one line, with as many commands as fit the width. */
export function shortMenu(report: Report, theme: Theme, width: number): Span {
  const choices =
    report.view.status === 'playing' && safeCellsLeft(report.view) > 0
      ? ['clear ROW COL', 'mark ROW COL', 'hint', 'finish', 'move', 'reset']
      : entriesFor(report).map(([words]) => words);
  const line = () => commandLine([...choices, HELP[0]].join(' / '));
  while (choices.length > 0 && line().length > width) choices.pop();
  return span(line(), theme.faint);
}
