import { GameError } from '../errors.ts';
import { readableSecret } from '../formats/save/save.ts';
import { deriveKeys } from '../formats/save/seal.ts';
import { checkSeed } from '../formats/values.ts';
import { type Check, checkOptions, FLAG, TEXT } from '../game/checks.ts';
import { deal, drawnOrigin, keyedOrigin, userKeyOf } from '../game/deal.ts';
import { Game, sessionOf } from '../game/game.ts';
import { RECIPE_CHECKS, type RecipeOptions, recipeOf } from '../game/new-game.ts';

/** The options of the command's `new`. */
export interface NewOptions extends RecipeOptions {
  /** Keep the saved game if it is still on or, with `seed`, if it was dealt from that seed. */
  readonly resume?: boolean;
  /** Make a game whose save can be public. */
  readonly seal?: boolean;
  /** The key of a sealed game. The default is `$MINESWEEPER_KEY`. */
  readonly key?: string;
}

export const NEW_CHECKS: Record<keyof NewOptions, Check> = {
  ...RECIPE_CHECKS,
  resume: FLAG,
  seal: FLAG,
  key: TEXT,
};

/** Checks how options combine, and returns what deals their game. Dealing may be long work. */
export function dealerOf(options: NewOptions): (keepAlive?: () => void) => Game {
  const { seed, seal = false } = options;
  if (seed !== undefined) checkSeed(seed);
  const recipe = recipeOf(options, seal);
  const keys = seal ? deriveKeys(userKeyOf(options)) : undefined;
  if (keys instanceof GameError) throw keys;
  return (keepAlive) => {
    const origin =
      seed === undefined && !recipe.answerGrid ? drawnOrigin() : { seed, seedDrawn: false };
    const state = deal(recipe, keyedOrigin(origin, recipe.settings, keys), keepAlive);
    return new Game({ state, ownFields: new Map(), keys });
  };
}

/** Whether `resume` keeps a saved game. */
export function resumes(saved: Game, { resume, seed }: NewOptions): boolean {
  if (!resume) return false;
  if (seed === undefined) return saved.status === 'playing';
  return readableSecret(sessionOf(saved)).origin.seed === seed;
}

/** Deals a game. With `resume`, it returns `saved` instead if that is to be kept. */
export function newGame(options: NewOptions = {}, saved?: Game): Game {
  checkOptions(options, NEW_CHECKS);
  const dealGame = dealerOf(options);
  return saved && resumes(saved, options) ? saved : dealGame();
}
