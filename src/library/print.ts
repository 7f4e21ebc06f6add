import { Chalk } from 'chalk';
import { isOnBoard } from '../engine/grid.ts';
import { STATUSES } from '../engine/position.ts';
import type { View } from '../engine/view.ts';
import {
  type Check,
  check,
  checkOptions,
  FLAG,
  INTEGER,
  OBJECT,
  oneOf,
  PLACE,
  ROWS,
  TEXT,
  wholeFrom,
} from '../game/checks.ts';
import { describeStatus, reportOf } from '../render/messages.ts';
import { render } from '../render/render.ts';
import { FORMATS, type Format } from '../render/report.ts';
import { COLOUR_LEVEL, themeOf } from '../render/text/theme.ts';

/** How to print a view. */
export interface PrintOptions {
  /** The default is `text`. */
  readonly format?: Format;
  /** Colours `text` for a terminal or a CI log. The default is false. */
  readonly color?: boolean;
}

const WIDTH = 80;

function checkView(view: View): void {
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
  for (const name of ['turn', 'bombs', 'remainingBombs'] as const)
    check(`view.${name}`, view[name], INTEGER);
  check('view.cursor', view.cursor, PLACE);
  check('view.playerGrid', view.playerGrid, grid);
  if (seed !== undefined) check('view.seed', seed, TEXT);
  if (playedGrid !== undefined) check('view.playedGrid', playedGrid, grid);
  check('view.exploded', exploded, {
    expected: 'a list of cells on the board',
    passes: (value) =>
      Array.isArray(value) && value.every((place) => PLACE.passes(place) && isOnBoard(view, place)),
  });
}

/** A view in one of the command's formats, as `show --no-menu` prints it. */
export function printGrid(view: View, options: PrintOptions = {}): string {
  checkView(view);
  checkOptions(options, { format: oneOf(FORMATS), color: FLAG });
  const theme = themeOf(options.color ? new Chalk({ level: COLOUR_LEVEL }) : undefined);
  return render(reportOf(view, describeStatus(view.status)), options.format ?? 'text', {
    theme,
    width: WIDTH,
  });
}
