import type { Move, Outcome, SavedMove } from './actions.ts';
import type { Reveal, Secret } from './bombs.ts';
import { revealOf } from './bombs.ts';
import { BOMB, cellAt, HIDDEN, isCleared, isOnBoard } from './grid.ts';
import { chord, finish, mark, uncover } from './moves.ts';
import type { FirstClear, Position } from './position.ts';
import { flipMark } from './position.ts';
import type { GameState } from './state.ts';
import { clearedSince, initGrids } from './state.ts';

/** A game in progress has cleared no bomb, so without the secret its own grid can stand in. */
function revealForReplay({ playerGrid }: Position, secret: Secret | undefined): Reveal {
  if (secret) return revealOf(secret);
  return (cell) => (isCleared(playerGrid[cell]) ? playerGrid[cell] : BOMB);
}

/** Makes a move again, with the cursor on its cell. */
function repeat(state: GameState, move: Move, reveal: Reveal): Outcome {
  if (move.verb === 'finish') return finish(state);
  state.position.cursor = cellAt(state.position, move);
  switch (move.verb) {
    case 'clear':
      return uncover(state, move, reveal);
    case 'mark':
      return mark(state, move, 'toggle');
    case 'chord':
      return chord(state, move, reveal);
  }
}

/** A game just before one of its moves. It is valid only until the replay goes on. */
export interface Moment {
  /** How many moves have been made. */
  readonly turn: number;
  readonly position: Position;
  readonly nextMove: Move;
  /** Returns the cells that were cleared since the position had so many. */
  clearedSince(clearedCount: number): number[];
}

function isPlayable(move: SavedMove, position: Position): move is Move {
  if (move.verb === 'unknown' || position.status !== 'playing') return false;
  return move.verb === 'finish' || isOnBoard(position, move);
}

/**
 * Replays a game's moves from the start, and returns the state that they lead to. Returns undefined
 * if that differs from the game's own state.
 */
export function replay(
  { settings, position, history }: GameState,
  secret: Secret | undefined,
  visit?: (moment: Moment) => void,
): GameState | undefined {
  const reveal = revealForReplay(position, secret);
  const state = initGrids(settings, reveal, position.firstClear);
  const cleared = (clearedCount: number) => clearedSince(state, clearedCount);
  for (const nextMove of history.moves) {
    if (!isPlayable(nextMove, state.position)) return undefined;
    const turn = state.history.moves.length;
    visit?.({ turn, position: state.position, nextMove, clearedSince: cleared });
    if (repeat(state, nextMove, reveal).kind === 'refused') return undefined;
  }
  const isSame =
    state.position.status === position.status &&
    state.history.moves.length === history.moves.length &&
    state.position.playerGrid.every((value, cell) => value === position.playerGrid[cell]);
  return isSame ? state : undefined;
}

/** Rebuilds the undo log of a loaded game. Returns false if its moves do not lead to its grid. */
function completeUndoLog(state: GameState, secret: Secret | undefined): boolean {
  const { history } = state;
  if (history.isLogComplete) return true;
  const replayed = replay(state, secret);
  if (!replayed) return false;
  history.undoLog = replayed.history.undoLog;
  history.isLogComplete = true;
  return true;
}

/** Takes back the last `count` moves, at least one. The bombs and the cursor stay in place. */
export function undo(state: GameState, secret: Secret, count: number): Outcome {
  if (!completeUndoLog(state, secret)) return { kind: 'refused', code: 'history-mismatch' };
  // A history that can be replayed has no unknown move.
  const moves = state.history.moves as Move[];
  if (count > moves.length) return { kind: 'refused', code: 'nothing-to-undo', turn: moves.length };
  const { position } = state;
  const { undoLog } = state.history;
  for (const cell of undoLog.autoMarked) flipMark(position, cell);
  undoLog.autoMarked = [];
  const [clearedCount] = undoLog.clearedBefore.splice(-count);
  while (position.clearedCount > clearedCount) {
    position.playerGrid[undoLog.clearOrder[--position.clearedCount]] = HIDDEN;
  }
  const undone = moves.splice(-count);
  for (const move of undone) if (move.verb === 'mark') flipMark(position, cellAt(position, move));
  for (const move of undone.toReversed()) state.history.undone.push(move);
  if (position.status === 'lost') state.history.lossesUndone++;
  position.status = 'playing';
  return { kind: 'undone', moves: undone };
}

/**
 * Makes `count` undone moves again. In an edited save, one of them
 * may not fit the grid. It is refused, and those before it stay made.
 */
export function redo(state: GameState, secret: Secret, count: number): Outcome {
  const { position, history } = state;
  const { undone } = history;
  if (count > undone.length)
    return { kind: 'refused', code: 'nothing-to-redo', undone: undone.length };
  const moves = undone.slice(-count).reverse();
  const reveal = revealOf(secret);
  for (const move of moves) {
    const turn = history.moves.length;
    const { cursor } = position;
    if (isPlayable(move, position)) repeat(state, move, reveal);
    if (history.moves.length === turn) {
      position.cursor = cursor;
      return { kind: 'refused', code: 'history-mismatch', isRedo: true };
    }
    // The move has forgotten the others, as any move does.
    undone.pop();
    history.undone = undone;
  }
  return { kind: 'redone', moves };
}

/**
 * Returns the state at turn 0 on the same board. Once a first clear has been made, the player has
 * seen the board, so no later one may move a bomb unless a `newRule` asks for that.
 */
export function restart(old: GameState, secret: Secret, newRule?: FirstClear): GameState {
  const { settings, position, history } = old;
  const hadFirstClear = position.clearedCount > 0 && settings.start === undefined;
  const state = initGrids(
    { ...settings, firstClear: newRule ?? settings.firstClear },
    revealOf(secret),
    newRule ?? (hadFirstClear ? 'any' : position.firstClear),
  );
  state.history.lossesUndone = history.lossesUndone + Number(position.status === 'lost');
  return state;
}
