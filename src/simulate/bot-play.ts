import { isCellAction } from '../engine/actions.ts';
import type { Size } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { ErrorCode } from '../errors.ts';
import { GameError } from '../errors.ts';
import { parseScript } from '../formats/script.ts';
import type { Game } from '../game/game.ts';
import { jsonOf } from '../render/machine-formats.ts';
import { playAction, playScript } from '../session/changes.ts';
import { describeStatus } from '../wording/moves.ts';
import { counted, quoted, sentences } from '../words.ts';
import { type BotProcess, Forfeit } from './bot-process.ts';

// One game between us and a bot: the views that it gets, and the lines that it may answer with.

/** How much a bot may do in one game. */
export interface BotRules {
  /** How many lines in a row may be refused. */
  readonly retries: number;
  readonly maxLines: number;
}

/** Why a bot's line was not played. The bot gets it as the `error` of its next view. */
interface Objection {
  readonly code: ErrorCode | 'no-change';
  readonly message: string;
}

export const DEFAULT_RETRIES = 3;
const LINES_A_CELL = 4;
/** A line may hold many cells, so the moves need a bound of their own. */
const MOVES_A_CELL = 16;
const HOW_TO_ANSWER = 'Expected clear, mark or chord, and then only cells, as in "clear 3 4".';
const TOGGLING = 'Does it put a mark on and off again? "mark --set" only puts one on.';

export function defaultMaxLines({ rows, cols }: Size): number {
  return LINES_A_CELL * rows * cols;
}

/** Plays a line such as `clear 3 4; mark 0 0`, and returns its message. Throws if it is refused. */
function playLine(game: Game, line: string): string {
  const actions = Array.from(parseScript(line), ({ instruction }) => instruction);
  if (actions.length === 0 || !actions.every(isCellAction))
    throw new GameError('bad-script', HOW_TO_ANSWER);
  // A script copies the whole game first, which a single move does not need.
  return (actions.length === 1 ? playAction(game, actions[0]) : playScript(game, line)).message;
}

function describeForfeit(line: string, { code, message }: Objection): string {
  const start = `The bot's line ${quoted(line)}`;
  if (code === 'no-change') return `${start} changed nothing.`;
  const advice = code === 'bad-script' && 'Send anything else to standard error.';
  return sentences(`${start} was refused.`, message, advice);
}

/** A bot's game. */
export class BotGame {
  /** How many of the bot's lines were refused. */
  refused = 0;
  private view: View;
  private message: string;

  constructor(
    readonly game: Game,
    readonly index: number,
    private readonly rules: BotRules,
  ) {
    this.view = game.view();
    this.message = describeStatus(this.view);
  }

  /** Lets a bot play to the end, of which it is not yet told. Throws a `Forfeit`. */
  async playWith(bot: BotProcess): Promise<void> {
    let error: Objection | undefined;
    let refusedInARow = 0;
    let previous = { line: '', isOdd: false };
    await bot.beginGame();
    for (let lines = 0; this.view.status === 'playing'; lines++) {
      this.checkLength(lines);
      await bot.tell(this.viewLine(error));
      const line = (await bot.answer()).trim();
      error = this.tryLine(line);
      const isOdd = error !== undefined || line === previous.line;
      refusedInARow = error ? refusedInARow + 1 : 0;
      const isForfeit = refusedInARow > this.rules.retries;
      // After a refused or repeated line, the next line that plays is a real answer. Its delay tells
      // how long to listen for a stray one.
      if (isForfeit || (previous.isOdd && !isOdd)) await bot.checkThoroughly();
      else if (isOdd) await bot.checkAfterOddLine();
      previous = { line, isOdd };
      if (!error) continue;
      this.refused++;
      if (isForfeit) throw new Forfeit(describeForfeit(line, error));
    }
  }

  /** Takes back the move that ended the game, if one did. For a bot that was out of step. */
  takeBackEnd(): void {
    if (this.game.status !== 'playing') this.game.undo();
  }

  private checkLength(lines: number): void {
    const { turn, rows, cols } = this.view;
    const { maxLines } = this.rules;
    const unended = `The bot has not ended the game in ${counted(lines, 'line')}`;
    if (lines >= maxLines && maxLines < defaultMaxLines(this.view))
      throw new Forfeit(`${unended}, which is all that --max-lines allows.`);
    if (lines >= maxLines) throw new Forfeit(`${unended}, the limit of --max-lines. ${TOGGLING}`);
    if (turn > MOVES_A_CELL * rows * cols)
      throw new Forfeit(`${unended}, with ${counted(turn, 'move')}. ${TOGGLING}`);
  }

  /** Returns the line that shows the game to the bot. */
  viewLine(error?: Objection): string {
    const json = jsonOf({ kind: 'game', view: this.view, headline: this.message });
    json.seed = undefined;
    json.game = this.index;
    json.error = error;
    return `${JSON.stringify(json)}\n`;
  }

  /** Plays a line, or else leaves the game as it was and returns why. */
  private tryLine(line: string): Objection | undefined {
    const { game, view: before } = this;
    let message: string;
    try {
      message = playLine(game, line);
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      return {
        code: error.code,
        message: error.code === 'bad-script' ? HOW_TO_ANSWER : error.message,
      };
    }
    const view = game.view();
    const isSame = view.playerGrid.every((row, at) => row === before.playerGrid[at]);
    if (view.status !== 'playing' || !isSame) {
      this.view = view;
      this.message = message;
      return undefined;
    }
    // A mark that went on and off again took two turns.
    if (view.turn > before.turn) game.undo(view.turn - before.turn);
    game.move({ verb: 'move', to: before.cursor });
    return { code: 'no-change', message: `That changed nothing. ${message}` };
  }
}
