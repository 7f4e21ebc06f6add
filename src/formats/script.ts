import type { Action } from '../engine/actions.ts';
import type { Move } from '../engine/results.ts';
import { located } from '../errors.ts';
import { parseAction } from './action.ts';
import { makeMove } from './move.ts';
import { checkLine, contentLines, type Line } from './text.ts';

export interface ScriptLine extends Line {
  readonly action: Action;
}

const LINE = /^(?:minesweeper\s+)?((\S+)(.*))/is;

function parseLine(line: Line): ScriptLine {
  try {
    checkLine(line);
    const match = LINE.exec(line.text) as RegExpExecArray;
    return {
      number: line.number,
      text: match[1],
      action: parseAction(match[2], match[3]),
    };
  } catch (error) {
    throw located(error, `Line ${line.number}`, 'bad-script');
  }
}

/** A script's actions, parsed as they are asked for, so that a long one is never held twice. */
export function parseScript(text: string): Generator<ScriptLine> {
  return contentLines(text, parseLine);
}

/** The text that `parseScript` reads. */
export function makeScript(moves: readonly Move[]): string {
  return moves.length === 0 ? '' : `${moves.map(makeMove).join('\n')}\n`;
}
