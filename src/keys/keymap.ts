import type { Key } from 'node:readline';
import type { Action } from '../engine/actions.ts';
import { parseAction } from '../formats/action.ts';

/** What a key asks of the game. */
export type Request = Action | { readonly verb: 'reset' } | { readonly verb: 'hint' };

const ARROWS = ['up', 'left', 'down', 'right'];
const LETTERS = ['w', 'a', 's', 'd'];

const REQUESTS = new Map<string | undefined, Request>([
  ...[...ARROWS, ...LETTERS].map((name) => [name, parseAction('move', name)] as const),
  ['space', parseAction('clear', '')],
  ['m', parseAction('mark', '')],
  ['c', parseAction('chord', '')],
  ['u', parseAction('undo', '')],
  ['f', parseAction('finish', '')],
  ['h', { verb: 'hint' }],
  ['r', { verb: 'reset' }],
]);

export const KEY_HELP = [
  'WASD or arrows: move',
  'Space: clear',
  'M: mark',
  'C: chord',
  'U: undo',
  'H: hint',
  'F: finish',
  'R: restart',
  'Q: quit',
];

export function requestOf({ name, ctrl, meta }: Key): Request | undefined {
  return (ctrl || meta) && !ARROWS.includes(name ?? '') ? undefined : REQUESTS.get(name);
}
