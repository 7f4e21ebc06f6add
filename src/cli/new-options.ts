import { Argument, Command, type OptionValues } from 'commander';
import type { Board } from '../engine/grid.ts';
import { MAX_GRID_SIZE } from '../engine/grid.ts';
import { FIRST_CLEAR_RULES } from '../engine/position.ts';
import { DEFAULT_SIZE, PRESET_NAMES } from '../engine/settings.ts';
import { GameError, within } from '../errors.ts';
import { parseBoard } from '../formats/board.ts';
import { looksLikeMbf, parseMbf } from '../formats/mbf.ts';
import { decodeText } from '../formats/text.ts';
import { checkSize, parsePlace } from '../formats/values.ts';
import type { DealOptions } from '../game/new-game.ts';
import { checkBoardAlone } from '../game/new-game.ts';
import type { StartOptions } from '../game/saves.ts';
import { quoted } from '../words.ts';
import { asUsageError, sortArguments, throwing } from './arguments.ts';
import type { Io } from './io.ts';
import { inputName, readInputFile } from './io.ts';
import type { GivenOptions } from './options.ts';
import {
  choiceOption,
  flagOf,
  parsedOption,
  textOption,
  wholeOption,
  withSharedOptions,
} from './options.ts';

type Sizing = Pick<DealOptions, 'preset' | 'rows' | 'cols'>;

function parseSizing(text: string): Sizing {
  const word = text.trim().toLowerCase();
  const preset = PRESET_NAMES.find((name) => name === word);
  if (preset) return { preset };
  const [, rows, cols] = /^(\d+)[x\u00d7](\d+)$/.exec(word)?.map(Number) ?? [];
  if (rows === undefined) {
    throw new GameError(
      'usage',
      `A size is ${PRESET_NAMES.join(', ')} or ROWSxCOLS, such as 9x12, not ${quoted(text)}.`,
    );
  }
  checkSize({ rows, cols });
  return { rows, cols };
}

export function firstClearOption(help: string) {
  return choiceOption('--first-clear <rule>', help, FIRST_CLEAR_RULES);
}

/**
 * Adds the options that describe a board, for `new` and `simulate`. Options that are added later
 * stand with the less common ones.
 */
export function withBoardOptions<Own extends OptionValues, Shared extends OptionValues>(
  command: Command<[], Own, Shared>,
) {
  const size = new Argument('[size]', 'beginner, intermediate, expert, or ROWSxCOLS').choices(
    PRESET_NAMES,
  );
  return command
    .addArgument(size.argParser(parseSizing))
    .addOption(bombsOption('fewer than the cells (default: 15% of them)', 1))
    .option('--seed <text>', 'the same seed, settings and first clear give the same board')
    .option('--no-guess', 'a board that logic alone solves from its start cell')
    .option('--auto-finish', 'win by clearing the last safe cell, with no marks or finish')
    .optionsGroup('More options:')
    .addOption(
      choiceOption(
        '--preset <name>',
        'beginner (9x9, 10 bombs), intermediate (16x16, 40) or expert (16x30, 99)',
        PRESET_NAMES,
      ),
    )
    .addOption(
      wholeOption(
        '--rows <n>',
        `1 to ${MAX_GRID_SIZE} (default: ${DEFAULT_SIZE.rows})`,
        1,
        MAX_GRID_SIZE,
      ),
    )
    .addOption(
      wholeOption(
        '--cols <n>',
        `1 to ${MAX_GRID_SIZE} (default: ${DEFAULT_SIZE.cols})`,
        1,
        MAX_GRID_SIZE,
      ),
    )
    .addOption(
      firstClearOption('open (default): it opens an area; safe: it is no bomb; any: no help'),
    )
    .addOption(
      parsedOption(
        '--start <row,col>',
        'the start cell of --no-guess (default: the centre)',
        parsePlace,
      ),
    )
    .addOption(textOption('--board <file>', 'a given board, as text or .mbf; - for standard input'))
    .addOption(
      textOption('--game-id <id>', "a given board: a game ID or link from Simon Tatham's Mines"),
    );
}

export function bombsOption(help: string, lowerLimit: number) {
  return wholeOption('--mines, --bombs <n>', help, lowerLimit);
}

type GivenBoardOptions = ReturnType<
  ReturnType<typeof withBoardOptions<Record<never, never>, OptionValues>>['opts']
>;

/** Reads a board from a text or MBF file. */
function readBoard(path: string, io: Io): Board {
  const bytes = readInputFile('board', path, io);
  const isMbf = /\.mbf$/i.test(path) || looksLikeMbf(bytes);
  const parse = () => (isMbf ? parseMbf(bytes) : parseBoard(decodeText(bytes)));
  return within(`The board ${inputName(path)}`, parse);
}

/** Converts what was typed after `new` or `simulate` to the library's options, and reads any board. */
export function readDealOptions(
  sizing: Sizing | undefined,
  given: GivenBoardOptions,
  io: Io,
): StartOptions {
  const { board, gameId } = given;
  const repeated = (['preset', 'rows', 'cols'] as const).find(
    (name) => sizing?.[name] && given[name],
  );
  if (repeated)
    throw new GameError('usage', `The size is given twice. Leave out ${flagOf(repeated)}.`);
  if (sizing && (board ?? gameId) !== undefined) {
    const size = sizing.preset ?? `${sizing.rows}x${sizing.cols}`;
    throw new GameError(
      'usage',
      `${gameId ? '--game-id' : '--board'} gives the whole board, so leave out the size ${size}.`,
    );
  }
  const options = { ...given, noGuess: !given.guess, ...sizing };
  checkBoardAlone(options);
  return board === undefined ? options : { ...options, board: readBoard(board, io) };
}

/** Adds the arguments and options of `new`. */
export function withNewOptions<Shared extends OptionValues>(
  command: Command<[], Record<never, never>, Shared>,
) {
  return withBoardOptions(command)
    .option(
      '--resume',
      'keep the saved game if it is on or, with --seed, if it came from that seed',
    )
    .option('--seal', 'hide the bombs in the save, under the key in $MINESWEEPER_KEY')
    .option('--force', 'replace a file that is not a valid save');
}

/**
 * Parses the arguments of `new` for the keyboard player and the action, without dealing a game.
 * `describesGame` is false if there are only options that all commands share.
 */
export function parseNewArguments(argv: readonly string[], io: Io) {
  const command = withNewOptions(throwing(new Command('new')));
  const own = command.options.map((option) => option.attributeName());
  const full = withSharedOptions(command).helpOption(false);
  const { words, withOperands } = sortArguments(full, argv);
  try {
    full.parse(withOperands(words), { from: 'user' });
  } catch (error) {
    throw asUsageError(error, 'minesweeper new --help');
  }
  const given = full.opts();
  return {
    start: readDealOptions(full.processedArgs[0], given, io),
    shared: given as GivenOptions,
    describesGame:
      words.length > 0 || own.some((name) => full.getOptionValueSource(name) === 'cli'),
  };
}
