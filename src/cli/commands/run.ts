import { applyAction } from '../../engine/actions.ts';
import type { Game } from '../../engine/game.ts';
import { GameError, locate } from '../../errors.ts';
import { decodeText } from '../../formats/lines.ts';
import { parseScript, type ScriptLine } from '../../formats/script.ts';
import { counted } from '../../words.ts';
import type { CommandSpec } from '../command.ts';
import { readInputFile } from '../inputs.ts';
import { PIPE } from '../options.ts';
import { type Outcome, playAndSave, TRACE_OPTION, type Watcher } from '../play.ts';
import { isPiped } from '../saves.ts';

const MAX_STEP_LENGTH = 60;

function applyLine(game: Game, { number, action }: ScriptLine): string {
  try {
    return applyAction(game, action);
  } catch (error) {
    throw locate(error, `Line ${number}`);
  }
}

/** A line that has parsed holds only words, numbers and white space, so this is safe to print. */
function stepName({ number, text }: ScriptLine): string {
  const words = text.replace(/\s+/g, ' ').toLowerCase();
  return `line ${number}: ${words.length > MAX_STEP_LENGTH ? `${words.slice(0, MAX_STEP_LENGTH)}...` : words}`;
}

function playScript(game: Game, script: string, watcher: Watcher): Outcome {
  let message = '';
  let applied = 0;
  let skipped = 0;
  let losingLine: number | undefined;
  // Skipped lines are parsed too: a script with a typo fails whatever the board holds.
  for (const line of parseScript(script)) {
    watcher.keepAlive();
    if (losingLine !== undefined) {
      skipped++;
      continue;
    }
    const wasLost = game.status === 'lost';
    message = applyLine(game, line);
    applied++;
    watcher.onStep?.(stepName(line), message);
    if (game.status === 'lost' && !wasLost) losingLine = line.number;
  }
  if (applied === 0) return { message: 'The script has no line to run.' };
  if (skipped === 0) return { message: `${message} Ran ${counted(applied, 'line')}.` };
  const warning = `Line ${losingLine} lost the game. Skipped ${counted(skipped, 'line')} after it.`;
  return { message: `${message} ${warning}`, warning };
}

export const runCommand: CommandSpec = {
  name: 'run',
  operand: ['[file]', 'the script (default: standard input)'],
  summary: 'apply a script of moves, all or nothing',
  details:
    'A line is move, clear, mark, chord, undo or finish, as on the command line. Blank lines and # comments are skipped. After a loss, so is the rest.',
  options: [TRACE_OPTION],
  examples: [
    ['minesweeper run moves.txt --trace', 'a board after every line'],
    ["printf 'clear 0 0\\nmove down\\n' | minesweeper run", 'from a pipe'],
  ],
  run(call) {
    const [path = PIPE] = call.operands;
    if (path === PIPE && isPiped(call)) {
      throw new GameError(
        'usage',
        'The save and the script cannot both come from standard input. Name a script file.',
      );
    }
    const script = decodeText(readInputFile('script', path, call.io));
    return playAndSave(call, (game, watcher) => playScript(game, script, watcher));
  },
};
