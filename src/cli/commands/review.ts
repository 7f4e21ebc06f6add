import { reviewReport } from '../../game/reports.ts';
import { exitCodeOf, noteIfUnseen, print } from '../call.ts';
import { defineCommand } from '../command.ts';
import { readGame } from '../saves.ts';

export const reviewCommand = defineCommand({
  name: 'review',
  summary: 'grade each clear: was it bad luck, or a mistake?',
  details:
    'It judges by what you could see at each turn, works during a game too, and never writes.',
  examples: [
    ['minesweeper review', 'the verdict, and the risks that you took'],
    ['minesweeper review --json | jq .review', 'every clear'],
  ],
  declare: (command) => command,
  async run(call) {
    const game = readGame(call);
    const report = reviewReport(game);
    await print(call, () => report);
    noteIfUnseen(call, report.message);
    return exitCodeOf(call, game);
  },
});
