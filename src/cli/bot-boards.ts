import { centreOf, isOnBoard, type Place, placeOf } from '../engine/grid.ts';
import { GameError, ParseError } from '../errors.ts';
import { checkedCell } from '../formats/values.ts';
import { type DealOptions, makeRecipe } from '../game/new-game.ts';
import { seriesSeedOf } from '../simulate/finished-games.ts';
import { movesBombs } from '../simulate/opening.ts';
import type { BotLine } from '../simulate/results-lines.ts';
import type { Series } from '../simulate/series.ts';
import type { Io } from './io.ts';
import { parseNewArguments } from './new-options.ts';

// The boards of a bot's series, from a command line or from a line of its results.

/** Where a bot's games open: at a cell, wherever the bot likes, or with neither at the centre. */
export interface StartChoice {
  readonly start?: Place;
  readonly noStart?: boolean;
}

/** Returns how a bot's games are dealt and opened. `stored` is the choice of a file that is resumed. */
export function botBoards(
  board: DealOptions,
  given: StartChoice,
  stored: StartChoice = {},
): Pick<Series, 'recipe' | 'start'> {
  const options = { ...board, autoFinish: true, start: undefined };
  const recipe = makeRecipe(options);
  const { settings } = recipe;
  // A file whose start is off this board is refused later, for its other settings.
  const storedStart = stored.start && isOnBoard(settings, stored.start) ? stored.start : undefined;
  const start = given.start ?? storedStart ?? centreOf(settings);
  if (settings.noGuess) return { recipe: makeRecipe({ ...options, start }) };
  if (given.start && given.noStart)
    throw new GameError('usage', '--start and --no-start ask for different things. Give one.');
  if (given.start && !movesBombs(settings))
    throw new GameError(
      'usage',
      'On this board the first clear moves no bomb, so the bot makes it. Leave out --start.',
    );
  const isBotsChoice = given.noStart || (stored.noStart && !given.start);
  if (isBotsChoice || !movesBombs(settings)) return { recipe };
  checkedCell(settings, start);
  return { recipe, start };
}

/** Returns the recipe that a line's `new` describes. Throws a `ParseError` if it describes none. */
export function recipeIn(played: BotLine, io: Io): Series['recipe'] {
  const problem = new ParseError('Its "new" is not what simulate writes.');
  // We write a given board as a game ID. A line must not make us read a file of its choice.
  if (played.new.some((word) => word.startsWith('--board'))) throw problem;
  try {
    return makeRecipe(parseNewArguments(played.new, io).start);
  } catch (error) {
    throw error instanceof GameError ? problem : error;
  }
}

/** Returns what `--resume` takes from a file's line where the command leaves it out. */
export function choicesIn(played: BotLine, io: Io): StartChoice & { seed: string } {
  const { settings } = recipeIn(played, io);
  const hasStartCell = settings.noGuess && settings.start !== undefined;
  const start = hasStartCell ? placeOf(settings, settings.start) : played.start;
  return { seed: seriesSeedOf(played), start, noStart: !start };
}
