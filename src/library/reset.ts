import { FIRST_CLEAR_RULES, type FirstClear } from '../engine/position.ts';
import { nextSeed } from '../engine/random.ts';
import { initGrids } from '../engine/state.ts';
import { unlocked } from '../formats/save/save.ts';
import type { Keys } from '../formats/save/seal.ts';
import { checkOptions, FLAG, oneOf } from '../game/checks.ts';
import { deal, drawnOrigin, keyedOrigin } from '../game/deal.ts';
import { refusalError, type Session } from './session.ts';

/** How to start again. */
export interface ResetOptions {
  /** Keep the bombs where they are. A protected first clear may still move some. */
  readonly same?: boolean;
  /** Change what the first clear is promised. */
  readonly firstClear?: FirstClear;
}

/** Starts again with the same settings. */
export function reset(session: Session, options: ResetOptions): void {
  checkOptions(options, { same: FLAG, firstClear: oneOf(FIRST_CLEAR_RULES) });
  const { settings: old, secret } = unlocked(session);
  const firstClear = options.firstClear ?? old.firstClear;
  if (options.same) {
    if (old.isSealed) throw refusalError({ kind: 'refused', code: 'sealed' });
    session.state = initGrids({ ...old, firstClear }, secret);
    return;
  }
  // A given board's start cell goes with that board. A no-guess start is a setting.
  const settings = { ...old, firstClear, start: old.noGuess ? old.start : undefined };
  const { seed, seedDrawn } = secret.origin;
  // An ended game shows its seed, so anyone could work out what follows from it.
  const origin =
    seed === undefined || seedDrawn ? drawnOrigin() : { seed: nextSeed(seed), seedDrawn };
  const keys = session.keys as Keys | undefined;
  session.state = deal({ settings }, keyedOrigin(origin, settings, keys), session.keepAlive);
}
