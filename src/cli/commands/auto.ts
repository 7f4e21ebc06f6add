import { describeAutoplay, describeResult } from '../../render/messages.ts';
import { hintArguments } from '../../render/report.ts';
import { explain } from '../../render/solver-messages.ts';
import { defineCommand } from '../command.ts';
import { wholeOption } from '../option-types.ts';
import { type Play, playAndSave, TRACE_HELP } from '../play.ts';

export const autoCommand = defineCommand({
  name: 'auto',
  destroys: true,
  summary: 'let the solver play to the end',
  details: 'It follows its own hints, marks and finish included.',
  examples: [
    ['minesweeper auto', 'to a win or a loss'],
    ['minesweeper auto --no-guess', 'only the proved moves'],
    ['minesweeper auto --steps 5 --trace', 'five moves, with their reasons'],
  ],
  declare: (command) =>
    command
      .option('--no-guess', 'stop before a guess, and so never lose')
      .addOption(wholeOption('--steps <n>', 'stop after this many moves', 1))
      .option('--trace', TRACE_HELP),
  async run(call, { guess, steps, trace }) {
    const play: Play = (game, onStep) => {
      let describeLast = () => '';
      const played = game.auto({
        steps,
        noGuess: !guess,
        explain: onStep !== undefined,
        afterMove(move, result, reason) {
          describeLast = () => {
            if (!reason) return describeResult(result);
            // Only a clear can do more than its reason says.
            return (
              explain(move, reason) + (move.action === 'clear' ? ` ${describeResult(result)}` : '')
            );
          };
          onStep?.(hintArguments(move), describeLast());
        },
      });
      return describeAutoplay(played, describeLast());
    };
    return playAndSave(call, play, trace);
  },
});
