import { type CommandUnknownOpts, Help } from 'commander';
import { capitalised, listed } from '../words.ts';
import { declared, sharedCommand } from './catalogue.ts';
import type { CommandSpec, Examples } from './command.ts';
import { COMMAND_GROUPS } from './commands/index.ts';

const TAGLINE = 'Minesweeper for shells, pipes and CI logs: one command, one move.';

const FIRST_STEPS: Examples = [
  ['minesweeper new', 'start a game'],
  ['minesweeper clear 4 5', 'clear row 4, column 5, counted from 0'],
  ['minesweeper mark 0 3', 'mark a bomb'],
  ['minesweeper finish', 'win, once every cell is cleared or marked'],
];

const FOOTER = `"minesweeper COMMAND --help" gives a command's options and examples.
"minesweeper-keys" plays by keyboard. "minesweeper --version" names the release.

Exit codes:
  0  done, a loss too        3  trouble with the save or its key
  1  refused by the rules    4  lost, with --fail-on-loss
  2  bad usage or input      5  the output could not be written, or a bug`;

const TERM_WIDTH = 18;

function exampleText(title: string, examples: Examples): string {
  const width = Math.max(...examples.map(([line]) => line.length));
  const fits = examples.every(([, comment]) => width + comment.length <= 74);
  const lines = examples.map(([line, comment]) =>
    fits ? `  ${line.padEnd(width)}  # ${comment}` : `  # ${comment}\n  ${line}`,
  );
  return `${title}:\n${lines.join('\n')}`;
}

/** Our own lines on an option say what it takes, so commander adds nothing to them. */
function helperFor(width: number): Help {
  const plain = ({ description }: { description: string }) => description;
  return Object.assign(new Help(), {
    helpWidth: width,
    optionDescription: plain,
    argumentDescription: plain,
  });
}

function groupText({ title, commands }: (typeof COMMAND_GROUPS)[number]): string {
  const lines = commands.map((spec) => {
    const operands = declared(spec).usage().replace('[options]', '').trim();
    return `  ${`${spec.name} ${operands}`.padEnd(TERM_WIDTH)}  ${spec.summary}`;
  });
  return `${title}:\n${lines.join('\n')}`;
}

function firstScreen(): string {
  return [TAGLINE, exampleText('Examples', FIRST_STEPS), groupText(COMMAND_GROUPS[0])].join('\n\n');
}

/** What a call with no arguments prints. It fits a small terminal. */
export function welcome(): string {
  const more = COMMAND_GROUPS.slice(1).map(
    ({ title, commands }) =>
      `${`${title}:`.padEnd(TERM_WIDTH + 4)}${commands.map(({ name }) => name).join(', ')}`,
  );
  const options = `${'Options:'.padEnd(TERM_WIDTH + 4)}see "minesweeper --help"`;
  return `${firstScreen()}\n\n${[...more, options].join('\n')}\n`;
}

export function programHelp(width: number): string {
  const helper = helperFor(width);
  const command = sharedCommand();
  const termWidth = helper.longestOptionTermLength(command, helper);
  const options = helper
    .visibleOptions(command)
    .map((option) =>
      helper.formatItem(helper.optionTerm(option), termWidth, option.description, helper),
    );
  const groups = COMMAND_GROUPS.slice(1).map(groupText);
  return `${[firstScreen(), ...groups, `Options of every command:\n${options.join('\n')}`, FOOTER].join('\n\n')}\n`;
}

/** The help of a command that is set up with all of its options. */
export function commandHelp(spec: CommandSpec, command: CommandUnknownOpts, width: number): string {
  const { summary, details, aliases, examples } = spec;
  const also = aliases ? ` It also answers to ${listed(aliases, 'and')}.` : '';
  command.description(
    `${capitalised(summary)}. ${details}${also}\n\n${exampleText('Examples', examples)}`,
  );
  const helper = helperFor(width);
  return helper.formatHelp(command, helper);
}
