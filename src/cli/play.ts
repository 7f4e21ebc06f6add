import { copyGame, type Game } from '../engine/game.ts';
import type { Call, OptionSpec } from './command.ts';
import { exitCodeOf, note, print, rendererFor, reportOf, writeOutput } from './printer.ts';
import { changeGame, isPiped } from './saves.ts';

export const TRACE_OPTION: OptionSpec = ['--trace', 'print the board after every step'];

export interface Outcome {
  readonly message: string;
  /** The part of the message that must be seen in any format. */
  readonly warning?: string;
}

export interface Watcher {
  /** Long work calls this as it goes. */
  keepAlive(): void;
  /** Only in a trace: called after each step, with its name and what it did. */
  readonly onStep?: (step: string, message: string) => void;
}

/** Changes a game in place. From the same game it must do the same again. */
export type Play = (game: Game, watcher: Watcher) => Outcome;

/**
 * Plays again on a copy, and prints a board a step. So nothing is printed before it is saved, a
 * slow reader never holds the lock, and no more than two boards are in memory.
 */
async function trace(call: Call, game: Game, play: Play): Promise<void> {
  const output = isPiped(call) ? call.io.stderr : call.io.stdout;
  const render = await rendererFor(call, output);
  const separator = call.shared.format === 'text' || call.shared.format === 'grid' ? '\n' : '';
  // Each board waits for the next step, since the last one carries the summary and the menu.
  let waiting: { step: string; text: string } | undefined;
  let isRead = true;
  const onStep = (step: string, message: string): void => {
    isRead &&= !waiting || writeOutput(output, waiting.text + separator);
    if (isRead) waiting = { step, text: render({ ...reportOf(game, message), step }, false) };
  };
  const { message } = play(game, { keepAlive: () => {}, onStep });
  if (isRead)
    writeOutput(
      output,
      render({ ...reportOf(game, message), step: waiting?.step }, !isPiped(call)),
    );
}

/** Prints a game that was just saved, unless the save itself was printed. Returns the exit code. */
export async function showSaved(call: Call, game: Game, message: string): Promise<number> {
  if (!isPiped(call)) await print(call, () => reportOf(game, message));
  return exitCodeOf(call, game);
}

/** One load, one play, one write, and then the output. Returns the exit code. */
export async function playAndSave(call: Call, play: Play): Promise<number> {
  const isTraced = call.raw.trace === true && !call.shared.quiet;
  const { game, before, message, warning } = changeGame(call, (game, keepAlive) => ({
    game,
    before: isTraced ? copyGame(game) : undefined,
    ...play(game, { keepAlive }),
  }));
  if (before) await trace(call, before, play);
  else await showSaved(call, game, message);
  if (warning) note(call, warning, isTraced || !isPiped(call));
  return exitCodeOf(call, game);
}
