import { defaultKey } from '#platform';
import { deriveKeys, type Seal, type SealKeys } from '#seal';
import { type Origin, revealOf } from '../engine/bombs.ts';
import type { Board, GivenBoard } from '../engine/grid.ts';
import { centreOf, countCells, type Place, placeOf } from '../engine/grid.ts';
import type { FirstClear } from '../engine/position.ts';
import type { Logic, Settings } from '../engine/settings.ts';
import { DEFAULT_SIZE, defaultBombs, PRESETS, type Preset } from '../engine/settings.ts';
import { initGrids } from '../engine/state.ts';
import { optionError, parsing, within } from '../errors.ts';
import { parseBoard } from '../formats/board.ts';
import { parseGameId } from '../formats/game-id.ts';
import { checkBombs, checkedCell, checkSeed } from '../formats/values.ts';
import { hyphenated, listed } from '../words.ts';
import { dealSecret, keysOf, type Recipe, randomSeed } from './deal.ts';
import { Game } from './game.ts';

/** The options of the command's `new`. */
export interface NewOptions {
  /** A classic size. `rows`, `cols` and `bombs` override it. */
  readonly preset?: Preset;
  /** 1 to 1000. The default is 10. */
  readonly rows?: number;
  /** 1 to 1000. The default is 10. */
  readonly cols?: number;
  /** The default is 15% of the cells. */
  readonly bombs?: number;
  /** The same seed, settings and first clear always give the same board. */
  readonly seed?: string;
  /** The default is `open`, or `any` on a given board. */
  readonly firstClear?: FirstClear;
  /** A board that logic alone solves from its start cell. */
  readonly noGuess?: boolean;
  /** A no-guess board that needs exactly this much logic. */
  readonly logic?: Logic;
  /** The start cell of `noGuess`. The default is the centre. */
  readonly start?: Place;
  /** A given board, as text: rows of `x` and `.`, or another notation. */
  readonly board?: string;
  /** A given board: a game ID from Simon Tatham's Mines, or a link that holds one. */
  readonly gameId?: string;
  /** Clearing the last safe cell wins. */
  readonly autoFinish?: boolean;
  /** Keep the saved game if it is in progress or, with `seed`, if it was dealt from that seed. */
  readonly resume?: boolean;
  /** Make a game whose save can be public. */
  readonly seal?: boolean;
  /** The key of a sealed game. The default is `$MINESWEEPER_KEY`. */
  readonly key?: string;
}

/** `NewOptions` inside the program, where a board from a file is already parsed. */
export interface DealOptions extends Omit<NewOptions, 'board'> {
  readonly board?: string | Board;
}

/** The options that describe a random board. */
const RANDOM_BOARD = ['preset', 'rows', 'cols', 'bombs', 'start', 'noGuess', 'logic'] as const;
const BOARD_OPTIONS = ['gameId', 'board', ...RANDOM_BOARD] as const;

/** Throws if a given board comes with options that it would override. */
export function checkBoardAlone(options: DealOptions): void {
  if (options.board === undefined && options.gameId === undefined) return;
  const [source, other] = BOARD_OPTIONS.filter((name) => (options[name] ?? false) !== false);
  if (other) throw optionError`${source} gives the whole board, so leave out ${other}.`;
}

function givenBoard(options: DealOptions): GivenBoard | undefined {
  const { board, gameId } = options;
  checkBoardAlone(options);
  if (gameId !== undefined) return within('The game ID', () => parseGameId(gameId));
  return typeof board === 'string' ? within('The board', () => parseBoard(board)) : board;
}

/** Combines options, whose types must be valid, into a recipe. Throws if they conflict. */
export function makeRecipe(options: DealOptions): Recipe {
  const { logic, autoFinish = false, seal: isSealed = false } = options;
  const noGuess = options.noGuess === true || logic !== undefined;
  const board = givenBoard(options);
  const preset = options.preset && PRESETS[options.preset];
  const usual = preset ?? DEFAULT_SIZE;
  const { rows = usual.rows, cols = usual.cols } = board ?? options;
  const size = { rows, cols };
  const bombs = board
    ? countCells(board.answerGrid, 1)
    : (options.bombs ?? preset?.bombs ?? defaultBombs(size));
  parsing('usage', () => checkBombs(size, bombs));
  if (options.start && !noGuess)
    throw optionError`${'start'} is for a board that needs no guess. Add ${'noGuess'}.`;
  const start = noGuess ? checkedCell(size, options.start ?? centreOf(size)) : board?.start;
  const firstClear = options.firstClear ?? (board ? 'any' : 'open');
  const settings = { rows, cols, bombs, firstClear, start, noGuess, logic, autoFinish, isSealed };
  return { settings, answerGrid: board?.answerGrid };
}

/** Returns the options that deal a random game with some settings. The inverse of `makeRecipe`. */
export function optionsOf(settings: Settings): DealOptions {
  const { start, isSealed, ...rest } = settings;
  return {
    ...rest,
    seal: isSealed,
    start: rest.noGuess && start !== undefined ? placeOf(settings, start) : undefined,
  };
}

/** Returns the key that the caller gave, or else the one in the environment. */
export function userKeyOf({ key }: { readonly key?: string }): string {
  return key ?? defaultKey();
}

/** @internal Deals the game of a recipe. A sealed one needs `keys`. */
export function dealGame(recipe: Recipe, origin: Origin, keys?: SealKeys): Game {
  const secret = dealSecret(recipe, origin, keys);
  const state = initGrids(recipe.settings, revealOf(secret));
  const seal: Seal = keys ? { kind: 'unlocked', keys } : { kind: 'none' };
  return new Game({ state, secret, seal, userFields: new Map() });
}

/** Deals a game, which may be slow. */
export type Dealer = () => Game;

/** Validates the options now, and returns a function that deals their game. */
export function prepareDeal(options: DealOptions): Dealer {
  const { seed, seal } = options;
  if (seed !== undefined) parsing('usage', () => checkSeed(seed));
  const recipe = makeRecipe(options);
  const keys = seal ? keysOf(deriveKeys(userKeyOf(options))) : undefined;
  const seedDrawn = seed === undefined && !recipe.answerGrid;
  return () => dealGame(recipe, { seed: seedDrawn ? randomSeed() : seed, seedDrawn }, keys);
}

/** Returns whether `resume` keeps a saved game. */
export function resumes(saved: Game, { resume, seed }: DealOptions): boolean {
  if (!resume) return false;
  return seed === undefined ? saved.status === 'playing' : saved.secret().origin.seed === seed;
}

/** @internal Returns a sentence if a resumed game has other settings than the options ask for. */
export function resumeNote({ settings }: Game, options: DealOptions): string {
  const asked = [...BOARD_OPTIONS, 'firstClear', 'autoFinish', 'seal'] as const;
  if (!options.resume || !asked.some((name) => options[name])) return '';
  const names = Object.entries(makeRecipe(options).settings)
    .filter(([name, wanted]) => settings[name as keyof Settings] !== wanted)
    .map(([name]) => (name === 'isSealed' ? 'seal' : hyphenated(name)));
  if (names.length === 0) return '';
  return `The saved game has other settings than you asked for: ${listed(names, 'and')}.`;
}
