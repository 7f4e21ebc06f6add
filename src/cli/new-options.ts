import { Argument, Command, type OptionValues } from 'commander';
import { MAX_GRID_SIZE } from '../engine/grid.ts';
import type { FirstClear } from '../engine/position.ts';
import { FIRST_CLEAR_RULES } from '../engine/position.ts';
import { DEFAULT_SIZE, LOGIC_LEVELS, PRESET_NAMES } from '../engine/settings.ts';
import { GameError } from '../errors.ts';
import { parseBoard } from '../formats/board.ts';
import { looksLikeMbf, parseMbf } from '../formats/mbf.ts';
import { decodeText } from '../formats/text.ts';
import { checkSize, parsePlace } from '../formats/values.ts';
import type { NewOptions } from '../game/new-game.ts';
import { checkBoardAlone, type DealOptions } from '../game/new-game.ts';
import type { StartOptions } from '../session/saves.ts';
import { flagOf, quoted } from '../words.ts';
import { refuseEmptyArguments, sortArguments, throwing } from './arguments.ts';
import { parseInput } from './input.ts';
import type { Io } from './io.ts';
import type { BareCommand, ParsedOption } from './options.ts';
import { addSharedOptions, choiceOption, type GivenOptions, wholeOption } from './options.ts';
import { asUsageError } from './usage-errors.ts';

const SIZES = `${PRESET_NAMES.join(', ')} or ROWSxCOLS`;
const SIDE_HELP = `1 to ${MAX_GRID_SIZE} (default: ${DEFAULT_SIZE.rows})`;

export type Sizing = Pick<DealOptions, 'preset' | 'rows' | 'cols'>;

/** The options that describe a board, as they were typed. */
export type GivenBoardOptions = Pick<
  NewOptions,
  | 'preset'
  | 'rows'
  | 'cols'
  | 'bombs'
  | 'seed'
  | 'firstClear'
  | 'logic'
  | 'start'
  | 'gameId'
  | 'autoFinish'
> & {
  /** False for `--no-guess`. */
  readonly guess: boolean;
  /** The path of a file. */
  readonly board?: string;
};

/** `new` or `simulate`, whose operand is the size. */
type BoardCommand<Own extends OptionValues, Shared extends OptionValues> = Command<
  [Sizing | undefined],
  Own & GivenBoardOptions,
  Shared
>;

/** Parses `expert` or `9x12`. */
function parseSizing(text: string): Sizing {
  const word = text.trim().toLowerCase();
  const preset = PRESET_NAMES.find((name) => name === word);
  if (preset) return { preset };
  const [, rows, cols] = /^(\d+)[x\u00d7](\d+)$/.exec(word)?.map(Number) ?? [];
  if (rows === undefined)
    throw new GameError('usage', `A size is ${SIZES}, such as 9x12, not ${quoted(text)}.`);
  checkSize({ rows, cols });
  return { rows, cols };
}

export function firstClearOption(help: string): ParsedOption<'--first-clear <rule>', FirstClear> {
  return choiceOption('--first-clear <rule>', help, FIRST_CLEAR_RULES);
}

/**
 * Adds the options that describe a board, for `new` and `simulate`. Options that are added later
 * stand with the less common ones.
 */
