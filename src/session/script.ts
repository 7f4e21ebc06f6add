import type { Action, MoveResult } from '../engine/actions.ts';
import { hasSeveralMoves, isCellAction } from '../engine/actions.ts';
import type { Look, Reset, ScriptLine } from '../formats/script.ts';
import { checkScriptLength, forEachLine, isLook } from '../formats/script.ts';
import type { Apply, Stop } from '../game/game.ts';
import { type Game, requireTrueHistory } from '../game/game.ts';
import { askedCell, checkInstruction } from '../game/refusals.ts';
import { Rehearsal } from '../game/rehearsal.ts';
import { requireRoom } from '../game/room.ts';
import { beat } from '../heartbeat.ts';
import { MAX_MOVES } from '../limits.ts';

// Applies several moves as one: a script, or an action on a list of cells.

/** What a line of a script did. */
export type LineResult = MoveResult | Stop | { readonly kind: 'reset'; readonly isSame: boolean };

/** Hears of each line that was applied, or that came to a `Stop`. */
export type LineListener = (line: ScriptLine, result: LineResult) => void;

/** What a script did. */
export interface ScriptResult {
  applied: number;
  skipped: number;
  /** The line that ended the game, after which others may have been skipped. */
  ending?: ScriptLine;
  /** The closing look, which is for the caller to print. */
  look?: Look;
}

/** Applies an action, all or nothing, unless it comes to a `Stop`. */
export function applyAction(game: Game, action: Action): MoveResult | Stop {
  if (!hasSeveralMoves(action)) return game.move(action);
  game.requireKey();
  if (game.settings.isSealed) new Rehearsal(game).add(action);
  return game.atomically((apply) => apply(action));
}

function rehearse(game: Game, script: string): void {
  const rehearsal = new Rehearsal(game);
  forEachLine(script, ({ instruction }) => {
    beat();
    if (instruction.verb === 'review') requireTrueHistory(game);
    rehearsal.add(instruction);
  });
}

/**
 * Throws now for a look that would fail. The look itself is made after the save, too late to refuse
 * the script.
 */
function checkLook(game: Game, look: Look): void {
  if (look.verb === 'review') requireTrueHistory(game);
  checkInstruction(game.settings, look);
  if (look.verb !== 'hint' || game.status !== 'playing') return;
  for (const cell of look.cells) askedCell(game.position(), cell);
}

function applyLine(game: Game, instruction: Action | Reset, apply: Apply): LineResult {
  if (instruction.verb !== 'reset') return apply(instruction);
  game.reset({ same: instruction.same });
  return { kind: 'reset', isSame: instruction.same };
}

/**
 * Returns whether the script's later moves are skipped, now that the game has ended. After a winning
 * `finish` they are refused instead.
 */
function skipsTheRest(game: Game): boolean {
  const [last] = game.history(game.turn - 1);
  return game.status === 'lost' || (last !== undefined && last.verb !== 'finish');
}

/**
 * Plays a script, all or nothing, unless it comes to a `Stop`. After a loss the remaining moves are
 * skipped, and after a winning clear the moves on cells are. Skipped lines must still parse, so that
 * a typo fails on every board.
 */
export function runScript(game: Game, script: string, afterLine?: LineListener): ScriptResult {
  checkScriptLength(script);
  game.requireKey();
  if (game.settings.isSealed) rehearse(game, script);
  const done: ScriptResult = { applied: 0, skipped: 0 };
  let current: ScriptLine | undefined;

  function playLine(line: ScriptLine, apply: Apply): void {
    current = line;
    const { instruction } = line;
    const before = game.status;
    if (isLook(instruction)) {
      checkLook(game, instruction);
      done.look = instruction;
      return;
    }
    if (done.ending && (before === 'lost' || isCellAction(instruction))) {
      beat();
      done.skipped++;
      return;
    }
    const result = applyLine(game, instruction, apply);
    // Lines of many cells could otherwise fill memory with moves that no save can hold.
    requireRoom(game.turn, MAX_MOVES);
    done.applied++;
    afterLine?.(line, result);
    if (game.status === 'playing') done.ending = undefined;
    else if (before === 'playing' && skipsTheRest(game)) done.ending = line;
  }

  const stop = game.atomically((apply) => forEachLine(script, (line) => playLine(line, apply)));
  if (stop && current) afterLine?.(current, stop);
  return done;
}
