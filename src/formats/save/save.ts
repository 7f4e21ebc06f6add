import { deriveKeys, type Seal, type SealKeys, seal, unseal } from '#seal';
import { makeMove } from '../../engine/actions.ts';
import type { Origin, Secret } from '../../engine/bombs.ts';
import { ANSWER_SYMBOLS, gridLines, PLAYER_SYMBOLS, placeOf } from '../../engine/grid.ts';
import type { Settings } from '../../engine/settings.ts';
import type { GameState } from '../../engine/state.ts';
import { GameError, ParseError, parsing } from '../../errors.ts';
import { printableJson } from '../../escape.ts';
import { MAX_FILE_BYTES } from '../../limits.ts';
import type { ParsedSave, UserFields } from './schema.ts';
import { parseSaveFields, type SaveFields } from './schema.ts';
import { buildState, parseSecret } from './state.ts';

/** The contents of a save, parsed and validated. */
export interface SaveContents {
  readonly state: GameState;
  /** Undefined for a sealed game in progress, if the key does not open it. */
  readonly secret: Secret | undefined;
  readonly userFields: UserFields;
  readonly seal: Seal;
}

/** Returns the text that the seal authenticates: all our other fields, in a fixed order. */
function coveredBySeal(fields: Omit<SaveFields, 'sealed'>, bombs: number): string {
  const { version, answerGrid, playerGrid, cursor, status, firstClear, seed } = fields;
  const { seedDrawn, start, noGuess, autoFinish, moves } = fields;
  const game = [playerGrid, cursor, status, moves];
  const settings = [bombs, firstClear, start, noGuess, autoFinish];
  // These came later. One that is left out adds nothing to the text, so earlier seals still hold.
  const later = [fields.resetFirstClear, fields.lossesUndone, fields.noGuessLogic].filter(Boolean);
  return JSON.stringify([version, answerGrid, seed, seedDrawn, game, settings, ...later]);
}

function plainSecret({ answerGrid, seed, seedDrawn }: SaveFields): Secret {
  if (!answerGrid) throw new ParseError('"answerGrid" is missing.');
  return parseSecret(answerGrid, { seed, seedDrawn: seedDrawn === true });
}

/** Returns the seal of a save as the user's key finds it. */
function trySeal(keyId: string, userKey: string): Seal {
  const tried = deriveKeys(userKey);
  if (tried.kind !== 'unlocked' || tried.keys.id === keyId) return tried;
  const message = 'This save was sealed with another key than the one in MINESWEEPER_KEY.';
  return { kind: 'locked', reason: new GameError('key-wrong', message) };
}

function readSecret(fields: SaveFields, userKey: string): Pick<SaveContents, 'secret' | 'seal'> {
  const { sealed } = fields;
  if (!sealed) return { secret: plainSecret(fields), seal: { kind: 'none' } };
  const tried = trySeal(sealed.keyId, userKey);
  if (tried.kind !== 'unlocked') {
    // Once a sealed game has ended, its save shows the bombs.
    const secret = fields.status === 'playing' ? undefined : plainSecret(fields);
    return { secret, seal: tried };
  }
  const decrypted = unseal(tried.keys, sealed, coveredBySeal(fields, sealed.bombs));
  const { answerGrid, origin }: { answerGrid: string[]; origin: Origin } = JSON.parse(decrypted);
  return { secret: parseSecret(answerGrid, origin), seal: tried };
}

function contentsOf({ fields, userFields }: ParsedSave, userKey: string): SaveContents {
  const opened = readSecret(fields, userKey);
  return { ...opened, state: buildState(fields, opened.secret), userFields };
}

/** Parses a save. Throws if it is malformed, contradicts itself, or was edited after sealing. */
export function parseSaveText(text: string, userKey: string): SaveContents {
  return parsing('save-invalid', () => {
    const parsed = parseSaveFields(text);
    try {
      return contentsOf(parsed, userKey);
    } catch (error) {
      if (!parsed.fields.sealed || !parsed.fields.noGuessLogic) throw error;
      // A level that the seal does not cover is a field that the user added.
      return contentsOf(parseSaveFields(text, 'noGuessLogic'), userKey);
    }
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
    noGuessLogic: settings.logic,
    autoFinish: settings.autoFinish || undefined,
    lossesUndone: history.lossesUndone || undefined,
    moves: history.moves.map(makeMove),
    undoneMoves: history.undone.length > 0 ? history.undone.map(makeMove).reverse() : undefined,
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
  const fields = toFields(state, secret, keys);
  // If the user has a field of this name, theirs is kept. The undone moves are then not saved.
  if (userFields.has('undoneMoves')) fields.undoneMoves = undefined;
  const ours = JSON.stringify(fields, null, 2).slice(0, -'\n}'.length);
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
