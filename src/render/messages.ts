import type { Move, MoveResult, Refusal, UnknownMove } from '../engine/actions.ts';
import { makeMove } from '../engine/actions.ts';
import { type Place, placeOf } from '../engine/grid.ts';
import type { Settings } from '../engine/settings.ts';
import type { View } from '../engine/view.ts';
import { GameError } from '../errors.ts';
import type { AutoResult } from '../solver/conclusions.ts';
import { capitalised, counted, listed, percent, placeName, sentences } from '../words.ts';
import type { GameReport } from './report.ts';

// Puts the results of moves, and refusals, into words.

/** The message about a change to a game. */
export interface Summary {
  readonly message: string;
  /** The part of the message that goes to standard error if the format has no place for it. */
  readonly warning?: string;
  /** The refusal that ended a call on a sealed game, whose earlier moves are saved. */
  readonly stop?: GameError;
}

type CellMove = Move & Place;

const UNCHANGED = {
  clear: (cell: string) => `${cell} is already clear.`,
  marked: (cell: string) => `${cell} is already marked.`,
  unmarked: (cell: string) => `${cell} has no mark.`,
  chorded: (cell: string) => `Nothing is left to clear beside ${cell}.`,
};

/** More cells than this are counted, and not named. */
const MAX_NAMED_CELLS = 5;

/** Says how a game stands, and what its last move was. */
export function describeStatus(view: Pick<View, 'status' | 'lastMove'>): string {
  const { status, lastMove = '' } = view;
  return sentences(
    status === 'playing' ? 'The game is on.' : `This game was ${status}.`,
    // An edited save may list any text as a move.
    /^(?:finish|(?:clear|mark|chord) \d{1,9} \d{1,9})$/.test(lastMove) && `Last move: ${lastMove}.`,
  );
}

/** Lists the first few of some places, and counts the rest of `total` cells. */
export function cellNames(places: readonly Place[], total = places.length): string {
  const names = places.slice(0, MAX_NAMED_CELLS).map(placeName);
  const more = total - names.length;
  return listed(more > 0 ? [...names, counted(more, 'more cell')] : names, 'and');
}

/** Names the first of some moves, and counts the rest. */
function movesName(moves: readonly (Move | UnknownMove)[]): string {
  const rest = moves.length > 1 ? ` and ${counted(moves.length - 1, 'later move')}` : '';
  return `"${makeMove(moves[0])}"${rest}`;
}

function describeClears(moves: readonly CellMove[], cells?: number): string {
  if (moves[0]?.verb !== 'chord')
    return moves.length > 0 ? `Cleared ${cellNames(moves, cells)}.` : '';
  return `Chorded ${cellNames(moves)}${cells ? `, which cleared ${counted(cells, 'cell')}` : ''}.`;
}

function describeMarks(moves: readonly CellMove[], unmarked = 0): string {
  if (moves.length === 0) return 'No mark needed changing.';
  if (unmarked === 0) return `Marked ${cellNames(moves)}.`;
  if (unmarked === moves.length) return `Unmarked ${cellNames(moves)}.`;
  return `Toggled ${cellNames(moves)}: ${moves.length - unmarked} on and ${unmarked} off.`;
}

/** Describes what an action did. `made` are the moves that it added to the game. */
export function describeResult(result: MoveResult, made: readonly (Move | UnknownMove)[]): string {
  const moves = made.filter((move) => 'row' in move);
  switch (result.kind) {
    case 'cleared':
      return sentences(
        describeClears(moves, result.cells) || 'Nothing was left to clear there.',
        result.won && 'Every safe cell is clear.',
      );
    case 'exploded':
      return sentences(
        describeClears(moves[0].verb === 'chord' ? moves : moves.slice(0, -1)),
        `Boom! There was a bomb at ${placeName(result)}.`,
        result.skipped > 0 && `Skipped ${counted(result.skipped, 'cell')} after it.`,
      );
    case 'marked':
    case 'unmarked':
      return `${capitalised(result.kind)} ${placeName(result)}.`;
    case 'marks-changed':
      return describeMarks(moves, result.unmarked);
    case 'moved':
      return `The cursor is at ${placeName(result)}.`;
    case 'unchanged':
      return UNCHANGED[result.why](placeName(result));
    case 'finished':
      return result.hidden === 0
        ? 'Every bomb is marked and every other cell is clear.'
        : `Finished with ${counted(result.hidden, 'cell')} neither cleared nor marked.`;
    case 'already-lost':
      return describeStatus({ status: 'lost' });
    case 'undone':
      return `Took back ${movesName(result.moves)}.`;
  }
}

