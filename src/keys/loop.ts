import { watchFile } from 'node:fs';
import type { Key } from 'node:readline';
import type { Player } from './player.ts';
import type { Screen } from './screen.ts';
import { Terminal } from './terminal.ts';

const WATCH_EVERY_MS = 200;
/** The exit code after each signal that ends the game. */
const SIGNAL_EXITS = { SIGINT: 130, SIGQUIT: 131, SIGTERM: 143, SIGHUP: 143 };

/** Plays by keyboard until the player leaves, and gives the terminal back. Returns the exit code. */
export function playByKeys(player: Player, screen: Screen, savePath: string): Promise<number> {
  const terminal = new Terminal();
  const waiting: Key[] = [];
  const draw = () => terminal.draw(screen.linesOf(player.scene(), terminal.size));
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
      terminal.forget();
      draw();
    });
    watchFile(savePath, { interval: WATCH_EVERY_MS }, () => {
      player.refresh();
      draw();
    });
    terminal.take();
    terminal.onKey((key) => {
      const name = key.ctrl ? `ctrl-${key.name}` : key.name;
      if (name === 'q' || name === 'ctrl-d') leave(0);
      else if (name === 'ctrl-c') leave(SIGNAL_EXITS.SIGINT);
      else if (name === 'ctrl-z') suspend();
      else collect(key);
    });
    draw();
  }).finally(() => terminal.giveBack());
}
