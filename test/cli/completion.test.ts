import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { needs } from '../helpers/processes.ts';
import { newTerminal } from '../helpers/terminal.ts';

const SHELLS = [
  ['bash', 'eval "$(minesweeper completion bash)"'],
  // The bash 3.2 of macOS has no compopt, and gives a function the words as the shell splits them.
  [
    'bash',
    `enable -n compopt; eval "$(minesweeper completion bash)"
    old() { COMP_WORDS=($COMP_LINE); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _minesweeper; }
    complete -o default -F old minesweeper`.replace(/\n */g, '; '),
  ],
  ['zsh', 'autoload -U compinit; compinit -u -D; eval "$(minesweeper completion zsh)" # pasted'],
  ['fish', 'minesweeper completion fish | source'],
];
const START = { bash: 'bash --norc', zsh: 'zsh -f', fish: 'fish --no-config' };

/** What is typed before Tab, and what it then becomes. */
const COMPLETIONS = [
  ['sim', 'simulate'],
  ['-f grid reve', '-f grid reveal'],
  ['new exp', 'new expert'],
  ['new --auto', 'new --auto-finish'],
  ['-s new reset --sam', '-s new reset --same'],
  ['show --format mark', 'show --format markdown'],
  ['new --first-clear=sa', 'new --first-clear=safe'],
  ['--format=grid reset --sam', '--format=grid reset --same'],
  ['show --save=mov', 'show --save=moves.txt'],
  ['run mov', 'run moves.txt'],
  ['move ri', 'move right'],
];

test.for(SHELLS)(
  'Tab completes commands, options, values and files in %s, after: %s',
  async ([name, setup], context) => {
    needs(context, name);
    const terminal = newTerminal(context, { program: START[name] });
    writeFileSync(join(terminal.folder, 'moves.txt'), '');
    terminal.type(`${setup}; echo "is"" ready"`);
    await terminal.shows('is ready');
    for (const [typed, completed] of COMPLETIONS) {
      terminal.press('C-u', `minesweeper ${typed}`, 'Tab');
      await terminal.shows(new RegExp(`minesweeper ${completed} ?$`, 'm'));
    }
  },
);
