import { GameError } from '../../errors.ts';
import { jsonText } from '../../escape.ts';
import { EXPORT_FORMS } from '../../game/game.ts';
import { listed } from '../../words.ts';
import { exitCodeOf, writeOutput } from '../call.ts';
import { defineCommand } from '../command.ts';
import { choiceOption } from '../option-types.ts';
import { readGame } from '../saves.ts';

export const exportCommand = defineCommand({
  name: 'export',
  summary: 'print the bombs or the moves',
  details: 'The bombs are the answer: every form but moves gives the game away.',
  examples: [
    ['minesweeper export --as board > board.txt', 'for new --board'],
    ['minesweeper export --as moves > moves.txt', 'for run'],
    ['minesweeper export --as game-id', "for Simon Tatham's Mines"],
  ],
  declare: (command) =>
    command.addOption(choiceOption('--as <form>', listed(EXPORT_FORMS), EXPORT_FORMS)),
  async run(call, { as: form }) {
    const { shared, io } = call;
    if (form === undefined)
      throw new GameError('usage', `export needs --as with ${listed(EXPORT_FORMS)}.`);
    const asJson = shared.format === 'json';
    if (form === 'mbf' && !asJson && io.stdout.kind() === 'terminal') {
      throw new GameError(
        'usage',
        'MBF is binary. Send it to a file: minesweeper export --as mbf > board.mbf',
      );
    }
    const game = readGame(call);
    const data = game.export(form);
    const text = () => (typeof data === 'string' ? data : Buffer.from(data).toString('base64'));
    if (!shared.quiet) {
      writeOutput(io.stdout, asJson ? `${jsonText({ ok: true, as: form, data: text() })}\n` : data);
    }
    return exitCodeOf(call, game);
  },
});
