import type { Game } from '../../engine/game.ts';
import { GameError } from '../../errors.ts';
import { jsonText } from '../../escape.ts';
import { makeBoard } from '../../formats/board.ts';
import { makeGameId } from '../../formats/game-id.ts';
import { makeMbf } from '../../formats/mbf.ts';
import { makeScript } from '../../formats/script.ts';
import { listed } from '../../words.ts';
import { type CommandSpec, optionValue } from '../command.ts';
import { choice } from '../options.ts';
import { exitCodeOf, writeOutput } from '../printer.ts';
import { readGame } from '../saves.ts';

const MAKERS = {
  board: makeBoard,
  moves: makeScript,
  'game-id': (game: Game) => `${makeGameId(game)}\n`,
  mbf: makeMbf,
};
const FORMS = Object.keys(MAKERS) as (keyof typeof MAKERS)[];

export const exportCommand: CommandSpec = {
  name: 'export',
  summary: 'print the bombs or the moves',
  details: 'The bombs are the answer: every form but moves gives the game away.',
  options: [['--as <form>', listed(FORMS)]],
  examples: [
    ['minesweeper export --as board > board.txt', 'for new --board'],
    ['minesweeper export --as moves > moves.txt', 'for run'],
    ['minesweeper export --as game-id', "for Simon Tatham's Mines"],
  ],
  async run(call) {
    const { shared, io } = call;
    const form = optionValue(call.raw, '--as', choice(FORMS));
    if (form === undefined)
      throw new GameError('usage', `export needs --as with ${listed(FORMS)}.`);
    const asJson = shared.format === 'json';
    if (form === 'mbf' && !asJson && io.stdout.kind() === 'terminal') {
      throw new GameError(
        'usage',
        'MBF is binary. Send it to a file: minesweeper export --as mbf > board.mbf',
      );
    }
    const game = readGame(call);
    const data = MAKERS[form](game);
    const text = () => (typeof data === 'string' ? data : Buffer.from(data).toString('base64'));
    if (!shared.quiet)
      writeOutput(io.stdout, asJson ? `${jsonText({ ok: true, as: form, data: text() })}\n` : data);
    return exitCodeOf(call, game);
  },
};
