import type { Settings } from '../engine/settings.ts';
import type { Game } from '../game/game.ts';

// A game's opening is what it gives away for free: the area of a start cell, or else of a protected
// first clear. It says nothing of a player's skill, so no figure counts it, whoever made that clear.

export interface Opening {
  /** The turn of the protected first clear, or 0 if there was none. */
  readonly turn: number;
  /** How many cells it cleared. */
  readonly cells: number;
}

/** Returns whether the first clear may move bombs, so that a seed's board depends on where it is made. */
export function movesBombs({ firstClear, start }: Settings): boolean {
  return firstClear !== 'any' && start === undefined;
}

export function openingOf(game: Game): Opening {
  const firstClear = game.history().findIndex(({ verb }) => verb === 'clear');
  const turn = movesBombs(game.settings) ? firstClear + 1 : 0;
  return { turn, cells: game.position(turn).clearedCount };
}

export function safeCellsOf({ rows, cols, bombs }: Settings): number {
  return rows * cols - bombs;
}

/** Returns the share that is clear of the safe cells which the opening left hidden. That is 1 if it left none. */
export function clearedShare(settings: Settings, clearedCells: number, opening: Opening): number {
  const leftHidden = safeCellsOf(settings) - opening.cells;
  return leftHidden === 0 ? 1 : (clearedCells - opening.cells) / leftHidden;
}
