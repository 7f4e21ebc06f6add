import type { Game } from '../engine/game.ts';
import { GameError, systemReason } from '../errors.ts';
import { decodeText } from '../formats/lines.ts';
import { makeSave, parseSave } from '../formats/save.ts';
import { encodeSave, readSaveFile, updateSaveFile } from '../store/save-file.ts';
import { TOO_LARGE } from '../store/streams.ts';
import type { Call } from './command.ts';
import { PIPE } from './options.ts';

// A call's save, whether it is a file or comes and goes through a pipe.

/** Whether the save takes the place of the board on standard output. */
export function isPiped({ shared }: Call): boolean {
  return shared.savePath === PIPE;
}

function readPipe({ io }: Call): Uint8Array {
  let bytes: Uint8Array | undefined;
  try {
    bytes = io.readInput();
  } catch (error) {
    throw new GameError(
      'save-unreadable',
      `Can't read the save from standard input: ${systemReason(error)}.`,
    );
  }
  if (bytes) return bytes;
  throw new GameError('save-invalid', `Can't use standard input as a save. ${TOO_LARGE}`);
}

function writePipe({ io }: Call, game: Game): void {
  try {
    io.stdout.write(encodeSave('on standard output', makeSave(game)));
  } catch (error) {
    throw new GameError(
      'save-unwritable',
      `Can't write the save to standard output: ${systemReason(error)}.`,
    );
  }
}

function wayOut(call: Call, { code }: GameError, bytes: Uint8Array): string {
  if (isPiped(call)) return 'Pipe in a save, as from "minesweeper new -s -".';
  if (bytes.length === 0) return 'Start a game in it with "minesweeper new".';
  const remedy = code === 'save-too-new' ? 'Upgrade minesweeper' : 'Mend it';
  return `${remedy}, use another --save path, or replace it with "minesweeper new --force".`;
}

function gameIn(call: Call, bytes: Uint8Array): Game {
  const { savePath, expectTurn } = call.shared;
  let game: Game;
  try {
    game = parseSave(decodeText(bytes));
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    const name = isPiped(call) ? 'standard input' : savePath;
    throw new GameError(
      error.code,
      `Can't use ${name} as a save. ${error.message} ${wayOut(call, error, bytes)}`,
    );
  }
  if (expectTurn === undefined || expectTurn === game.moves.length) return game;
  throw new GameError(
    'wrong-turn',
    `The game is at turn ${game.moves.length}, not ${expectTurn}. Look at it again with "minesweeper show".`,
  );
}

/** The saved game, for a command that changes nothing. */
export function readGame(call: Call): Game {
  return gameIn(call, isPiped(call) ? readPipe(call) : readSaveFile(call.shared.savePath));
}

/** Loads the game, and saves the one in what `change` returns. Long work calls `keepAlive`. */
export function changeGame<Result extends { readonly game: Game }>(
  call: Call,
  change: (game: Game, keepAlive: () => void) => Result,
): Result {
  if (isPiped(call)) {
    const result = change(readGame(call), () => {});
    writePipe(call, result.game);
    return result;
  }
  const { savePath, waitSeconds } = call.shared;
  return updateSaveFile(savePath, { create: false, waitSeconds }, (held) => {
    const result = change(gameIn(call, held.read()), held.keepAlive);
    return { ...result, text: makeSave(result.game) };
  });
}

/** Saves a new game. A file with content must be a valid save, unless `force` is given. */
export function saveNewGame(call: Call, game: Game, force: boolean): void {
  const { savePath, waitSeconds, expectTurn } = call.shared;
  if (expectTurn !== undefined) {
    changeGame(call, () => ({ game }));
  } else if (isPiped(call)) {
    writePipe(call, game);
  } else {
    updateSaveFile(savePath, { create: true, waitSeconds }, (held) => {
      if (!force && !held.isEmpty) gameIn(call, held.read());
      return { text: makeSave(game) };
    });
  }
}
