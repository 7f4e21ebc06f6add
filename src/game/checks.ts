import * as v from 'valibot';
import type { Place } from '../engine/grid.ts';
import { isOnBoard } from '../engine/grid.ts';
import { STATUSES } from '../engine/position.ts';
import type { View } from '../engine/view.ts';
import { GameError } from '../errors.ts';
import {
  INTEGER,
  isMissing,
  oneOf,
  PLACE,
  pathOf,
  problemOf,
  STRINGS,
  TEXT,
  wholeFrom,
} from '../formats/shapes.ts';
import { listed, quoted, shortened } from '../words.ts';

// Validates the library's arguments, since a caller in JavaScript can pass anything.

/** Throws a `usage` error if a value does not have a shape. */
export function check(name: string, value: unknown, shape: v.GenericSchema): void {
  const result = v.safeParse(shape, value, { abortEarly: true });
  if (result.success) return;
  const [issue] = result.issues;
  const path = [name, ...pathOf(issue)].join('.');
  const found = isMissing(issue) ? '' : `, not ${shortened(issue.received, 42)}`;
  throw new GameError('usage', `\`${path}\` ${problemOf(issue)}${found}.`);
}

/** Throws for an option that is unknown or misshapen. `undefined` counts as left out. */
export function checkOptions<Options>(
  options: Options,
  shapes: Record<keyof Options, v.GenericSchema>,
): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new GameError('usage', '`options` must be an object.');
  const known = Object.keys(shapes);
  for (const [name, value] of Object.entries(options)) {
    if (!known.includes(name))
      throw new GameError('usage', `There is no option ${quoted(name)}. Use ${listed(known)}.`);
    if (value !== undefined) check(name, value, shapes[name as keyof Options]);
  }
}

/** Throws unless a view is well formed, since its text goes into Markdown and SVG unescaped. */
export function checkView(view: View): void {
  const isRow = (row: string) => row.length === view.cols && /^[ 1-8oMx]+$/.test(row);
  const isGrid = (rows: string[]) => rows.length === view.rows && rows.every(isRow);
  const grid = v.pipe(STRINGS, v.check(isGrid, 'the rows of a view'));
  const cell = v.pipe(
    PLACE,
    v.check((place) => isOnBoard(view, place), 'a cell on the board'),
  );
  const fields = {
    status: oneOf(STATUSES),
    ...v.entriesFromList(['rows', 'cols'], wholeFrom(1)),
    ...v.entriesFromList(['turn', 'bombs', 'remainingBombs'], INTEGER),
    safeCellsLeft: wholeFrom(0),
    ...v.entriesFromList(['seed', 'lastMove'], v.optional(TEXT)),
    cursor: PLACE,
    playerGrid: grid,
    playedGrid: v.optional(grid),
    lossesUndone: v.optional(wholeFrom(0)),
    exploded: v.optional(v.array(cell, 'a list of cells')),
  };
  check('view', view, v.object(fields, 'an object'));
}

/** Returns the place that a caller names. Throws unless both are whole numbers. */
export function checkedPlace(row: number, col: number): Place {
  check('row', row, INTEGER);
  check('col', col, INTEGER);
  // Adding 0 turns -0 into 0.
  return { row: row + 0, col: col + 0 };
}
