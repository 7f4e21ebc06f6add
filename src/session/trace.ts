import type { Action } from '../engine/actions.ts';
import type { Instruction } from '../formats/script.ts';
import type { Game } from '../game/game.ts';
import { applyAction } from './script.ts';

/** One step of a script or of `auto`. */
export interface TraceStep {
  readonly name: string;
  readonly message: string;
  /** What repeats it. Only the first step can be anything but an `Action`. */
  readonly instruction: Instruction;
}

/**
 * Records the steps of a change while it is made, so that they can be printed once it is saved. It
 * keeps actions and not boards, so a step costs the same on a board of any size.
 */
export class Trace {
  readonly steps: TraceStep[] = [];
  /** The game after the first step, which can't be repeated if it is a `reset` with a random seed. */
  private game: Game | undefined;

  /** Call it after each step. */
  add(game: Game, step: TraceStep): void {
    this.game ??= game.clone();
    this.steps.push(step);
  }

  /** Yields each step but the last, with the game after it. Call it once. */
  *earlierSteps(): Generator<[TraceStep, Game]> {
    const game = this.game as Game;
    for (const [at, step] of this.steps.slice(0, -1).entries()) {
      if (at > 0) applyAction(game, step.instruction as Action);
      yield [step, game];
    }
  }
}
