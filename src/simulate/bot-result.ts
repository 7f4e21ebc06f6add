import { reviewGame } from '../analysis/review.ts';
import type { Place } from '../engine/grid.ts';
import type { Status } from '../engine/position.ts';
import type { Grade } from '../solver/conclusions.ts';
import { isMistake } from '../solver/conclusions.ts';
import type { BotGame } from './bot-play.ts';
import { BotFailure, type Forfeit } from './bot-process.ts';
import { clearedShare, openingOf } from './opening.ts';
import type { GameResult, Series } from './series.ts';
import { seedOf } from './series.ts';

/** How many clears got each grade. `poor` counts the poor ones among `guess`. */
export type GradeCounts = Record<Grade | 'poor', number>;

/** How a bot's game went. docs/bots.md describes each field. */
export interface BotResult extends GameResult {
  /** The solver's result on the same board. */
  readonly solver: Status;
  readonly lostBy?: Exclude<Grade, 'sure'>;
  readonly poor?: true;
  readonly forfeit?: string;
  readonly failed?: true;
  readonly cleared: number;
  readonly grades: GradeCounts;
  readonly firstMistake?: number;
  readonly refused: number;
  /** Where we made the first of the `moves`, if we did. */
  readonly start?: Place;
}

/** Returns whether the bot made a move of its own. */
export function hasMoved({ moves, start }: Pick<BotResult, 'moves' | 'start'>): boolean {
  return moves.length > (start ? 1 : 0);
}

/** Grades a bot's game. `forfeit` is what ended the bot's play, if the game itself did not. */
export function resultOf(
  series: Series,
  { game, index, refused }: BotGame,
  solver: Status,
  forfeit?: Forfeit,
): BotResult {
  const { status } = game;
  const opening = openingOf(game);
  const { clears } = reviewGame(game, { firstTurn: opening.turn + 1, isBrief: true }).review;
  const grades = { sure: 0, guess: 0, needless: 0, blunder: 0, poor: 0 };
  for (const { grade, poor } of clears) {
    grades[grade]++;
    if (poor) grades.poor++;
  }
  // A bot can't `finish`, so it loses only by a bomb.
  const fatal = status === 'lost' ? clears.at(-1) : undefined;
  return {
    game: index,
    seed: seedOf(series, index),
    status,
    moves: game.moves(),
    solver,
    lostBy: fatal?.grade === 'sure' ? undefined : fatal?.grade,
    poor: fatal?.poor,
    forfeit: forfeit?.message,
    failed: forfeit instanceof BotFailure || undefined,
    cleared: clearedShare(game.settings, game.position().clearedCount, opening),
    grades,
    firstMistake: clears.find(isMistake)?.turn,
    refused,
    start: series.start,
  };
}
