import { GameError } from '../errors.ts';
import { readSave, unlocked, writeSave } from '../formats/save/save.ts';
import { decodeText } from '../formats/text.ts';
import { dealerOf, type NewOptions, resumes } from '../library/new-game.ts';
import type { SaveSlot } from '../store/save-file.ts';
import { userKeyOf } from './deal.ts';
import { Game, sessionOf } from './game.ts';

// Loading and saving a game, wherever its save lives.

export interface LoadOptions {
  readonly key?: string;
  /** Refuse a game that is at any other turn. */
  readonly expectTurn?: number;
}

export interface StartOptions extends NewOptions, LoadOptions {
  /** Replace what is no valid save, or a sealed game whose key is lost. */
  readonly force?: boolean;
}

function gameIn({ name }: SaveSlot, bytes: Uint8Array, options: LoadOptions): Game {
  let game: Game;
  try {
    game = new Game(readSave(decodeText(bytes), userKeyOf(options)));
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    const facts = bytes.length === 0 ? ({ file: 'empty' } as const) : {};
    throw new GameError(error.code, `Can't use ${name} as a save. ${error.message}`, facts);
  }
  const { expectTurn } = options;
  const turn = sessionOf(game).state.history.moves.length;
  if (expectTurn === undefined || expectTurn === turn) return game;
  throw new GameError('wrong-turn', `The game is at turn ${turn}, not ${expectTurn}.`);
}

/** The saved game, to look at. */
export function loadGame(slot: SaveSlot, options: LoadOptions): Game {
  return gameIn(slot, slot.read(), options);
}

/** Loads the game, lets `change` play, and saves it. Each move renews the hold on the save. */
export function changeGame<Result>(
  slot: SaveSlot,
  options: LoadOptions,
  change: (game: Game) => Result,
): Result {
  let result: Result | undefined;
  slot.update((held) => {
    const game = gameIn(slot, held.read(), options);
    const session = sessionOf(game);
    unlocked(session);
    session.keepAlive = held.keepAlive;
    try {
      result = change(game);
    } finally {
      session.keepAlive = undefined;
    }
    return writeSave(session);
  });
  return result as Result;
}

/** The game that a new one would replace, if there is one that matters. */
function gameInTheWay(
  slot: SaveSlot,
  read: () => Uint8Array,
  options: StartOptions,
): Game | undefined {
  const { force, resume, expectTurn } = options;
  if (expectTurn !== undefined) return gameIn(slot, read(), options);
  if (!resume && (force || !slot.overwrites)) return undefined;
  try {
    const bytes = read();
    return bytes.length === 0 ? undefined : gameIn(slot, bytes, options);
  } catch (error) {
    if (force && error instanceof GameError) return undefined;
    throw error;
  }
}

/** Saves a new game, or with `resume` perhaps keeps the old one. */
export function startGame(slot: SaveSlot, options: StartOptions): { game: Game; isKept: boolean } {
  const dealGame = dealerOf(options);
  // Where it is sure to be needed, the game is dealt first, so that nobody waits for that.
  let game = options.resume ? undefined : dealGame();
  let isKept = false;
  slot.update((held) => {
    const old = gameInTheWay(slot, held.read, options);
    if (old && resumes(old, options)) {
      [game, isKept] = [old, true];
      return undefined;
    }
    if (old?.status === 'playing' && !options.force) unlocked(sessionOf(old));
    game ??= dealGame(held.keepAlive);
    return writeSave(sessionOf(game));
  }, options.expectTurn === undefined);
  return { game: game as Game, isKept };
}
