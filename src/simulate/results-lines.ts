import { closeSync, openSync, readSync } from 'node:fs';
import * as v from 'valibot';
import { STATUSES } from '../engine/position.ts';
import { ParseError, withContext } from '../errors.ts';
import { oneOf, PLACE, pathOf, problemOf, STRINGS, TEXT, wholeFrom } from '../formats/shapes.ts';
import type { Line } from '../formats/text.ts';
import { MAX_FILE_BYTES } from '../limits.ts';

// Reads a file of results, a line at a time. It may be far larger than memory.

const CHUNK_BYTES = 1 << 16;
/** How each of our lines begins, but for the game's number. */
const LINE_START = '{"game":,"seed":"';

const COUNT = wholeFrom(0);
const GRADE_COUNTS = v.entriesFromList(['sure', 'guess', 'needless', 'blunder', 'poor'], COUNT);
const SHARE = 'a number from 0 to 1';
const EVERY_GAME = { game: COUNT, seed: TEXT, status: oneOf(STATUSES), moves: STRINGS };
const SOLVER_LINE = v.strictObject({ ...EVERY_GAME, new: v.optional(STRINGS) });
const BOT_LINE = v.object({
  ...EVERY_GAME,
  solver: oneOf(STATUSES),
  lostBy: v.optional(oneOf(['guess', 'needless', 'blunder'])),
  poor: v.optional(v.literal(true, 'true')),
  forfeit: v.optional(TEXT),
  failed: v.optional(v.literal(true, 'true')),
  cleared: v.pipe(v.number(SHARE), v.minValue(0, SHARE), v.maxValue(1, SHARE)),
  grades: v.object(GRADE_COUNTS, 'a count for each grade'),
  firstMistake: v.optional(wholeFrom(1)),
  refused: COUNT,
  start: v.optional(PLACE),
  new: STRINGS,
  options: v.optional(STRINGS, () => []),
  player: v.optional(TEXT),
});

/** What a line says of a bot's game. docs/bots.md describes each field. */
export type BotLine = v.InferOutput<typeof BOT_LINE>;

/** A line of a file, trimmed. */
interface FileLine extends Line {
  /** False for a last line with no line end. */
  readonly isEnded: boolean;
}

/** A line that holds a bot's game. */
export interface GameLine extends Line {
  readonly played: BotLine;
}

/** Yields a file's lines. Throws a `ParseError` for one that is too long. */
function* linesOf(path: string): Generator<FileLine> {
  const file = openSync(path, 'r');
  try {
    const decoder = new TextDecoder();
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let number = 1;
    let unended = '';
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) {
      const pieces = decoder.decode(buffer.subarray(0, size), { stream: true }).split('\n');
      pieces[0] = unended + pieces[0];
      unended = pieces.pop() as string;
      for (const text of pieces) yield { number: number++, text: text.trim(), isEnded: true };
      if (unended.length > MAX_FILE_BYTES) throw new ParseError(`Line ${number} is too long.`);
    }
    unended += decoder.decode();
    if (unended !== '') yield { number, text: unended.trim(), isEnded: false };
  } finally {
    closeSync(file);
  }
}

/** Returns a line's value. Returns undefined for an empty line, and for a last one that a kill cut short. */
function parseJson({ text, isEnded }: FileLine): unknown {
  if (text === '') return undefined;
  try {
    return JSON.parse(text);
  } catch {
    const start = text.replace(/(?<=^{"game":)\d+/, '').slice(0, LINE_START.length);
    if (!isEnded && LINE_START.startsWith(start)) return undefined;
    throw new ParseError('It is damaged, or is not JSON.');
  }
}

function parseBotLine(line: FileLine): BotLine | undefined {
  const value = parseJson(line);
  if (value === undefined) return undefined;
  const result = v.safeParse(BOT_LINE, value, { abortEarly: true });
  if (result.success) return result.output;
  if (v.is(SOLVER_LINE, value)) throw new ParseError("It is the solver's game, and not a bot's.");
  const [fault] = result.issues;
  const field = fault.path && `: "${pathOf(fault).join('.')}" ${problemOf(fault)}`;
  throw new ParseError(`It is no result of a bot's game${field ?? ''}.`);
}

/** Yields the games in a bot's results. Throws a `ParseError` that names the first bad line. */
export function* gamesIn(path: string): Generator<GameLine> {
  for (const line of linesOf(path)) {
    let played: BotLine | undefined;
    try {
      played = parseBotLine(line);
    } catch (error) {
      throw withContext(error, `Line ${line.number}`);
    }
    if (played) yield { number: line.number, text: line.text, played };
  }
}

/** Returns whether a bot's results are whole lines, one for each game, in order. */
export function isInOrder(path: string): boolean {
  let previous = -1;
  for (const line of linesOf(path)) {
    const game = line.isEnded ? (parseJson(line) as BotLine | null | undefined)?.game : undefined;
    if (game === undefined || game <= previous) return false;
    previous = game;
  }
  return true;
}

/** Returns whose games a file holds. It is the solver's only if it holds nothing else. */
export function authorOf(path: string): 'the solver' | 'a bot' | 'another' {
  try {
    for (const line of linesOf(path)) {
      const value = parseJson(line);
      if (value === undefined || v.is(SOLVER_LINE, value)) continue;
      return v.is(BOT_LINE, value) ? 'a bot' : 'another';
    }
    return 'the solver';
  } catch (error) {
    if (error instanceof ParseError) return 'another';
    throw error;
  }
}

export function countLines(path: string): number {
  let count = 0;
  for (const _ of linesOf(path)) count++;
  return count;
}
