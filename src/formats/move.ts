import type { Move } from '../engine/results.ts';
import type { UnknownMove } from '../engine/state.ts';

const CELL_MOVE = /^(?:clear|mark|chord) \d{1,9} \d{1,9}$/;

/** A move as a save holds it. */
export function parseMove(text: string): Move | UnknownMove {
  if (text === 'finish') return { verb: 'finish' };
  if (!CELL_MOVE.test(text)) return { verb: 'unknown', text };
  const verb = text[0] === 'm' ? 'mark' : text[1] === 'l' ? 'clear' : 'chord';
  const gap = text.lastIndexOf(' ');
  return { verb, row: Number(text.slice(verb.length, gap)), col: Number(text.slice(gap)) };
}

/** The text that `parseMove` reads, which is also a script line. */
export function makeMove(move: Move | UnknownMove): string {
  if (move.verb === 'unknown') return move.text;
  return move.verb === 'finish' ? move.verb : `${move.verb} ${move.row} ${move.col}`;
}
