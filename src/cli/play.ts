import type { Game } from '../game/game.ts';
import { gameReport } from '../game/reports.ts';
import { updateGame } from '../game/saves.ts';
import type { Summary } from '../render/messages.ts';
import { exitCodeOf, noteIfUnseen, print, rendererFor, writeOutput } from './call.ts';
import type { Call } from './command.ts';
import { isPiped, storeOf } from './saves.ts';

export const TRACE_HELP = 'print the board after every step';

/**
 * Changes a game in place. From the same game it must do the same again. In a trace it calls
 * `onStep` after each step, with its name and what it did.
 */
export type Play = (game: Game, onStep?: (step: string, message: string) => void) => Summary;

/**
 * Plays again on a copy, and prints a board a step. So nothing is printed before it is saved, a
 * slow reader never holds the lock, and no more than two boards are in memory.
 */
async function trace(call: Call, game: Game, play: Play): Promise<void> {
  const output = isPiped(call) ? call.io.stderr : call.io.stdout;
  const render = await rendererFor(call, output);
  const separator = call.shared.format === 'text' || call.shared.format === 'grid' ? '\n' : '';
  const report = (message: string, step?: string) => ({ ...gameReport(game, message), step });
  // Each board waits for the next step, since the last one carries the summary and the menu.
  let waiting: { step: string; text: string } | undefined;
  let isRead = true;
  const { message } = play(game, (step, message) => {
    isRead &&= !waiting || writeOutput(output, waiting.text + separator);
    if (isRead) waiting = { step, text: render(report(message, step), false) };
  });
  if (isRead) writeOutput(output, render(report(message, waiting?.step), !isPiped(call)));
}

/** Prints a game that was just saved, unless the save itself was printed. Returns the exit code. */
export async function showSaved(
  call: Call,
  game: Game,
  { message, warning }: Summary,
): Promise<number> {
  if (!isPiped(call)) await print(call, () => gameReport(game, message));
  if (warning) noteIfUnseen(call, warning, !isPiped(call));
  return exitCodeOf(call, game);
}

/** One load, one play, one write, and then the output. Returns the exit code. */
export async function playAndSave(call: Call, play: Play, wantsTrace = false): Promise<number> {
  const { game, before, summary } = updateGame(storeOf(call), call.shared, (game) => ({
    game,
    before: wantsTrace && !call.shared.quiet ? game.clone() : undefined,
    summary: play(game),
  }));
  if (!before) return showSaved(call, game, summary);
  await trace(call, before, play);
  if (summary.warning) noteIfUnseen(call, summary.warning);
  return exitCodeOf(call, game);
}
