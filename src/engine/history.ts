import type { Move, Outcome, Refusal } from './actions.ts';
import { type Reveal, revealOf, type Secret } from './bombs.ts';
import { BOMB, cellAt, HIDDEN, isCleared, isOnBoard } from './grid.ts';
import { chord, finish, mark, uncover } from './moves.ts';
import { flipMark } from './position.ts';
import { type GameState, newTable, type Table } from './state.ts';

/** A game whose secret may be under seal. */
export type Replayable = Table & { readonly secret?: Secret };

export const MISMATCH: Refusal = { kind: 'refused', code: 'history-mismatch' };

/** A game that is on has cleared no bomb, so its own grid says all that its moves revealed. */
function revealFor({ secret, position: { playerGrid } }: Replayable): Reveal {
  if (secret) return revealOf(secret);
  return (cell) => (isCleared(playerGrid[cell]) ? playerGrid[cell] : BOMB);
}

function repeat(table: Table, move: Move, reveal: Reveal): Outcome {
  if (move.verb === 'finish') return finish(table);
  if (move.verb === 'mark') return mark(table, move, 'toggle');
  return (move.verb === 'clear' ? uncover : chord)(table, move, reveal);
}

/**
 * Plays a game's moves again from the start, and returns the table that they lead to. Nothing if
 * that is not the game's own.
 */
export function replay(
  game: Replayable,
  beforeMove?: (table: Table, move: Move) => void,
): Table | undefined {
  const { settings, position, history } = game;
  const reveal = revealFor(game);
  const table = newTable(settings, reveal);
  for (const move of history.moves) {
    if (move.verb === 'unknown' || (move.verb !== 'finish' && !isOnBoard(position, move)))
      return undefined;
    beforeMove?.(table, move);
    if (repeat(table, move, reveal).kind === 'refused') return undefined;
  }
  const isSame =
    table.position.status === position.status &&
    table.history.moves.length === history.moves.length &&
    Buffer.compare(table.position.playerGrid, position.playerGrid) === 0;
  return isSame ? table : undefined;
}

/** A game's moves, if they lead to its grid. Replays them at most once. */
export function checkedMoves(game: Replayable): Move[] | undefined {
  const { history } = game;
  if (!history.isTrailWhole) {
    const replayed = replay(game);
    if (!replayed) return undefined;
    history.trail = replayed.history.trail;
    history.isTrailWhole = true;
  }
  return history.moves as Move[];
}

/** Takes back the last moves, at least one. The bombs and the cursor stay where they are. */
export function undo(state: GameState, count: number): Outcome {
  if (state.settings.isSealed) return { kind: 'refused', code: 'sealed' };
  const moves = checkedMoves(state);
  if (!moves) return MISMATCH;
  if (count > moves.length) return { kind: 'refused', code: 'nothing-to-undo', turn: moves.length };
  const { position } = state;
  const { trail } = state.history;
  for (const cell of trail.autoMarked) flipMark(position, cell);
  trail.autoMarked = [];
  const [clearedCount] = trail.clearedBefore.splice(-count);
  while (position.clearedCount > clearedCount) {
    position.playerGrid[trail.clearOrder[--position.clearedCount]] = HIDDEN;
  }
  const undone = moves.splice(-count);
  for (const move of undone) if (move.verb === 'mark') flipMark(position, cellAt(position, move));
  position.status = 'playing';
  return { kind: 'undone', moves: undone };
}
