import { emitKeypressEvents, type Key } from 'node:readline';
import type { Size } from '../engine/grid.ts';
import { attempt } from '../errors.ts';
import { writeAll } from '../store/streams.ts';

/** The other screen, with no cursor and no wrapping; and back. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const ERASE_SCREEN = '\x1b[2J';
const ERASE_REST_OF_LINE = '\x1b[K';

/** The terminal, taken over for keys and a screen of our own. */
export class Terminal {
  private isTaken = false;
  /** What is on the screen, if that is known. */
  private drawn: readonly string[] | undefined;

  get size(): Size {
    return { rows: process.stdout.rows || 24, cols: process.stdout.columns || 80 };
  }

  onKey(listener: (key: Key) => void): void {
    emitKeypressEvents(process.stdin);
    process.stdin.on('keypress', (_, key: Key) => listener(key));
  }

  take(): void {
    process.stdin.setRawMode(true);
    this.isTaken = true;
    this.drawn = undefined;
    writeAll(1, ENTER);
  }

  /** Leaves the terminal as it was found. One that has hung up needs nothing. */
  giveBack(): void {
    if (!this.isTaken) return;
    this.isTaken = false;
    attempt(() => writeAll(1, LEAVE));
    attempt(() => process.stdin.setRawMode(false));
  }

  /** After a resize, the terminal has moved or cut what was drawn. */
  forget(): void {
    this.drawn = undefined;
  }

  /** Writes over only the lines that differ, and all at once, so that nothing flickers. */
  draw(lines: readonly string[]): void {
    const { drawn } = this;
    let output = drawn ? '' : ERASE_SCREEN;
    for (let at = 0; at < Math.max(lines.length, drawn?.length ?? 0); at++) {
      if (lines[at] !== drawn?.[at])
        output += `\x1b[${at + 1}H${lines[at] ?? ''}${ERASE_REST_OF_LINE}`;
    }
    this.drawn = lines;
    writeAll(1, output);
  }
}
