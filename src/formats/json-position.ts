import * as v from 'valibot';
import type { Labels } from '../engine/grid.ts';
import { FIRST_CLEAR_RULES, type FirstClear } from '../engine/position.ts';
import { withAdvice } from '../errors.ts';
import { parseJsonObject } from './json-fields.ts';
import { oneOf, parseFields, STRINGS, wholeFrom } from './shapes.ts';

/** The fields of a view, as far as a file has them. They are not yet checked against the rules. */
export interface WrittenPosition {
  playerGrid: string[];
  bombs?: number | null;
  firstClear?: FirstClear;
  labels?: Labels;
}

/** The odds in the command's JSON are a value a cell. */
const VALUES_OF_A_REPORT = 1_000_000;

/** What the solver needs of a view. */
export const POSITION_FIELDS = {
  playerGrid: STRINGS,
  bombs: v.nullish(wholeFrom(0)),
  firstClear: v.optional(oneOf(FIRST_CLEAR_RULES)),
};

/** Reads our own JSON, such as `{"playerGrid": [" 1o"], "bombs": 1}`. A lost game gives its grid as the player had it. */
export function parseJsonPosition(text: string): WrittenPosition {
  const { values } = parseJsonObject(text, VALUES_OF_A_REPORT);
  const fields = { ...values, playerGrid: values.playedGrid ?? values.playerGrid };
  return withAdvice('Give only a list of rows.', () => parseFields(POSITION_FIELDS, fields));
}
