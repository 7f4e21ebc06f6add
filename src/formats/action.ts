import type { Action } from '../engine/actions.ts';
import type { Step } from '../engine/cursor.ts';
import { MAX_GRID_SIZE } from '../engine/grid.ts';
import type { MarkMode } from '../engine/moves.ts';
import { GameError } from '../errors.ts';
import { quoted } from '../words.ts';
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
/** Other words that people type for a verb. Those that begin with `un` take marks off. */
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

function parseMove(operands: string): Action {
  if (operands === '') throw new GameError('usage', `${MOVE_FORMS}.`);
  if (/^[-+\d]/.test(operands)) return { verb: 'move', to: parsePlace('move', operands) };
  return { verb: 'move', to: parseSteps(operands.split(/\s+/)) };
}

function parseMark(word: string, operands: string): Action {
  let mode: MarkMode = word.startsWith('un') ? 'unset' : 'toggle';
  if (!operands.includes('--')) return { verb: 'mark', places: parsePlaces(operands), mode };
  const cells = operands.replace(/(?<!\S)--(set|unset)(?!\S)/g, (_, flag: MarkMode) => {
    if (mode !== 'toggle' && mode !== flag) {
      throw new GameError('usage', 'mark takes --set or --unset, not both.');
    }
    mode = flag;
    return '';
  });
  return { verb: 'mark', places: parsePlaces(cells), mode };
}

const VERBS = new Map(
  Object.entries(VERB_ALIASES).flatMap(([verb, aliases]) => aliases.map((alias) => [alias, verb])),
);

/** The action that a verb and the text after it ask for, on a command line or in a script. */
export function parseAction(verb: string, rest: string): Action {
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
      return parseMove(operands);
    case 'undo':
      return { verb: 'undo', count: operands === '' ? 1 : parseWhole('undo', operands, 1) };
    case 'finish':
      if (operands === '') return { verb: 'finish' };
      throw new GameError('usage', `finish takes nothing after it, not ${quoted(operands)}.`);
    default:
      throw new GameError(
        'usage',
        `Expected move, clear, mark, chord, undo, finish or a # comment, not ${quoted(verb)}.`,
      );
  }
}
