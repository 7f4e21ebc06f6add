import * as v from 'valibot';
import { fileStore } from '#save-file';
import type { Analyst } from './analysis/answers.ts';
import type { PositionInput } from './analysis/given-position.ts';
import { examinePosition } from './analysis/given-position.ts';
import { reviewGame } from './analysis/review.ts';
import { makeMove } from './engine/actions.ts';
import { MAX_GRID_SIZE } from './engine/grid.ts';
import { FIRST_CLEAR_RULES } from './engine/position.ts';
import { LOGIC_LEVELS, type Logic, PRESET_NAMES } from './engine/settings.ts';
import type { View } from './engine/view.ts';
import { GameError } from './errors.ts';
import { FLAG, oneOf, PLACE, TEXT, wholeFrom } from './formats/shapes.ts';
import { autoplay } from './game/autoplay.ts';
import { check, checkedPlace, checkOptions, checkView } from './game/checks.ts';
import { Game, gameFromSave } from './game/game.ts';
import type { NewOptions } from './game/new-game.ts';
import { prepareDeal, resumes, userKeyOf } from './game/new-game.ts';
import { FORMATS, type Format, rendererOf } from './render/render.ts';
import type { Report } from './render/report.ts';
import { themeOf } from './render/text/theme.ts';
import { EXPORT_FORMS, type ExportForm, exportAs } from './session/exports.ts';
import { outcomeReport, viewReport } from './session/reports.ts';
import { runOf } from './session/run.ts';
import { restoreGame, startGame, updateGame } from './session/saves.ts';
import type { Hint, Nudge, Odds, Review } from './solver/conclusions.ts';

// The public library. Each function validates its arguments, and hands over to the floors below.

export type { PositionInput } from './analysis/given-position.ts';
export type { Move, MoveResult } from './engine/actions.ts';
export type { Place, Side } from './engine/grid.ts';
export type { FirstClear, Status } from './engine/position.ts';
export type { Logic, Preset } from './engine/settings.ts';
export type { View } from './engine/view.ts';
export { type ErrorCode, GameError } from './errors.ts';
export type { Game, ResetOptions } from './game/game.ts';
export type { NewOptions } from './game/new-game.ts';
export type { Format } from './render/render.ts';
export type { ExportForm } from './session/exports.ts';
export type {
  Assumption,
  Grade,
  GradedClear,
  Group,
  Hint,
  Nudge,
  Odds,
  ProofStep,
  Review,
} from './solver/conclusions.ts';

/** The options of `printGrid` and `run`. */
export interface PrintOptions {
  /** The default is `text`. */
  readonly format?: Format;
  /** Colours `text` for a terminal or a CI log. The default is false. */
  readonly color?: boolean;
}

/** What `run` returns. */
export interface RunResult {
  /** What the command's `run --no-menu` prints. */
  readonly output: string;
  /** The refusal that ended a script on a sealed game, after it had uncovered a cell. Its moves stay. */
  readonly stop?: GameError;
}

/** The options of `auto`. */
export interface AutoOptions {
  /** Stop before a guess, and so never lose. */
  readonly noGuess?: boolean;
  /** Make every move that this level of logic proves, and no other. */
  readonly logic?: Logic;
  /** Stop after this many moves. */
  readonly steps?: number;
}

/** The options for a save on disk. */
export interface SaveOptions {
  /** The key of a sealed game. The default is `$MINESWEEPER_KEY`. */
  readonly key?: string;
  /** How many seconds to wait for a busy save. The default is 30. */
  readonly wait?: number;
}

const GAME = v.custom((value) => value instanceof Game, 'a game');
const PATH = v.pipe(v.string('a path'), v.regex(/^[^\0]+$/, 'a path'));
const SECONDS = v.pipe(v.number('a number of seconds'), v.minValue(0, 'a number of seconds'));
const NEW_SHAPES: Record<keyof NewOptions, v.GenericSchema> = {
  preset: oneOf(PRESET_NAMES),
  rows: wholeFrom(1, MAX_GRID_SIZE),
  cols: wholeFrom(1, MAX_GRID_SIZE),
  bombs: wholeFrom(1),
  seed: TEXT,
  firstClear: oneOf(FIRST_CLEAR_RULES),
  noGuess: FLAG,
  logic: oneOf(LOGIC_LEVELS),
  start: PLACE,
  board: TEXT,
  gameId: TEXT,
  autoFinish: FLAG,
  resume: FLAG,
  seal: FLAG,
  key: TEXT,
};

/** Deals a game. With `resume`, it returns `saved` instead if that is to be kept. */
export function newGame(options: NewOptions = {}, saved?: Game): Game {
  checkOptions(options, NEW_SHAPES);
  const deal = prepareDeal(options);
  if (saved && options.resume) check('game', saved, GAME);
  return saved && resumes(saved, options) ? saved : deal();
}

function analystOf(position: PositionInput): Analyst {
  return examinePosition(position, 'simplest first').analyst;
}

