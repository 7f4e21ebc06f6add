import { isOnBoard } from '../engine/grid.ts';
import { STATUSES } from '../engine/position.ts';
import type { View } from '../engine/view.ts';
import { GameError } from '../errors.ts';
import { listed, quoted } from '../words.ts';

// Validates the library's arguments, since a caller in JavaScript can pass anything.

/** A test of an argument, with the words for what it expects. */
export interface Check {
  readonly expected: string;
  passes(value: unknown): boolean;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const TEXT: Check = { expected: 'a string', passes: (value) => typeof value === 'string' };
export const FLAG: Check = {
  expected: 'true or false',
  passes: (value) => typeof value === 'boolean',
};
export const INTEGER: Check = { expected: 'a whole number', passes: Number.isInteger };
export const OBJECT: Check = { expected: 'an object', passes: isObject };
export const PLACE: Check = {
  expected: 'an object like { row: 0, col: 0 }',
  passes: (value) => isObject(value) && Number.isInteger(value.row) && Number.isInteger(value.col),
};
export const ROWS: Check = {
  expected: 'a list of rows, each a string',
  passes: (value) => Array.isArray(value) && value.findIndex((row) => typeof row !== 'string') < 0,
};

export const PATH: Check = {
  expected: 'a path',
  passes: (value) => typeof value === 'string' && /^[^\0]+$/.test(value),
};
export const SECONDS: Check = {
  expected: 'a number of seconds',
  passes: (value) => typeof value === 'number' && value >= 0,
};
export const FUNCTION: Check = {
  expected: 'a function',
  passes: (value) => typeof value === 'function',
};

export function wholeFrom(lowerLimit: number, upperLimit = Number.POSITIVE_INFINITY): Check {
  return {
    expected: `a whole number from ${lowerLimit} ${Number.isFinite(upperLimit) ? `to ${upperLimit}` : 'up'}`,
    passes: (value) =>
      Number.isInteger(value) && Number(value) >= lowerLimit && Number(value) <= upperLimit,
  };
}

export function oneOf(choices: readonly string[]): Check {
  return { expected: listed(choices), passes: (value) => choices.includes(value as string) };
}

function described(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (Array.isArray(value)) return 'this list';
  return isObject(value) || typeof value === 'function' ? `this ${typeof value}` : String(value);
}

/** Throws a `usage` error if the value fails the check. */
export function check(name: string, value: unknown, { expected, passes }: Check): void {
  if (!passes(value))
    throw new GameError('usage', `\`${name}\` takes ${expected}, not ${described(value)}.`);
}

/** Throws for an unknown option, or one that fails its check. `undefined` counts as left out. */
export function checkOptions<Options>(
  options: Options,
  checks: Record<keyof Options, Check>,
): void {
  check('options', options, OBJECT);
  for (const [name, value] of Object.entries(options as object)) {
    if (!Object.hasOwn(checks, name)) {
      throw new GameError(
        'usage',
        `There is no option ${quoted(name)}. Use ${listed(Object.keys(checks))}.`,
      );
    }
    if (value !== undefined) check(name, value, checks[name as keyof Options]);
  }
}

/** Throws unless a view is well formed, since its text goes into Markdown and SVG unescaped. */
export function checkView(view: View): void {
  check('view', view, OBJECT);
  const { rows, cols, seed, playedGrid, exploded = [] } = view;
  const grid: Check = {
    expected: 'the rows of a view',
    passes: (value) =>
      ROWS.passes(value) &&
      (value as string[]).length === rows &&
      (value as string[]).every((row) => row.length === cols && /^[ 1-8oMx]+$/.test(row)),
  };
  check('view.status', view.status, oneOf(STATUSES));
  for (const name of ['rows', 'cols'] as const) check(`view.${name}`, view[name], wholeFrom(1));
  for (const name of ['turn', 'bombs', 'remainingBombs', 'safeCellsLeft'] as const)
    check(`view.${name}`, view[name], INTEGER);
  check('view.cursor', view.cursor, PLACE);
  check('view.playerGrid', view.playerGrid, grid);
  if (seed !== undefined) check('view.seed', seed, TEXT);
  check('view.lastMove', view.lastMove ?? '', TEXT);
  check('view.lossesUndone', view.lossesUndone ?? 0, wholeFrom(0));
  if (playedGrid !== undefined) check('view.playedGrid', playedGrid, grid);
  check('view.exploded', exploded, {
    expected: 'a list of cells on the board',
    passes: (value) =>
      Array.isArray(value) && value.every((place) => PLACE.passes(place) && isOnBoard(view, place)),
  });
}
