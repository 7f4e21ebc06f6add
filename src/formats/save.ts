import { countBombs } from '../engine/bombs.ts';
import { countHidden, type Game } from '../engine/game.ts';
import {
  ANSWER_SYMBOLS,
  cellAt,
  countCells,
  gridLines,
  isCleared,
  MARKED,
  PLAYER_SYMBOLS,
  placeOf,
} from '../engine/grid.ts';
import { checkBombs, checkSeed, checkSize } from '../engine/settings.ts';
import { GameError, locate } from '../errors.ts';
import { jsonText } from '../escape.ts';
import { counted } from '../words.ts';
import { ANSWER_ALPHABET, PLAYER_ALPHABET, parseRows } from './rows.ts';
import { parseSaveFields, SAVE_VERSION, type SaveFields } from './save-fields.ts';

function inField<Value>(field: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw locate(error, `"${field}"`, 'save-invalid');
  }
}

function refuse(field: string, message: string): never {
  throw new GameError('save-invalid', `"${field}": ${message}`);
}

function gameOf(fields: SaveFields): Game {
  const { version: _, answerGrid: answerRows, playerGrid: playerRows, ...rest } = fields;
  const { cursor, status, firstClear, seed, seedDrawn, start, noGuess, moves, ...foreignFields } =
    rest;
  const size = { rows: answerRows.length, cols: answerRows[0]?.length ?? 0 };
  const nameRow = (row: number) => `Row ${row}`;
  inField('answerGrid', () => checkSize(size));
  const answerGrid = inField('answerGrid', () =>
    parseRows(answerRows, size.cols, ANSWER_ALPHABET, nameRow),
  );
  const bombs = countCells(answerGrid, 1);
  inField('answerGrid', () => checkBombs(size, bombs));
  if (playerRows.length !== size.rows) {
    refuse(
      'playerGrid',
      `It has ${counted(playerRows.length, 'row')}, and "answerGrid" has ${size.rows}.`,
    );
  }
  const playerGrid = inField('playerGrid', () =>
    parseRows(playerRows, size.cols, PLAYER_ALPHABET, nameRow),
  );
  if (seed !== undefined) inField('seed', () => checkSeed(seed));
  return {
    rows: size.rows,
    cols: size.cols,
    bombs,
    answerGrid,
    playerGrid,
    start: start && inField('start', () => cellAt(size, start)),
    firstClear,
    noGuess,
    seed,
    seedDrawn,
    cursor: inField('cursor', () => cellAt(size, cursor)),
    status,
    moves,
    markedCount: countCells(playerGrid, MARKED),
    clearedCount: 0,
    clearOrder: new Int32Array(answerGrid.length),
    foreignFields,
  };
}

/** Counts the cleared cells, and refuses one that the bombs contradict. */
function countCleared(game: Game): number {
  const { playerGrid, answerGrid } = game;
  let count = 0;
  for (let cell = 0; cell < playerGrid.length; cell++) {
    if (!isCleared(playerGrid[cell])) continue;
    count++;
    if (answerGrid[cell] || playerGrid[cell] !== countBombs(game, cell)) {
      const { row, col } = placeOf(game, cell);
      refuse(
        'playerGrid',
        `Row ${row}: The cleared cell in column ${col} does not agree with "answerGrid".`,
      );
    }
  }
  return count;
}

function checkAgreement(game: Game): void {
  if (game.markedCount > game.bombs) {
    refuse('playerGrid', `It has ${game.markedCount} marks for ${counted(game.bombs, 'bomb')}.`);
  }
  const isComplete = countHidden(game) === 0;
  if (game.status === (isComplete ? 'lost' : 'won')) {
    refuse(
      'status',
      `It is ${game.status}, but "playerGrid" has ${isComplete ? 'no' : 'a'} hidden cell.`,
    );
  }
  if (game.start !== undefined && !isCleared(game.playerGrid[game.start])) {
    refuse('start', 'That cell is not cleared in "playerGrid".');
  }
  if (game.noGuess && game.start === undefined) refuse('noGuess', 'It needs a "start" cell.');
}

/**
 * The game in a save. Refuses a save that is malformed or at odds with itself, naming the field.
 */
export function parseSave(text: string): Game {
  const game = gameOf(parseSaveFields(text));
  game.clearedCount = countCleared(game);
  checkAgreement(game);
  return game;
}

/**
 * The text that `parseSave` reads: a row or a move a line, and the same bytes for the same game.
 */
export function makeSave(game: Game): string {
  const fields = {
    version: SAVE_VERSION,
    answerGrid: gridLines(game, game.answerGrid, ANSWER_SYMBOLS),
    playerGrid: gridLines(game, game.playerGrid, PLAYER_SYMBOLS),
    cursor: placeOf(game, game.cursor),
    status: game.status,
    firstClear: game.firstClear,
    seed: game.seed,
    seedDrawn: game.seedDrawn || undefined,
    start: game.start === undefined ? undefined : placeOf(game, game.start),
    noGuess: game.noGuess || undefined,
    moves: game.moves,
    ...game.foreignFields,
  };
  return `${jsonText(fields, 2)}\n`;
}
