import { protectionOf } from '../../engine/position.ts';
import { describeOdds } from '../../render/reasons.ts';
import { defineCommand } from '../command.ts';
import { noteIfUnseen, print } from '../printer.ts';
import { readGame } from '../saves.ts';

// These commands load the solver themselves, so that no other command pays for it.

export const hintCommand = defineCommand({
  name: 'hint',
  summary: 'name the best next move, and say why',
  details: 'It sees only what you see, and never writes.',
  examples: [
    ['minesweeper hint', 'a proved move, or else the best guess'],
    ['minesweeper hint --json | jq .hint', 'for a script'],
  ],
  declare: (command) => command,
  async run(call) {
    const { examineGame, hintOn } = await import('../../library/solve.ts');
    const game = readGame(call);
    const hint = hintOn(examineGame(game).position);
    await print(call, () => ({ view: game.view(), message: hint.reason, hint }));
    noteIfUnseen(call, hint.reason);
    return 0;
  },
});

export const oddsCommand = defineCommand({
  name: 'odds',
  summary: "show each hidden cell's chance of being a bomb",
  details: 'Marks are ignored, so a wrong one does not mislead it. It never writes.',
  examples: [
    ['minesweeper odds', 'a heat map'],
    ['minesweeper odds -f cells', 'row, column, symbol and chance'],
  ],
  declare: (command) => command,
  async run(call) {
    const { examineGame, oddsOn } = await import('../../library/solve.ts');
    const game = readGame(call);
    const { position } = examineGame(game);
    const odds = oddsOn(position);
    const message = describeOdds(odds, protectionOf(position));
    await print(call, () => ({ view: game.view(), message, odds }));
    if (!odds.exact || call.shared.format === 'grid') noteIfUnseen(call, message);
    return 0;
  },
});
