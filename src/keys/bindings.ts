import type { Key } from 'node:readline';
import type { Action } from '../engine/actions.ts';
import { parseCursorMove } from '../formats/script.ts';

/** What a key asks of the game. */
export type KeyRequest =
  Action | { readonly verb: 'reset' } | { readonly verb: 'hint' } | { readonly verb: 'nudge' };

const ARROWS = ['up', 'left', 'down', 'right'];
const LETTERS = ['w', 'a', 's', 'd'];

const REQUESTS = new Map<string | undefined, KeyRequest>([
  ...[...ARROWS, ...LETTERS].map((name) => [name, parseCursorMove(name)] as const),
  ['space', { verb: 'clear', places: [] }],
  ['m', { verb: 'mark', places: [], mode: 'toggle' }],
  ['c', { verb: 'chord', places: [] }],
  ['u', { verb: 'undo', count: 1 }],
  ['i', { verb: 'redo', count: 1 }],
  ['f', { verb: 'finish' }],
  ['h', { verb: 'hint' }],
  ['n', { verb: 'nudge' }],
  ['r', { verb: 'reset' }],
]);

export const KEY_HELP = [
  'WASD or arrows: move',
  'Space: clear',
  'M: mark',
  'C: chord',
  'U: undo',
  'I: redo',
  'H: hint',
  'N: nudge',
  'F: finish',
  'R: reset',
  'B: restore',
  'Q: quit',
];

/** The keys that the screen lists only where they take no line from the board. */
export const MINOR_KEY_HELP = ['I: redo', 'N: nudge'];

/** Returns what a key asks for. Ctrl or Alt with a letter asks for nothing. */
export function requestOf({ name, ctrl, meta }: Key): KeyRequest | undefined {
  return (ctrl || meta) && !ARROWS.includes(name ?? '') ? undefined : REQUESTS.get(name);
}

export function isRestoreKey({ name, ctrl, meta }: Key): boolean {
  return name === 'b' && !ctrl && !meta;
}
