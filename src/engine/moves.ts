import type {
  CellAction,
  CursorAction,
  MarkMode,
  Move,
  MoveResult,
  Outcome,
  SavedMove,
} from './actions.ts';
import type { Secret } from './bombs.ts';
import { freeCells, type Reveal, revealOf } from './bombs.ts';
import {
  BOMB,
  cellAt,
  cellsWith,
  HIDDEN,
  isCleared,
  isOnBoard,
  MARKED,
  neighboursOf,
  type Place,
  placeOf,
} from './grid.ts';
import {
  countHidden,
  countSafeCellsLeft,
  flipMark,
  type Position,
  protectedCells,
} from './position.ts';
import { clearGrid, type GameState, winIfCleared } from './state.ts';

// The rules of each move. Its place must be on the board. It returns what it did, or a refusal.
// Only `playCells`, `finish` and `moveCursor` take a game that has ended.

/** Counts a move as a turn. Nothing is left to redo after that. */
function record({ position, history }: GameState, move: Move): void {
  if (history.undone.length > 0) history.undone = [];
  history.moves.push(move);
  history.undoLog.clearedBefore.push(position.clearedCount);
}

/** Clears the safe cells among some hidden ones. A bomb among them loses the game. */
function clearCells(state: GameState, cells: number[], reveal: Reveal): MoveResult {
  const { position } = state;
  const clearedBefore = position.clearedCount;
  let bomb: number | undefined;
  for (const cell of cells) {
    if (reveal(cell) === BOMB) bomb ??= cell;
    else if (position.playerGrid[cell] === HIDDEN) clearGrid(state, cell, reveal);
  }
  if (bomb === undefined) {
    const won = winIfCleared(state);
    return { kind: 'cleared', cells: position.clearedCount - clearedBefore, won };
  }
  position.status = 'lost';
  return { kind: 'exploded', ...placeOf(position, bomb), skipped: 0 };
}

/** Clears a cell, and moves no bomb. A cleared cell is left alone, and a marked one is refused. */
export function uncover(state: GameState, { row, col }: Place, reveal: Reveal): Outcome {
  const { position } = state;
  const cell = cellAt(position, { row, col });
  const value = position.playerGrid[cell];
  if (isCleared(value)) return { kind: 'unchanged', row, col, why: 'clear' };
  if (value === MARKED) return { kind: 'refused', code: 'cell-marked', cell: { row, col } };
  record(state, { verb: 'clear', row, col });
  return clearCells(state, [cell], reveal);
}

/** Clears a cell. If it is a protected first clear, bombs are first moved out of its way. */
export function clear(state: GameState, secret: Secret, place: Place): Outcome {
  const { position } = state;
  const cell = cellAt(position, place);
  if (position.playerGrid[cell] === HIDDEN) freeCells(secret, protectedCells(position, cell));
  return uncover(state, place, revealOf(secret));
}

/** Marks or unmarks a cell. Refused on a cleared cell, and with no marks left. */
export function mark(state: GameState, { row, col }: Place, mode: MarkMode): Outcome {
  const { position } = state;
  const cell = cellAt(position, { row, col });
  const value = position.playerGrid[cell];
  if (isCleared(value)) return { kind: 'refused', code: 'cell-cleared', cell: { row, col } };
  const wasMarked = value === MARKED;
  if (mode === (wasMarked ? 'set' : 'unset')) {
    return { kind: 'unchanged', row, col, why: wasMarked ? 'marked' : 'unmarked' };
  }
  if (!wasMarked && position.markedCount === position.bombs) {
    return { kind: 'refused', code: 'no-marks-left', cell: { row, col } };
  }
  record(state, { verb: 'mark', row, col });
  flipMark(position, cell);
  return { kind: wasMarked ? 'unmarked' : 'marked', row, col };
}

/** Marks every hidden cell, each as an ordinary move. Refused while a safe cell is left. */
function markRest(state: GameState): Outcome {
  const { position } = state;
  const cells = countSafeCellsLeft(position);
  if (cells > 0) return { kind: 'refused', code: 'safe-cells-left', cells };
  const hidden = cellsWith(position.playerGrid, HIDDEN);
  for (const cell of hidden) mark(state, placeOf(position, cell), 'set');
  return { kind: 'marks-changed', marks: hidden.length };
}

/** Returns the neighbours of a cell that hold a value. */
function neighboursWith(position: Position, cell: number, value: number): number[] {
  return neighboursOf(position, cell).filter((near) => position.playerGrid[near] === value);
}

