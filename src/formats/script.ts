import type { Action, MarkMode, Stride } from '../engine/actions.ts';
import { placesOf } from '../engine/actions.ts';
import { MAX_GRID_SIZE, type Place } from '../engine/grid.ts';
import { GameError, ParseError, withContext } from '../errors.ts';
import { MAX_INPUT_LINES } from '../limits.ts';
import { quoted } from '../words.ts';
import { checkLine, contentLines, type Line } from './text.ts';
import { parsePlace, parsePlaces, parseWhole } from './values.ts';

const KEY_STRIDES: Record<string, Stride> = {
  w: { down: -1, right: 0 },
  a: { down: 0, right: -1 },
  s: { down: 1, right: 0 },
  d: { down: 0, right: 1 },
};
const DIRECTION_KEYS = new Map([
  ['up', 'w'],
  ['left', 'a'],
  ['down', 's'],
  ['right', 'd'],
]);
export const DIRECTION_WORDS = [...DIRECTION_KEYS.keys()];
/** Aliases of the verbs. Those of `mark` that begin with `un` take marks off. */
export const VERB_ALIASES = {
  clear: ['open', 'reveal', 'uncover', 'dig'],
  mark: ['flag', 'unmark', 'unflag'],
};
export const NUDGE_TAKES_NO_CELL = 'hint --nudge is about the whole board, so it takes no cell.';
const MOVE_FORMS =
  'move takes up, down, left or right with an optional count, a run of w a s d, or ROW COL';

/** Parses `down 3 left`, or a run of keys such as `ddss`. */
function parseStrides(words: readonly string[]): Stride[] {
  const strides: Stride[] = [];
  for (let index = 0; index < words.length; index++) {
    const keys = DIRECTION_KEYS.get(words[index]) ?? words[index];
    if (!/^[wasd]+$/.test(keys)) throw new ParseError(`${MOVE_FORMS}, not ${quoted(keys)}.`);
    if (keys.length === 1 && /^[-+\d]/.test(words[index + 1] ?? '')) {
      const count = Math.min(parseWhole(`move ${words[index]}`, words[++index], 0), MAX_GRID_SIZE);
      strides.push({
        down: KEY_STRIDES[keys].down * count,
        right: KEY_STRIDES[keys].right * count,
      });
    } else {
      for (const key of keys) strides.push(KEY_STRIDES[key]);
    }
  }
  return strides;
}

