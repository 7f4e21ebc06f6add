import {
  type Action,
  type Move,
  makeMove,
  type Step,
  type UnknownMove,
} from '../engine/actions.ts';
import type { Place } from '../engine/grid.ts';
import { MAX_GRID_SIZE } from '../engine/grid.ts';
import { GameError, withContext, within } from '../errors.ts';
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
    if (!/^[wasd]+$/.test(keys))
      throw new GameError('usage', `${MOVE_FORMS}, not ${quoted(keys)}.`);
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
  if (text === '') throw new GameError('usage', `${MOVE_FORMS}.`);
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
    throw new GameError('usage', `mark takes --${set ? 'set' : 'rest'} or --unset, not both.`);
  if (rest && hasCells)
    throw new GameError('usage', 'mark --rest marks every cell that is left, so it takes no cell.');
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

/** Parses a verb and the text after it. */
function parseAction(verb: string, rest: string): Action {
  const operands = rest.trim().toLowerCase();
  const word = verb.toLowerCase();
  const lowerVerb = VERBS.get(word) ?? word;
  switch (lowerVerb) {
    case 'clear':
    case 'chord':
      return { verb: lowerVerb, places: parsePlaces(operands) };
    case 'mark':
      return parseMark(word, operands);
    case 'move':
      return parseCursorMove(operands);
    case 'undo':
      return { verb: 'undo', count: operands === '' ? 1 : parseWhole('undo', operands, 1) };
    case 'finish':
      if (operands === '') return { verb: 'finish' };
      throw new GameError('bad-script', `finish takes nothing after it, not ${quoted(operands)}.`);
    default:
      throw new GameError(
        'bad-script',
        `Expected move, clear, mark, chord, undo, finish or a # comment, not ${quoted(verb)}.`,
        { isBadVerb: true },
      );
  }
}

/** Parses an entry of a save's `moves`. The inverse of `makeMove`. */
export function parseMove(text: string): Move | UnknownMove {
  if (text === 'finish') return { verb: 'finish' };
  const match = /^(clear|mark|chord) (\d{1,9}) (\d{1,9})$/.exec(text);
  if (!match) return { verb: 'unknown', text };
  return {
    verb: match[1] as 'clear' | 'mark' | 'chord',
    row: Number(match[2]),
    col: Number(match[3]),
  };
}

/** A command that only prints, and may end a script. */
export type Look =
  | { readonly verb: 'show' }
  | { readonly verb: 'review' }
  | { readonly verb: 'hint'; readonly cell?: Place }
  | { readonly verb: 'odds'; readonly cells?: readonly Place[] };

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
const LOOKS = ['show', 'hint', 'odds', 'review'];
const SCRIPT_RULE =
  'A script may begin with reset, and may end with one of show, hint, odds and review.';

export function isLook(action: Instruction): action is Look {
  return LOOKS.includes(action.verb);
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

function parseInstruction(
  verb: string,
  rest: string,
  isFirst: boolean,
  isLast: boolean,
): Instruction {
  const word = verb.toLowerCase();
  if (word !== 'new' && word !== 'reset' && !LOOKS.includes(word)) return parseAction(verb, rest);
  if (word === 'new' || (word === 'reset' && !isFirst) || (!isLast && LOOKS.includes(word)))
    throw new GameError(
      'bad-script',
      `${word} can't stand ${word === 'new' ? 'in a script' : 'here'}. ${SCRIPT_RULE}`,
      { isBadVerb: true },
    );
  const operands = rest.trim().toLowerCase();
  if (word === 'odds') return { verb: word, cells: operands ? parsePlaces(operands) : undefined };
  if (word === 'hint')
    return { verb: word, cell: operands ? parsePlace(word, operands) : undefined };
  if (word === 'reset' && (operands === '' || operands === '--same'))
    return { verb: word, same: operands !== '' };
  if (operands === '') return { verb: word } as Look;
  const allowed = word === 'reset' ? 'only --same' : 'nothing after it';
  throw new GameError(
    'bad-script',
    `In a script, ${word} takes ${allowed}, not ${quoted(operands)}.`,
  );
}

/** Parses a script lazily, line by line, so that a long one is never in memory twice. */
export function* parseScript(script: string): Generator<ScriptLine> {
  const statements = splitStatements(script);
  for (let next = statements.next(), isFirst = true; !next.done; isFirst = false) {
    const statement = next.value;
    next = statements.next();
    let line: ScriptLine;
    try {
      checkLine(statement);
      const [, text, verb, rest] = STATEMENT.exec(statement.text) as RegExpExecArray;
      const action = parseInstruction(verb, rest, isFirst, next.done === true);
      line = { number: statement.number, part: statement.part, text, action };
    } catch (error) {
      throw withContext(error, lineName(statement), 'bad-script');
    }
    yield line;
  }
}

/** Returns the look of a script that holds nothing else, and so changes nothing. */
export function findOnlyLook(script: string): Look | undefined {
  const [first] = splitStatements(script);
  if (!LOOKS.includes(STATEMENT.exec(first?.text ?? '')?.[2].toLowerCase() ?? '')) return undefined;
  const [{ action }] = parseScript(script);
  return action as Look;
}

/** The inverse of `parseScript`. */
export function makeScript(moves: readonly Move[]): string {
  return moves.length === 0 ? '' : `${moves.map(makeMove).join('\n')}\n`;
}

/** A line of the `cells` format: the cell, its symbol, and perhaps its chance. */
const CELLS_LINE = /^(\d+\s+\d+)\s+(?:[0-8](?:\s+-)?|[omx](?:\s+[01](?:\.\d+)?)?)$/i;

function placeOn(line: Line): Place {
  checkLine(line);
  return parsePlace('A line', CELLS_LINE.exec(line.text)?.[1] ?? line.text);
}

/** Parses a list of cells, one on each line. */
export function parseCellList(text: string): Place[] {
  return Array.from(contentLines(text), (line) =>
    within(`Line ${line.number}`, () => placeOn(line)),
  );
}
