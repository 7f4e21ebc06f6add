import { protectionOf } from '../../engine/position.ts';
import { checkedCell, parsePlaces } from '../../formats/values.ts';
import { hintFor, oddsFor } from '../../game/hints.ts';
import { describeCells, describeOdds, ESTIMATED } from '../../render/solver-messages.ts';
import { note, noteIfUnseen, print } from '../call.ts';
import { defineCommand } from '../command.ts';
import { joinOperands } from '../option-types.ts';
import { subjectOf, withPositionOptions } from '../position-options.ts';

// These commands load the solver themselves, so that no other command pays for it.

export const hintCommand = defineCommand({
  name: 'hint',
  summary: 'name the best next move, and say why',
  details: 'It sees only what you see, and never writes.',
  examples: [
    ['minesweeper hint', 'a proved move, or else the best guess'],
    ['minesweeper hint --json | jq .hint', 'for a script'],
    ['minesweeper hint --position stuck.txt --bombs 10', 'for any game'],
  ],
  declare: (command) => withPositionOptions(command),
  async run(call, given) {
    const { position, report, caveats } = await subjectOf(call, given);
    const hint = hintFor(position);
    const message = [hint.reason, ...caveats].join(' ');
    await print(call, () => ({ ...report, message, hint }));
    noteIfUnseen(call, message);
    return 0;
  },
});

export const oddsCommand = defineCommand({
  name: 'odds',
  summary: "show each hidden cell's chance of being a bomb",
  details: 'Marks are ignored, so a wrong one does not mislead it. It never writes.',
  examples: [
    ['minesweeper odds', 'a heat map'],
    ['minesweeper odds 3,4 3,5', 'just two cells'],
    ['minesweeper odds -f cells', 'row, column, symbol and chance'],
    ['minesweeper odds --position stuck.txt --bombs 10', 'for any game'],
  ],
  declare: (command) =>
    withPositionOptions(command.argument('[cell...]', 'ROW COL or ROW,COL (default: every cell)')),
  async run(call, given, words) {
    const cells = words.length > 0 ? parsePlaces(joinOperands(call.word, words)) : undefined;
    const { position, report, caveats } = await subjectOf(call, given);
    for (const place of cells ?? []) checkedCell(position, place);
    const odds = oddsFor(position);
    const gist = cells
      ? `${describeCells(odds, cells).join('. ')}.`
      : describeOdds(odds, protectionOf(position));
    const warnings = odds.exact ? caveats : [ESTIMATED, ...caveats];
    const message = [gist, ...warnings].join(' ');
    await print(call, () => ({ ...report, message, odds, cells }));
    const { format } = call.shared;
    const isBare = format === 'cells' || (cells && (format === 'text' || format === 'markdown'));
    if (format === 'grid') note(call, message);
    else if (isBare && warnings.length > 0) note(call, warnings.join(' '));
    return 0;
  },
});
