import { GameError, within } from '../errors.ts';
import { decodeText } from '../formats/text.ts';
import { type Game, gameFromSave, isUnderWay } from '../game/game.ts';
import type { DealOptions } from '../game/new-game.ts';
import { prepareDeal, resumeNote, resumes, userKeyOf } from '../game/new-game.ts';
import type { LockedSave, SaveStore } from '../store/save-file.ts';
import { describeDeal, describeStatus } from '../wording/moves.ts';
import type { Summary } from './changes.ts';

// Loads and saves a game, whether its save is a file or comes through a pipe.

export interface LoadOptions {
  readonly key?: string;
  /** Refuse a game that is at any other turn. */
  readonly expectTurn?: number;
}

export interface StartOptions extends DealOptions, LoadOptions {
  /** Replace a file that is not a valid save, or a sealed game whose key is lost. */
  readonly force?: boolean;
}

/** A game that was just saved. */
export interface Saved {
  readonly game: Game;
  /** Present if it replaced a game that was under way, which is kept at that turn. */
  readonly replacedTurn?: number;
}

export interface Updated<Result> extends Saved {
  /** What the change returned. */
  readonly result: Result;
}

function parseGame(name: string, bytes: Uint8Array, options: LoadOptions): Game {
  const parse = () => gameFromSave(decodeText(bytes), userKeyOf(options));
  const game = within(`Can't use ${name} as a save`, parse);
  const { expectTurn } = options;
  if (expectTurn === undefined || expectTurn === game.turn) return game;
  throw new GameError('wrong-turn', `The game is at turn ${game.turn}, not ${expectTurn}.`);
}

/** Loads a game for reading. Takes no lock, and needs no key. */
export function loadGame(store: SaveStore, options: LoadOptions): Game {
  return parseGame(store.name, store.read(), options);
}

/** Under the lock: loads the game, applies `change`, and saves. */
export function updateGame<Result>(
  store: SaveStore,
  options: LoadOptions,
  change: (game: Game) => Result,
): Updated<Result> {
  return store.withLock((save) => {
    const bytes = save.read();
    const game = parseGame(store.name, bytes, options);
    game.requireKey();
    const { turn } = game;
    const wasUnderWay = isUnderWay(game);
    const result = change(game);
    const isKept = store.overwrites && wasUnderWay && game.resets.underWay > 0;
    save.write(game.toSave(), isKept ? bytes : undefined);
    return { game, result, replacedTurn: isKept ? turn : undefined };
  });
}

/** Returns the saved game, or undefined if there is none or `force` overrides its errors. */
function gameToReplace(
  store: SaveStore,
  save: LockedSave,
  options: StartOptions,
): Game | undefined {
  const { force, resume, expectTurn } = options;
  if (expectTurn !== undefined) return parseGame(store.name, save.read(), options);
  if (!resume && !store.overwrites) return undefined;
  try {
    const bytes = save.read();
    return bytes.length === 0 ? undefined : parseGame(store.name, bytes, options);
  } catch (error) {
    if (force && error instanceof GameError) return undefined;
    throw error;
  }
}

/** Deals and saves a new game, unless `resume` keeps the saved one. The message says which. */
export function startGame(store: SaveStore, options: StartOptions): Summary & Saved {
  const deal = prepareDeal(options);
  // Deal before locking where possible, so that other calls do not wait for a slow deal.
  const dealt = options.resume ? undefined : deal();
  const create = options.expectTurn === undefined;
  return store.withLock((save) => {
    const old = gameToReplace(store, save, options);
    if (old && resumes(old, options)) {
      save.leave();
      const warning = resumeNote(old, options);
      const message = `Resumed the saved game. ${describeStatus(old.view())} ${warning}`.trimEnd();
      return { game: old, message, warning };
    }
    if (old?.status === 'playing' && !options.force) old.requireKey();
    const game = dealt ?? deal();
    const replacedTurn = store.overwrites && old && isUnderWay(old) ? old.turn : undefined;
    save.write(game.toSave(), replacedTurn ? save.read() : undefined);
    return { game, replacedTurn, message: describeDeal(game) };
  }, create);
}

/** Reads the game that was last replaced. An error says that it is about that file, not the save. */
function readKept(store: SaveStore, { key }: LoadOptions): { bytes: Uint8Array; game: Game } {
  try {
    const bytes = store.readReplaced();
    return { bytes, game: parseGame(`${store.name}.replaced`, bytes, { key }) };
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    throw new GameError(error.code, error.message, { file: 'kept' });
  }
}

/** Swaps the save with the one that was last replaced. Nothing is lost, so it needs no key. */
export function restoreGame(store: SaveStore, options: LoadOptions): Summary & Saved {
  // This fails before the lock would make a folder for a save that is missing.
  readKept(store, options);
  return store.withLock((save) => {
    const old = gameToReplace(store, save, options);
    const { bytes, game } = readKept(store, options);
    save.restore(bytes, old && save.read());
    const back = old ? ' Restore again to go back.' : '';
    return { game, message: `Restored the other game. ${describeStatus(game.view())}${back}` };
  }, true);
}

/** Returns whether it is worth advising the user to restore. */
export function canRestore(store: SaveStore): boolean {
  try {
    return store.readReplaced().length > 0;
  } catch (error) {
    if (error instanceof GameError) return false;
    throw error;
  }
}
