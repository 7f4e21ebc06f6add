import type { Action, CellAction, Move, Step, UnknownMove } from '../engine/actions.ts';
import { MAX_GRID_SIZE, type Place } from '../engine/grid.ts';
import { GameError, ParseError, withContext, within } from '../errors.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import { quoted } from '../words.ts';
import { checkLine, contentLines, type Line } from './text.ts';
import { parsePlace, parsePlaces, parseWhole } from './values.ts';

const KEY_STEPS: Record<string, Step> = {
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
/** Aliases of the verbs. Those that begin with `un` take marks off. */
export const VERB_ALIASES = {
  clear: ['open', 'reveal', 'dig'],
  mark: ['flag', 'unmark', 'unflag'],
};
const MOVE_FORMS =
  'move takes up, down, left or right with an optional count, a run of w a s d, or ROW COL';

function parseSteps(words: readonly string[]): Step[] {
  const steps: Step[] = [];
  for (let index = 0; index < words.length; index++) {
    const keys = DIRECTION_KEYS.get(words[index]) ?? words[index];
    if (!/^[wasd]+$/.test(keys)) throw new ParseError(`${MOVE_FORMS}, not ${quoted(keys)}.`);
    if (keys.length === 1 && /^[-+\d]/.test(words[index + 1] ?? '')) {
      const count = Math.min(parseWhole(`move ${words[index]}`, words[++index], 0), MAX_GRID_SIZE);
      steps.push({ down: KEY_STEPS[keys].down * count, right: KEY_STEPS[keys].right * count });
    } else {
      for (const key of keys) steps.push(KEY_STEPS[key]);
    }
  }
  return steps;
}

/** Parses the words after `move`. */
export function parseCursorMove(operands: string): Action {
  const text = operands.trim().toLowerCase();
  if (text === '') throw new ParseError(`${MOVE_FORMS}.`);
  if (/^[-+\d]/.test(text)) return { verb: 'move', to: parsePlace('move', text) };
  return { verb: 'move', to: parseSteps(text.split(/\s+/)) };
}

/** Returns what `mark` is to do, by its flags and by the name or alias that it was called by. */
export function markMode(
  name: string,
  flags: Partial<Record<'set' | 'unset' | 'rest', boolean>>,
  hasCells: boolean,
) {
  const { set, rest, unset = name.startsWith('un') } = flags;
  if (unset && (set || rest))
    throw new ParseError(`mark takes --${set ? 'set' : 'rest'} or --unset, not both.`);
  if (rest && hasCells)
    throw new ParseError('mark --rest marks every cell that is left, so it takes no cell.');
  if (rest) return 'rest';
  if (set) return 'set';
  return unset ? 'unset' : 'toggle';
}

function parseMark(name: string, operands: string): Action {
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

/** Parses an entry of a save's `moves`. The inverse of `makeMove`. */
export function parseMove(text: string): Move | UnknownMove {
  if (text === 'finish') return { verb: 'finish' };
  const { 1: verb, 2: row, 3: col } = /^(clear|mark|chord) (\d{1,9}) (\d{1,9})$/.exec(text) ?? [];
  if (!verb) return { verb: 'unknown', text };
  return { verb: verb as CellAction['verb'], row: Number(row), col: Number(col) };
}

/** A command that only prints, and may end a script. */
export interface Look {
  readonly verb: 'show' | 'hint' | 'odds' | 'review';
  /** The cells that it asks about, if not the whole board. */
  readonly cells: readonly Place[];
}

/** What a script line asks for. */
export type Instruction = Action | Look | { readonly verb: 'reset'; readonly same: boolean };

/** A line of a script, or a part of one between semicolons. */
export interface Statement extends Line {
  /** Which part of its line it is, from 1. Undefined if the line has no semicolon. */
  readonly part?: number;
}

export interface ScriptLine extends Statement {
  readonly action: Instruction;
}

const STATEMENT = /^(?:minesweeper\s+)?((\S+)(.*))/is;
const MOVE_VERBS = 'move, clear, mark, chord, undo, finish';
const SCRIPT_RULE =
  'A script may begin with reset, and may end with one of show, hint, odds and review.';

export function isLook(action: Instruction): action is Look {
  return 'cells' in action;
}

/** Names a statement in a message. */
export function lineName({ number, part }: Statement): string {
  return part === undefined ? `Line ${number}` : `Line ${number}, part ${part}`;
}

function* splitStatements(script: string): Generator<Statement> {
  for (const line of contentLines(script)) {
    if (!line.text.includes(';')) {
      yield line;
      continue;
    }
    let part = 0;
    for (const [text] of line.text.matchAll(/[^;\s][^;]*/g))
      yield { number: line.number, part: ++part, text: text.trimEnd() };
  }
}

/** Parses a verb and the text after it, both in lower case. */
function parseInstruction(word: string, operands: string): Instruction {
  const verb = VERBS.get(word) ?? word;
  switch (verb) {
    case 'clear':
    case 'chord':
      return { verb, places: parsePlaces(operands) };
    case 'mark':
      return parseMark(word, operands);
    case 'move':
      return parseCursorMove(operands);
    case 'undo':
      return { verb, count: operands === '' ? 1 : parseWhole(verb, operands, 1) };
    case 'hint':
      return { verb, cells: operands === '' ? [] : [parsePlace(verb, operands)] };
    case 'odds':
      return { verb, cells: parsePlaces(operands) };
    case 'reset':
      if (operands === '' || operands === '--same') return { verb, same: operands !== '' };
      throw new ParseError(`In a script, reset takes only --same, not ${quoted(operands)}.`);
    case 'finish':
    case 'show':
    case 'review':
      if (operands === '') return verb === 'finish' ? { verb } : { verb, cells: [] };
      throw new ParseError(`${verb} takes nothing after it, not ${quoted(operands)}.`);
    case 'new':
      throw new ParseError(`new can't stand in a script. ${SCRIPT_RULE}`);
    default:
      throw new ParseError(`Expected ${MOVE_VERBS} or a # comment, not ${quoted(word)}.`);
  }
}

function parseStatement(statement: Statement, isFirst: boolean, isLast: boolean): ScriptLine {
  checkLine(statement);
  const [, text, verb, rest] = STATEMENT.exec(statement.text) as RegExpExecArray;
  const action = parseInstruction(verb.toLowerCase(), rest.trim().toLowerCase());
  if (action.verb === 'reset' ? !isFirst : isLook(action) && !isLast)
    throw new ParseError(`${action.verb} can't stand here. ${SCRIPT_RULE}`);
  return { number: statement.number, part: statement.part, text, action };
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

/** `mark 3,4 5,6` or `undo 2`, with the operands captured, or else a comment. */
const MARK_OR_UNDO = /#.*|(?:mark|flag)([^;#\r\n]*)|undo[ \t]*(\d*)/gi;
/** What a move takes in a save besides the digits of its cell: `    "mark  ",` and a line end. */
const MOVE_BYTES = 14;
const LONGEST_MOVE_BYTES = 21;

/** Returns the bytes that the marks in `3,4 5,6` add to a save. With no cell, it marks one. */
function bytesOfMarks(operands: string): number {
  let digits = 0;
  let numbers = 0;
  for (let at = 0, wasDigit = false; at < operands.length; at++) {
    const isDigit = operands[at] >= '0' && operands[at] <= '9';
    if (isDigit) digits++;
    if (isDigit && !wasDigit) numbers++;
    wasDigit = isDigit;
  }
  return Math.max(digits, 2) + MOVE_BYTES * Math.max(numbers >> 1, 1);
}

/**
 * Returns whether a script names more marks than a save has room for. It only skims the text, since
 * to play millions of moves and then refuse them takes many seconds. Clears can't fill a save, as a
 * board has at most a million cells.
 */
export function overfillsSave(script: string): boolean {
  // The densest script, `mark 0,0 0,0`, grows to four times its size in a save.
  if (4 * script.length < MAX_FILE_BYTES) return false;
  let bytes = 0;
  for (const [, marks, undone] of script.matchAll(MARK_OR_UNDO)) {
    if (marks !== undefined) bytes += bytesOfMarks(marks);
    if (undone !== undefined) bytes -= LONGEST_MOVE_BYTES * Number(undone || 1);
    if (bytes > MAX_FILE_BYTES) return true;
  }
  return false;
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

/** Returns the look of a script that holds nothing else, and so changes nothing. */
export function findOnlyLook(script: string): Look | undefined {
  const [first] = parseScript(script);
  return first && isLook(first.action) ? first.action : undefined;
}

/** Three times the largest board, and as many moves as its save has room for. */
const MAX_LISTED_CELLS = 3_000_000;
/** A line of the `cells` format: the cell, its symbol, and perhaps its chance. */
const CELLS_LINE = /^(\d+\s+\d+)\s+(?:[0-8](?:\s+-)?|[omx](?:\s+[01](?:\.\d+)?)?)$/i;

/** Parses a list of cells, one on each line. */
export function parseCellList(text: string): Place[] {
  // Counting first is quick, and keeps no line.
  let count = 0;
  for (const _ of contentLines(text)) {
    if (++count > MAX_LISTED_CELLS)
      throw new ParseError(`A list has at most ${MAX_LISTED_CELLS} cells. Split it.`);
  }
  return Array.from(contentLines(text), (line) =>
    within(`Line ${line.number}`, () => {
      checkLine(line);
      return parsePlace('A line', CELLS_LINE.exec(line.text)?.[1] ?? line.text);
    }),
  );
}
