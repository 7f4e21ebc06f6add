import type { CellMove, MoveResult, SavedMove } from '../engine/actions.ts';
import { makeMove, parseMove } from '../engine/actions.ts';
import { type Place, placeOf } from '../engine/grid.ts';
import type { Logic } from '../engine/settings.ts';
import type { View } from '../engine/view.ts';
import type { Game } from '../game/game.ts';
import type { AutoResult, Need } from '../solver/conclusions.ts';
import { capitalised, counted, listed, percent, placeName, sentences } from '../words.ts';

// Puts the results of moves, and refusals, into words.

const UNCHANGED = {
  clear: (cell: string) => `${cell} is already clear.`,
  marked: (cell: string) => `${cell} is already marked.`,
  unmarked: (cell: string) => `${cell} has no mark.`,
  chorded: (cell: string) => `Nothing is left to clear beside ${cell}.`,
};

const NEEDS: Record<Need, string> = {
  pair: 'needs two numbers together',
  argument: 'needs a longer argument',
  guess: 'is a guess',
  mark: "needs a mark, and none is left. Your marks can't all be right",
};

const LEVELS: Record<Logic, string> = {
  easy: 'It is easy: one number at a time is enough.',
  medium: 'It is medium: somewhere you must read two numbers together.',
  hard: 'It is hard: somewhere even two numbers together are not enough.',
};

/** More cells than this are counted, and not named. */
const MAX_NAMED_CELLS = 5;

/** Says how a game stands, and what its last move was. */
export function describeStatus(view: Pick<View, 'status' | 'lastMove'>): string {
  const { status, lastMove = '' } = view;
  return sentences(
    status === 'playing' ? 'The game is on.' : `This game was ${status}.`,
    // An edited save may list any text as a move.
    parseMove(lastMove).verb !== 'unknown' && `Last move: ${lastMove}.`,
  );
}

/** Describes an earlier turn of a game that has had `turns` moves. */
export function describeEarlier({ turn }: View, next: SavedMove, turns: number): string {
  return `This is the board after ${turn} of ${counted(turns, 'move')}. The next was "${makeMove(next)}".`;
}

/** Lists the first few of some places, and counts the rest of `total` cells. */
export function cellNames(places: readonly Place[], total = places.length): string {
  const names = places.slice(0, MAX_NAMED_CELLS).map(placeName);
  const more = total - names.length;
  return listed(more > 0 ? [...names, counted(more, 'more cell')] : names, 'and');
}

/** Names the first of some moves, and counts the rest. */
function movesName(moves: readonly SavedMove[]): string {
  const rest = moves.length > 1 ? ` and ${counted(moves.length - 1, 'later move')}` : '';
  return `"${makeMove(moves[0])}"${rest}`;
}

function describeClears(moves: readonly CellMove[], cells?: number): string {
  if (moves.length === 0) return '';
  if (moves[0].verb !== 'chord') return `Cleared ${cellNames(moves, cells)}.`;
  const outcome = cells ? `, which cleared ${counted(cells, 'cell')}` : '';
  return `Chorded ${cellNames(moves)}${outcome}.`;
}

function describeMarks(moves: readonly CellMove[], unmarked = 0): string {
  if (moves.length === 0) return 'No mark needed changing.';
  if (unmarked === 0) return `Marked ${cellNames(moves)}.`;
  if (unmarked === moves.length) return `Unmarked ${cellNames(moves)}.`;
  return `Toggled ${cellNames(moves)}: ${moves.length - unmarked} on and ${unmarked} off.`;
}

/** Describes what an action did. `made` are the moves that it added to the game. */
export function describeResult(result: MoveResult, made: readonly SavedMove[]): string {
  const moves = made.filter((move) => 'row' in move);
  switch (result.kind) {
    case 'cleared':
      return sentences(
        describeClears(moves, result.cells) || 'Nothing was left to clear there.',
        result.won && 'Every safe cell is clear.',
      );
    case 'exploded':
      return sentences(
        // The last clear is the one that went off, but a chord may have cleared cells too.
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
    case 'redone':
      return `Made ${movesName(result.moves)} again.`;
  }
}

/** Describes a refusal that ended a call on a sealed game, after the moves that its line `made`. */
export function describeStop(cause: string, made: readonly SavedMove[] = []): string {
  return sentences(
    made.length > 0 && `Played ${movesName(made)}.`,
    cause,
    'Play stopped there. A sealed game takes no clear back, so the moves before that are saved.',
  );
}

/** Returns a sentence on the losses that were taken back, or an empty string if there are none. */
export function describeLossesUndone({ lossesUndone }: View): string {
  if (!lossesUndone) return '';
  const losses = lossesUndone === 1 ? '1 loss was' : `${lossesUndone} losses were`;
  return `${losses} taken back on this board.`;
}

/** Says how many moves `auto` made, and how many were guesses. Empty if it made none. */
export function describeAutoplay({ moves, guesses }: AutoResult): string {
  if (moves === 0) return '';
  const guessCount = `${guesses || 'no'} ${guesses > 1 ? 'guesses' : 'guess'}`;
  return `Played ${counted(moves, 'move')} with ${guessCount}.`;
}

/** Says why `auto` went no further in a game that is on. Empty if it only ran out of steps. */
export function describeHalt({ nextGuess, need }: AutoResult): string {
  if (need) return `Stopped, since the next move ${NEEDS[need]}.`;
  if (!nextGuess) return '';
  return `Stopped, since the next move is a guess with a bomb chance of ${percent(nextGuess.bombChance)}.`;
}

/** Describes a game that was just dealt, or with `isSame` restarted on the same board. */
export function describeDeal(game: Game, isSame = false): string {
  const { settings } = game;
  const { rows, cols, bombs, start, noGuess, logic, autoFinish, isSealed } = settings;
  const startName = start === undefined ? undefined : placeName(placeOf(settings, start));
  const lacksProtection = isSame && game.position().firstClear !== settings.firstClear;
  return sentences(
    `${isSame ? 'The same board again' : 'New game'}: ${rows}x${cols} with ${counted(bombs, 'bomb')}.`,
    lacksProtection && 'No bomb moves, so the first clear can lose.',
    startName &&
      `${noGuess ? 'Logic alone solves it from' : 'It starts at'} ${startName}, where the first clear is already made.`,
    logic && LEVELS[logic],
    autoFinish && 'Clear every safe cell to win.',
    isSealed && 'The save is sealed.',
  );
}

/** Says that a game was replaced and kept. `restore` is what the reader types to get it back. */
export function describeReplaced(turn: number, restore: string): string {
  return `The game before is kept at turn ${turn}: ${restore} brings it back.`;
}

/**
 * Adds to a message what the view calls for. If only marks or `finish` are still needed to win, it
 * says so. After a win, it owns up to the losses that were taken back.
 */
export function withNextStep(view: View, message: string): string {
  if (view.status === 'won') return sentences(message, describeLossesUndone(view));
  if (view.status === 'lost' || view.safeCellsLeft > 0) return message;
  const nextStep =
    view.remainingBombs === 0
      ? 'Only finish is still needed to win.'
      : 'Every safe cell is clear: "mark --rest" and then "finish" win.';
  return `${message} ${nextStep}`;
}
