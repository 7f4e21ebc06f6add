import { watchFile } from 'node:fs';
import { emitKeypressEvents, type Key } from 'node:readline';
import type { Size } from '../engine/grid.ts';
import { ignoreSystemErrors } from '../errors.ts';
import { writeAll } from '../store/streams.ts';
import { IS_WINDOWS } from '../store/system.ts';
import type { Player } from './player.ts';
import type { Screen, ScreenLayout } from './screen.ts';

/** Switches to the alternate screen, with no wrapping. `LEAVE` switches back. */
const ENTER = '\x1b[?1049h\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?1049l';
const HIDE_CURSOR = '\x1b[?25l';
const SHOW_CURSOR = '\x1b[?25h';
const ERASE_SCREEN = '\x1b[2J';
const ERASE_REST_OF_LINE = '\x1b[K';

/** The terminal in raw mode, on the alternate screen. */
class Terminal {
  private isTaken = false;
  /** What is on the screen. Without it, `draw` repaints everything. */
  private drawn: readonly string[] | undefined;

  get size(): Size {
    return { rows: process.stdout.rows || 24, cols: process.stdout.columns || 80 };
  }

  take(): void {
    process.stdin.setRawMode(true);
    this.isTaken = true;
    this.forgetScreen();
    writeAll(1, ENTER);
  }

  /** Makes the next `draw` repaint everything. */
  forgetScreen(): void {
    this.drawn = undefined;
  }

  /** Restores the terminal. Errors are ignored, since it may have hung up. */
  giveBack(): void {
    if (!this.isTaken) return;
    this.isTaken = false;
    ignoreSystemErrors(() => writeAll(1, LEAVE));
    ignoreSystemErrors(() => process.stdin.setRawMode(false));
  }

  /**
   * Writes over only the lines that differ, and all at once, so that nothing flickers. Screen
   * readers and braille displays follow the terminal's cursor, so that ends on the game's.
   */
  draw({ lines, cursor }: ScreenLayout): void {
    const { drawn } = this;
    let output = drawn ? '' : ERASE_SCREEN;
    for (let at = 0; at < Math.max(lines.length, drawn?.length ?? 0); at++) {
      if (lines[at] !== drawn?.[at])
        output += `\x1b[${at + 1}H${lines[at] ?? ''}${ERASE_REST_OF_LINE}`;
    }
    this.drawn = lines;
    writeAll(1, `${HIDE_CURSOR}${output}\x1b[${cursor.row + 1};${cursor.col + 1}H${SHOW_CURSOR}`);
  }
}

const WATCH_EVERY_MS = 200;
/** The exit code after each signal that ends the game. */
const SIGNAL_EXITS = { SIGINT: 130, SIGQUIT: 131, SIGTERM: 143, SIGHUP: 143 };

/** Plays by keyboard until the player leaves, gives the terminal back, and returns the exit code. */
export function playByKeys(player: Player, screen: Screen, savePath: string): Promise<number> {
  const terminal = new Terminal();
  const waiting: Key[] = [];
  const draw = () => terminal.draw(screen.layOut(player.scene(), terminal.size));
  const playWaiting = () => player.press(waiting.splice(0));

  function suspend(): void {
    terminal.giveBack();
    // With no listener the signal stops the whole job, until the shell brings it back.
    process.off('SIGTSTP', suspend);
    process.kill(0, 'SIGTSTP');
    process.on('SIGTSTP', suspend);
    terminal.take();
    player.refresh();
    draw();
  }

  function collect(key: Key): void {
    // The keys that have come by the end of this turn of the event loop are played together.
    if (waiting.push(key) > 1) return;
    setImmediate(() => {
      playWaiting();
      draw();
    });
  }

  return new Promise<number>((resolve, reject) => {
    const leave = (exitCode: number) => {
      process.stdin.removeAllListeners('keypress');
      playWaiting();
      resolve(exitCode);
    };
    process.on('uncaughtException', reject);
    for (const [signal, exitCode] of Object.entries(SIGNAL_EXITS))
      process.on(signal, () => leave(exitCode));
    process.on('SIGTSTP', suspend);
    process.stdin.on('end', () => leave(0));
    process.stdout.on('resize', () => {
      terminal.forgetScreen();
      draw();
    });
    watchFile(savePath, { interval: WATCH_EVERY_MS }, () => {
      player.refresh();
      draw();
    });
    terminal.take();
    emitKeypressEvents(process.stdin);
    process.stdin.on('keypress', (_, key: Key) => {
      const name = key.ctrl ? `ctrl-${key.name}` : key.name;
      if (name === 'q' || name === 'ctrl-d') leave(0);
      else if (name === 'ctrl-c') leave(SIGNAL_EXITS.SIGINT);
      else if (name === 'ctrl-z' && !IS_WINDOWS) suspend();
      else collect(key);
    });
    draw();
  }).finally(() => terminal.giveBack());
}
