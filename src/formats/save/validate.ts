import type { Origin, Secret } from '../../engine/bombs.ts';
import { countBombs } from '../../engine/bombs.ts';
import { countCells, isCleared, placeOf, type Size } from '../../engine/grid.ts';
import { countHidden, type Position, positionOf } from '../../engine/position.ts';
import { type GameState, newHistory } from '../../engine/state.ts';
import { GameError, within } from '../../errors.ts';
import { counted } from '../../words.ts';
import { ANSWER_ALPHABET, PLAYER_ALPHABET, parseRows } from '../rows.ts';
import { parseMove } from '../script.ts';
import { checkBombs, checkedCell, checkSeed, checkSize } from '../values.ts';
import type { SaveFields } from './schema.ts';

// Builds a game's state from a save's fields, and checks them against each other. Each error names
// its field.

function inField<Value>(field: keyof SaveFields, read: () => Value): Value {
  return within(`"${field}"`, read);
}

function refuse(field: keyof SaveFields, message: string): never {
  throw new GameError('usage', `"${field}": ${message}`);
}

function sizeOf(field: keyof SaveFields, rows: readonly string[]): Size {
  const size = { rows: rows.length, cols: rows[0]?.length ?? 0 };
  inField(field, () => checkSize(size));
  return size;
}

/** Parses a save's `answerGrid`. */
export function secretOf(rows: readonly string[], origin: Origin): Secret {
  const size = sizeOf('answerGrid', rows);
  const answerGrid = inField('answerGrid', () => parseRows(rows, size.cols, ANSWER_ALPHABET));
  const { seed } = origin;
  if (seed !== undefined) inField('seed', () => checkSeed(seed));
  return { rows: size.rows, cols: size.cols, answerGrid, origin };
}

function checkNumbers(position: Position, secret: Secret): void {
  const { playerGrid } = position;
  for (let cell = 0; cell < playerGrid.length && position.clearedCount > 0; cell++) {
    if (!isCleared(playerGrid[cell])) continue;
    if (secret.answerGrid[cell] || playerGrid[cell] !== countBombs(secret, cell)) {
      const { row, col } = placeOf(position, cell);
      refuse(
        'playerGrid',
        `Row ${row}: The cleared cell in column ${col} does not agree with "answerGrid".`,
      );
    }
  }
}

function checkAgreement({ settings, position }: GameState): void {
  const { markedCount, bombs, status, playerGrid } = position;
  if (markedCount > bombs) {
    refuse('playerGrid', `It has ${markedCount} marks for ${counted(bombs, 'bomb')}.`);
  }
  const isComplete = countHidden(position) === 0;
  if (status === (isComplete ? 'lost' : 'won')) {
    refuse(
      'status',
      `It is ${status}, but "playerGrid" has ${isComplete ? 'no' : 'a'} hidden cell.`,
    );
  }
  if (settings.start !== undefined && !isCleared(playerGrid[settings.start])) {
    refuse('start', 'That cell is not cleared in "playerGrid".');
  }
  if (settings.noGuess && settings.start === undefined)
    refuse('noGuess', 'It needs a "start" cell.');
}

/** Builds the state, and checks it against the secret if that is available. */
export function stateOf(fields: SaveFields, secret: Secret | undefined): GameState {
  const { firstClear, start, sealed } = fields;
  const size = secret ?? sizeOf('playerGrid', fields.playerGrid);
  const { rows, cols } = size;
  const bombs = secret ? countCells(secret.answerGrid, 1) : (sealed?.bombs ?? 0);
  inField(secret ? 'answerGrid' : 'sealed', () => checkBombs(size, bombs));
  if (fields.playerGrid.length !== rows) {
    refuse(
      'playerGrid',
      `It has ${counted(fields.playerGrid.length, 'row')}, and "answerGrid" has ${rows}.`,
    );
  }
  const playerGrid = inField('playerGrid', () =>
    parseRows(fields.playerGrid, cols, PLAYER_ALPHABET),
  );
  const settings = {
    rows,
    cols,
    bombs,
    firstClear,
    start: start && inField('start', () => checkedCell(size, start)),
    noGuess: fields.noGuess === true,
    autoFinish: fields.autoFinish === true,
    isSealed: sealed !== undefined,
  };
  const position = positionOf(size, playerGrid, bombs, firstClear);
  position.cursor = inField('cursor', () => checkedCell(size, fields.cursor));
  position.status = fields.status;
  if (secret) checkNumbers(position, secret);
  const state = { settings, position, history: newHistory(position, fields.moves.map(parseMove)) };
  checkAgreement(state);
  return state;
}
