import { placeOf } from '../engine/grid.ts';
import { counted, placeName } from '../words.ts';
import type { Terms } from './finished-games.ts';
import { movesBombs } from './opening.ts';

// The words and numbers that a summary and a comparison share.

/** Formats a share as points of a hundred. Only all of it or none is rounded to 100 or 0. */
export function inPoints(share: number, decimals: number): string {
  const step = 10 ** -decimals;
  const size = Math.abs(share) * 100;
  const shown = size === 0 || size === 100 ? size : Math.min(Math.max(size, step), 100 - step);
  return (Math.sign(share) * shown).toFixed(decimals);
}

/** The same for a difference, with its sign. */
export function asLead(share: number, decimals: number): string {
  return (share > 0 ? '+' : '') + inPoints(share, decimals);
}

type Boards = Pick<Terms, 'recipe' | 'start'>;

/** Returns whether every player of a seed meets the same bombs. */
export function areSameBoards({ recipe, start }: Boards): boolean {
  return start !== undefined || !movesBombs(recipe.settings);
}

/** Returns such as `9x9 with 10 bombs, first clear open at 4,4`. */
export function describeBoards({ recipe: { settings, answerGrid }, start }: Boards): string {
  const { rows, cols, bombs, firstClear, noGuess, logic } = settings;
  const size = `${rows}x${cols} with ${counted(bombs, 'bomb')}`;
  const kind = logic ? `${logic} logic` : noGuess && 'no guess';
  const opening =
    settings.start === undefined
      ? `first clear ${firstClear}${start ? ` at ${placeName(start)}` : ''}`
      : `start at ${placeName(placeOf(settings, settings.start))}`;
  return [answerGrid ? `a given ${size}` : size, kind, opening].filter(Boolean).join(', ');
}

export function markdownTable(rows: readonly (readonly string[])[]): string {
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
