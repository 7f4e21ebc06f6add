import type { Call, CommandSpec } from '../command.ts';
import { exitCodeOf, print, reportOf, writeOutput } from '../printer.ts';
import { readGame } from '../saves.ts';

const STATUS_MESSAGES = {
  playing: 'The game is on.',
  won: 'This game was won.',
  lost: 'This game was lost.',
};

async function show(call: Call): Promise<number> {
  const game = readGame(call);
  await print(call, () => reportOf(game, STATUS_MESSAGES[game.status]));
  return exitCodeOf(call, game);
}

export const showCommand: CommandSpec = {
  name: 'show',
  summary: 'print the board',
  details: 'It never writes.',
  examples: [
    ['minesweeper show', 'for people'],
    ['minesweeper show -f cells', 'a line a cell, for awk'],
    ['minesweeper show -f markdown', 'for a job summary'],
  ],
  run: show,
};

export const statusCommand: CommandSpec = {
  name: 'status',
  summary: 'print one word: playing, won or lost',
  details: 'With --json it prints the same object as show.',
  examples: [
    ['minesweeper status', 'the word'],
    ['minesweeper status -q --fail-on-loss', 'only an exit code'],
  ],
  async run(call) {
    if (call.shared.format === 'json') return show(call);
    const game = readGame(call);
    if (!call.shared.quiet) writeOutput(call.io.stdout, `${game.status}\n`);
    return exitCodeOf(call, game);
  },
};
