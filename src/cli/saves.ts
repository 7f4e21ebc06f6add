import type { Game } from '../game/game.ts';
import { loadGame } from '../game/saves.ts';
import type { SaveStore } from '../store/save-file.ts';
import { fileStore, pipeStore } from '../store/save-file.ts';
import type { Call } from './command.ts';
import { PIPE } from './options.ts';

/** Whether the save takes the place of the board on standard output. */
export function isPiped({ shared }: Call): boolean {
  return shared.savePath === PIPE;
}

/** Where a call's save lives. */
export function storeOf(call: Call): SaveStore {
  return isPiped(call)
    ? pipeStore(call.io.readInput, call.io.stdout.write)
    : fileStore(call.shared.savePath, call.shared.wait);
}

/** The saved game, for a command that changes nothing. */
export function readGame(call: Call): Game {
  return loadGame(storeOf(call), call.shared);
}
