import * as v from 'valibot';
import { ParseError } from '../errors.ts';
import { listed } from '../words.ts';
import { describeRange } from './values.ts';

// The shapes of values in JSON files and in the library's arguments. Each message says what is expected.

export const TEXT = v.string('a string');
export const FLAG = v.boolean('true or false');
export const INTEGER = v.custom<number>(Number.isInteger, 'a whole number');
export const PLACE = v.object({ row: INTEGER, col: INTEGER }, 'like {"row": 0, "col": 0}');
/** Checked in one pass, since `v.array` would copy a million moves. */
export const STRINGS = v.custom<string[]>(
  (input) => Array.isArray(input) && input.findIndex((item) => typeof item !== 'string') < 0,
  'a list of strings',
);

export function wholeFrom(least: number, most = Infinity): v.GenericSchema<number> {
  const expected = describeRange(least, most);
  return v.pipe(
    v.custom<number>(Number.isInteger, expected),
    v.check((value) => value >= least && value <= most, expected),
  );
}

export function oneOf<const Words extends readonly string[]>(
  words: Words,
): v.PicklistSchema<Words, string> {
  return v.picklist(words, listed(words));
}

/** What valibot found wrong with a value. */
type Fault = v.BaseIssue<unknown>;

/** Returns the keys that lead to a fault, such as `cursor` and `row`. */
export function pathOf({ path }: Fault): unknown[] {
  return path?.map(({ key }) => key) ?? [];
}

export function isMissing({ path, input }: Fault): boolean {
  return path !== undefined && input === undefined;
}

/** Returns `is missing`, or such as `must be a string`. */
export function problemOf(fault: Fault): string {
  return isMissing(fault) ? 'is missing' : `must be ${fault.message}`;
}

/** Returns the fields of an object with their defaults. Throws for one that is missing or misshapen. */
export function parseFields<Entries extends v.ObjectEntries>(
  entries: Entries,
  object: object,
): v.InferOutput<v.ObjectSchema<Entries, undefined>> {
  const result = v.safeParse(v.object(entries), object, { abortEarly: true });
  if (result.success) return result.output;
  const [fault] = result.issues;
  throw new ParseError(`"${pathOf(fault).join('.')}" ${problemOf(fault)}.`);
}
