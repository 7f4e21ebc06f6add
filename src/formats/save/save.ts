import { deriveKeys, type SealKeys, seal, unseal } from '#seal';
import { makeMove } from '../../engine/actions.ts';
import type { Origin, Secret } from '../../engine/bombs.ts';
import { revealOf } from '../../engine/bombs.ts';
import {
  ANSWER_SYMBOLS,
  countCells,
  gridLines,
  isCleared,
  PLAYER_SYMBOLS,
  placeOf,
} from '../../engine/grid.ts';
import { countHidden, type Position, positionOf } from '../../engine/position.ts';
import type { Settings } from '../../engine/settings.ts';
import type { GameState } from '../../engine/state.ts';
import { newHistory } from '../../engine/state.ts';
import { GameError, ParseError, parsing, within } from '../../errors.ts';
import { printableJson } from '../../escape.ts';
import { MAX_FILE_BYTES } from '../../limits.ts';
import { counted } from '../../words.ts';
import { ANSWER_ALPHABET, PLAYER_ALPHABET, parseRows } from '../rows.ts';
import { parseMove } from '../script.ts';
import { cellOnBoard, checkBombs, checkSeed } from '../values.ts';
import { parseSaveFields, type SaveFields } from './schema.ts';

/** The JSON text of each field that is not ours, so that none is lost or changed. */
type UserFields = Map<string, string>;

/** The contents of a save, parsed and validated. */
export interface SaveContents {
  readonly state: GameState;
  /** Undefined for a sealed game in progress, if the key does not open it. */
  readonly secret: Secret | undefined;
  readonly userFields: UserFields;
  /** For a sealed game, its keys, or else why the user's key does not open it. */
  readonly keys?: SealKeys | GameError;
}

/** Returns the text that the seal authenticates: all our other fields, in a fixed order. */
function coveredBySeal(fields: Omit<SaveFields, 'sealed'>, bombs: number): string {
  const { version, answerGrid, playerGrid, cursor, status, firstClear, seed } = fields;
  const { seedDrawn, start, noGuess, autoFinish, moves } = fields;
  const game = [playerGrid, cursor, status, moves];
  const settings = [bombs, firstClear, start, noGuess, autoFinish];
  // A sealed game never has these two, and a field that is left out adds nothing to the text.
  const retries = [fields.resetFirstClear, fields.lossesUndone].filter(Boolean);
  return JSON.stringify([version, answerGrid, seed, seedDrawn, game, settings, ...retries]);
}

function plainSecret({ answerGrid, seed, seedDrawn }: SaveFields): Secret {
  if (!answerGrid) throw new ParseError('"answerGrid" is missing.');
  return parseSecret(answerGrid, { seed, seedDrawn: seedDrawn === true });
}

function readSecret(fields: SaveFields, userKey: string): Pick<SaveContents, 'secret' | 'keys'> {
  const { sealed } = fields;
  if (!sealed) return { secret: plainSecret(fields) };
  const keys = deriveKeys(userKey);
  if (keys instanceof GameError || keys.id !== sealed.keyId) {
    // Once a sealed game has ended, its save shows the bombs.
    const secret = fields.status === 'playing' ? undefined : plainSecret(fields);
    const message = 'This save was sealed with another key than the one in MINESWEEPER_KEY.';
    return { secret, keys: keys instanceof GameError ? keys : new GameError('key-wrong', message) };
  }
  const decrypted = unseal(keys, sealed, coveredBySeal(fields, sealed.bombs));
  const { answerGrid, origin }: { answerGrid: string[]; origin: Origin } = JSON.parse(decrypted);
  return { secret: parseSecret(answerGrid, origin), keys };
}

/** Parses a save. Throws if it is malformed, contradicts itself, or was edited after sealing. */
export function parseSaveText(text: string, userKey: string): SaveContents {
  return parsing('save-invalid', () => {
    const { fields, userFields } = parseSaveFields(text);
    const opened = readSecret(fields, userKey);
    return { ...opened, state: buildState(fields, opened.secret), userFields };
  });
}

