import type { GameError } from '../errors.ts';
import { placeName } from '../words.ts';
import { flagOf } from './option-types.ts';

function forBadSave({ code, facts }: GameError, isPiped: boolean): string {
  if (isPiped) return 'Pipe in a save, as from "minesweeper new -s -".';
  if (facts.file === 'empty') return 'Start a game in it with "minesweeper new".';
  if (facts.file === 'too large') return 'Use another --save path.';
  const remedy = code === 'save-too-new' ? 'Upgrade minesweeper' : 'Mend it';
  return `${remedy}, use another --save path, or replace it with "minesweeper new --force".`;
}

function wayOut(error: GameError, isPiped: boolean): string | undefined {
  const { cell } = error.facts;
  switch (error.code) {
    case 'game-over':
      return 'Run "minesweeper reset" for another, or "minesweeper undo" to go back.';
    case 'cell-marked':
      return cell && `To clear it, first run "minesweeper mark --unset ${placeName(cell)}".`;
    case 'no-marks-left':
      return 'Take one off with "minesweeper mark --unset ROW COL".';
    case 'wrong-turn':
      return 'Look at it again with "minesweeper show".';
    case 'no-guess-failed':
      return 'Try fewer bombs, or another --start.';
    case 'save-missing':
      return 'Start a game with "minesweeper new", or name a save with --save.';
    case 'save-invalid':
    case 'save-too-new':
      return forBadSave(error, isPiped);
    case 'save-unreadable':
    case 'save-unwritable':
      return isPiped ? undefined : 'Fix that, or use another --save path.';
    case 'save-busy':
      return 'Try again, or allow more time with --wait.';
    case 'key-wrong':
      return 'Set the right one, or give the game up with "minesweeper new --force".';
    default:
      return undefined;
  }
}

/** An error's message, with the library's options spelled as flags. */
export function withFlags({ message, facts }: GameError): string {
  return (facts.options ?? []).reduce(
    (text, name) => text.replace(`\`${name}\``, flagOf(name)),
    message,
  );
}

/** An error's message for someone at a shell, with the way out. */
export function advise(error: GameError, isPiped: boolean): string {
  const advice = wayOut(error, isPiped);
  return advice ? `${withFlags(error)} ${advice}` : withFlags(error);
}
