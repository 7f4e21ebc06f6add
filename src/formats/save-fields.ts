import * as v from 'valibot';
import { MAX_GRID_SIZE } from '../engine/grid.ts';
import { FIRST_CLEAR_RULES, STATUSES } from '../engine/player-view.ts';
import { GameError } from '../errors.ts';
import { listed } from '../words.ts';

export const SAVE_VERSION = 1;

/** A save needs a handful. Parsing millions of nested ones would take gigabytes. */
const MAX_BRACKETS = 1000;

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

const whole = v.pipe(v.number('must be a whole number'), v.integer('must be a whole number'));
const place = v.object({ row: whole, col: whole }, 'must be like {"row": 0, "col": 0}');
const grid = stringList('must be a list of rows, each a string');
const flag = v.optional(v.boolean('must be true or false'), false);

const saveSchema = v.looseObject(
  {
    version: v.literal(SAVE_VERSION, `must be the number ${SAVE_VERSION}`),
    answerGrid: grid,
    playerGrid: grid,
    cursor: v.optional(place, { row: 0, col: 0 }),
    status: v.optional(word(STATUSES), 'playing'),
    firstClear: v.optional(word(FIRST_CLEAR_RULES), 'any'),
    seed: v.optional(v.string('must be a string')),
    seedDrawn: flag,
    start: v.optional(place),
    noGuess: flag,
    moves: v.optional(stringList('must be a list of strings'), () => []),
  },
  'is missing',
);

export type SaveFields = v.InferOutput<typeof saveSchema>;

function invalid(message: string): GameError {
  return new GameError('save-invalid', message);
}

/** Refuses what is plainly past the limits, before parsing spends time and memory on it. */
function checkBulk(text: string): void {
  for (const field of ['answerGrid', 'playerGrid']) {
    const rows = new RegExp(`"${field}"\\s*:\\s*\\[([^\\]]*)`).exec(text)?.[1] ?? '';
    if (rows.split(',', MAX_GRID_SIZE + 1).length > MAX_GRID_SIZE) {
      throw invalid(`"${field}": A board has 1 to ${MAX_GRID_SIZE} rows, and this has more.`);
    }
  }
  const bracket = /[[{]/g;
  for (let count = 0; bracket.test(text); count++) {
    if (count === MAX_BRACKETS) throw invalid('It nests more lists and objects than any save.');
  }
}

function parseJson(text: string): unknown {
  if (!/\S/.test(text)) throw invalid('It is empty.');
  checkBulk(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.includes('\0')) throw invalid('It is not UTF-8 text.');
    // The parser's own message may quote the file, and so give away bombs.
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    const line = position && ` at line ${countLines(text, Number(position))}`;
    throw invalid(`It is cut off or not JSON${line ?? ''}.`);
  }
}

function countLines(text: string, end: number): number {
  let lines = 1;
  for (let at = 0; at < end; at++) if (text[at] === '\n') lines++;
  return lines;
}

/** A save's fields, each of the right type, with defaults filled in. */
export function parseSaveFields(text: string): SaveFields {
  const json = parseJson(text);
  if (typeof json !== 'object' || json === null || Array.isArray(json)) {
    throw invalid('It is not a JSON object with "version", "answerGrid" and "playerGrid".');
  }
  if ('version' in json && Number.isInteger(json.version) && Number(json.version) > SAVE_VERSION) {
    throw new GameError(
      'save-too-new',
      `Its "version" is ${json.version}, and this program reads up to ${SAVE_VERSION}.`,
    );
  }
  const result = v.safeParse(saveSchema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw invalid(
    `"${v.getDotPath(issue)}" ${issue.input === undefined ? 'is missing' : issue.message}.`,
  );
}