/** Describes a refusal that ended a call on a sealed game, after the moves that its line `made`. */
export function describeStop(cause: string, made: readonly (Move | UnknownMove)[] = []): string {
  return sentences(
    made.length > 0 && `Played ${movesName(made)}.`,
    cause,
    'Play stopped there. A sealed game takes no clear back, so the moves before that are saved.',
  );
}

/** Returns a sentence on the losses that were taken back, or an empty string if there are none. */
export function describeLossesUndone({ lossesUndone }: View): string {
  if (!lossesUndone) return '';
  return `${lossesUndone === 1 ? '1 loss was' : `${lossesUndone} losses were`} taken back on this board.`;
}

/** Describes an `auto` run. `lastMove` is the message about its last move. */
export function describeAutoplay(
  { moves, guesses, nextGuess }: AutoResult,
  lastMove = '',
): Summary {
  const guessCount = `${guesses || 'no'} ${guesses > 1 ? 'guesses' : 'guess'}`;
  const played = moves > 0 && `Played ${counted(moves, 'move')} with ${guessCount}.`;
  const warning =
    nextGuess &&
    `Stopped, since the next move is a guess with a bomb chance of ${percent(nextGuess.bombChance)}.`;
  return { message: sentences(lastMove, played, warning), warning };
}

/** Describes a game that was just dealt, or with `isSame` restarted on the same board. */
export function describeDeal(
  game: { settings: Settings; isPinned: boolean },
  isSame = false,
): string {
  const { settings, isPinned } = game;
  const { rows, cols, bombs, start, noGuess, autoFinish, isSealed } = settings;
  const cell = start === undefined ? undefined : placeName(placeOf(settings, start));
  return sentences(
    `${isSame ? 'The same board again' : 'New game'}: ${rows}x${cols} with ${counted(bombs, 'bomb')}.`,
    isPinned && 'No bomb moves, so the first clear can lose.',
    cell && (noGuess ? `Logic alone solves it from ${cell}.` : `It starts at ${cell}.`),
    autoFinish && 'Clear every safe cell to win.',
    isSealed && 'The save is sealed.',
  );
}

/** Says that a game was replaced and kept. `restore` is what the reader types to get it back. */
export function describeReplaced(turn: number, restore: string): string {
  return `The game before is kept at turn ${turn}: ${restore} brings it back.`;
}

/**
 * Returns a report. If only marks or `finish` are still needed to win, the message says so. After a
 * win, it owns up to the losses that were taken back.
 */
export function reportOf(view: View, message = describeStatus(view)): GameReport {
  if (view.status === 'won')
    return { kind: 'game', view, message: sentences(message, describeLossesUndone(view)) };
  if (view.status !== 'playing' || view.safeCellsLeft > 0) return { kind: 'game', view, message };
  const nextStep =
    view.remainingBombs === 0
      ? 'Only finish is still needed to win.'
      : 'Every safe cell is clear: "mark --rest" and then "finish" win.';
  return { kind: 'game', view, message: `${message} ${nextStep}` };
}

function describeRefusal(refusal: Refusal): string {
  switch (refusal.code) {
    case 'game-over':
      return `The game is over: you ${refusal.status}.`;
    case 'cell-marked':
      return `${placeName(refusal.cell)} is marked.`;
    case 'cell-cleared':
      return `${placeName(refusal.cell)} is already clear. Only a hidden cell takes a mark.`;
    case 'no-marks-left':
      return `No marks are left for ${placeName(refusal.cell)}: there is one for each bomb.`;
    case 'safe-cells-left':
      return `${counted(refusal.cells, 'safe cell')} must still be cleared before the rest can be marked.`;
    case 'cannot-chord': {
      const { cell, shown, marks } = refusal;
      return shown === 0
        ? `${placeName(cell)} shows no number. Chord on a number that has as many marks beside it.`
        : `The ${shown} at ${placeName(cell)} has ${counted(marks, 'mark')} beside it. A chord needs exactly ${shown}.`;
    }
    case 'nothing-to-undo':
      return refusal.turn === 0
        ? 'There is no move to undo yet.'
        : `This game has only ${counted(refusal.turn, 'move')}. Undo at most ${refusal.turn}.`;
    case 'history-mismatch':
      return 'The "moves" in this save do not lead to its "playerGrid", so they can\'t be undone, exported or reviewed. You can play on.';
    case 'sealed':
      return 'A sealed game can be neither undone nor played again on the same board: that would be a free look at the bombs.';
  }
}

/** Returns the error for a move that the rules refuse. Each front end adds its own advice. */
export function refusalError(refusal: Refusal): GameError {
  const facts = 'cell' in refusal ? { cell: refusal.cell } : {};
  return new GameError(refusal.code, describeRefusal(refusal), facts);
}
