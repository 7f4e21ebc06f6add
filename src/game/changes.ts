import type { Action, MoveResult } from '../engine/actions.ts';
import { type Look, lineName, type ScriptLine } from '../formats/script.ts';
import { spellOut } from '../render/cell-names.ts';
import {
  describeAutoplay,
  describeDeal,
  describeResult,
  describeStop,
  type Summary,
} from '../render/messages.ts';
import { hintArguments } from '../render/report.ts';
import type { Reason, Suggestion } from '../solver/conclusions.ts';
import { counted, sentences, shortened } from '../words.ts';
import type { AutoOptions } from './autoplay.ts';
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

/** The result of an action or a script's line, and the moves that it made. */
interface Played {
  readonly result: LineResult;
  readonly made: ReturnType<Game['moves']>;
}

function describePlayed(game: Game, { result, made }: Played): string {
  if (result.kind === 'reset') return describeReset(game, result.isSame);
  if (result.kind === 'stopped') return describeStop(result.refusal.message, made);
  return describeResult(result, made);
}

export function playAction(game: Game, action: Action): Summary {
  const { turn } = game;
  const result = game.apply(action);
  const message = describePlayed(game, { result, made: game.moves(turn) });
  if (result.kind === 'stopped') return { message, warning: message };
  return { message: message + undoAdvice(game, result) };
}

/** Describes a game that was just reset. */
export function describeReset(game: Game, isSame?: boolean): string {
  const { settings, isPinned } = game;
  return describeDeal({ settings, isSame, isPinned });
}

/** A line that has parsed holds only words, numbers and white space, so it is safe to print. */
function stepName({ number, text }: ScriptLine): string {
  return `line ${number}: ${shortened(text.replace(/\s+/g, ' ').toLowerCase(), MAX_STEP_LENGTH)}`;
}

export function playScript(
  game: Game,
  script: string,
  trace?: Trace,
): Summary & { applied: number; look?: Look } {
  const describe = (played: Played) => describePlayed(game, played);
  const recent: Played[] = [];
  let { turn } = game;
  const { applied, skipped, ending, look } = game.run(script, (line, result) => {
    const played = { result, made: game.moves(turn) };
    turn = game.turn;
    if (recent.push(played) > SHORT_SCRIPT_LINES) recent.shift();
    const action = result.kind === 'reset' ? undefined : (line.action as Action);
    trace?.add(game, { name: stepName(line), message: describe(played), action });
  });
  const last = recent.at(-1);
  if (!last) return { message: 'The script has no line to run.', applied, look };
  if (last.result.kind === 'stopped')
    return { message: recent.map(describe).join(' '), warning: describe(last), applied };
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

function describeAutoMove(
  game: Game,
  move: Suggestion,
  result: MoveResult,
  reason?: Reason,
): string {
  const outcome = describeResult(result, game.moves(game.turn - 1));
  if (!reason) return outcome;
  const { hint } = answerFor(game.settings, move, reason);
  // The board is the one after the move, so it shows none of the names.
  const names = new Set(hint.proof.flatMap((step) => spellOut(game.settings, step)));
  return sentences(hint.reason, ...names, move.action === 'clear' && outcome);
}

function actionOf({ action, row, col }: Suggestion): Action {
  const places = [{ row, col }];
  if (action === 'finish') return { verb: action };
  return action === 'clear' ? { verb: action, places } : { verb: 'mark', places, mode: 'toggle' };
}

/** Only a trace gives the reason for each move. */
export function playAuto(game: Game, options: AutoOptions, trace?: Trace): Summary {
  let last: [Suggestion, MoveResult, Reason?] | undefined;
  const result = game.auto({
    ...options,
    explain: trace !== undefined,
    afterMove(...move) {
      last = move;
      trace?.add(game, {
        name: hintArguments(move[0]),
        message: describeAutoMove(game, ...move),
        action: actionOf(move[0]),
      });
    },
  });
  return describeAutoplay(result, last ? describeAutoMove(game, ...last) : '');
}
