import { Argument } from 'commander';
import { parseChoice } from '../../formats/values.ts';
import { listed } from '../../words.ts';
import { noteSaveOptions, writeOutput } from '../call.ts';
import { defineCommand, SHELLS } from '../command.ts';

export const completionCommand = defineCommand({
  name: 'completion',
  summary: 'print a script that completes commands on Tab',
  details: 'Put its line in the file that your shell starts with.',
  examples: [
    ['eval "$(minesweeper completion bash)"', 'in ~/.bashrc'],
    ['eval "$(minesweeper completion zsh)"', 'in ~/.zshrc, after compinit'],
    ['minesweeper completion fish | source', 'in config.fish'],
  ],
  declare: (command) =>
    command.addArgument(
      new Argument('<shell>', listed(SHELLS))
        .choices(SHELLS)
        .argParser((text: string) => parseChoice('completion', text, SHELLS)),
    ),
  async run(call, _, shell) {
    noteSaveOptions(call, 'completion');
    if (!call.shared.quiet) writeOutput(call.io.stdout, call.completionScript(shell));
    return 0;
  },
});
