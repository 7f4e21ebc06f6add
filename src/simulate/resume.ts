import * as v from 'valibot';
import { STATUSES } from '../engine/position.ts';
import { GameError, ParseError, parsing, systemReason, withAdvice, within } from '../errors.ts';
import { oneOf, pathOf, problemOf, STRINGS, TEXT, wholeFrom } from '../formats/shapes.ts';
import { quoted, shortened } from '../words.ts';
import type { FileLine } from './results-file.ts';
import { linesOf, ResultsIndex } from './results-file.ts';
import type { Schedule, Series } from './series.ts';
import { newArgumentsOf, scheduleOf, seedOf } from './series.ts';
import type { BotTally } from './tally.ts';

// Reads the results of an earlier run. It only reads: a file that is refused is left as it was.

const COUNT = wholeFrom(0);
const GRADE_COUNTS = v.entriesFromList(['sure', 'guess', 'needless', 'blunder', 'poor'], COUNT);
const SHARE = 'a number from 0 to 1';
const BOT_LINE = v.object({
  game: COUNT,
  seed: TEXT,
  status: oneOf(STATUSES),
  moves: STRINGS,
  solver: oneOf(STATUSES),
  lostBy: v.optional(oneOf(['guess', 'needless', 'blunder'])),
  poor: v.optional(v.literal(true, 'true')),
  forfeit: v.optional(TEXT),
  failed: v.optional(v.literal(true, 'true')),
  cleared: v.pipe(v.number(SHARE), v.minValue(0, SHARE), v.maxValue(1, SHARE)),
  grades: v.object(GRADE_COUNTS, 'a count for each grade'),
  firstMistake: v.optional(wholeFrom(1)),
  refused: COUNT,
  new: STRINGS,
  options: v.optional(STRINGS, () => []),
});
/** How each of our lines begins. */
const LINE_START = '{"game":';

type BotLine = v.InferOutput<typeof BOT_LINE>;

/** What is left to do after an earlier run. */
export interface Resumed {
  readonly schedule: Schedule;
  readonly index: ResultsIndex;
}

/** Returns a line's game. Returns undefined for an empty line, and for a last one that a kill cut short. */
function parseLine({ text, isEnded }: FileLine): BotLine | undefined {
  if (text.trim() === '') return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    const isCutShort = !isEnded && LINE_START.startsWith(text.slice(0, LINE_START.length));
    if (isCutShort) return undefined;
    throw new ParseError('It is damaged, or is not JSON.');
  }
  const result = v.safeParse(BOT_LINE, value, { abortEarly: true });
  if (result.success) return result.output;
  const [fault] = result.issues;
  const field = fault.path && `: "${pathOf(fault).join('.')}" ${problemOf(fault)}`;
  throw new ParseError(`It is no result of a bot's game${field ?? ''}.`);
}

/** Reads a file, and words any failure for a run that was to resume it. */
function reading<Value>(path: string, read: () => Value): Value {
  try {
    const advice = 'The file is as it was. To start afresh, name another, or use --force.';
    return parsing('bad-results', () => withAdvice(advice, read), `Can't resume ${path}`);
  } catch (error) {
    throw new GameError(
      'input-unreadable',
      `Can't read the results ${path}: ${systemReason(error)}.`,
    );
  }
}

/** Returns the seed of the run that wrote a file, if it has a whole line. */
export function seedIn(path: string): string | undefined {
  return reading(path, () => {
    for (const line of linesOf(path)) {
      const played = within(`Line ${line.number}`, () => parseLine(line));
      if (played) return played.seed.replace(/-\d+$/, '');
    }
    return undefined;
  });
}

/** Returns whether a file begins with a game that a bot played, in this release or an earlier one. */
export function holdsBotResults(path: string): boolean {
  return reading(path, () => {
    const [first] = linesOf(path);
    return first.text.startsWith(LINE_START) && first.text.includes(',"solver":"');
  });
}

/** Throws for a game that this run would not have dealt, or not have played by the same rules. */
function checkSameRun(played: BotLine, series: Series, options: string[], deal: string[]): void {
  const seed = seedOf(series, played.game);
  if (played.seed !== seed)
    throw new ParseError(`It is from another seed: ${quoted(played.seed)}, not ${quoted(seed)}.`);
  const [theirs, ours] = [played.new.concat(played.options), deal.concat(options)];
  if (theirs.join('\n') !== ours.join('\n')) {
    const shown = (words: string[]) =>
      shortened(words.filter((word) => !word.startsWith('--seed=')).join(' '), 120);
    throw new ParseError(`It is from other settings: "${shown(theirs)}", not "${shown(ours)}".`);
  }
  if (played.game >= series.games)
    throw new ParseError(`It has game ${played.game}, so --games must be more than that.`);
}

/**
 * Adds each game that was finished to a tally, and returns the others. `options` are those that each
 * line of this run gets.
 */
export function resume(path: string, series: Series, options: string[], tally: BotTally): Resumed {
  const newArguments = newArgumentsOf(series.recipe);
  const index = new ResultsIndex();
  const isFinished: boolean[] = [];
  const take = (line: FileLine) => {
    const played = parseLine(line);
    if (!played) return;
    checkSameRun(played, series, options, newArguments(played.seed));
    if (isFinished[played.game]) throw new ParseError(`It has game ${played.game} a second time.`);
    isFinished[played.game] = !played.failed;
    index.add(played.game, line.start, line.isEnded ? line.end : line.end + 1);
    if (!played.failed) tally.add(played);
  };
  reading(path, () => {
    for (const line of linesOf(path)) within(`Line ${line.number}`, () => take(line));
  });
  const missing: number[] = [];
  for (let game = 0; game < index.length; game++) if (!isFinished[game]) missing.push(game);
  return { schedule: scheduleOf(series, missing, index.length), index };
}
