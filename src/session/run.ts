import { firstInstruction, isLook } from '../formats/script.ts';
import type { Game } from '../game/game.ts';
import { requirePlaying } from '../game/refusals.ts';
import type { Report } from '../render/report.ts';
import { playScript } from './changes.ts';
import { lookReport, type Outcome } from './reports.ts';
import type { Trace } from './trace.ts';

// What `run` does with a script, for the command and the library alike.

/** A script that is only a look needs no key, and its game need not be saved. */
export type Run =
  | { readonly kind: 'look'; readonly lookAt: (game: Game) => Report }
  | { readonly kind: 'moves'; readonly play: (game: Game, trace?: Trace) => Outcome };

/** Returns what a script does to a game. Throws if its first line is bad. */
export function runOf(script: string): Run {
  const first = firstInstruction(script);
  if (first && isLook(first)) {
    const lookAt = (game: Game) => {
      // With no move to keep, the look is refused wherever its command would be.
      if (first.verb === 'hint' || first.verb === 'odds') requirePlaying(game.status);
      return lookReport(game, first);
    };
    return { kind: 'look', lookAt };
  }
  const play = (game: Game, trace?: Trace): Outcome => {
    const { look, ...summary } = playScript(game, script, trace);
    return { ...summary, lookAt: look && ((played) => lookReport(played, look)) };
  };
  return { kind: 'moves', play };
}
