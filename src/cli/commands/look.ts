import { gameReport } from '../../game/reports.ts';
import { describeStatus } from '../../render/messages.ts';
import { exitCodeOf, print, writeOutput } from '../call.ts';
import { type Call, defineCommand } from '../command.ts';
import { readGame } from '../saves.ts';

async function show(call: Call): Promise<number> {
  const game = readGame(call);
  await print(call, () => gameReport(game, describeStatus(game.status)));
  return exitCodeOf(call, game);
}

export const showCommand = defineCommand({
  name: 'show',
  summary: 'print the board',
  details: 'It never writes.',
  examples: [
    ['minesweeper show', 'for people'],
    ['minesweeper show -f cells', 'a line a cell, for awk'],
    ['minesweeper show -f markdown', 'for a job summary'],
  ],
  declare: (command) => command,
  run: show,
});

export const statusCommand = defineCommand({
  name: 'status',
  summary: 'print one word: playing, won or lost',
  details: 'With --json it prints the same object as show.',
  examples: [
    ['minesweeper status', 'the word'],
    ['minesweeper status -q --fail-on-loss', 'only an exit code'],
  ],
  declare: (command) => command,
  async run(call) {
    if (call.shared.format === 'json') return show(call);
    const game = readGame(call);
    if (!call.shared.quiet) writeOutput(call.io.stdout, `${game.status}\n`);
    return exitCodeOf(call, game);
  },
});
