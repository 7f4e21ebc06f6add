import type { Action } from '../engine/actions.ts';
import type { Move } from '../engine/results.ts';
import { located } from '../errors.ts';
import { parseAction } from './action.ts';
import { checkLine, contentLines, type Line } from './lines.ts';
import { makeMove } from './move.ts';

export interface ScriptLine extends Line {
  readonly action: Action;
}

function parseLine(line: Line): ScriptLine {
  try {
    checkLine(line);
    const text = line.text.replace(/^minesweeper\s+/i, '');
    const space = text.search(/\s|$/);
    return {
      number: line.number,
      text,
      action: parseAction(text.slice(0, space), text.slice(space)),
    };
  } catch (error) {
    throw located(error, `Line ${line.number}`, 'bad-script');
  }
}

/** A script's actions, parsed as they are asked for, so that a long one is never held twice. */
export function* parseScript(text: string): Generator<ScriptLine> {
  for (const line of contentLines(text)) yield parseLine(line);
}

/** The text that `parseScript` reads. */
export function makeScript(moves: readonly Move[]): string {
  return moves.length === 0 ? '' : `${moves.map(makeMove).join('\n')}\n`;
}
