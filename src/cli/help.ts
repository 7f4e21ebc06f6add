import { type CommandUnknownOpts, Help } from 'commander';
import { USUAL_WIDTH } from '../render/text/layout.ts';
import { capitalised, listed } from '../words.ts';
import { type Io, statedWidth } from './io.ts';

/**
 * Shell lines, each with a comment on what it does. Interactive zsh reads the comment as arguments,
 * so it has no quote or pattern, and the line ends with a command of ours.
 */
type Examples = readonly (readonly [line: string, comment: string])[];

/** A line of a list in two columns. */
type Entry = readonly [term: string, meaning: string];

const TAGLINE = 'Minesweeper for shells, pipes and CI logs: one command, one move.';

const FIRST_STEPS: Examples = [
  ['minesweeper new', 'start a game'],
  ['minesweeper clear 4 5', 'clear row 4, column 5, counted from 0'],
  ['minesweeper mark 0 3', 'mark a bomb'],
  ['minesweeper finish', 'win, once every cell is cleared or marked'],
];

const SYMBOLS: readonly Entry[] = [
  ['o', 'a hidden cell'],
  ['1 to 8', 'how many of the cells around it are bombs'],
  ['blank', 'none of them is a bomb'],
  ['M', 'a cell that you marked as a bomb'],
  ['[ ]', 'the cursor, where a move with no cell is made'],
  ['x', 'a bomb, shown after a loss'],
];

const HOW_TO_WIN =
  'Clear every safe cell, mark every bomb, and then finish. The first clear is safe. Clearing a bomb loses, and so does a finish while an o is left.';

const MORE_HELP: readonly Entry[] = [
  ['minesweeper help COMMAND', "a command's options and examples"],
  ['minesweeper help options', 'shared options, such as --json, and exit codes'],
  ['minesweeper-keys', 'play by keyboard'],
];

const EXIT_CODES: readonly Entry[] = [
  ['0', 'done, even if the game is lost'],
  ['1', 'refused by the rules'],
  ['2', 'bad usage or input'],
  ['3', 'trouble with the save or its key'],
  ['4', 'the game is lost, with --fail-on-loss'],
  ['5', 'the output could not be written, or a bug'],
  ['6', 'refused halfway on a sealed game; the earlier moves are saved'],
];

/** The page of `minesweeper help options`. */
export const OPTIONS_TOPIC = 'options';

const JSON_POINTER = 'For the fields of --json, see "minesweeper help show".';
const SHARED_OPTIONS_POINTER =
  'For shared options, such as --save and --json, see "minesweeper help options".';

const MAX_WIDTH = 100;
/** A column that is narrower than this is left for the terminal to break. */
const MIN_WIDTH_TO_WRAP = 12;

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

/** Returns a title, and below it two columns, of which the second wraps. */
function listText(title: string, entries: readonly Entry[], helper: Help): string {
  const width = Math.max(...entries.map(([term]) => term.length));
  const lines = entries.map(([term, meaning]) => helper.formatItem(term, width, meaning, helper));
  return `${title}:\n${lines.join('\n')}`;
}

function page(...paragraphs: string[]): string {
  return `${paragraphs.join('\n\n')}\n`;
}

/** Returns the seven commands of the simple game, each with its summary, and then the names of the others. */
function commandLists(program: CommandUnknownOpts, helper: Help): [game: string, others: string] {
  const [[title, commands], ...others] = groupsOf(program);
  const termOf = (command: CommandUnknownOpts) =>
    `${command.name()} ${command.usage().replace('[options]', '').trim()}`;
  const game = commands.map((command): Entry => [termOf(command), command.summary()]);
  const names = others.map(
    ([title, all]): Entry => [title, all.map((one) => one.name()).join(', ')],
  );
  return [listText(title, game, helper), listText('Other commands', names, helper)];
}

/** Returns commander's formatter, set up for the width of the output. */
function helperFor({ stdout, env }: Io): Help {
  // Our descriptions already name their choices and defaults, so commander must not add them.
  const plain = ({ description }: { description: string }) => description;
  return Object.assign(new Help(), {
    helpWidth: Math.min(statedWidth(stdout, env) ?? USUAL_WIDTH, MAX_WIDTH),
    minWidthToWrap: MIN_WIDTH_TO_WRAP,
    optionDescription: plain,
    argumentDescription: plain,
    commandDescription,
  });
}

function paragraph(text: string, helper: Help, indent = ''): string {
  const wrapped = helper.boxWrap(text, (helper.helpWidth ?? USUAL_WIDTH) - indent.length);
  return wrapped.replace(/^/gm, indent);
}

/** Returns what a call with no arguments prints. It fits a small terminal. */
export function welcome(program: CommandUnknownOpts, io: Io): string {
  const helper = helperFor(io);
  const lists = commandLists(program, helper);
  const pointer = paragraph('To learn how to win, see "minesweeper --help".', helper);
  return page(paragraph(TAGLINE, helper), exampleText(FIRST_STEPS), ...lists, pointer);
}

function programHelp(program: CommandUnknownOpts, helper: Help): string {
  const [game, others] = commandLists(program, helper);
  return page(
    paragraph(TAGLINE, helper),
    exampleText(FIRST_STEPS),
    game,
    listText('The board', SYMBOLS, helper),
    `To win:\n${paragraph(HOW_TO_WIN, helper, '  ')}`,
    others,
    listText('More help', MORE_HELP, helper),
  );
}

/** Returns the page of the options that every command takes, and of the exit codes. */
export function optionsHelp(program: CommandUnknownOpts, io: Io): string {
  const helper = helperFor(io);
  const options = helper
    .visibleOptions(program)
    .map((option): Entry => [helper.optionTerm(option), option.description]);
  return page(
    listText('Options of every command', options, helper),
    listText('Exit codes', EXIT_CODES, helper),
    paragraph(JSON_POINTER, helper),
  );
}

function commandDescription(command: CommandUnknownOpts): string {
  const aliases = command.aliases();
  const also = aliases.length > 0 ? ` It also answers to ${listed(aliases, 'and')}.` : '';
  // The aliases end the first paragraph.
  const description = command.description().replace('\n', `${also}\n`);
  return `${capitalised(command.summary())}. ${description}`;
}

/** Returns the `--help` of the program or of one command. */
export function helpText(command: CommandUnknownOpts, io: Io): string {
  const helper = helperFor(io);
  if (!command.parent) return programHelp(command, helper);
  Object.assign(helper, {
    commandUsage: () => `minesweeper ${command.name()} ${command.usage()}`,
    visibleOptions: () => [...command.options],
  });
  return `${helper.formatHelp(command, helper)}\n${paragraph(SHARED_OPTIONS_POINTER, helper)}\n`;
}
