import type { CellAction } from '../engine/actions.ts';
import type { View } from '../engine/view.ts';
import { GameError } from '../errors.ts';
import { makeMove } from '../formats/move.ts';
import { parseScript } from '../formats/script.ts';
import { type Game, sessionOf } from '../game/game.ts';
import { play } from '../library/play.ts';
import { jsonOf } from '../render/machine-formats.ts';
import { describeResult, describeStatus } from '../render/messages.ts';
import { type BotProcess, Forfeit } from '../simulate/bot-process.ts';
import { quoted } from '../words.ts';

const LINES_A_CELL = 4;
/** A line may hold many cells, so the moves need a bound of their own. */
const MOVES_A_CELL = 16;

function actionIn(line: string): CellAction {
  const [first, second] = parseScript(line);
  if (first && !second && 'places' in first.action) return first.action;
  throw new GameError(
    'usage',
    'Answer with clear, mark or chord, and send anything else to standard error.',
  );
}

/** Plays a bot's line, and says what it did. */
function playLine(game: Game, line: string): string {
  try {
    return describeResult(play(game, actionIn(line)));
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    const cause = error.message
      .replace(/^Line \d+: /, '')
      .replace(/^Expected move, .*/, 'Expected clear, mark or chord.');
    throw new Forfeit(`The bot's line ${quoted(line)} was refused. ${cause}`);
  }
}

function lineFor(view: View, message: string, index: number): string {
  const json = jsonOf({ view, message });
  json.seed = undefined;
  json.game = index;
  return `${JSON.stringify(json)}\n`;
}

function isSame(before: View, after: View): boolean {
  return (
    after.status === 'playing' && after.playerGrid.every((row, at) => row === before.playerGrid[at])
  );
}

/** Lets a bot play a game to its end, and returns the last line to send it. Throws a `Forfeit`. */
export async function playMatch(bot: BotProcess, game: Game, index: number): Promise<string> {
  let view = game.view();
  let message = describeStatus(view.status);
  const cells = view.rows * view.cols;
  for (let lines = 0; view.status === 'playing'; lines++) {
    if (lines === LINES_A_CELL * cells || view.turn > MOVES_A_CELL * cells) {
      throw new Forfeit(
        `The bot has not ended the game in ${lines} lines. Does it put a mark on and off again? "mark --set" only puts one on.`,
      );
    }
    await bot.tell(lineFor(view, message, index));
    const line = (await bot.answer()).trim();
    message = playLine(game, line);
    const before = view;
    view = game.view();
    if (isSame(before, view)) {
      throw new Forfeit(
        `The bot's line ${quoted(line)} changed nothing. ${message} Does it also answer a view of an ended game?`,
      );
    }
  }
  return lineFor(view, message, index);
}

/** A game's moves as script lines. */
export function movesOf(game: Game): string[] {
  return sessionOf(game).state.history.moves.map(makeMove);
}
