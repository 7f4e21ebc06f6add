import type { MoveResult } from '../engine/actions.ts';
import { located, within } from '../errors.ts';
import { parseScript, type ScriptLine } from '../formats/script.ts';
import { type Game, sessionOf } from '../game/game.ts';
import type { ScriptResult } from '../render/messages.ts';
import { atomically, checkAction, type Session, step } from './session.ts';

function playLine(session: Session, { number, action }: ScriptLine): MoveResult {
  try {
    return step(session, action);
  } catch (error) {
    throw located(error, `Line ${number}`);
  }
}

/** Otherwise a typo after a clear would take that clear back, if it lost: a free look. */
function checkWholeScript(session: Session, script: string): void {
  for (const { number, action } of parseScript(script)) {
    session.keepAlive?.();
    within(`Line ${number}`, () => checkAction(session, action));
  }
}

/**
 * Plays a script, all or nothing. After a loss the rest is skipped, and after a clear that wins, the
 * moves on cells are. Skipped lines must parse, so that a typo fails whatever the board holds.
 */
export function runScript(
  game: Game,
  script: string,
  afterLine?: (line: ScriptLine, result: MoveResult) => void,
): ScriptResult {
  const session = sessionOf(game);
  if (session.state.settings.isSealed) checkWholeScript(session, script);
  return atomically(session, () => {
    const { position } = session.state;
    let [applied, skipped] = [0, 0];
    let last: MoveResult | undefined;
    let endingLine: number | undefined;
    for (const line of parseScript(script)) {
      const before = position.status;
      if (endingLine !== undefined && (before === 'lost' || 'places' in line.action)) {
        session.keepAlive?.();
        skipped++;
        continue;
      }
      last = playLine(session, line);
      applied++;
      afterLine?.(line, last);
      const { status } = position;
      if (status === 'playing') endingLine = undefined;
      else if (before === 'playing' && (status === 'lost' || last.kind === 'cleared'))
        endingLine = line.number;
    }
    return { applied, skipped, last, endingLine, status: game.status };
  });
}
