import type { Secret } from './bombs.ts';
import {
  BOMB,
  cellAt,
  gridLines,
  HIDDEN,
  isOnBoard,
  PLAYER_SYMBOLS,
  type Place,
  placeOf,
} from './grid.ts';
import { neighboursWith } from './moves.ts';
import { type FirstClear, type Position, protectionOf, type Status } from './position.ts';
import type { GameState } from './state.ts';

/** A snapshot of what the player sees. It has the fields of the command's JSON. */
export interface View {
  readonly status: Status;
  /** How many moves have been made. */
  readonly turn: number;
  readonly rows: number;
  readonly cols: number;
  readonly bombs: number;
  /** The bombs less the marks. */
  readonly remainingBombs: number;
  readonly cursor: Place;
  /** A string a row: `o` is hidden, `M` marked, a space blank, and `x` a bomb of a lost game. */
  readonly playerGrid: readonly string[];
  /** Only while no cell is cleared, and the first clear is protected. */
  readonly firstClear?: FirstClear;
  /** Only once the game has ended. */
  readonly seed?: string;
  /** Only in a lost game: the bombs that went off, which are none after a losing `finish`. */
  readonly exploded?: readonly Place[];
  /** Only in a lost game: the grid as the player had it. */
  readonly playedGrid?: readonly string[];
}

/** The grid of a lost game: every bomb shown, other hidden cells blank, wrong marks left. */
function revealBombs({ playerGrid }: Position, { answerGrid }: Secret): Uint8Array {
  return playerGrid.map((value, cell) => {
    if (answerGrid[cell]) return BOMB;
    return value === HIDDEN ? 0 : value;
  });
}

/** The bombs that the last move of a lost game cleared. */
function explodedIn({ position, history }: GameState, { answerGrid }: Secret): Place[] {
  const last = history.moves.at(-1);
  if ((last?.verb !== 'clear' && last?.verb !== 'chord') || !isOnBoard(position, last)) return [];
  const cell = cellAt(position, last);
  const cleared = last.verb === 'clear' ? [cell] : neighboursWith(position, cell, HIDDEN);
  return cleared.filter((near) => answerGrid[near]).map((bomb) => placeOf(position, bomb));
}

/** The view of a position, with nothing of any secret. */
export function viewOfPosition(position: Position, turn: number): View {
  const { status, rows, cols, bombs } = position;
  const view = {
    status,
    turn,
    rows,
    cols,
    bombs,
    remainingBombs: bombs - position.markedCount,
    cursor: placeOf(position, position.cursor),
    playerGrid: gridLines(position, position.playerGrid, PLAYER_SYMBOLS),
  };
  const firstClear = protectionOf(position);
  return status === 'playing' && firstClear !== 'any' ? { ...view, firstClear } : view;
}

/** The view of a game, which shows its secret once it has ended. */
export function viewOf(game: GameState, secret: Secret | undefined): View {
  const { position, history } = game;
  const view = viewOfPosition(position, history.moves.length);
  if (position.status === 'playing' || !secret) return view;
  const { seed } = secret.origin;
  const ended = seed === undefined ? view : { ...view, seed };
  if (position.status === 'won') return ended;
  const playerGrid = gridLines(position, revealBombs(position, secret), PLAYER_SYMBOLS);
  return { ...ended, playerGrid, exploded: explodedIn(game, secret), playedGrid: view.playerGrid };
}

/** How many cells of a view are neither cleared nor marked. */
export function hiddenIn({ playerGrid }: View): number {
  return playerGrid.reduce((count, row) => count + row.split('o').length - 1, 0);
}

/** How many safe cells are still to be cleared, in a game that is not lost. */
export function safeCellsLeft(view: View): number {
  return hiddenIn(view) - view.remainingBombs;
}
