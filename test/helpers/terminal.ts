import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { newFolder } from './folders.ts';
import { ENV, needs } from './processes.ts';

/** A bash on a real pseudo-terminal of 80x40, in a tmux server of its own. */
export function newTerminal(context) {
  needs(context, 'tmux');
  const folder = newFolder();
  const tmux = (...args) =>
    execFileSync('tmux', ['-f', '/dev/null', '-S', join(folder, 'tmux'), ...args], {
      cwd: folder,
      env: { ...ENV, HOME: folder, SHELL: '/bin/sh' },
      encoding: 'utf8',
    });
  tmux('new-session', '-d', '-x', '80', '-y', '40', 'HISTFILE=/dev/null bash --norc --noprofile');
  onTestFinished(() => tmux('kill-server'));
  const screen = (...flags) => tmux('capture-pane', '-p', ...flags);
  return {
    folder,
    tmux,
    screen,
    press: (...keys) => tmux('send-keys', ...keys),
    type: (line) => tmux('send-keys', line, 'Enter'),
    shows: (pattern) => expect.poll(screen, { timeout: 60_000, interval: 20 }).toMatch(pattern),
  };
}
