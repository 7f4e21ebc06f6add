import { MAX_GRID_SIZE } from '../engine/grid.ts';
import { ParseError } from '../errors.ts';
import { MAX_MOVES } from '../limits.ts';

// JSON.parse can't be stopped, and millions of small values cost it seconds and gigabytes. It also
// rounds long numbers. So one pass over the text first counts the values, and finds each field.

const MAX_FIELDS = 100_000;
const MAX_OTHER_VALUES = 1_000_000;
/** Room for the values of our small fields, so that a user's fields get the whole stated limit. */
const OUR_VALUES = 100;
/** The lists whose items have a limit of their own. */
const LIST_LIMITS = {
  answerGrid: MAX_GRID_SIZE,
  playerGrid: MAX_GRID_SIZE,
  moves: MAX_MOVES,
  undoneMoves: MAX_MOVES,
};

/** Returns a function that counts one more of some things, and throws past their limit. */
function counter(subject: string, limit: number, things: string, spare = 0): () => void {
  let left = limit + spare;
  return () => {
    if (--left >= 0) return;
    throw new ParseError(
      `${subject} more than the limit of ${limit.toLocaleString('en')} ${things}.`,
    );
  };
}

/** Returns the index of a string's closing quote, or the text's length if it is cut off. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/**
 * Returns each field's quoted name, followed by its value's text: `"a"` and ` [1]` for `{"a": [1]}`.
 * So the list has an odd length while a value is being read. Accepts invalid JSON too.
 */
function scanFields(text: string, moreValues: number): string[] {
  const countField = counter('It has', MAX_FIELDS, 'fields');
  const countOther = counter(
    'Its other fields hold',
    MAX_OTHER_VALUES,
    'values',
    OUR_VALUES + moreValues,
  );
  const lists = new Map(
    Object.entries(LIST_LIMITS).map(([name, most]) => [
      `"${name}"`,
      counter(`"${name}" has`, most, 'items'),
    ]),
  );
  const fields: string[] = [];
  const token = /["[\]{},:]/g;
  let depth = 0;
  let valueStart = 0;
  let countItem = countOther;
  // The items of a field's own list are at depth 2, and may have a limit of their own.
  const countValue = () => (depth === 2 ? countItem() : countOther());
  while (token.test(text)) {
    const at = token.lastIndex - 1;
    const symbol = text[at];
    if (symbol === '"') {
      token.lastIndex = endOfString(text, at) + 1;
      if (depth !== 1 || fields.length % 2 === 1) continue;
      countField();
      fields.push(text.slice(at, token.lastIndex));
      countItem = lists.get(fields[fields.length - 1]) ?? countOther;
    } else if (symbol === '[' || symbol === '{') {
      depth++;
      if (depth === 2 && symbol === '{') countItem = countOther;
      countValue();
    } else if (symbol === ':') {
      if (depth === 1) valueStart = at + 1;
    } else {
      if (depth === 1 && fields.length % 2 === 1) fields.push(text.slice(valueStart, at));
      if (symbol === ',') countValue();
      else depth--;
    }
  }
  return fields;
}

function countLines(text: string, end: number): number {
  let lines = 1;
  for (let at = 0; at < end; at++) if (text[at] === '\n') lines++;
  return lines;
}

/** Parses JSON whose size the caller has already limited. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.includes('\0')) throw new ParseError('It is not UTF-8 text.');
    // The parser's own message may quote the file, and so give away bombs.
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    const line = position && ` at line ${countLines(text, Number(position))}`;
    throw new ParseError(`It is cut off or not JSON${line ?? ''}.`);
  }
}

export interface JsonObject {
  readonly values: Record<string, unknown>;
  /** The text of each field's value, as it was written. */
  readonly texts: Map<string, string>;
}

/** Parses a save or a view. Throws before parsing if it has too many values. */
export function parseJsonObject(text: string, moreValues = 0): JsonObject {
  const fields = scanFields(text, moreValues);
  const values = parseJson(text);
  if (typeof values !== 'object' || values === null || Array.isArray(values))
    throw new ParseError('It is not a JSON object with "version", "answerGrid" and "playerGrid".');
  const texts = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 2)
    texts.set(JSON.parse(fields[at]), fields[at + 1].trim());
  return { values: values as Record<string, unknown>, texts };
}