/** Refuses a chord, unless its cell shows a number that has as many marks beside it. */
export function refuseChord(position: Position, { row, col }: Place): Outcome | undefined {
  const cell = cellAt(position, { row, col });
  const shown = isCleared(position.playerGrid[cell]) ? position.playerGrid[cell] : 0;
  const marks = neighboursWith(position, cell, MARKED).length;
  if (shown > 0 && marks === shown) return undefined;
  return { kind: 'refused', code: 'cannot-chord', cell: { row, col }, shown, marks };
}

/** Clears the unmarked neighbours of a number that has as many marks beside it. */
export function chord(state: GameState, { row, col }: Place, reveal: Reveal): Outcome {
  const { position } = state;
  const refusal = refuseChord(position, { row, col });
  if (refusal) return refusal;
  const hidden = neighboursWith(position, cellAt(position, { row, col }), HIDDEN);
  if (hidden.length === 0) return { kind: 'unchanged', row, col, why: 'chorded' };
  record(state, { verb: 'chord', row, col });
  return clearCells(state, hidden, reveal);
}

/** Ends the game as won or lost. On an ended game, it returns the result again. */
export function finish(state: GameState): MoveResult {
  const { position } = state;
  if (position.status === 'lost') return { kind: 'already-lost' };
  const hidden = countHidden(position);
  if (position.status === 'playing') {
    record(state, { verb: 'finish' });
    // Marks never outnumber bombs, so with no cell hidden every mark is on a bomb.
    position.status = hidden === 0 ? 'won' : 'lost';
  }
  return { kind: 'finished', hidden };
}

function applyRule(state: GameState, secret: Secret, action: CellAction, place: Place): Outcome {
  switch (action.verb) {
    case 'clear':
      return clear(state, secret, place);
    case 'mark':
      return mark(state, place, action.mode as MarkMode);
    case 'chord':
      return chord(state, place, revealOf(secret));
  }
}

/** Plays one cell, and moves the cursor there unless the move is refused. */
function playCell(state: GameState, secret: Secret, action: CellAction, place: Place): Outcome {
  const outcome = applyRule(state, secret, action, place);
  if (outcome.kind !== 'refused') state.position.cursor = cellAt(state.position, place);
  return outcome;
}

/** Plays an action's cells in order. If one is refused, those before it stay applied. */
export function playCells(state: GameState, secret: Secret, action: CellAction): Outcome {
  const { position, history } = state;
  const { places } = action;
  const { status, clearedCount } = position;
  if (status !== 'playing') return { kind: 'refused', code: 'game-over', status };
  if (action.verb === 'mark' && action.mode === 'rest') return markRest(state);
  if (places.length <= 1)
    return playCell(state, secret, action, places[0] ?? placeOf(position, position.cursor));
  const turn = history.moves.length;
  let unmarked = 0;
  for (const [index, place] of places.entries()) {
    const outcome = playCell(state, secret, action, place);
    if (outcome.kind === 'refused') return outcome;
    if (outcome.kind === 'exploded') return { ...outcome, skipped: places.length - index - 1 };
    if (outcome.kind === 'unmarked') unmarked++;
    if (position.status === 'won') break;
  }
  if (action.verb === 'mark')
    return { kind: 'marks-changed', marks: history.moves.length - turn, unmarked };
  const won = position.status === 'won';
  return { kind: 'cleared', cells: position.clearedCount - clearedCount, won };
}

function clamp(value: number, upperLimit: number): number {
  return Math.min(Math.max(value, 0), upperLimit);
}

/** Moves the cursor. A stride off the edge stays at the edge. */
export function moveCursor(position: Position, action: CursorAction): MoveResult {
  let { row, col } = action.verb === 'move' ? action.to : placeOf(position, position.cursor);
  for (const { down, right } of action.verb === 'walk' ? action.strides : []) {
    row = clamp(row + down, position.rows - 1);
    col = clamp(col + right, position.cols - 1);
  }
  position.cursor = cellAt(position, { row, col });
  return { kind: 'moved', row, col };
}

/** Returns the cells that a move would uncover, before any spread. A mark uncovers none. */
export function cellsClearedBy(position: Position, move: SavedMove): number[] {
  if (!('row' in move) || !isOnBoard(position, move)) return [];
  const cell = cellAt(position, move);
  switch (move.verb) {
    case 'clear':
      return [cell];
    case 'chord':
      return neighboursWith(position, cell, HIDDEN);
    case 'mark':
      return [];
  }
}
