import type { Game } from '../game/game.ts';
import { loadGame } from '../game/saves.ts';
import type { SaveSlot } from '../store/save-file.ts';
import { encodeSave, fileSlot, readSaveBytes, writing } from '../store/save-file.ts';
import type { Call } from './command.ts';
import type { Io } from './io.ts';
import { PIPE } from './options.ts';

/** Whether the save takes the place of the board on standard output. */
export function isPiped({ shared }: Call): boolean {
  return shared.savePath === PIPE;
}

/** A save that comes on standard input and goes on standard output, changed or not. */
function pipeSlot(io: Io): SaveSlot {
  let input: Uint8Array | undefined;
  const read = () => {
    input ??= readSaveBytes('on standard input', io.readInput);
    return input;
  };
  return {
    name: 'standard input',
    overwrites: false,
    read,
    update(change) {
      const text = change({ read, keepAlive: () => {} });
      const name = 'on standard output';
      writing(name, () => io.stdout.write(text === undefined ? read() : encodeSave(name, text)));
    },
  };
}

/** Where a call's save lives. */
export function slotOf(call: Call): SaveSlot {
  return isPiped(call) ? pipeSlot(call.io) : fileSlot(call.shared.savePath, call.shared.wait);
}

/** The saved game, for a command that changes nothing. */
export function readGame(call: Call): Game {
  return loadGame(slotOf(call), call.shared);
}
