import { GameError } from '../errors.ts';
import { readSave, writeSave } from '../formats/save/save.ts';
import { type Check, check, checkOptions, FLAG, TEXT } from '../game/checks.ts';
import { userKeyOf } from '../game/deal.ts';
import { Game, sessionOf } from '../game/game.ts';
import { changeGame, startGame } from '../game/saves.ts';
import { fileSlot } from '../store/save-file.ts';
import { NEW_CHECKS, type NewOptions } from './new-game.ts';

/** How to get at a save on disk. */
export interface SaveOptions {
  /** The key of a sealed game. The default is `$MINESWEEPER_KEY`. */
  readonly key?: string;
  /** How many seconds to wait for a busy save. The default is 30. */
  readonly wait?: number;
}

const PATH: Check = {
  expected: 'a path',
  passes: (value) => typeof value === 'string' && /^[^\0]+$/.test(value),
};
const SECONDS: Check = {
  expected: 'a number of seconds',
  passes: (value) => typeof value === 'number' && value >= 0,
};
const FUNCTION: Check = { expected: 'a function', passes: (value) => typeof value === 'function' };

/** The game in a save's text. Without its key, a sealed game can only be looked at. */
export function parseSave(text: string, options: Pick<SaveOptions, 'key'> = {}): Game {
  check('text', text, TEXT);
  checkOptions(options, { key: TEXT });
  return new Game(readSave(text.replace(/^\ufeff/, ''), userKeyOf(options)));
}

/** A game as the text of a save. Unless the game is sealed, that holds the answer. */
export function makeSave(game: Game): string {
  return writeSave(sessionOf(game));
}

/**
 * Loads a save, calls `change` and writes the game back, under the command's lock. Returns what
 * `change` does, which must not be a promise. If it throws, nothing is written.
 */
export function updateSave<Result>(
  path: string,
  change: (game: Game) => Result,
  options: SaveOptions = {},
): Result {
  check('path', path, PATH);
  check('change', change, FUNCTION);
  checkOptions(options, { key: TEXT, wait: SECONDS });
  return changeGame(fileSlot(path, options.wait), options, (game) => {
    const result = change(game);
    if (!(result instanceof Promise)) return result;
    throw new GameError(
      'usage',
      '`change` returned a promise, whose moves would come too late to be saved.',
    );
  });
}

/** Starts a game in a save, as the command's `new` does. `force` replaces a file that is no save. */
export function newSave(
  path: string,
  options: NewOptions & SaveOptions & { readonly force?: boolean } = {},
): Game {
  check('path', path, PATH);
  checkOptions(options, { ...NEW_CHECKS, wait: SECONDS, force: FLAG });
  return startGame(fileSlot(path, options.wait), options).game;
}
