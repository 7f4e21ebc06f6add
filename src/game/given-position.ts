import * as v from 'valibot';
import { type Place, SIDES, type Side } from '../engine/grid.ts';
import {
  type FirstClear,
  type Position,
  positionOf,
  STATUSES,
  type Status,
} from '../engine/position.ts';
import { GameError, optionError, parsing } from '../errors.ts';
import { POSITION_FIELDS } from '../formats/json-position.ts';
import { PLAYER_ALPHABET, parseRows } from '../formats/rows.ts';
import { oneOf, PLACE } from '../formats/shapes.ts';
import { checkedCell } from '../formats/values.ts';
import { refusalError } from '../render/messages.ts';
import { describeFlaw } from '../render/solver-messages.ts';
import { examine } from '../solver/flaws.ts';
import { check } from './checks.ts';
import { Part } from './part.ts';

// Validates a position that a caller or a file gives.

/** What a player sees of any game. A `View` is one. */
export interface PositionInput {
  /** A string a row: `o` is hidden, `M` marked, and a space or a digit cleared. */
  readonly playerGrid: readonly string[];
  /** The count of the whole board, marked ones included. Without it, the grid may be only a part. */
  readonly bombs?: number | null;
  /** The sides that are the board's own edges. The default is all with `bombs`, and none without. */
  readonly edges?: readonly Side[];
  /** The protection of the first clear. The default is `any`. */
  readonly firstClear?: FirstClear;
  /** The place that a hint to `finish` reports. */
  readonly cursor?: Place;
  /** A game that has ended is refused. */
  readonly status?: Status;
}

/** Throws if a game has ended. */
export function requirePlaying(status: Status): void {
  if (status !== 'playing') throw refusalError({ code: 'game-over', status });
}

/** Throws if no layout fits a position. Returns false if it was too hard to tell. */
export function requirePossible(position: Position): boolean {
  const verdict = examine(position);
  if (typeof verdict === 'string') return verdict === 'possible';
  throw new GameError('bad-position', describeFlaw(verdict, position));
}

/**
 * Validates a caller's position. `isSurelyPossible` is false if that was too hard to settle. With no
 * bomb count, `part` answers for it.
 */
export function checkedPosition(input: PositionInput) {
  const shapes = {
    ...POSITION_FIELDS,
    edges: v.nullish(v.array(oneOf(SIDES), 'a list of sides')),
    cursor: v.optional(PLACE),
    status: v.optional(oneOf(STATUSES)),
  };
  check('position', input, v.object(shapes, 'an object'));
  const { playerGrid, firstClear = 'any', cursor = { row: 0, col: 0 }, status = 'playing' } = input;
  const bombs = input.bombs ?? undefined;
  const edges = input.edges ?? (bombs === undefined ? [] : SIDES);
  requirePlaying(status);
  const openSides = SIDES.filter((side) => !edges.includes(side));
  if (bombs !== undefined && openSides.length > 0)
    throw optionError(
      'With a bomb count, `edges` must name all sides. For a part, leave the count out.',
    );
  const readGrid = () => parseRows(playerGrid, PLAYER_ALPHABET);
  const { grid, ...size } = parsing('bad-position', readGrid, 'The position');
  if (bombs === undefined) {
    const position = positionOf(size, grid, 0, 'any');
    const part = new Part(position, openSides);
    return { position, part, isSurelyPossible: part.weighed.isCounted };
  }
  const position = positionOf(size, grid, bombs, bombs < grid.length ? firstClear : 'any');
  position.cursor = checkedCell(size, cursor);
  return { position, isSurelyPossible: requirePossible(position) };
}
