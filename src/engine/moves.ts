import { GameError } from '../errors.ts';
import { counted } from '../words.ts';
import { moveBombsAway, openingAround } from './bombs.ts';
import { clearGrid, countHidden, type Game } from './game.ts';
import { cellName, HIDDEN, isCleared, MARKED, neighboursOf } from './grid.ts';
import { createRandom } from './random.ts';

// Each move returns a sentence on what it did.

export type MarkMode = 'toggle' | 'set' | 'unset';

/** Refuses an ended game. */
export function checkPlaying({ status }: Game): void {
  if (status === 'playing') return;
  throw new GameError(
    'game-over',
    `The game is over: you ${status}. Run "minesweeper reset" for another, or "minesweeper undo" to go back.`,
  );
}

function record(game: Game, verb: string, cell?: number): void {
  const { cols } = game;
  game.moves.push(cell === undefined ? verb : `${verb} ${Math.floor(cell / cols)} ${cell % cols}`);
  game.clearedBefore?.push(game.clearedCount);
}

function protectFirstClear(game: Game, cell: number): void {
  const { firstClear, answerGrid } = game;
  if (firstClear === 'any') return;
  const freed = firstClear === 'open' ? openingAround(game, game.bombs, cell) : [cell];
  if (freed.some((freedCell) => answerGrid[freedCell])) {
    moveBombsAway(answerGrid, freed, createRandom('first clear', game.seed ?? answerGrid));
  }
}

/** Clears the safe ones of some hidden cells. Any bomb among them loses the game. */
function clearCells(game: Game, cells: number[]): string {
  const clearedBefore = game.clearedCount;
  let bomb: number | undefined;
  for (const cell of cells) {
    if (game.answerGrid[cell]) bomb ??= cell;
    else if (game.playerGrid[cell] === HIDDEN) clearGrid(game, cell);
  }
  if (bomb === undefined) return `Cleared ${counted(game.clearedCount - clearedBefore, 'cell')}.`;
  game.status = 'lost';
  return `Boom! There was a bomb at ${cellName(game, bomb)}.`;
}

/** Clears a cell. One that is already clear is left alone; a marked one is refused. */
export function clear(game: Game, cell: number): string {
  checkPlaying(game);
  if (isCleared(game.playerGrid[cell])) return `${cellName(game, cell)} is already clear.`;
  if (game.playerGrid[cell] === MARKED) {
    const name = cellName(game, cell);
    throw new GameError(
      'cell-marked',
      `${name} is marked. To clear it, first run "minesweeper mark --unset ${name}".`,
    );
  }
  if (game.clearedCount === 0) protectFirstClear(game, cell);
  record(game, 'clear', cell);
  return clearCells(game, [cell]);
}

/** Turns a hidden cell into a marked one or back, as no move and with no check. */
export function flipMark(game: Game, cell: number): void {
  const wasMarked = game.playerGrid[cell] === MARKED;
  game.playerGrid[cell] = wasMarked ? HIDDEN : MARKED;
  game.markedCount += wasMarked ? -1 : 1;
}

/** Marks or unmarks a cell. Refused on a cleared cell, and with no marks left. */
export function mark(game: Game, cell: number, mode: MarkMode): string {
  checkPlaying(game);
  const name = cellName(game, cell);
  if (isCleared(game.playerGrid[cell])) {
    throw new GameError(
      'cell-cleared',
      `${name} is already clear. Only a hidden cell takes a mark.`,
    );
  }
  const wasMarked = game.playerGrid[cell] === MARKED;
  if (mode === 'set' && wasMarked) return `${name} is already marked.`;
  if (mode === 'unset' && !wasMarked) return `${name} has no mark.`;
  if (!wasMarked && game.markedCount === game.bombs) {
    throw new GameError(
      'no-marks-left',
      `No marks are left for ${name}: there is one for each bomb. Take one off with "minesweeper mark --unset ROW COL".`,
    );
  }
  record(game, 'mark', cell);
  flipMark(game, cell);
  return `${wasMarked ? 'Unmarked' : 'Marked'} ${name}.`;
}

/** Clears the unmarked neighbours of a number that has as many marks beside it. */
export function chord(game: Game, cell: number): string {
  checkPlaying(game);
  const { playerGrid } = game;
  const number = playerGrid[cell];
  const name = cellName(game, cell);
  if (number === 0 || !isCleared(number)) {
    throw new GameError(
      'cannot-chord',
      `${name} shows no number. Chord on a number that has as many marks beside it.`,
    );
  }
  const neighbours = neighboursOf(game, cell);
  const marks = neighbours.filter((near) => playerGrid[near] === MARKED).length;
  if (marks !== number) {
    throw new GameError(
      'cannot-chord',
      `The ${number} at ${name} has ${counted(marks, 'mark')} beside it. A chord needs exactly ${number}.`,
    );
  }
  const hidden = neighbours.filter((near) => playerGrid[near] === HIDDEN);
  if (hidden.length === 0) return `Nothing is left to clear beside ${name}.`;
  record(game, 'chord', cell);
  return clearCells(game, hidden);
}

/** Judges the game, or reports the result of an ended one again. */
export function finish(game: Game): string {
  if (game.status === 'lost') return 'This game was lost.';
  const hidden = countHidden(game);
  if (game.status === 'playing') {
    record(game, 'finish');
    // Marks never outnumber bombs, so with no cell hidden every mark is on a bomb.
    game.status = hidden === 0 ? 'won' : 'lost';
  }
  return hidden === 0
    ? 'Every bomb is marked and every other cell is clear.'
    : `Finished with ${counted(hidden, 'cell')} neither cleared nor marked.`;
}
