import { makeMove, type SavedMove } from './actions.ts';
import type { Secret } from './bombs.ts';
import { BOMB, gridLines, HIDDEN, PLAYER_SYMBOLS, type Place, placeOf } from './grid.ts';
import { cellsClearedBy } from './moves.ts';
import {
  countSafeCellsLeft,
  type FirstClear,
  type Position,
  protectionOf,
  type Status,
} from './position.ts';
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
  /** The last of the save's moves, such as `clear 3 4`. Absent at turn 0. */
  readonly lastMove?: string;
  /** How many losses on this board `undo` or `reset --same` took back. Absent at 0. */
  readonly lossesUndone?: number;
  /** Present only before a protected first clear. */
  readonly firstClear?: FirstClear;
  /** Present only once the game has ended. */
  readonly seed?: string;
  /** Present only in a lost game: the bombs that went off. Empty after a losing `finish`. */
  readonly exploded?: readonly Place[];
  /** Present only in a lost game: the grid as the player had it. */
  readonly playedGrid?: readonly string[];
  /** How many safe cells are still to be cleared. */
  readonly safeCellsLeft: number;
}

/** Returns the grid of a lost game: bombs show, other hidden cells are blank, wrong marks stay. */
function revealBombs({ playerGrid }: Position, { answerGrid }: Secret): Uint8Array {
  return playerGrid.map((value, cell) => {
    if (answerGrid[cell]) return BOMB;
    return value === HIDDEN ? 0 : value;
  });
}

/** Returns the bombs that the last move of a lost game set off. */
function explodedIn({ position, history }: GameState, { answerGrid }: Secret): Place[] {
  const last = history.moves.at(-1);
  const cleared = last ? cellsClearedBy(position, last) : [];
  return cleared.filter((near) => answerGrid[near]).map((bomb) => placeOf(position, bomb));
}

/** Returns the view of a position, which reveals no bomb and no seed. */
export function viewOfPosition(position: Position, turn: number, lastMove?: SavedMove): View {
  const { status, rows, cols, bombs } = position;
  const firstClear = protectionOf(position);
  return {
    status,
    turn,
    rows,
    cols,
    bombs,
    remainingBombs: bombs - position.markedCount,
    cursor: placeOf(position, position.cursor),
    playerGrid: gridLines(position, position.playerGrid, PLAYER_SYMBOLS),
    safeCellsLeft: countSafeCellsLeft(position),
    ...(status === 'playing' && firstClear !== 'any' && { firstClear }),
    ...(lastMove && { lastMove: makeMove(lastMove) }),
  };
}

/** Returns the view of a game. An ended game shows its seed, and a lost one its bombs. */
export function viewOf(game: GameState, secret: Secret | undefined): View {
  const { position, history } = game;
  const { moves, lossesUndone } = history;
  const view = {
    ...viewOfPosition(position, moves.length, moves.at(-1)),
    ...(lossesUndone > 0 && { lossesUndone }),
  };
  if (position.status === 'playing' || !secret) return view;
  const { seed } = secret.origin;
  const ended = seed === undefined ? view : { ...view, seed };
  if (position.status === 'won') return ended;
  const playerGrid = gridLines(position, revealBombs(position, secret), PLAYER_SYMBOLS);
  return { ...ended, playerGrid, exploded: explodedIn(game, secret), playedGrid: view.playerGrid };
}
