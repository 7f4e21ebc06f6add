import type { Action } from '../engine/actions.ts';
import type { Game } from '../engine/game.ts';
import { placeOf } from '../engine/grid.ts';
import { checkHistory } from '../engine/history.ts';
import { locate } from '../errors.ts';
import { parseAction } from './action.ts';
import { checkLine, contentLines, type Line } from './lines.ts';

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
    throw locate(error, `Line ${line.number}`, 'bad-script');
  }
}

/** A script's actions, parsed as they are asked for, so that a long one is never held twice. */
export function* parseScript(text: string): Generator<ScriptLine> {
  for (const line of contentLines(text)) yield parseLine(line);
}

/** A game's moves as a script. It begins with the start cell, which a plain board does not hold. */
export function makeScript(game: Game): string {
  checkHistory(game);
  const start = game.start === undefined ? [] : [placeOf(game, game.start)];
  const lines = [...start.map(({ row, col }) => `clear ${row} ${col}`), ...game.moves];
  return lines.length === 0 ? '' : `${lines.join('\n')}\n`;
}