/** Returns the best next move: a proved one, or else the best guess. */
export function hint(position: PositionInput): Hint {
  return analystOf(position).hint().hint;
}

/** Says whether a move is proved, and from which numbers. It gives nothing of that move away. */
export function nudge(position: PositionInput): Nudge {
  return analystOf(position).nudge().nudge;
}

/** Returns what is known of one hidden cell, and why. Throws for a cell that is clear. */
export function explain(position: PositionInput, row: number, col: number): Hint {
  return analystOf(position).explain(checkedPlace(row, col)).hint;
}

/** Returns each cell's chance of being a bomb. Throws for a position that no layout fits. */
export function odds(position: PositionInput): Odds {
  return analystOf(position).odds().odds;
}

/** Grades each clear by what the player could see. It reveals nothing about a game in progress. */
export function review(game: Game): Review {
  check('game', game, GAME);
  return reviewGame(game).review;
}

/** Validates the options now, and returns a function that draws a report by them. */
function printerFor(options: PrintOptions): (report: Report) => string {
  checkOptions(options, { format: oneOf(FORMATS), color: FLAG });
  const { render } = rendererOf(options.format ?? 'text');
  return (report) => render(report, { theme: themeOf(options.color) });
}

/** Returns a view in one of the command's formats, as `show --no-menu` prints it. */
export function printGrid(view: View, options: PrintOptions = {}): string {
  checkView(view);
  return printerFor(options)(viewReport(view));
}

/**
 * Plays a script such as `clear 3 4; hint`, as the command's `run` does. A refusal throws and changes
 * nothing, unless it is returned as `stop`.
 */
export function run(game: Game, script: string, options: PrintOptions = {}): RunResult {
  check('game', game, GAME);
  check('script', script, TEXT);
  const print = printerFor(options);
  const steps = runOf(script);
  if (steps.kind === 'look') return { output: print(steps.lookAt(game)) };
  const outcome = steps.play(game);
  const output = print(outcomeReport(game, outcome));
  return outcome.stop ? { output, stop: outcome.stop } : { output };
}

/** Lets the solver play, and returns the moves that it made, as lines of a script. */
export function auto(game: Game, options: AutoOptions = {}): string[] {
  check('game', game, GAME);
  checkOptions(options, { noGuess: FLAG, logic: oneOf(LOGIC_LEVELS), steps: wholeFrom(1) });
  const { turn } = game;
  autoplay(game, options);
  return game.history(turn).map(makeMove);
}

/** Returns what the command's `export --as` prints. Every form but `moves` gives the bombs away. */
export function exportGame(game: Game, form: 'mbf'): Uint8Array;
export function exportGame(game: Game, form: Exclude<ExportForm, 'mbf'>): string;
export function exportGame(game: Game, form: ExportForm): string | Uint8Array;
export function exportGame(game: Game, form: ExportForm): string | Uint8Array {
  check('game', game, GAME);
  check('form', form, oneOf(EXPORT_FORMS));
  return exportAs(game, form);
}

/** Parses the text of a save. Without its key, a sealed game is read-only. */
export function parseSave(text: string, options: Pick<SaveOptions, 'key'> = {}): Game {
  check('text', text, TEXT);
  checkOptions(options, { key: TEXT });
  return gameFromSave(text.replace(/^\ufeff/, ''), userKeyOf(options));
}

/** Returns the text of a game's save. Unless the game is sealed, that text shows the bombs. */
export function makeSave(game: Game): string {
  check('game', game, GAME);
  return game.toSave();
}

/** Starts a game in a file, as the command's `new` does. `force` replaces an invalid save. */
export function newSave(
  path: string,
  options: NewOptions & SaveOptions & { readonly force?: boolean } = {},
): Game {
  check('path', path, PATH);
  checkOptions(options, { ...NEW_SHAPES, wait: SECONDS, force: FLAG });
  return startGame(fileStore(path, options.wait), options).game;
}

/**
 * Loads a save, calls `change` and writes the game back, under the command's lock. Returns what
 * `change` returns, which must not be a promise. If `change` throws, nothing is written.
 */
export function updateSave<Result>(
  path: string,
  change: (game: Game) => Result,
  options: SaveOptions = {},
): Result {
  check('path', path, PATH);
  check('change', change, v.function('a function'));
  checkOptions(options, { key: TEXT, wait: SECONDS });
  return updateGame(fileStore(path, options.wait), options, (game) => {
    const result = change(game);
    if (typeof (result as PromiseLike<unknown> | undefined)?.then !== 'function') return result;
    // The caller never gets this promise, so its rejection would otherwise end the process.
    Promise.resolve(result).catch(() => {});
    throw new GameError(
      'usage',
      '`change` returned a promise, whose moves would come too late to be saved.',
    );
  }).result;
}

/** Swaps a save with the game that `newSave` or a `reset` last replaced in it, and returns that. */
export function restoreSave(path: string, options: SaveOptions = {}): Game {
  check('path', path, PATH);
  checkOptions(options, { key: TEXT, wait: SECONDS });
  return restoreGame(fileStore(path, options.wait), options).game;
}
