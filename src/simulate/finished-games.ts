import type { Place } from '../engine/grid.ts';
import { GameError, ParseError } from '../errors.ts';
import type { Recipe } from '../game/deal.ts';
import type { Game } from '../game/game.ts';
import { dealGame } from '../game/new-game.ts';
import { playScript } from '../session/changes.ts';
import { placeName, quoted, shortened } from '../words.ts';
import { clearedShare, openingOf, safeCellsOf } from './opening.ts';
import type { BotLine } from './results-lines.ts';
import { newArgumentsOf, seedOf } from './series.ts';

// What `--resume` and `compare` both ask of a stored game: whether it belongs with the others, and
// what it scores.

/** What games must share to be summed up together. */
export interface Terms {
  readonly recipe: Recipe;
  readonly seed: string;
  /** Where we make the first clear, if we do. */
  readonly start?: Place;
  /** The options that change a bot's result, where they are not the defaults. */
  readonly options: readonly string[];
}

/** Returns the seed of the series that a line is from. */
export function seriesSeedOf({ seed }: BotLine): string {
  return seed.replace(/-\d+$/, '');
}

function startOption(start: Place | undefined): string {
  return start ? `--start ${placeName(start)}` : '--no-start';
}

/** Returns a function that throws a `ParseError` for a game that was played on other terms. */
export function checkerOf(terms: Terms): (played: BotLine) => void {
  const newArguments = newArgumentsOf(terms.recipe);
  const shown = (words: string[]) =>
    shortened(words.filter((word) => !word.startsWith('--seed=')).join(' '), 120);
  return (played) => {
    const seed = seedOf(terms, played.game);
    if (played.seed !== seed)
      throw new ParseError(`It is from another seed: ${quoted(played.seed)}, not ${quoted(seed)}.`);
    const theirs = played.new.concat(played.options);
    const ours = newArguments(seed).concat(terms.options);
    if (theirs.join('\n') !== ours.join('\n'))
      throw new ParseError(`It is from other settings: "${shown(theirs)}", not "${shown(ours)}".`);
    const [theirStart, ourStart] = [played.start, terms.start].map(startOption);
    if (theirStart !== ourStart)
      throw new ParseError(`It is from another start: ${theirStart}, not ${ourStart}.`);
  };
}

/** Deals a line's game, and makes its moves up to the first clear. */
function afterFirstClear({ seed, moves }: BotLine, recipe: Recipe): Game {
  const game = dealGame(recipe, { seed, seedDrawn: false });
  const firstClear = moves.findIndex((move) => move.startsWith('clear'));
  try {
    playScript(game, moves.slice(0, firstClear + 1).join('\n'));
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    throw new ParseError('Its moves do not fit its board.');
  }
  return game;
}

/**
 * Returns a line with no credit for its opening. Only a line of release 3.0.0 has such credit, and
 * only that has no `player`.
 */
export function withoutOpening(played: BotLine, recipe: Recipe): BotLine {
  if (played.player !== undefined) return played;
  const { settings } = recipe;
  const opening = openingOf(afterFirstClear(played, recipe));
  const clearedCells = Math.round(played.cleared * safeCellsOf(settings));
  const sure = played.grades.sure - Math.min(opening.turn, 1);
  if (clearedCells < opening.cells || sure < 0)
    throw new ParseError('Its figures do not fit its moves.');
  const cleared = clearedShare(settings, clearedCells, opening);
  return { ...played, cleared, grades: { ...played.grades, sure } };
}
