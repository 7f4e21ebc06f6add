import type { CellAction, MarkMode, Move, MoveResult, Outcome, Refusal } from './actions.ts';
import { freeCells, type Reveal, revealOf } from './bombs.ts';
import {
  BOMB,
  cellAt,
  HIDDEN,
  isCleared,
  MARKED,
  neighboursOf,
  type Place,
  placeOf,
} from './grid.ts';
import { countHidden, flipMark, type Position, protectedCells } from './position.ts';
import { clearGrid, type GameState, type Table, winIfCleared } from './state.ts';

// Each move takes a place on the board, and returns what it did or why it may not.

/** The refusal of an ended game. */
export function refuseIfOver({ status }: Pick<Position, 'status'>): Refusal | undefined {
  return status === 'playing' ? undefined : { kind: 'refused', code: 'game-over', status };
}

function record({ position, history }: Table, move: Move): void {
  history.moves.push(move);
  history.trail.clearedBefore.push(position.clearedCount);
}

/** Clears the safe ones of some hidden cells. Any bomb among them loses the game. */
function clearCells(table: Table, cells: number[], reveal: Reveal): MoveResult {
  const { position } = table;
  const clearedBefore = position.clearedCount;
  let bomb: number | undefined;
  for (const cell of cells) {
    if (reveal(cell) === BOMB) bomb ??= cell;
    else if (position.playerGrid[cell] === HIDDEN) clearGrid(table, cell, reveal);
  }
  if (bomb === undefined) {
    const won = winIfCleared(table);
    return { kind: 'cleared', cells: position.clearedCount - clearedBefore, won };
  }
  position.status = 'lost';
  return { kind: 'exploded', ...placeOf(position, bomb), skipped: 0 };
}

/** Clears a cell where the bombs now lie. One that is clear is left alone; a marked one is refused. */
export function uncover(table: Table, { row, col }: Place, reveal: Reveal): Outcome {
  const { position } = table;
  const over = refuseIfOver(position);
  if (over) return over;
  const cell = cellAt(position, { row, col });
  const value = position.playerGrid[cell];
  if (isCleared(value)) return { kind: 'unchanged', row, col, why: 'clear' };
  if (value === MARKED) return { kind: 'refused', code: 'cell-marked', cell: { row, col } };
  record(table, { verb: 'clear', row, col });
  return clearCells(table, [cell], reveal);
}

/** Uncovers a cell, once the bombs have made way for a first clear. */
export function clear(state: GameState, place: Place): Outcome {
  const { position, secret } = state;
  const cell = cellAt(position, place);
  if (position.status === 'playing' && position.playerGrid[cell] === HIDDEN) {
    freeCells(secret, protectedCells(position, cell));
  }
  return uncover(state, place, revealOf(secret));
}

/** Marks or unmarks a cell. Refused on a cleared cell, and with no marks left. */
export function mark(table: Table, { row, col }: Place, mode: MarkMode): Outcome {
  const { position } = table;
  const over = refuseIfOver(position);
  if (over) return over;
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
  record(table, { verb: 'mark', row, col });
  flipMark(position, cell);
  return { kind: wasMarked ? 'unmarked' : 'marked', row, col };
}

/** The neighbours of a cell that hold a value. */
export function neighboursWith(position: Position, cell: number, value: number): number[] {
  return neighboursOf(position, cell).filter((near) => position.playerGrid[near] === value);
}

/** Clears the unmarked neighbours of a number that has as many marks beside it. */
export function chord(table: Table, { row, col }: Place, reveal: Reveal): Outcome {
  const { position } = table;
  const over = refuseIfOver(position);
  if (over) return over;
  const cell = cellAt(position, { row, col });
  const shown = isCleared(position.playerGrid[cell]) ? position.playerGrid[cell] : 0;
  const marks = neighboursWith(position, cell, MARKED).length;
  if (shown === 0 || marks !== shown) {
    return { kind: 'refused', code: 'cannot-chord', cell: { row, col }, shown, marks };
  }
  const hidden = neighboursWith(position, cell, HIDDEN);
  if (hidden.length === 0) return { kind: 'unchanged', row, col, why: 'chorded' };
  record(table, { verb: 'chord', row, col });
  return clearCells(table, hidden, reveal);
}

/** Judges the game, or reports the result of an ended one again. */
export function finish(table: Table): MoveResult {
  const { position } = table;
  if (position.status === 'lost') return { kind: 'already-lost' };
  const hidden = countHidden(position);
  if (position.status === 'playing') {
    record(table, { verb: 'finish' });
    // Marks never outnumber bombs, so with no cell hidden every mark is on a bomb.
    position.status = hidden === 0 ? 'won' : 'lost';
  }
  return { kind: 'finished', hidden };
}

function moveAt(state: GameState, action: CellAction, place: Place): Outcome {
  if (action.verb === 'mark') return mark(state, place, action.mode);
  return action.verb === 'clear'
    ? clear(state, place)
    : chord(state, place, revealOf(state.secret));
}

function applyAt(state: GameState, action: CellAction, place: Place): Outcome {
  const outcome = moveAt(state, action, place);
  if (outcome.kind !== 'refused') state.position.cursor = cellAt(state.position, place);
  return outcome;
}

export function applyToCells(state: GameState, action: CellAction): Outcome {
  const { position, history } = state;
  const { places } = action;
  if (places.length <= 1)
    return applyAt(state, action, places[0] ?? placeOf(position, position.cursor));
  const { clearedCount } = position;
  const turn = history.moves.length;
  for (const [index, place] of places.entries()) {
    const outcome = applyAt(state, action, place);
    if (outcome.kind === 'refused') return outcome;
    if (outcome.kind === 'exploded') return { ...outcome, skipped: places.length - index - 1 };
    if (position.status === 'won') break;
  }
  return action.verb === 'mark'
    ? { kind: 'marks-changed', marks: history.moves.length - turn }
    : {
        kind: 'cleared',
        cells: position.clearedCount - clearedCount,
        won: position.status === 'won',
      };
}
