import { isCleared, type Place } from '../engine/grid.ts';
import { refuseIfOver } from '../engine/moves.ts';
import {
  FIRST_CLEAR_RULES,
  type FirstClear,
  type Position,
  positionOf,
  STATUSES,
  type Status,
} from '../engine/position.ts';
import { GameError, within } from '../errors.ts';
import { PLAYER_ALPHABET, parseRows } from '../formats/rows.ts';
import { unlocked } from '../formats/save/save.ts';
import { checkedCell, checkSize } from '../formats/values.ts';
import { refusalError } from '../library/session.ts';
import type { Hint, Odds } from '../render/report.ts';
import { describeFlaw, explain } from '../render/solver-messages.ts';
import { Adviser } from '../solver/adviser.ts';
import type { AutoResult } from '../solver/conclusions.ts';
import { examine } from '../solver/flaws.ts';
import { chancesOf } from '../solver/odds/odds.ts';
import { type AutoOptions, autoplay } from './autoplay.ts';
import { check, OBJECT, oneOf, PLACE, ROWS, wholeFrom } from './checks.ts';
import { type Game, sessionOf } from './game.ts';

/** What a player sees of any game. A `View` is one. */
export interface PositionInput {
  /** A string a row: `o` is hidden, `M` marked, and a space or a digit cleared. */
  readonly playerGrid: readonly string[];
  /** The count of the whole board, marked ones included. */
  readonly bombs: number;
  /** What a first clear is promised. The default is `any`. */
  readonly firstClear?: FirstClear;
  /** Where a hint to `finish` points. */
  readonly cursor?: Place;
  /** A game that has ended is refused. */
  readonly status?: Status;
}

/** A position that the solver can trust, unless it was too hard to tell. */
export interface Examined {
  readonly position: Position;
  readonly isSurelyPossible: boolean;
}

function checkPlaying(game: Pick<Position, 'status'>): void {
  const over = refuseIfOver(game);
  if (over) throw refusalError(over);
}

/** Refuses a position that no layout fits. */
function examined(position: Position): Examined {
  const verdict = examine(position);
  if (typeof verdict === 'string') return { position, isSurelyPossible: verdict === 'possible' };
  throw new GameError('bad-position', describeFlaw(verdict, position.bombs));
}

/** The position that a caller describes, checked. */
export function examineInput(input: PositionInput): Examined {
  check('position', input, OBJECT);
  const {
    playerGrid,
    bombs,
    firstClear = 'any',
    cursor = { row: 0, col: 0 },
    status = 'playing',
  } = input;
  check('playerGrid', playerGrid, ROWS);
  check('bombs', bombs, wholeFrom(0));
  check('firstClear', firstClear, oneOf(FIRST_CLEAR_RULES));
  check('cursor', cursor, PLACE);
  check('status', status, oneOf(STATUSES));
  checkPlaying({ status });
  const size = { rows: playerGrid.length, cols: playerGrid[0]?.length ?? 0 };
  const readGrid = () => {
    checkSize(size);
    return parseRows(playerGrid, size.cols, PLAYER_ALPHABET);
  };
  const grid = within('The position', readGrid, 'bad-position');
  const position = positionOf(size, grid, bombs, bombs < grid.length ? firstClear : 'any');
  position.cursor = checkedCell(size, cursor);
  return examined(position);
}

/** The position of a game that is on. Under a seal, nothing has vouched for it yet. */
export function positionOfGame(game: Game): Position {
  const { position, secret } = sessionOf(game).state;
  checkPlaying(position);
  return secret ? position : examined(position).position;
}

export function hintOn(position: Position): Hint {
  const adviser = new Adviser(position);
  const advice = adviser.advise();
  const { action, row, col, bombChance } = advice;
  const reason = adviser.reasonFor(advice);
  const because = reason.clues.map((clue) => ({ row: clue.row, col: clue.col }));
  return { action, row, col, bombChance, reason: explain(advice, reason), because };
}

export function oddsOn(position: Position): Odds {
  const { rows, cols, playerGrid } = position;
  const { chances, exact } = chancesOf(position);
  const rowFrom = (start: number) =>
    Array.from({ length: cols }, (_, col) =>
      isCleared(playerGrid[start + col]) ? null : chances[start + col],
    );
  return { odds: Array.from({ length: rows }, (_, row) => rowFrom(row * cols)), exact };
}

/** The best next move: a proved one, or else the best guess. Marks count only as opinions. */
export function hint(position: PositionInput): Hint {
  return hintOn(examineInput(position).position);
}

/** Each cell's chance of being a bomb. Refuses a position that no layout fits. */
export function odds(position: PositionInput): Odds {
  return oddsOn(examineInput(position).position);
}

/** Lets the solver play a game that is on. */
export function auto(game: Game, options: AutoOptions = {}): AutoResult {
  const session = sessionOf(game);
  checkPlaying(game);
  return autoplay(unlocked(session), {
    ...options,
    afterMove(...move) {
      session.keepAlive?.();
      options.afterMove?.(...move);
    },
  });
}
