import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { newFolder } from './folders.ts';
import { ENV, needs } from './processes.ts';

/** A shell on a real pseudo-terminal, in a tmux server of its own. */
export function newTerminal(
  context,
  { cols = 80, rows = 40, program = 'bash --norc --noprofile' } = {},
) {
  needs(context, 'tmux');
  const folder = newFolder();
  const tmux = (...args) =>
    execFileSync('tmux', ['-f', '/dev/null', '-S', join(folder, 'tmux'), ...args], {
      cwd: folder,
      env: { ...ENV, HOME: folder, SHELL: '/bin/sh' },
      encoding: 'utf8',
    });
  tmux(
    'new-session',
    '-d',
    '-x',
    String(cols),
    '-y',
    String(rows),
    `HISTFILE=/dev/null ${program}`,
  );
  onTestFinished(() => tmux('kill-server'));
  const screen = (...flags) => tmux('capture-pane', '-p', ...flags);
  return {
    folder,
    tmux,
    screen,
    press: (...keys) => tmux('send-keys', ...keys),
    type: (line) => tmux('send-keys', line, 'Enter'),
    shows: (pattern) => expect.poll(screen, { timeout: 30_000, interval: 20 }).toMatch(pattern),
  };
}