/** Parses the words after `move`: `3 4`, or strides such as `down 3`. */
export function parseCursorMove(operands: string): Action {
  const text = operands.trim().toLowerCase();
  if (text === '') throw new ParseError(`${MOVE_FORMS}.`);
  if (/^[-+\d(]/.test(text)) return { verb: 'move', to: parsePlace('move', text) };
  return { verb: 'walk', strides: parseStrides(text.split(/\s+/)) };
}

/** Returns what `mark` is to do, by its flags and by the name or alias that it was called by. */
export function markMode(
  name: string,
  flags: Partial<Record<'set' | 'unset' | 'rest', boolean>>,
  hasCells: boolean,
): MarkMode | 'rest' {
  const { set, rest, unset = name.startsWith('un') } = flags;
  if (unset && (set || rest))
    throw new ParseError(`mark takes --${set ? 'set' : 'rest'} or --unset, not both.`);
  if (rest && hasCells)
    throw new ParseError('mark --rest marks every cell that is left, so it takes no cell.');
  if (rest) return 'rest';
  if (set) return 'set';
  return unset ? 'unset' : 'toggle';
}

/** Parses the words after `mark`, such as `--set 3,4 3,5`. */
function parseMark(operands: string, name: string): Action {
  const flags: Record<string, boolean> = {};
  const cells = operands.replace(/(?<!\S)--(set|unset|rest)(?!\S)/g, (_, flag: string) => {
    flags[flag] = true;
    return '';
  });
  const places = parsePlaces(cells);
  return { verb: 'mark', places, mode: markMode(name, flags, places.length > 0) };
}

const VERBS = new Map(
  Object.entries(VERB_ALIASES).flatMap(([verb, aliases]) => aliases.map((alias) => [alias, verb])),
);

/** A command that only prints, and may end a script. */
export interface Look {
  readonly verb: 'show' | 'hint' | 'odds' | 'review';
  /** The cells that it asks about, if not the whole board. */
  readonly cells: readonly Place[];
  /** For `hint --nudge`. */
  readonly isNudge?: true;
}

export interface Reset {
  readonly verb: 'reset';
  readonly same: boolean;
}

/** What a script line asks for. */
export type Instruction = Action | Look | Reset;

/** A line of a script, or what stands between two of its semicolons. */
export interface Statement extends Line {
  /** Its place in its line, from 1. Undefined if the line has no semicolon. */
  readonly ordinal?: number;
}

export interface ScriptLine extends Statement {
  readonly instruction: Instruction;
}

/** `minesweeper clear 3 4`. It captures all but the program's name, and in that the verb and the rest. */
const STATEMENT = /^(?:minesweeper\s+)?((\S[^\s(]*)(.*))/is;
const SCRIPT_RULE =
  'A script may begin with reset, and may end with one of show, hint, odds and review.';

export function isLook(instruction: Instruction): instruction is Look {
  const { verb } = instruction;
  return verb === 'show' || verb === 'hint' || verb === 'odds' || verb === 'review';
}

/** Returns the places that an instruction names. */
export function placesIn(instruction: Instruction): readonly Place[] {
  if (isLook(instruction)) return instruction.cells;
  return instruction.verb === 'reset' ? [] : placesOf(instruction);
}

/** Names a statement in a message. */
export function lineName({ number, ordinal }: Statement): string {
  return ordinal === undefined ? `Line ${number}` : `Line ${number}, part ${ordinal}`;
}

/** Yields `clear 0 0` and `hint` for the line `clear 0 0; hint # next`. */
function* splitStatements(script: string): Generator<Statement> {
  for (const line of contentLines(script)) {
    if (!line.text.includes(';')) {
      yield line;
      continue;
    }
    let ordinal = 0;
    for (const [text] of line.text.matchAll(/[^;\s][^;]*/g))
      yield { number: line.number, ordinal: ++ordinal, text: text.trimEnd() };
  }
}

/** Parses the text after a verb. `word` is the verb as it was written, which may be an alias. */
type Parser = (operands: string, word: string) => Instruction;

function countIn(operands: string, verb: string): number {
  return operands === '' ? 1 : parseWhole(verb, operands, 1);
}

/** Returns a parser for a verb that takes nothing after it. */
function bare(instruction: Instruction): Parser {
  return (operands) => {
    if (operands === '') return instruction;
    throw new ParseError(`${instruction.verb} takes nothing after it, not ${quoted(operands)}.`);
  };
}

function parseHint(operands: string): Look {
  if (operands === '--nudge') return { verb: 'hint', cells: [], isNudge: true };
  if (operands.includes('--nudge')) throw new ParseError(NUDGE_TAKES_NO_CELL);
  return { verb: 'hint', cells: operands === '' ? [] : [parsePlace('hint', operands)] };
}

function parseReset(operands: string): Reset {
  if (operands === '' || operands === '--same') return { verb: 'reset', same: operands !== '' };
  throw new ParseError(`In a script, reset takes only --same, not ${quoted(operands)}.`);
}

/** A `walk` is written as a `move`. */
const MOVE_PARSERS: Record<Exclude<Action['verb'], 'walk'>, Parser> = {
  move: parseCursorMove,
  clear: (operands) => ({ verb: 'clear', places: parsePlaces(operands) }),
  mark: parseMark,
  chord: (operands) => ({ verb: 'chord', places: parsePlaces(operands) }),
  undo: (operands) => ({ verb: 'undo', count: countIn(operands, 'undo') }),
  redo: (operands) => ({ verb: 'redo', count: countIn(operands, 'redo') }),
  finish: bare({ verb: 'finish' }),
};
const LOOK_PARSERS: Record<Look['verb'], Parser> = {
  show: bare({ verb: 'show', cells: [] }),
  hint: parseHint,
  odds: (operands) => ({ verb: 'odds', cells: parsePlaces(operands) }),
  review: bare({ verb: 'review', cells: [] }),
};
const PARSERS = new Map(Object.entries({ ...MOVE_PARSERS, ...LOOK_PARSERS, reset: parseReset }));

/** The verbs of the lines that may stand anywhere in a script. */
export const MOVE_VERBS = Object.keys(MOVE_PARSERS);

/** Parses a verb and the text after it, both in lower case: `flag` and `3,4`. */
function parseInstruction(word: string, operands: string): Instruction {
  const parse = PARSERS.get(VERBS.get(word) ?? word);
  if (parse) return parse(operands, word);
  if (word === 'new') throw new ParseError(`new can't stand in a script. ${SCRIPT_RULE}`);
  throw new ParseError(`Expected ${MOVE_VERBS.join(', ')} or a # comment, not ${quoted(word)}.`);
}

function parseStatement(statement: Statement, isFirst: boolean, isLast: boolean): ScriptLine {
  checkLine(statement);
  const [, text, verb, rest] = STATEMENT.exec(statement.text) as RegExpExecArray;
  const instruction = parseInstruction(verb.toLowerCase(), rest.trim().toLowerCase());
  const isLate = instruction.verb === 'reset' && !isFirst;
  const isEarly = isLook(instruction) && !isLast;
  if (isLate || isEarly)
    throw new ParseError(`${instruction.verb} can't stand here. ${SCRIPT_RULE}`);
  return { number: statement.number, ordinal: statement.ordinal, text, instruction };
}

/** Parses a script lazily, line by line, so that a long one is never in memory twice. */
export function* parseScript(script: string): Generator<ScriptLine> {
  const statements = splitStatements(script);
  for (let next = statements.next(), isFirst = true; !next.done; isFirst = false) {
    const statement = next.value;
    next = statements.next();
    try {
      yield parseStatement(statement, isFirst, next.done === true);
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      throw new GameError('bad-script', `${lineName(statement)}: ${error.message}`);
    }
  }
}

/** Throws for a script with too many lines. To count them is far quicker than to play them. */
export function checkScriptLength(script: string): void {
  if (script.length <= MAX_INPUT_LINES) return;
  let lines = 0;
  for (const _ of splitStatements(script)) {
    if (++lines > MAX_INPUT_LINES)
      throw new GameError('bad-script', `A script has at most ${MAX_INPUT_LINES} lines. Split it.`);
  }
}

/** Calls `handle` with each line of a script. Its errors name the line. */
export function forEachLine(script: string, handle: (line: ScriptLine) => void): void {
  for (const line of parseScript(script)) {
    try {
      handle(line);
    } catch (error) {
      throw withContext(error, lineName(line));
    }
  }
}

/** Returns whether some text has a line of a script, and no bad one. */
export function isScript(text: string): boolean {
  try {
    return [...parseScript(text)].length > 0;
  } catch (error) {
    if (error instanceof GameError) return false;
    throw error;
  }
}

/** Returns what a script begins with. If that is a look, the script holds nothing else. */
export function firstInstruction(script: string): Instruction | undefined {
  const [first] = parseScript(script);
  return first?.instruction;
}