function toFields(state: GameState, secret: Secret, keys?: SealKeys): SaveFields {
  const { settings, position, history } = state;
  const { origin } = secret;
  const answerGrid = gridLines(secret, secret.answerGrid, ANSWER_SYMBOLS);
  const isHidden = settings.isSealed && position.status === 'playing';
  const fields: SaveFields = {
    // Version 2 makes a release that knows neither setting refuse the game, and not misplay it.
    version: settings.isSealed || settings.autoFinish ? 2 : 1,
    answerGrid: isHidden ? undefined : answerGrid,
    playerGrid: gridLines(position, position.playerGrid, PLAYER_SYMBOLS),
    cursor: placeOf(position, position.cursor),
    status: position.status,
    firstClear: position.firstClear,
    resetFirstClear: settings.firstClear === position.firstClear ? undefined : settings.firstClear,
    seed: isHidden ? undefined : origin.seed,
    seedDrawn: (!settings.isSealed && origin.seedDrawn) || undefined,
    start: settings.start === undefined ? undefined : placeOf(position, settings.start),
    noGuess: settings.noGuess || undefined,
    autoFinish: settings.autoFinish || undefined,
    lossesUndone: history.lossesUndone || undefined,
    moves: history.moves.map(makeMove),
  };
  if (!keys) return fields;
  const { bombs } = settings;
  // Its length depends only on the board's size and the seed's length.
  const hidden = JSON.stringify({ answerGrid, origin });
  return { ...fields, sealed: { bombs, ...seal(keys, hidden, coveredBySeal(fields, bombs)) } };
}

function userFieldsText(userFields: UserFields): string {
  return Array.from(userFields, ([name, text]) => `,\n  ${JSON.stringify(name)}: ${text}`).join('');
}

/** Returns a save's text, with a row or a move on each line. A sealed game needs `keys`. */
export function makeSaveText(
  state: GameState,
  secret: Secret,
  userFields: UserFields,
  keys?: SealKeys,
): string {
  const ours = JSON.stringify(toFields(state, secret, keys), null, 2).slice(0, -'\n}'.length);
  return printableJson(`${ours}${userFieldsText(userFields)}\n}\n`);
}

/** More than the small fields of a save can take, with the longest seed in clear and sealed. */
const SMALL_FIELD_BYTES = 4096;

/**
 * Returns the last turn up to which a sealed game's save is sure to stay within the size limit,
 * whatever the moves are and however it ends. Room is kept for `auto` to play on to the end.
 */
export function lastSafeTurn({ rows, cols, bombs }: Settings, userFields: UserFields): number {
  const lineBytes = (text: string) => `    "${text}",\n`.length;
  // An ended game holds three grids, of which the sealed one is a third longer.
  const gridBytes = 4 * rows * (cols + lineBytes(''));
  const userBytes = printableJson(userFieldsText(userFields)).length;
  const moveBytes = lineBytes(makeMove({ verb: 'clear', row: rows - 1, col: cols - 1 }));
  const room = MAX_FILE_BYTES - SMALL_FIELD_BYTES - gridBytes - userBytes;
  // `auto` may take off every mark, play every cell, and finish.
  return Math.floor(room / moveBytes) - (bombs + rows * cols + 1);
}

// Builds a game's state from a save's fields, and checks them against each other. Each error names
// its field.

function refuse(field: keyof SaveFields, message: string): never {
  throw new ParseError(`"${field}": ${message}`);
}

function parseSecret(lines: readonly string[], origin: Origin): Secret {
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
function buildState(fields: SaveFields, secret: Secret | undefined): GameState {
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
    autoFinish: fields.autoFinish === true,
    isSealed: sealed !== undefined,
  };
  checkAgreement(settings, position);
  const history = newHistory(position, fields.moves.map(parseMove));
  return { settings, position, history: { ...history, lossesUndone: fields.lossesUndone ?? 0 } };
}
