import type { Action } from '../engine/actions.ts';
import type { Game } from './game.ts';

/** One step of a script or of `auto`. */
export interface TraceStep {
  readonly name: string;
  readonly message: string;
  /** Undefined for a step that can't be repeated, as a `reset` may draw a random seed. */
  readonly action?: Action;
}

/**
 * Records the steps of a change while it is made, so that they can be printed once it is saved. It
 * keeps actions and not boards, so a step costs the same on a board of any size.
 */
export class Trace {
  private readonly steps: { step: TraceStep; result: Action | Game }[] = [];

  /** Call it after each step. */
  add(game: Game, step: TraceStep): void {
    const action = this.steps.length > 0 ? step.action : undefined;
    this.steps.push({ step, result: action ?? game.clone() });
  }

  get lastStep(): TraceStep | undefined {
    return this.steps.at(-1)?.step;
  }

  /**
   * Yields each step with the game after it, which the next step changes. It leaves out the last
   * step, whose result is the saved game. Call it once.
   */
  *earlierSteps(): Generator<[TraceStep, Game]> {
    let game: Game | undefined;
    for (const { step, result } of this.steps.slice(0, -1)) {
      if ('verb' in result) game?.apply(result);
      else game = result;
      yield [step, game as Game];
    }
  }
}
