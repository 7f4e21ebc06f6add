import { isatty } from 'node:tty';
import { version } from '../../package.json';
import { chooseTheme } from '../cli/colour.ts';
import { reportFailure } from '../cli/failure.ts';
import { type Io, PIPE, processIo } from '../cli/io.ts';
import type { NewArguments } from '../cli/new-options.ts';
import { parseNewArguments } from '../cli/new-options.ts';
import { resolveOptions } from '../cli/options.ts';
import { GameError, ignoreSystemErrors } from '../errors.ts';
import { wholeMessage } from '../render/captions.ts';
import { text } from '../render/text/layout.ts';
import { loadGame, type StartOptions, startGame } from '../session/saves.ts';
import { fileStore, type SaveStore } from '../store/save-file.ts';
import { IS_WINDOWS } from '../store/system.ts';
import { describeReplaced, describeStatus } from '../wording/moves.ts';
import { sentences } from '../words.ts';
import { KEY_HELP } from './bindings.ts';
import { isSaveAbsent, Player } from './player.ts';
import { Screen } from './screen.ts';
import { playByKeys } from './terminal.ts';

/** No keystroke is read while a move waits for the lock, so the wait is short. */
const WAIT_SECONDS = 2;

const HELP = `Usage: minesweeper-keys [-s PATH] [--no-color] [arguments of "minesweeper new"]

Plays the saved game by keyboard. Starts a new one if there is none, or if an
argument of "new" is given, as in: minesweeper-keys expert

  ${KEY_HELP.join('\n  ')}
`;

function loadPlayer(store: SaveStore, key: string, start: StartOptions, wantsNew: boolean): Player {
  try {
    const saved = !wantsNew && loadGame(store, { key });
    if (saved) return new Player(store, { key }, saved, describeStatus(saved.view()));
  } catch (error) {
    if (!isSaveAbsent(error)) throw error;
  }
  const { game, message, replacedTurn } = startGame(store, { ...start, key });
  const kept = replacedTurn && describeReplaced(replacedTurn, 'B');
  return new Player(store, { key }, game, sentences(message, kept));
}

/** Runs `minesweeper-keys`, and returns its exit code. Never throws. */
async function main(argv: readonly string[], io: Io): Promise<number> {
  let parsed: NewArguments | undefined;
  try {
    const request = argv.find((argument) => ['-h', '--help', '-V', '--version'].includes(argument));
    if (request) {
      io.stdout.write(request.includes('h') ? HELP : `${version}\n`);
      return 0;
    }
    if (!process.stdin.isTTY || !process.stdout.isTTY)
      throw new GameError(
        'usage',
        'Playing by keyboard needs a terminal. In a script, use "minesweeper run".',
      );
    parsed = parseNewArguments(argv, io);
    return await play(parsed, io);
  } catch (error) {
    return reportFailure(error, parsed?.shared ?? {}, io);
  }
}

async function play({ start, shared, describesGame }: NewArguments, io: Io): Promise<number> {
  const { savePath, wait = WAIT_SECONDS, key, colour } = resolveOptions(shared, io.env);
  if (savePath === PIPE)
    throw new GameError('usage', 'Playing by keyboard needs a save on disk. Name one with --save.');
  const player = loadPlayer(fileStore(savePath, wait), key, start, describesGame);
  const theme = chooseTheme(colour, io.env, io.stdout);
  const exitCode = await playByKeys(player, new Screen(theme), savePath);
  // The last board stays in sight, if it fits.
  const { report } = player.scene();
  const { view } = report;
  const size = { width: io.stdout.columns() || 80, height: io.stdout.rows() || 24 };
  if (view.rows >= size.height) return exitCode;
  const board = text.render(
    { kind: 'game', view, headline: wholeMessage(report) },
    { theme, ...size },
  );
  if (board.split('\n').length <= size.height) ignoreSystemErrors(() => io.stdout.write(board));
  return exitCode;
}

const hadTerminal = isatty(0);
main(process.argv.slice(2), processIo(__dirname)).then((exitCode) => {
  // On exit Node restores the terminal's modes, and aborts if it has hung up. Dying of the signal
  // skips that step.
  const hasHungUp = hadTerminal && !isatty(0) && !IS_WINDOWS;
  if (hasHungUp) process.removeAllListeners('SIGHUP').kill(process.pid, 'SIGHUP');
  else process.exit(exitCode);
});
