import type { Action } from '../engine/actions.ts';
import { lineName, parseScript, type ScriptLine } from '../formats/script.ts';
import { spellOut } from '../render/cell-names.ts';
import type { Summary } from '../render/messages.ts';
import {
  describeAutoplay,
  describeDeal,
  describeResult,
  describeStop,
} from '../render/messages.ts';
import { hintArguments } from '../render/report.ts';
import { counted, sentences, shortened } from '../words.ts';
import type { AutoMove, AutoOptions } from './autoplay.ts';
import type { Game, LineResult } from './game.ts';
import { answerFor } from './hints.ts';
import type { Trace } from './trace.ts';

// Plays a move, a script or the solver on a game, and sums up what happened for any front end.

/** The message of a script with at most this many lines describes each of them. */
const SHORT_SCRIPT_LINES = 6;
const MAX_STEP_LENGTH = 63;

/** Returns a sentence if `undo` would take back a `finish` that came too early. */
function undoAdvice(game: Game, last: LineResult): string {
  const isEarly = last.kind === 'finished' && last.hidden > 0;
  return isEarly && game.canUndo ? ' "undo" takes that back.' : '';
}

/** Describes an action or a script's line, by its result and the moves that it made. */
function describePlayed(game: Game, result: LineResult, made: ReturnType<Game['moves']>): string {
  if (result.kind === 'reset') return describeDeal(game, result.isSame);
  if (result.kind === 'stopped') return describeStop(result.refusal.message, made);
  return describeResult(result, made);
}

export function playAction(game: Game, action: Action): Summary {
  const { turn } = game;
  const result = game.apply(action);
  const message = describePlayed(game, result, game.moves(turn));
  if (result.kind === 'stopped') return { message, stop: result.refusal };
  return { message: message + undoAdvice(game, result) };
}

/** A line that has parsed holds only words, numbers and white space, so it is safe to print. */
function stepName({ number, text }: ScriptLine): string {
  return `line ${number}: ${shortened(text.replace(/\s+/g, ' ').toLowerCase(), MAX_STEP_LENGTH)}`;
}

/** Also returns how many lines were applied, and any closing look. */
export function playScript(game: Game, script: string, trace?: Trace) {
  const recent: { result: LineResult; made: ReturnType<Game['moves']> }[] = [];
  const describe = ({ result, made }: (typeof recent)[number]) =>
    describePlayed(game, result, made);
  let { turn } = game;
  const { applied, skipped, ending, look } = game.run(script, (line, result) => {
    const played = { result, made: game.moves(turn) };
    turn = game.turn;
    if (recent.push(played) > SHORT_SCRIPT_LINES) recent.shift();
    trace?.add(game, { name: stepName(line), message: describe(played), action: line.action });
  });
  const last = recent.at(-1);
  if (!last) return { message: 'The script has no line to run.', applied, look };
  if (last.result.kind === 'stopped')
    return { message: recent.map(describe).join(' '), stop: last.result.refusal, applied };
  const isShort = applied <= SHORT_SCRIPT_LINES;
  const sentences = recent.slice(isShort ? 0 : -1).map(describe);
  const warning =
    ending && skipped > 0
      ? `${lineName(ending)} ${game.status} the game. Skipped ${counted(skipped, 'line')} after it.`
      : undefined;
  if (warning || !isShort) sentences.push(warning ?? `Ran ${applied} lines.`);
  const message = sentences.join(' ') + undoAdvice(game, last.result);
  return { message, warning, applied, look };
}

function describeAutoMove(game: Game, { move, result, reason }: AutoMove): string {
  const outcome = describeResult(result, game.moves(game.turn - 1));
  if (!reason) return outcome;
  const { hint } = answerFor(game.settings, move, reason);
  // The board is the one after the move, so it shows none of the names.
  const names = new Set(hint.proof.flatMap((step) => spellOut(game.settings, step)));
  return sentences(hint.reason, ...names, move.action === 'clear' && outcome);
}

/** Only a trace gives the reason for each move. */
export function playAuto(game: Game, options: AutoOptions, trace?: Trace): Summary {
  let last: AutoMove | undefined;
  const afterMove = (made: AutoMove) => {
    last = made;
    if (!trace) return;
    const [{ text, action }] = parseScript(hintArguments(made.move));
    trace.add(game, { name: text, message: describeAutoMove(game, made), action });
  };
  const result = game.auto({ ...options, explain: trace !== undefined, afterMove });
  return describeAutoplay(result, last && describeAutoMove(game, last));
}
