import type { Move } from '../../engine/actions.ts';
import { parseMove } from '../../engine/actions.ts';
import type { Origin, Secret } from '../../engine/bombs.ts';
import { revealOf } from '../../engine/bombs.ts';
import { countCells, isCleared, placeOf } from '../../engine/grid.ts';
import type { Position } from '../../engine/position.ts';
import { countHidden, positionOf } from '../../engine/position.ts';
import type { Settings } from '../../engine/settings.ts';
import type { GameState } from '../../engine/state.ts';
import { newHistory } from '../../engine/state.ts';
import { ParseError, within } from '../../errors.ts';
import { counted } from '../../words.ts';
import { ANSWER_ALPHABET, PLAYER_ALPHABET, parseRows } from '../rows.ts';
import { cellOnBoard, checkBombs, checkSeed } from '../values.ts';
import type { SaveFields } from './schema.ts';

// Builds a game's state from a save's fields, and checks them against each other. Each error names
// its field.

function refuse(field: keyof SaveFields, message: string): never {
  throw new ParseError(`"${field}": ${message}`);
}

/** Parses the rows of `answerGrid`, such as `["..x", "..."]`. */
export function parseSecret(lines: readonly string[], origin: Origin): Secret {
  const { rows, cols, grid } = within('"answerGrid"', () => parseRows(lines, ANSWER_ALPHABET));
  const { seed } = origin;
  if (seed !== undefined) within('"seed"', () => checkSeed(seed));
  return { rows, cols, answerGrid: grid, origin };
}

function checkAgainstSecret(position: Position, secret: Secret): void {
  const { rows, cols, playerGrid } = position;
  if (rows !== secret.rows || cols !== secret.cols)
    refuse(
      'playerGrid',
      `It is ${rows}x${cols}, and "answerGrid" is ${secret.rows}x${secret.cols}.`,
    );
  if (position.clearedCount === 0) return;
  const reveal = revealOf(secret);
  for (let cell = 0; cell < playerGrid.length; cell++) {
    if (!isCleared(playerGrid[cell]) || playerGrid[cell] === reveal(cell)) continue;
    const { row, col } = placeOf(position, cell);
    const place = `Row ${row}: The cleared cell in column ${col}`;
    refuse('playerGrid', `${place} does not agree with "answerGrid".`);
  }
}

function checkAgreement({ start, noGuess }: Settings, position: Position): void {
  const { markedCount, bombs, status, playerGrid } = position;
  if (markedCount > bombs)
    refuse('playerGrid', `It has ${markedCount} marks for ${counted(bombs, 'bomb')}.`);
  const isFull = countHidden(position) === 0;
  if (status === (isFull ? 'lost' : 'won'))
    refuse('status', `It is ${status}, but "playerGrid" has ${isFull ? 'no' : 'a'} hidden cell.`);
  if (start !== undefined && !isCleared(playerGrid[start]))
    refuse('start', 'That cell is not cleared in "playerGrid".');
  if (noGuess && start === undefined) refuse('noGuess', 'It needs a "start" cell.');
}

/** Builds the state, and checks it against the secret if that is available. */
export function buildState(fields: SaveFields, secret: Secret | undefined): GameState {
  const { firstClear, start, sealed } = fields;
  const size = within('"playerGrid"', () => parseRows(fields.playerGrid, PLAYER_ALPHABET));
  const bombs = secret ? countCells(secret.answerGrid, 1) : (sealed?.bombs ?? 0);
  within(secret ? '"answerGrid"' : '"sealed"', () => checkBombs(secret ?? size, bombs));
  const position = positionOf(size, size.grid, bombs, firstClear);
  if (secret) checkAgainstSecret(position, secret);
  position.cursor = within('"cursor"', () => cellOnBoard(size, fields.cursor));
  position.status = fields.status;
  const settings = {
    rows: size.rows,
    cols: size.cols,
    bombs,
    firstClear: fields.resetFirstClear ?? firstClear,
    start: start && within('"start"', () => cellOnBoard(size, start)),
    noGuess: fields.noGuess === true,
    logic: fields.noGuessLogic,
    autoFinish: fields.autoFinish === true,
    isSealed: sealed !== undefined,
  };
  checkAgreement(settings, position);
  const history = newHistory(position, fields.moves.map(parseMove));
  history.lossesUndone = fields.lossesUndone ?? 0;
  // The schema lets only well-formed moves through here.
  history.undone = (fields.undoneMoves ?? []).map(parseMove).reverse() as Move[];
  return { settings, position, history };
}