export function withBoardOptions<Own extends OptionValues, Shared extends OptionValues>(
  command: Command<[], Own, Shared>,
): BoardCommand<Own, Shared> {
  const size = new Argument('[size]', SIZES).choices(PRESET_NAMES);
  const declared = command
    .addArgument(size.argParser(parseSizing))
    .addOption(bombsOption('fewer than the cells (default: 15% of them)', 1))
    .option('--seed <text>', 'the same seed, settings and first clear give the same board')
    .option('--no-guess', 'a board that logic alone solves from its start cell')
    .addOption(
      choiceOption(
        '--logic <level>',
        'a no-guess board that needs single numbers (easy), pairs of them (medium) or more (hard)',
        LOGIC_LEVELS,
      ),
    )
    .option('--auto-finish', 'win by clearing the last safe cell, with no marks or finish')
    .optionsGroup('More options:')
    .addOption(
      choiceOption(
        '--preset <name>',
        'beginner (9x9, 10 bombs), intermediate (16x16, 40) or expert (16x30, 99)',
        PRESET_NAMES,
      ),
    )
    .addOption(wholeOption('--rows <n>', SIDE_HELP, 1, MAX_GRID_SIZE))
    .addOption(wholeOption('--cols <n>', SIDE_HELP, 1, MAX_GRID_SIZE))
    .addOption(
      firstClearOption('open (default): it opens an area; safe: it is no bomb; any: no help'),
    )
    .option(
      '--start <row,col>',
      'the start cell of --no-guess, or the first clear for a bot (default: the centre)',
      (text) => parsePlace('--start', text),
    )
    .option('--board <file>', 'a given board, as text or .mbf; - for standard input')
    .option('--game-id <id>', "a given board: a game ID or link from Simon Tatham's Mines");
  // The type checker can't work out commander's type for this while `Own` is unknown.
  return declared as unknown as BoardCommand<Own, Shared>;
}

export function bombsOption(
  help: string,
  lowerLimit: number,
): ParsedOption<'--mines, --bombs <n>', number> {
  return wholeOption('--mines, --bombs <n>', help, lowerLimit);
}

/** Converts what was typed after `new` or `simulate` to the library's options, and reads any board. */
export function readDealOptions(
  sizing: Sizing | undefined,
  given: GivenBoardOptions,
  io: Io,
): StartOptions {
  // SIZE stands for --preset, or for --rows and --cols. A given board has a size too.
  const rivals = sizing ? ['board', 'gameId', ...Object.keys(sizing)] : [];
  const rival = rivals.find((name) => name in given);
  if (rival)
    throw new GameError('usage', `The size is given twice. Leave out SIZE or ${flagOf(rival)}.`);
  const options = { ...given, noGuess: !given.guess, ...sizing };
  checkBoardAlone(options);
  const { board: path } = given;
  if (path === undefined) return options;
  const parse = (bytes: Uint8Array) =>
    /\.mbf$/i.test(path) || looksLikeMbf(bytes) ? parseMbf(bytes) : parseBoard(decodeText(bytes));
  return { ...options, board: parseInput('board', path, io, parse) };
}

/** Adds the arguments and options of `new`. */
export function withNewOptions<Shared extends OptionValues>(
  command: BareCommand<Shared>,
): BoardCommand<Pick<StartOptions, 'resume' | 'seal' | 'force'>, Shared> {
  return withBoardOptions(command)
    .option(
      '--resume',
      'keep the saved game if it is on or, with --seed, if it came from that seed',
    )
    .option('--seal', 'hide the bombs in the save, under the key in $MINESWEEPER_KEY')
    .option('--force', 'replace a file that is not a valid save');
}

export interface NewArguments {
  readonly start: StartOptions;
  readonly shared: GivenOptions;
  /** False if there are only options that all commands share. */
  readonly describesGame: boolean;
}

/** Parses such as `expert --no-guess` for the keyboard player and the action, and deals no game. */
export function parseNewArguments(argv: readonly string[], io: Io): NewArguments {
  const command = withNewOptions(throwing(new Command('new')));
  const own = command.options.map((option) => option.attributeName());
  addSharedOptions(command);
  command.helpOption(false);
  const { words, withOperands } = sortArguments(command, argv);
  try {
    refuseEmptyArguments(command.parse(withOperands(words), { from: 'user' }));
    const start = readDealOptions(command.processedArgs[0], command.opts(), io);
    const isGiven = (name: string) => command.getOptionValueSource(name) === 'cli';
    const shared = command.opts() as GivenOptions;
    return { start, shared, describesGame: words.length > 0 || own.some(isGiven) };
  } catch (error) {
    throw asUsageError(error, command);
  }
}
