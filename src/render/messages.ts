import type { Move, MoveResult, Refusal } from '../engine/actions.ts';
import { placeOf } from '../engine/grid.ts';
import type { Status } from '../engine/position.ts';
import type { Settings } from '../engine/settings.ts';
import { safeCellsLeft, type View } from '../engine/view.ts';
import { GameError } from '../errors.ts';
import type { AutoResult } from '../solver/conclusions.ts';
import { counted, percent, placeName } from '../words.ts';
import type { GameReport } from './report.ts';

// Puts the results of moves, and refusals, into words.

/** The message about a change to a game. */
export interface Summary {
  readonly message: string;
  /** The part of the message that goes to standard error if the format has no place for it. */
  readonly warning?: string;
}

/** A game that was just dealt, or with `isSame` restarted on the same board. */
export interface Deal {
  readonly settings: Settings;
  readonly isSame?: boolean;
}

const UNCHANGED = {
  clear: (cell: string) => `${cell} is already clear.`,
  marked: (cell: string) => `${cell} is already marked.`,
  unmarked: (cell: string) => `${cell} has no mark.`,
  chorded: (cell: string) => `Nothing is left to clear beside ${cell}.`,
};

function moveName(move: Move): string {
  return move.verb === 'finish' ? '"finish"' : `"${move.verb} ${move.row} ${move.col}"`;
}

export function describeStatus(status: Status): string {
  return status === 'playing' ? 'The game is on.' : `This game was ${status}.`;
}

function describeMarks(marked: number, unmarked: number): string {
  if (unmarked === 0)
    return marked === 0 ? 'No mark needed changing.' : `Marked ${counted(marked, 'cell')}.`;
  if (marked === 0) return `Unmarked ${counted(unmarked, 'cell')}.`;
  return `Marked ${counted(marked, 'cell')} and unmarked ${unmarked}.`;
}

export function describeResult(result: MoveResult): string {
  switch (result.kind) {
    case 'cleared':
      return `Cleared ${counted(result.cells, 'cell')}.${result.won ? ' Every safe cell is clear.' : ''}`;
    case 'exploded': {
      const skipped =
        result.skipped > 0 ? ` Skipped ${counted(result.skipped, 'cell')} after it.` : '';
      return `Boom! There was a bomb at ${placeName(result)}.${skipped}`;
    }
    case 'marked':
      return `Marked ${placeName(result)}.`;
    case 'unmarked':
      return `Unmarked ${placeName(result)}.`;
    case 'marks-changed': {
      const { marks, unmarked = 0 } = result;
      return describeMarks(marks - unmarked, unmarked);
    }
    case 'moved':
      return `The cursor is at ${placeName(result)}.`;
    case 'unchanged':
      return UNCHANGED[result.why](placeName(result));
    case 'finished':
      return result.hidden === 0
        ? 'Every bomb is marked and every other cell is clear.'
        : `Finished with ${counted(result.hidden, 'cell')} neither cleared nor marked.`;
    case 'already-lost':
      return describeStatus('lost');
    case 'undone': {
      const { moves } = result;
      return `Took back ${moves.length === 1 ? moveName(moves[0]) : `${moves.length} moves`}.`;
    }
  }
}

/** Describes an `auto` run. `lastMove` is the message about its last move. */
export function describeAutoplay(
  { moves, guesses, nextGuess }: AutoResult,
  lastMove: string,
): Summary {
  const guessCount =
    guesses === 0 ? 'no guess' : `${guesses} ${guesses === 1 ? 'guess' : 'guesses'}`;
  const played =
    moves === 0 ? [] : [lastMove, `Played ${counted(moves, 'move')} with ${guessCount}.`];
  const warning =
    nextGuess &&
    `Stopped, since the next move is a guess with a bomb chance of ${percent(nextGuess.bombChance)}.`;
  return { message: [...played, ...(warning ? [warning] : [])].join(' '), warning };
}

export function describeDeal({ settings, isSame }: Deal): string {
  const { rows, cols, bombs, start, noGuess, autoFinish, isSealed } = settings;
  const cell = start === undefined ? undefined : placeName(placeOf(settings, start));
  const sentences = [
    `${isSame ? 'The same board again' : 'New game'}: ${rows}x${cols} with ${counted(bombs, 'bomb')}.`,
    cell && (noGuess ? `Logic alone solves it from ${cell}.` : `It starts at ${cell}.`),
    autoFinish && 'Clear every safe cell to win.',
    isSealed && 'The save is sealed.',
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Says that a game was replaced and kept. `restore` is what the reader types to get it back. */
export function describeReplaced(turn: number, restore: string): string {
  return `The game before is kept at turn ${turn}: ${restore} brings it back.`;
}

/** Returns a report. If only marks or `finish` are still needed to win, the message says so. */
export function reportOf(view: View, message: string): GameReport {
  if (view.status !== 'playing' || safeCellsLeft(view) > 0) return { kind: 'game', view, message };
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
