import { type CommandUnknownOpts, Help } from 'commander';
import { USUAL_WIDTH } from '../render/text/layout.ts';
import { capitalised, listed } from '../words.ts';
import { type Io, statedWidth } from './io.ts';

/**
 * Shell lines, each with a comment on what it does. Interactive zsh reads the comment as arguments,
 * so it has no quote or pattern, and the line ends with a command of ours.
 */
type Examples = readonly (readonly [line: string, comment: string])[];

const TAGLINE = 'Minesweeper for shells, pipes and CI logs: one command, one move.';

const FIRST_STEPS: Examples = [
  ['minesweeper new', 'start a game'],
  ['minesweeper clear 4 5', 'clear row 4, column 5, counted from 0'],
  ['minesweeper mark 0 3', 'mark a bomb'],
  ['minesweeper finish', 'win, once every cell is cleared or marked'],
];

const HOW_TO_PLAY = `The board:
  o is hidden, M is your mark, and [ ] is the cursor. A number counts the bombs
  in the eight cells around it, and a blank has none. x is a bomb, after a loss.
  To win, clear every safe cell, mark every bomb, and finish. Clearing a bomb
  loses, and so does a finish while an o is left. The first clear is safe.`;

const FOOTER = `"minesweeper COMMAND --help" gives a command's options and examples.
"minesweeper show --help" has the fields of --json.
"minesweeper-keys" plays by keyboard.

Exit codes:
  0  done, a loss too        4  lost, with --fail-on-loss
  1  refused by the rules    5  the output could not be written, or a bug
  2  bad usage or input      6  refused halfway on a sealed game
  3  trouble with the save or its key`;

const SHARED_OPTIONS_POINTER =
  'For --save, --format and the other shared options, see "minesweeper --help".';

const TERM_WIDTH = 18;
const MAX_WIDTH = 100;

function exampleText(examples: Examples): string {
  const width = Math.max(...examples.map(([line]) => line.length));
  const lines = examples.map(([line, comment]) => `  ${line.padEnd(width)}  # ${comment}`);
  return `Examples:\n${lines.join('\n')}`;
}

/** Returns a command's description: the sentences that follow its summary, and some examples. */
export function details(sentences: string, ...examples: Examples): string {
  return `${sentences}\n\n${exampleText(examples)}`;
}

type CommandGroup = [title: string, commands: CommandUnknownOpts[]];

/** Returns the commands by their group's title, in the order of their declaration. */
function groupsOf({ commands }: CommandUnknownOpts): CommandGroup[] {
  const inGroup = (title: string) => commands.filter((command) => command.helpGroup() === title);
  const titles = new Set(commands.map((command) => command.helpGroup()));
  return [...titles].map((title) => [title, inGroup(title)]);
}

function groupText([title, commands]: CommandGroup): string {
  const lines = commands.map((command) => {
    const operands = command.usage().replace('[options]', '').trim();
    const term = `${command.name()} ${operands}`;
    return `  ${term.padEnd(TERM_WIDTH)}  ${command.summary()}`;
  });
  return `${title}:\n${lines.join('\n')}`;
}

/** Returns what a call with no arguments prints. It fits a small terminal. */
export function welcome(program: CommandUnknownOpts): string {
  const [first, ...others] = groupsOf(program);
  const line = (title: string, text: string) => `${title}:`.padEnd(TERM_WIDTH + 4) + text;
  const more = others.map(([title, all]) => line(title, all.map((one) => one.name()).join(', ')));
  more.push(line('Options', 'see "minesweeper --help"'));
  return `${[TAGLINE, exampleText(FIRST_STEPS), groupText(first), more.join('\n')].join('\n\n')}\n`;
}

function programHelp(program: CommandUnknownOpts, helper: Help): string {
  const termWidth = helper.longestOptionTermLength(program, helper);
  const options = helper
    .visibleOptions(program)
    .map((option) =>
      helper.formatItem(helper.optionTerm(option), termWidth, option.description, helper),
    );
  const [first, ...others] = groupsOf(program).map(groupText);
  const shared = `Options of every command:\n${options.join('\n')}`;
  const parts = [TAGLINE, exampleText(FIRST_STEPS), first, HOW_TO_PLAY, ...others, shared, FOOTER];
  return `${parts.join('\n\n')}\n`;
}

function commandDescription(command: CommandUnknownOpts): string {
  const aliases = command.aliases();
  const also = aliases.length > 0 ? ` It also answers to ${listed(aliases, 'and')}.` : '';
  // The aliases end the first paragraph.
  const description = command.description().replace('\n', `${also}\n`);
  return `${capitalised(command.summary())}. ${description}`;
}

/** Returns the `--help` of the program or of one command. */
export function helpText(command: CommandUnknownOpts, { stdout, env }: Io): string {
  // Our descriptions already name their choices and defaults, so commander must not add them.
  const plain = ({ description }: { description: string }) => description;
  const helper = Object.assign(new Help(), {
    helpWidth: Math.min(statedWidth(stdout, env) ?? USUAL_WIDTH, MAX_WIDTH),
    optionDescription: plain,
    argumentDescription: plain,
    commandDescription,
    commandUsage: () => `minesweeper ${command.name()} ${command.usage()}`,
  });
  if (!command.parent) return programHelp(command, helper);
  const ownOptions = Object.assign(helper, { visibleOptions: () => [...command.options] });
  return `${helper.formatHelp(command, ownOptions)}\n${SHARED_OPTIONS_POINTER}\n`;
}
