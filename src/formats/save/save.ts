import type { Origin, Secret } from '../../engine/bombs.ts';
import { ANSWER_SYMBOLS, gridLines, PLAYER_SYMBOLS, placeOf } from '../../engine/grid.ts';
import type { Replayable } from '../../engine/history.ts';
import type { GameState } from '../../engine/state.ts';
import { GameError } from '../../errors.ts';
import { printableJson } from '../../escape.ts';
import { makeMove } from '../script.ts';
import { parseSaveFields, type SaveFields } from './schema.ts';
import { deriveKeys, type Keys, seal, unseal } from './seal.ts';
import { secretOf, tableOf } from './validate.ts';

/** All that a save holds. */
export interface Save {
  state: Replayable;
  /** The JSON text of each field that is not ours, so that none is lost or changed. */
  readonly ownFields: Map<string, string>;
  /** For a sealed game: its keys, or else why it can only be looked at. */
  readonly keys?: Keys | GameError;
}

/** What goes under seal. Its length follows from the board's size and the seed's alone. */
interface SealedSecret {
  readonly answerGrid: string[];
  readonly origin: Origin;
}

/** Every field of ours but the seal itself, in a fixed order. */
function coveredBySeal(fields: Omit<SaveFields, 'sealed'>, bombs: number): string {
  const { version, answerGrid, playerGrid, cursor, status, firstClear, seed } = fields;
  const { seedDrawn, start, noGuess, autoFinish, moves } = fields;
  const game = [playerGrid, cursor, status, moves];
  const settings = [bombs, firstClear, start, noGuess, autoFinish];
  return JSON.stringify([version, answerGrid, seed, seedDrawn, game, settings]);
}

function openSecret({ answerGrid, seed, seedDrawn }: SaveFields): Secret {
  if (!answerGrid) throw new GameError('usage', '"answerGrid" is missing.');
  return secretOf(answerGrid, { seed, seedDrawn: seedDrawn === true });
}

function keysFor(keyId: string, userKey: string): Keys | GameError {
  const keys = deriveKeys(userKey);
  if (keys instanceof GameError || keys.id === keyId) return keys;
  return new GameError(
    'key-wrong',
    'This save was sealed with another key than the one in MINESWEEPER_KEY.',
  );
}

function secretAndKeys(
  fields: SaveFields,
  userKey: string,
): Pick<Save, 'keys'> & { secret?: Secret } {
  const { sealed } = fields;
  if (!sealed) return { secret: openSecret(fields) };
  const keys = keysFor(sealed.keyId, userKey);
  if (keys instanceof GameError) {
    return { keys, secret: fields.status === 'playing' ? undefined : openSecret(fields) };
  }
  const opened = unseal(keys, sealed, coveredBySeal(fields, sealed.bombs));
  const { answerGrid, origin }: SealedSecret = JSON.parse(opened);
  return { keys, secret: secretOf(answerGrid, origin) };
}

/** Reads a save. Refuses one that is malformed, at odds with itself or edited under its seal. */
export function readSave(text: string, userKey: string): Save {
  try {
    const { fields, ownFields } = parseSaveFields(text);
    const { secret, keys } = secretAndKeys(fields, userKey);
    const { settings, position, history } = tableOf(fields, secret);
    return { state: { settings, position, history, secret }, ownFields, keys };
  } catch (error) {
    if (!(error instanceof GameError) || error.code === 'save-too-new') throw error;
    throw new GameError('save-invalid', error.message);
  }
}

/** The game with its secret, to be played or written. Refused where that takes a key we lack. */
export function unlocked({ state, keys }: Save): GameState {
  if (keys instanceof GameError) throw keys;
  return state as GameState;
}

/** The secret, to be read. An ended game shows it without the key. */
export function readableSecret(save: Save): Secret {
  return save.state.secret ?? unlocked(save).secret;
}

function fieldsOf(save: Save): SaveFields {
  const { settings, position, history, secret } = unlocked(save);
  const { origin } = secret;
  const answerGrid = gridLines(secret, secret.answerGrid, ANSWER_SYMBOLS);
  const isHidden = settings.isSealed && position.status === 'playing';
  const fields: SaveFields = {
    // So that a release that knows neither setting refuses the game, and does not misplay it.
    version: settings.isSealed || settings.autoFinish ? 2 : 1,
    answerGrid: isHidden ? undefined : answerGrid,
    playerGrid: gridLines(position, position.playerGrid, PLAYER_SYMBOLS),
    cursor: placeOf(position, position.cursor),
    status: position.status,
    firstClear: settings.firstClear,
    seed: isHidden ? undefined : origin.seed,
    seedDrawn: (!settings.isSealed && origin.seedDrawn) || undefined,
    start: settings.start === undefined ? undefined : placeOf(position, settings.start),
    noGuess: settings.noGuess || undefined,
    autoFinish: settings.autoFinish || undefined,
    moves: history.moves.map(makeMove),
  };
  if (!settings.isSealed) return fields;
  const { bombs } = settings;
  const hidden = JSON.stringify({ answerGrid, origin } satisfies SealedSecret);
  return {
    ...fields,
    sealed: { bombs, ...seal(save.keys as Keys, hidden, coveredBySeal(fields, bombs)) },
  };
}

/** The text that `readSave` reads, a row or a move a line. Unsealed, a game has one text. */
export function writeSave(save: Save): string {
  const ours = JSON.stringify(fieldsOf(save), null, 2).slice(0, -'\n}'.length);
  const own = Array.from(save.ownFields, ([name, text]) => `,\n  ${JSON.stringify(name)}: ${text}`);
  return printableJson(`${ours}${own.join('')}\n}\n`);
}
