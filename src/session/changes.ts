import { answerFor } from '../analysis/answers.ts';
import type { Action, SavedMove } from '../engine/actions.ts';
import type { GameError } from '../errors.ts';
import type { Look, ScriptLine } from '../formats/script.ts';
import { lineName } from '../formats/script.ts';
import { type AutoMove, type AutoOptions, autoplay } from '../game/autoplay.ts';
import { canUndo, type Game } from '../game/game.ts';
import type { Suggestion } from '../solver/conclusions.ts';
import { spellOut } from '../wording/cell-names.ts';
import { scriptLineOf } from '../wording/hints.ts';
import {
  describeAutoplay,
  describeDeal,
  describeHalt,
  describeResult,
  describeStop,
} from '../wording/moves.ts';
import { counted, sentences, shortened } from '../words.ts';
import type { LineResult, ScriptResult } from './script.ts';
import { applyAction, runScript } from './script.ts';
import type { Trace } from './trace.ts';

// Plays a move, a script or the solver on a game, and sums up what happened for any front end.

/** What to say about a change to a game. */
export interface Summary {
  readonly message: string;
  /** The part of the message that goes to standard error if the format has no place for it. */
  readonly warning?: string;
  /** The refusal that ended a call on a sealed game, whose earlier moves are saved. */
  readonly stop?: GameError;
}

export interface ScriptSummary extends Summary {
  /** How many lines were applied. */
  readonly applied: number;
  /** The look that ends the script, which is printed in place of the message. */
  readonly look?: Look;
}

/** An action or a script's line, with the moves that it made. */
interface Played {
  readonly result: LineResult;
  readonly made: SavedMove[];
}

/** The message of a script with at most this many lines describes each of them. */
const SHORT_SCRIPT_LINES = 6;
const MAX_STEP_LENGTH = 63;

/** Returns a sentence if `undo` would take back a `finish` that came too early. */
function undoAdvice(game: Game, last: LineResult): string | false {
  const isEarly = last.kind === 'finished' && last.hidden > 0;
  return isEarly && canUndo(game) && '"undo" takes that back.';
}

function describePlayed(game: Game, { result, made }: Played): string {
  if (result.kind === 'reset') return describeDeal(game, result.isSame);
  if (result.kind === 'stopped') return describeStop(result.refusal.message, made);
  return describeResult(result, made);
}

export function playAction(game: Game, action: Action): Summary {
  const { turn } = game;
  const result = applyAction(game, action);
  const message = describePlayed(game, { result, made: game.history(turn) });
  if (result.kind === 'stopped') return { message, stop: result.refusal };
  return { message: sentences(message, undoAdvice(game, result)) };
}

/** A line that has parsed holds only words, numbers and white space, so it is safe to print. */
function stepName({ number, text }: ScriptLine): string {
  return `line ${number}: ${shortened(text.replace(/\s+/g, ' ').toLowerCase(), MAX_STEP_LENGTH)}`;
}

/** Returns a sentence on the lines that were skipped after the game had ended, if there are any. */
function describeSkipped(game: Game, { ending, skipped }: ScriptResult): string | undefined {
  if (!ending || skipped === 0) return undefined;
  return `${lineName(ending)} ${game.status} the game. Skipped ${counted(skipped, 'line')} after it.`;
}

export function playScript(game: Game, script: string, trace?: Trace): ScriptSummary {
  const recent: Played[] = [];
  const describe = (played: Played) => describePlayed(game, played);
  let { turn } = game;
  const done = runScript(game, script, (line, result) => {
    const played = { result, made: game.history(turn) };
    turn = game.turn;
    recent.push(played);
    if (recent.length > SHORT_SCRIPT_LINES) recent.shift();
    const { instruction } = line;
    trace?.add(game, { name: stepName(line), message: describe(played), instruction });
  });

  const { applied, look } = done;
  const last = recent.at(-1);
  if (!last) return { message: 'The script has no line to run.', applied, look };
  if (last.result.kind === 'stopped')
    return { message: sentences(...recent.map(describe)), stop: last.result.refusal, applied };
  const isShort = applied <= SHORT_SCRIPT_LINES;
  const told = isShort ? recent : [last];
  const warning = describeSkipped(game, done);
  const total = !isShort && `Ran ${applied} lines.`;
  const message = sentences(...told.map(describe), warning ?? total, undoAdvice(game, last.result));
  return { message, warning, applied, look };
}

function describeAutoMove(game: Game, { move, result, reason }: AutoMove): string {
  const outcome = describeResult(result, game.history(game.turn - 1));
  if (!reason) return outcome;
  const { hint, argument } = answerFor(game.settings, move, reason);
  // The board is the one after the move, so it shows none of the names.
  const names = new Set(argument.flatMap((step) => spellOut(step)));
  return sentences(hint.reason, ...names, move.action === 'clear' && outcome);
}

function actionOf({ action, row, col }: Suggestion): Action {
  if (action === 'finish') return { verb: 'finish' };
  const places = [{ row, col }];
  return action === 'clear' ? { verb: 'clear', places } : { verb: 'mark', places, mode: 'toggle' };
}

/** Lets the solver play. With a `trace`, each step of that has the reason for its move. */
export function playAuto(game: Game, options: AutoOptions, trace?: Trace): Summary {
  let last: AutoMove | undefined;
  const afterMove = (made: AutoMove) => {
    last = made;
    trace?.add(game, {
      name: scriptLineOf(made.move),
      message: describeAutoMove(game, made),
      instruction: actionOf(made.move),
    });
  };
  const result = autoplay(game, { ...options, explain: trace !== undefined, afterMove });
  const warning = describeHalt(result);
  const lastMove = last && describeAutoMove(game, last);
  return { message: sentences(lastMove, describeAutoplay(result), warning), warning };
}
