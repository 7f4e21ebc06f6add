import * as v from 'valibot';
import { MAX_GRID_SIZE } from '../../engine/grid.ts';
import { FIRST_CLEAR_RULES, STATUSES } from '../../engine/position.ts';
import { GameError } from '../../errors.ts';
import { listed } from '../../words.ts';
import { type Allowance, type JsonObject, parseJsonObject } from '../json-fields.ts';

const LATEST_VERSION = 2;
/** More than fit in a save that we write. */
const MAX_MOVES = 5_000_000;
const MAX_USER_VALUES = 1_000_000;
/**
 * Room for the values of our own small fields, so that a user's fields get the whole stated limit.
 */
const OUR_VALUES = 100;

function word<const Words extends readonly string[]>(words: Words) {
  const message = `must be ${listed(words)}`;
  return v.pipe(v.string(message), v.trim(), v.toLowerCase(), v.picklist(words, message));
}

/** Checked in one pass, since `v.array` would copy a million moves. */
function stringList(message: string) {
  return v.custom<string[]>(
    (input) => Array.isArray(input) && input.every((item) => typeof item === 'string'),
    message,
  );
}

const string = v.string('must be a string');
const whole = v.pipe(v.number('must be a whole number'), v.integer('must be a whole number'));
const place = v.object({ row: whole, col: whole }, 'must be like {"row": 0, "col": 0}');
const grid = stringList('must be a list of rows, each a string');
const flag = v.optional(v.boolean('must be true or false'));

const VERSION_1 = {
  version: v.picklist([1, LATEST_VERSION], `must be the number 1 or ${LATEST_VERSION}`),
  answerGrid: grid,
  playerGrid: grid,
  cursor: v.optional(place, { row: 0, col: 0 }),
  status: v.optional(word(STATUSES), 'playing'),
  firstClear: v.optional(word(FIRST_CLEAR_RULES), 'any'),
  resetFirstClear: v.optional(word(FIRST_CLEAR_RULES)),
  seed: v.optional(string),
  seedDrawn: flag,
  start: v.optional(place),
  noGuess: flag,
  lossesUndone: v.optional(v.pipe(whole, v.minValue(0, 'must be 0 or more'))),
  moves: v.optional(stringList('must be a list of strings'), () => []),
};

const version2 = () => ({
  ...VERSION_1,
  answerGrid: v.optional(grid),
  autoFinish: flag,
  sealed: v.optional(
    v.strictObject(
      { bombs: whole, keyId: string, nonce: string, secret: string, tag: string },
      'must be as it was written',
    ),
  ),
});

/** Our fields of a save, each of the right type. */
export type SaveFields = v.InferOutput<v.ObjectSchema<ReturnType<typeof version2>, undefined>>;

/** Parses a save or a view as a JSON object. Throws if it has more values than the limits allow. */
export function parseBoundedObject(text: string, moreValues = 0): JsonObject | undefined {
  const rows = (name: string): [string, Allowance] => [
    name,
    {
      left: MAX_GRID_SIZE,
      complaint: `"${name}": A board has 1 to ${MAX_GRID_SIZE} rows, and this has more.`,
    },
  ];
  const lists = new Map([
    rows('answerGrid'),
    rows('playerGrid'),
    ['moves', { left: MAX_MOVES, complaint: '"moves": It has more than the limit of 5,000,000.' }],
  ]);
  return parseJsonObject(text, (name) => lists.get(name), {
    left: MAX_USER_VALUES + OUR_VALUES + moreValues,
    complaint: 'Its other fields hold more than the limit of 1,000,000 values.',
  });
}

/** Returns our fields with their defaults filled in, and the JSON text of all other fields. */
export function parseSaveFields(text: string): {
  fields: SaveFields;
  userFields: Map<string, string>;
} {
  if (!/\S/.test(text)) throw new GameError('save-invalid', 'It is empty.');
  const json = parseBoundedObject(text);
  if (!json) {
    throw new GameError(
      'save-invalid',
      'It is not a JSON object with "version", "answerGrid" and "playerGrid".',
    );
  }
  const { version } = json.values;
  if (Number.isInteger(version) && Number(version) > LATEST_VERSION) {
    throw new GameError(
      'save-too-new',
      `Its "version" is ${version}, and this program reads up to ${LATEST_VERSION}.`,
    );
  }
  // In version 1, a field with one of the newer names is the user's own.
  const entries = version === 2 ? version2() : VERSION_1;
  const result = v.safeParse(v.object(entries, 'is missing'), json.values, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    const problem = issue.input === undefined ? 'is missing' : issue.message;
    throw new GameError('save-invalid', `"${v.getDotPath(issue)}" ${problem}.`);
  }
  const userFields = new Map<string, string>();
  for (const [name, value] of json.texts) {
    if (!Object.hasOwn(entries, name)) userFields.set(name, value.replace(/\r\n?/g, '\n'));
  }
  return { fields: result.output as SaveFields, userFields };
}
