import type { AutoResult } from '../../autoplay/auto.ts';
import type { Game } from '../../engine/game.ts';
import { placeOf } from '../../engine/grid.ts';
import { checkPlaying } from '../../engine/moves.ts';
import { viewOf } from '../../engine/view.ts';
import { type Hint, hintArguments } from '../../render/report.ts';
import type { Advice } from '../../solver/adviser.ts';
import { counted, percent } from '../../words.ts';
import { type CommandSpec, optionValue } from '../command.ts';
import { whole } from '../options.ts';
import { type Outcome, playAndSave, TRACE_OPTION } from '../play.ts';
import { note, print } from '../printer.ts';
import { readGame } from '../saves.ts';

// These commands load the solver themselves, so that no other command pays for it.

function hintOf(game: Game, { action, cell, bombChance }: Advice, reason: string): Hint {
  return { action, ...placeOf(game, cell), bombChance, reason };
}

export const hintCommand: CommandSpec = {
  name: 'hint',
  summary: 'name the best next move, and say why',
  details: 'It sees only what you see, and never writes.',
  examples: [
    ['minesweeper hint', 'a proved move, or else the best guess'],
    ['minesweeper hint --json | jq .hint', 'for a script'],
  ],
  async run(call) {
    const game = readGame(call);
    checkPlaying(game);
    const { Adviser } = await import('../../solver/adviser.ts');
    const view = viewOf(game);
    const adviser = new Adviser(view);
    const advice = adviser.advise();
    const message = adviser.reasonFor(advice);
    await print(call, () => ({ view, message, hint: hintOf(game, advice, message) }));
    note(call, message);
    return 0;
  },
};

export const oddsCommand: CommandSpec = {
  name: 'odds',
  summary: "show each hidden cell's chance of being a bomb",
  details: 'Marks are ignored, so a wrong one does not mislead it. It never writes.',
  examples: [
    ['minesweeper odds', 'a heat map'],
    ['minesweeper odds -f cells', 'row, column, symbol and chance'],
  ],
  async run(call) {
    const game = readGame(call);
    checkPlaying(game);
    const { describeOdds, oddsOf } = await import('../../solver/odds/odds.ts');
    const view = viewOf(game);
    const odds = oddsOf(view);
    const message = describeOdds(view, odds);
    await print(call, () => ({ view, message, odds }));
    if (!odds.exact || call.shared.format === 'grid') note(call, message);
    return 0;
  },
};

function summarise({ moves, guesses, nextGuess }: AutoResult, lastMessage: string): Outcome {
  const guessCount =
    guesses === 0 ? 'no guess' : `${guesses} ${guesses === 1 ? 'guess' : 'guesses'}`;
  const played =
    moves === 0 ? [] : [lastMessage, `Played ${counted(moves, 'move')} with ${guessCount}.`];
  const warning =
    nextGuess &&
    `Stopped, since the next move is a guess with a bomb chance of ${percent(nextGuess.bombChance)}.`;
  return { message: [...played, ...(warning ? [warning] : [])].join(' '), warning };
}

export const autoCommand: CommandSpec = {
  name: 'auto',
  summary: 'let the solver play to the end',
  details: 'It follows its own hints, marks and finish included.',
  options: [
    ['--no-guess', 'stop before a guess, and so never lose'],
    ['--steps <n>', 'stop after this many moves'],
    TRACE_OPTION,
  ],
  examples: [
    ['minesweeper auto', 'to a win or a loss'],
    ['minesweeper auto --no-guess', 'only the proved moves'],
    ['minesweeper auto --steps 5 --trace', 'five moves, with their reasons'],
  ],
  async run(call) {
    const steps = optionValue(call.raw, '--steps', whole(1));
    const { autoplay } = await import('../../autoplay/auto.ts');
    return playAndSave(call, (game, { keepAlive, onStep }) => {
      let lastMessage = '';
      const result = autoplay(game, {
        steps,
        noGuess: call.raw.guess === false,
        explain: onStep !== undefined,
        afterMove(advice, message, reason) {
          keepAlive();
          // Only a clear can do more than its reason says.
          lastMessage =
            reason && advice.action === 'clear' ? `${reason} ${message}` : (reason ?? message);
          onStep?.(hintArguments(hintOf(game, advice, '')), lastMessage);
        },
      });
      return summarise(result, lastMessage);
    });
  },
};
