import { Argument } from 'commander';
import { GameError } from '../../errors.ts';
import { isScript, MOVE_VERBS } from '../../formats/script.ts';
import { parseChoice } from '../../formats/values.ts';
import { jsonOf } from '../../render/machine-formats.ts';
import { EXPORT_FORMS, type ExportForm, exportAs } from '../../session/exports.ts';
import { gameReport } from '../../session/reports.ts';
import { runOf } from '../../session/run.ts';
import { listed } from '../../words.ts';
import type { Call } from '../call.ts';
import { COMPLETIONS, SHELLS } from '../completion.ts';
import { details } from '../help.ts';
import { PIPE } from '../io.ts';
import { choiceOption, type Program } from '../options.ts';

/**
 * Returns the script's path. `run clear 4 4` is taken as one path, whose error says how to pipe a
 * script.
 */
function pathIn(words: string[]): string {
  const path = words.join(' ');
  if (words.length > 1 && !isScript(path)) throw new GameError('usage', 'run takes only one file.');
  return path || PIPE;
}

function runFile(call: Call, path: string, wantsTrace?: boolean): void {
  const run = runOf(call.readMoves('script', path, (text) => text));
  if (run.kind === 'look') call.printer.report(run.lookAt(call.load()));
  else call.play(run.play, wantsTrace);
}

function printExport(call: Call, form: ExportForm | undefined): void {
  if (form === undefined)
    throw new GameError('usage', `export needs --as with ${listed(EXPORT_FORMS)}.`);
  if (form === 'mbf' && call.options.format !== 'json' && call.io.stdout.kind() === 'terminal')
    throw new GameError(
      'usage',
      'MBF is binary. Send it to a file: minesweeper export --as mbf > board.mbf',
    );
  const output = exportAs(call.load(), form);
  const data = typeof output === 'string' ? output : Buffer.from(output).toString('base64');
  call.printer.reply({ output, fields: { as: form, data } });
}

export function addRunCommand(program: Program, call: Call): void {
  program
    .command('run')
    .summary('apply a script of moves, all or nothing')
    .description(
      details(
        `A line is ${listed(MOVE_VERBS)}, as on the command line. A ; ends a line, and # begins a comment. The first line may be reset, and the last show, hint, odds or review. After a loss, the other moves are skipped.`,
        ['minesweeper run moves.txt --trace', 'a board after every line'],
        ["echo 'clear 4 4; hint' | minesweeper run", 'a move, and what next'],
      ),
    )
    .argument('[file]', 'the script (default: standard input)')
    .option('--trace', 'print the board after every step')
    .allowExcessArguments()
    .action((_, { trace }, { args }) => runFile(call, pathIn(args), trace));
}

export function addStatusCommand(program: Program, call: Call): void {
  program
    .command('status')
    .summary('print one word: playing, won or lost')
    .description(
      details(
        'With --json it prints the same object as show.',
        ['minesweeper status', 'the word'],
        ['minesweeper status -q --fail-on-loss', 'only an exit code'],
      ),
    )
    .action(() => {
      const game = call.load();
      const fields = call.options.format === 'json' ? jsonOf(gameReport(game)) : {};
      call.printer.reply({ output: `${game.status}\n`, fields });
    });
}

export function addExportCommand(program: Program, call: Call): void {
  program
    .command('export')
    .summary('print the bombs or the moves')
    .description(
      details(
        'The bombs are the answer: every form but moves gives the game away.',
        ['minesweeper export --as board > board.txt', 'for new --board'],
        ['minesweeper export --as moves > moves.txt', 'for run'],
        ['minesweeper export --as game-id', 'for Mines, by Simon Tatham'],
      ),
    )
    .addOption(choiceOption('--as <form>', listed(EXPORT_FORMS), EXPORT_FORMS))
    .action(({ as: form }) => printExport(call, form));
}

export function addCompletionCommand(program: Program, call: Call): void {
  program
    .command('completion')
    .summary('print a script that completes commands on Tab')
    .description(
      details(
        'Put its line in the file that your shell starts with.',
        ['eval "$(minesweeper completion bash)"', 'in ~/.bashrc'],
        ['eval "$(minesweeper completion zsh)"', 'in ~/.zshrc, after compinit'],
        ['minesweeper completion fish | source', 'in config.fish'],
      ),
    )
    .addArgument(
      new Argument('<shell>', listed(SHELLS))
        .choices(SHELLS)
        .argParser((text: string) => parseChoice('completion', text, SHELLS)),
    )
    .action((shell) => {
      call.noteUnusedSaveOptions('completion');
      const data = COMPLETIONS[shell](program);
      call.printer.reply({ output: data, fields: { data } });
    });
}
