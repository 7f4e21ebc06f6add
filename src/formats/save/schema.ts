import * as v from 'valibot';
import { parseMove } from '../../engine/actions.ts';
import { FIRST_CLEAR_RULES, STATUSES } from '../../engine/position.ts';
import { LOGIC_LEVELS } from '../../engine/settings.ts';
import { GameError } from '../../errors.ts';
import { listed } from '../../words.ts';
import { parseJsonObject } from '../json-fields.ts';
import { FLAG, INTEGER, oneOf, PLACE, parseFields, STRINGS, TEXT, wholeFrom } from '../shapes.ts';

const LATEST_VERSION = 2;

/** One of some words, in any letter case: `" Won"` is `won`. */
function word<const Words extends readonly string[]>(
  words: Words,
): v.GenericSchema<string, Words[number]> {
  return v.pipe(v.string(listed(words)), v.trim(), v.toLowerCase(), oneOf(words));
}

const VERSION_1 = {
  version: v.picklist([1, LATEST_VERSION], `the number 1 or ${LATEST_VERSION}`),
  answerGrid: STRINGS,
  playerGrid: STRINGS,
  cursor: v.optional(PLACE, { row: 0, col: 0 }),
  status: v.optional(word(STATUSES), 'playing'),
  firstClear: v.optional(word(FIRST_CLEAR_RULES), 'any'),
  resetFirstClear: v.optional(word(FIRST_CLEAR_RULES)),
  seed: v.optional(TEXT),
  seedDrawn: v.optional(FLAG),
  start: v.optional(PLACE),
  noGuess: v.optional(FLAG),
  noGuessLogic: v.optional(word(LOGIC_LEVELS)),
  lossesUndone: v.optional(wholeFrom(0)),
  moves: v.optional(STRINGS, () => []),
  undoneMoves: v.optional(STRINGS),
};

const SEALED = { bombs: INTEGER, keyId: TEXT, nonce: TEXT, secret: TEXT, tag: TEXT };

const VERSION_2 = {
  ...VERSION_1,
  answerGrid: v.optional(STRINGS),
  autoFinish: v.optional(FLAG),
  sealed: v.optional(v.strictObject(SEALED, 'as it was written')),
};

/** Our fields of a save, each of the right type. */
export type SaveFields = v.InferOutput<v.ObjectSchema<typeof VERSION_2, undefined>>;

/** The JSON text of each field that is not ours, so that none is lost or changed. */
export type UserFields = Map<string, string>;

type JsonValues = Record<string, unknown>;

/**
 * The fields that came after users could have taken their names. Each has the test of whether it
 * holds what we would write there. If it does not, it is the user's own.
 */
const LATE_FIELDS: Record<string, (values: JsonValues) => boolean> = {
  noGuessLogic: ({ noGuessLogic, noGuess }) =>
    noGuess === true && v.is(word(LOGIC_LEVELS), noGuessLogic),
  undoneMoves: ({ undoneMoves, sealed, version }) =>
    !(version === 2 && sealed) &&
    v.is(STRINGS, undoneMoves) &&
    undoneMoves.every((text) => parseMove(text).verb !== 'unknown'),
};

export interface ParsedSave {
  /** With their defaults filled in. */
  readonly fields: SaveFields;
  readonly userFields: UserFields;
}

/**
 * Parses `{"version": 1, "answerGrid": [".x"], "playerGrid": ["oo"], "note": "mine"}`. The field
 * that `usersOwn` names is the user's, whatever it holds.
 */
export function parseSaveFields(text: string, usersOwn?: keyof SaveFields): ParsedSave {
  if (!/\S/.test(text))
    throw new GameError('save-invalid', 'It is empty.', text === '' ? { file: 'empty' } : {});
  const { values, texts } = parseJsonObject(text);
  const { version } = values;
  if (Number.isInteger(version) && Number(version) > LATEST_VERSION) {
    const message = `Its "version" is ${version}, and this program reads up to ${LATEST_VERSION}.`;
    throw new GameError('save-too-new', message);
  }
  // In version 1, a field with one of the newer names is the user's own.
  const entries = version === 2 ? VERSION_2 : VERSION_1;
  const userFields = new Map<string, string>();
  const ours: JsonValues = {};
  for (const [name, text] of texts) {
    const isOurs = Object.hasOwn(entries, name) && (LATE_FIELDS[name]?.(values) ?? true);
    if (isOurs && name !== usersOwn) ours[name] = values[name];
    else userFields.set(name, text.replace(/\r\n?/g, '\n'));
  }
  return { fields: parseFields(entries, ours) as SaveFields, userFields };
}
