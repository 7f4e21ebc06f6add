import type { View } from '../../engine/view.ts';
import { commandLine } from '../captions.ts';
import type { Report } from '../report.ts';
import { joined, type Span, span } from './spans.ts';
import type { Theme } from './theme.ts';

/** The comment has no quote or pattern, since interactive zsh reads it as arguments. */
export type MenuEntry = readonly [words: string, comment: string];

const RESET: MenuEntry = ['reset', 'new bombs'];
const HELP: MenuEntry = ['--help', 'all commands'];

function afterTheEnd(view: View, isSealed?: boolean): MenuEntry[] {
  const review: MenuEntry = ['review', view.status === 'lost' ? 'why you lost' : 'luck or skill'];
  const entries: MenuEntry[] = [review, RESET];
  if (!isSealed) entries.push(['reset --same', 'same board']);
  if (!isSealed && view.turn > 0) entries.push(['undo', 'one move back']);
  return entries;
}

/**
 * Returns the cell for an example of `clear`. An example reads as advice, so it is a real cell only
 * before a protected first clear.
 */
export function exampleCell({ playerGrid, rows, cols, firstClear }: View): string {
  const row = rows >> 1;
  const col = cols >> 1;
  return firstClear && playerGrid[row][col] === 'o' ? `${row} ${col}` : 'ROW COL';
}

/** No entry can lose the game when it is pasted, so `finish` comes only once it wins. */
function entriesFor(report: Report): MenuEntry[] {
  const { view } = report;
  if (view.status !== 'playing')
    return afterTheEnd(view, report.kind === 'game' && report.isSealed);
  if (view.safeCellsLeft === 0)
    return [
      view.remainingBombs > 0 ? ['mark --rest', 'then finish'] : ['finish', 'and win'],
      RESET,
    ];
  return [
    [`clear ${exampleCell(view)}`, view.firstClear ? 'row, column' : 'or the cursor'],
    ['mark ROW COL', 'a bomb is here'],
    ['hint', 'best next move'],
    ['move right', 'left, up, down'],
    RESET,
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
  const lines = [...entries, HELP].map(([, comment], at) =>
    joined([span(commands[at].padEnd(commandWidth)), span(`# ${comment}`, theme.faint)]),
  );
  const isUnsolved = report.view.status === 'playing' && report.view.safeCellsLeft > 0;
  return isUnsolved ? [...lines, span('# finish wins once no o is left', theme.faint)] : lines;
}

/** Returns the menu as one line, with as many commands as fit the width. */
export function shortMenu(report: Report, theme: Theme, width: number): Span {
  const choices = entriesFor(report).map(([words]) => words);
  const line = () => commandLine([...choices, HELP[0]].join(' / '));
  while (choices.length > 0 && line().length > width) choices.pop();
  return span(line(), theme.faint);
}
