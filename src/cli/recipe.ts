import { randomBytes } from 'node:crypto';
import type { Recipe } from '../autoplay/deal.ts';
import type { Board } from '../engine/bombs.ts';
import { cellAt, countCells, MAX_GRID_SIZE } from '../engine/grid.ts';
import { FIRST_CLEAR_RULES } from '../engine/player-view.ts';
import { checkBombs, checkSeed, DEFAULT_SIZE, defaultBombs, PRESETS } from '../engine/settings.ts';
import { GameError, locate } from '../errors.ts';
import { parseBoard } from '../formats/board.ts';
import { parseGameId } from '../formats/game-id.ts';
import { decodeText } from '../formats/lines.ts';
import { looksLikeMbf, parseMbf } from '../formats/mbf.ts';
import { parsePlace } from '../formats/values.ts';
import { type Call, type OptionSpec, optionValue, type RawOptions } from './command.ts';
import { readInputFile } from './inputs.ts';
import { choice, PIPE, someText, whole } from './options.ts';

/** The options that say what game to make, for `new` and `simulate`. */
export const RECIPE_OPTIONS: readonly OptionSpec[] = [
  ['--preset <name>', 'beginner (9x9, 10 bombs), intermediate (16x16, 40) or expert (16x30, 99)'],
  ['--rows <n>', `1 to ${MAX_GRID_SIZE} (default: ${DEFAULT_SIZE.rows})`],
  ['--cols <n>', `1 to ${MAX_GRID_SIZE} (default: ${DEFAULT_SIZE.cols})`],
  ['--bombs <n>', 'fewer than the cells (default: 15% of them)'],
  ['--seed <text>', 'the same seed and settings always give the same game'],
  ['--first-clear <rule>', 'open (default): it opens an area; safe: it is no bomb; any: no help'],
  ['--no-guess', 'a board that logic alone solves from its start cell'],
  ['--start <row,col>', 'the start cell of --no-guess (default: the centre)'],
  ['--board <file>', 'a given board: rows of x and . or an .mbf file; - for standard input'],
  ['--game-id <id>', "a given board: a game ID from Simon Tatham's Mines"],
];

/** What a given board settles by itself. */
const BOARD_FLAGS = ['--game-id', '--board', '--preset', '--rows', '--cols', '--bombs', '--start'];
const PRESET_NAMES = Object.keys(PRESETS) as (keyof typeof PRESETS)[];

/** A seed that nobody can guess. */
export function drawSeed(): string {
  return randomBytes(12).toString('hex');
}

/** The seed that a call names, if any. */
export function chosenSeed(raw: RawOptions): string | undefined {
  return optionValue(raw, '--seed', (_, seed) => {
    checkSeed(seed);
    return seed;
  });
}

function readBoard(path: string, { io }: Call): Board {
  const bytes = readInputFile('board', path, io);
  try {
    return /\.mbf$/i.test(path) || looksLikeMbf(bytes)
      ? parseMbf(bytes)
      : parseBoard(decodeText(bytes));
  } catch (error) {
    throw locate(error, `The board ${path === PIPE ? 'on standard input' : path}`, 'bad-board');
  }
}

function readGameId(id: string): Board {
  try {
    return parseGameId(id);
  } catch (error) {
    throw locate(error, 'The game ID', 'bad-game-id');
  }
}

function givenBoard(call: Call): Board | undefined {
  const { raw } = call;
  if (raw.board === undefined && raw.gameId === undefined) return undefined;
  const flags = BOARD_FLAGS.filter((flag) => optionValue(raw, flag, someText) !== undefined);
  const [source, other = raw.guess === false ? '--no-guess' : undefined] = flags;
  if (other)
    throw new GameError('usage', `${source} gives the whole board, so leave out ${other}.`);
  return source === '--board' ? readBoard(String(raw.board), call) : readGameId(String(raw.gameId));
}

/** The game that the options of a call describe, checked. */
export function recipeOf(call: Call): Recipe {
  const { raw } = call;
  const firstClear = optionValue(raw, '--first-clear', choice(FIRST_CLEAR_RULES));
  const board = givenBoard(call);
  if (board) {
    return {
      ...board,
      bombs: countCells(board.answerGrid, 1),
      firstClear: firstClear ?? 'any',
      noGuess: false,
    };
  }
  const preset = optionValue(
    raw,
    '--preset',
    (flag, text) => PRESETS[choice(PRESET_NAMES)(flag, text)],
  );
  const rows = optionValue(raw, '--rows', whole(1, MAX_GRID_SIZE)) ?? (preset ?? DEFAULT_SIZE).rows;
  const cols = optionValue(raw, '--cols', whole(1, MAX_GRID_SIZE)) ?? (preset ?? DEFAULT_SIZE).cols;
  const size = { rows, cols };
  const bombs = optionValue(raw, '--bombs', whole(1)) ?? preset?.bombs ?? defaultBombs(size);
  checkBombs(size, bombs);
  const noGuess = raw.guess === false;
  const place = optionValue(raw, '--start', parsePlace);
  if (place && !noGuess) {
    throw new GameError('usage', '--start is for a board that needs no guess. Add --no-guess.');
  }
  const start = noGuess ? cellAt(size, place ?? { row: rows >> 1, col: cols >> 1 }) : undefined;
  return { rows, cols, bombs, firstClear: firstClear ?? 'open', noGuess, start };
}
