import { GameError } from '../errors.ts';

// JSON.parse can't be stopped, and millions of small values cost it seconds and gigabytes. It also
// rounds long numbers. So one pass over the text first counts the values, and finds each field.

const MAX_FIELDS = 100_000;

/** How many more values some fields may hold in all, and the error message past that limit. */
export interface Allowance {
  left: number;
  readonly complaint: string;
}

/**
 * Returns the allowance for the items of a field's list, or undefined if it uses the shared one.
 */
export type Allowances = (name: string) => Allowance | undefined;

export interface JsonObject {
  readonly values: Readonly<Record<string, unknown>>;
  /** The text of each field's value as it was written, in the file's order. */
  readonly texts: ReadonlyMap<string, string>;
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

function spend(allowance: Allowance): void {
  if (--allowance.left < 0) throw new GameError('usage', allowance.complaint);
}

/** Returns each field's quoted name, followed by its value's text. Accepts invalid JSON too. */
function scanFields(text: string, allowances: Allowances, shared: Allowance): string[] {
  const fields: string[] = [];
  const token = /["[\]{},:]/g;
  let depth = 0;
  let valueStart = 0;
  let items = shared;
  while (token.test(text)) {
    const at = token.lastIndex - 1;
    const symbol = text[at];
    if (symbol === '"') {
      token.lastIndex = endOfString(text, at) + 1;
      if (depth !== 1 || fields.length % 2 === 1) continue;
      if (fields.length === 2 * MAX_FIELDS)
        throw new GameError('usage', 'It has more than the limit of 100,000 fields.');
      fields.push(text.slice(at, token.lastIndex));
      items = allowances(text.slice(at + 1, token.lastIndex - 1)) ?? shared;
    } else if (symbol === '[' || symbol === '{') {
      if (++depth === 2 && symbol === '{') items = shared;
      spend(depth === 2 ? items : shared);
    } else if (symbol === ':') {
      if (depth === 1) valueStart = at + 1;
    } else {
      if (depth === 1 && fields.length % 2 === 1) fields.push(text.slice(valueStart, at));
      if (symbol === ',') spend(depth === 2 ? items : shared);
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
    if (text.includes('\0')) throw new GameError('usage', 'It is not UTF-8 text.');
    // The parser's own message may quote the file, and so give away bombs.
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    const line = position && ` at line ${countLines(text, Number(position))}`;
    throw new GameError('usage', `It is cut off or not JSON${line ?? ''}.`);
  }
}

/**
 * Parses a JSON object, and returns undefined for any other JSON. Throws before parsing if it has
 * too many values.
 */
export function parseJsonObject(
  text: string,
  allowances: Allowances,
  shared: Allowance,
): JsonObject | undefined {
  const fields = scanFields(text, allowances, shared);
  const values = parseJson(text);
  if (typeof values !== 'object' || values === null || Array.isArray(values)) return undefined;
  const texts = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 2)
    texts.set(JSON.parse(fields[at]), fields[at + 1].trim());
  return { values: values as JsonObject['values'], texts };
}
