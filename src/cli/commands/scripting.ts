import { GameError } from '../../errors.ts';
import type { ScriptLine } from '../../formats/script.ts';
import { decodeText } from '../../formats/text.ts';
import { describeResult, describeScript } from '../../render/messages.ts';
import { shortened } from '../../words.ts';
import { defineCommand } from '../command.ts';
import { readInputFile } from '../inputs.ts';
import { PIPE } from '../options.ts';
import { type Play, playAndSave, TRACE_HELP } from '../play.ts';
import { isPiped } from '../saves.ts';

const MAX_STEP_LENGTH = 63;

/** A line that has parsed holds only words, numbers and white space, so this is safe to print. */
function stepName({ number, text }: ScriptLine): string {
  return `line ${number}: ${shortened(text.replace(/\s+/g, ' ').toLowerCase(), MAX_STEP_LENGTH)}`;
}

export const runCommand = defineCommand({
  name: 'run',
  summary: 'apply a script of moves, all or nothing',
  details:
    'A line is move, clear, mark, chord, undo or finish, as on the command line. Blank lines and # comments are skipped. After a loss, so is the rest.',
  examples: [
    ['minesweeper run moves.txt --trace', 'a board after every line'],
    ["printf 'clear 0 0\\nmove down\\n' | minesweeper run", 'from a pipe'],
  ],
  declare: (command) =>
    command
      .argument('[file]', 'the script (default: standard input)')
      .option('--trace', TRACE_HELP),
  run(call, { trace }, path = PIPE) {
    if (path === PIPE && isPiped(call)) {
      throw new GameError(
        'usage',
        'The save and the script cannot both come from standard input. Name a script file.',
      );
    }
    const script = decodeText(readInputFile('script', path, call.io));
    const play: Play = (game, onStep) =>
      describeScript(
        game.run(
          script,
          onStep && ((line, result) => onStep(stepName(line), describeResult(result))),
        ),
      );
    return playAndSave(call, play, trace);
  },
});
