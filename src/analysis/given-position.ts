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
import { check } from '../game/checks.ts';
import type { Game } from '../game/game.ts';
import { requirePlaying } from '../game/refusals.ts';
import { examine } from '../solver/flaws.ts';
import { describeFlaw } from '../wording/hints.ts';
import type { Analyst } from './answers.ts';
import { Part } from './part.ts';
import type { HintOrder } from './whole.ts';
import { WholeBoard } from './whole.ts';

// Validates a position that a game, a caller or a file gives, and chooses its `Analyst`.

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

const POSITION_INPUT = v.object(
  {
    ...POSITION_FIELDS,
    edges: v.nullish(v.array(oneOf(SIDES), 'a list of sides')),
    cursor: v.optional(PLACE),
    status: v.optional(oneOf(STATUSES)),
  },
  'an object',
);

/** @internal */
export interface Examined {
  readonly analyst: Analyst;
  /** False if it was too hard to settle whether any layout fits. */
  readonly isSurelyPossible: boolean;
}

/** Throws if no layout fits a position. Returns false if it was too hard to tell. */
function requirePossible(position: Position): boolean {
  const finding = examine(position);
  if (finding.kind === 'possible' || finding.kind === 'unsettled')
    return finding.kind === 'possible';
  throw new GameError('bad-position', describeFlaw(finding, position));
}

/** @internal Returns the analyst of a game now, or at a turn. Throws if it had ended by then. */
export function analystOfGame(game: Game, turn?: number): Analyst {
  const position = game.position(turn);
  requirePlaying(position.status);
  // Without the key, loading could not check the numbers against the bombs.
  if (game.settings.isSealed) requirePossible(position);
  return new WholeBoard(position, 'simplest first');
}

/** @internal Validates a caller's position. With no bomb count, it may be a part of a board. */
export function examinePosition(input: PositionInput, order: HintOrder): Examined {
  check('position', input, POSITION_INPUT);
  const { playerGrid, firstClear = 'any', cursor = { row: 0, col: 0 }, status = 'playing' } = input;
  requirePlaying(status);
  const bombs = input.bombs ?? undefined;
  const edges = input.edges ?? (bombs === undefined ? [] : SIDES);
  const openSides = SIDES.filter((side) => !edges.includes(side));
  if (bombs !== undefined && openSides.length > 0)
    throw optionError`With a bomb count, ${'edges'} must name all sides. For a part, leave the count out.`;
  const readGrid = () => parseRows(playerGrid, PLAYER_ALPHABET);
  const { grid, ...size } = parsing('bad-position', readGrid, 'The position');
  if (bombs === undefined) {
    const part = new Part(positionOf(size, grid, 0, 'any'), openSides);
    return { analyst: part, isSurelyPossible: part.weighed.isCounted };
  }
  // On a board that is all bombs, no first clear can be made safe.
  const position = positionOf(size, grid, bombs, bombs < grid.length ? firstClear : 'any');
  position.cursor = checkedCell(size, cursor);
  return { analyst: new WholeBoard(position, order), isSurelyPossible: requirePossible(position) };
}
