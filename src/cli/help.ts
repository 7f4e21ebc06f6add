import { capitalised } from '../words.ts';
import type { CommandSpec } from './command.ts';

const TAGLINE = 'Minesweeper for shells, pipes and CI logs: one command, one move.';

const FIRST_STEPS: CommandSpec['examples'] = [
  ['minesweeper new', 'start a game'],
  ['minesweeper clear 4 5', 'clear row 4, column 5, counted from 0'],
  ['minesweeper mark 0 3', 'mark a bomb'],
  ['minesweeper hint', 'ask for the best next move'],
  ['minesweeper finish', 'win, once every cell is cleared or marked'],
];

const MORE_HELP: CommandSpec['examples'] = [
  ['minesweeper --help', 'list every command'],
  ['minesweeper-keys', 'play with the keyboard'],
];

/** What follows the list of commands. */
export const HELP_FOOTER = `
"minesweeper COMMAND --help" gives a command's options and examples.

Exit codes:
  0  done, a loss too        3  the save is missing, invalid, busy or unwritable
  1  refused by the rules    4  lost, with --fail-on-loss
  2  bad usage or input      5  the output could not be written, or a bug`;

function exampleText(title: string, examples: CommandSpec['examples']): string {
  const width = Math.max(...examples.map(([line]) => line.length));
  const fits = examples.every(([, comment]) => width + comment.length <= 74);
  const lines = examples.map(([line, comment]) =>
    fits ? `  ${line.padEnd(width)}  # ${comment}` : `  # ${comment}\n  ${line}`,
  );
  return `${title}:\n${lines.join('\n')}`;
}

/** What a call with no arguments prints. */
export function welcome(): string {
  return `${TAGLINE}\n\n${exampleText('To play', [...FIRST_STEPS, ...MORE_HELP])}\n`;
}

/** The top of the program's help. */
export function programDescription(): string {
  return `${TAGLINE}\n\n${exampleText('Examples', FIRST_STEPS)}`;
}

/** The top of a command's help. */
export function commandDescription({ summary, details, examples }: CommandSpec): string {
  return `${capitalised(summary)}. ${details}\n\n${exampleText('Examples', examples)}`;
}
