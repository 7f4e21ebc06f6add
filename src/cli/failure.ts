import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { EXIT_CODES, GameError, ignoreSystemErrors } from '../errors.ts';
import { jsonText, printable } from '../escape.ts';
import { placeName } from '../words.ts';
import type { Arguments } from './arguments.ts';
import { lastFlag } from './arguments.ts';
import type { Io } from './io.ts';
import { PIPE } from './io.ts';
import { flagOf } from './options.ts';

// Reports an error at the shell: its cause, advice on what to do next, and an exit code.

function adviceForBadSave({ code, facts }: GameError, isPiped: boolean): string {
  if (isPiped) return 'Pipe in a save, as from "minesweeper new -s -".';
  if (facts.file === 'empty') return 'Start a game in it with "minesweeper new".';
  if (facts.file === 'too large') return 'Use another --save path.';
  const remedy = code === 'save-too-new' ? 'Upgrade minesweeper' : 'Mend it';
  return `${remedy}, use another --save path, or replace it with "minesweeper new --force".`;
}

function adviceFor(error: GameError, isPiped: boolean): string | undefined {
  const { cell } = error.facts;
  switch (error.code) {
    case 'game-over':
      return 'Run "minesweeper reset" for another, or "minesweeper undo" to go back.';
    case 'cell-marked':
      return cell && `To clear it, first run "minesweeper mark --unset ${placeName(cell)}".`;
    case 'no-marks-left':
      return 'Take one off with "minesweeper mark --unset ROW COL".';
    case 'safe-cells-left':
      return 'Try "minesweeper hint".';
    case 'wrong-turn':
      return 'Look at it again with "minesweeper show".';
    case 'no-guess-failed':
      return 'Try fewer bombs, or another --start.';
    case 'save-missing':
      return 'Start a game with "minesweeper new", or name a save with --save.';
    case 'save-invalid':
    case 'save-too-new':
      return adviceForBadSave(error, isPiped);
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

/** Returns an error's message, with the library's option names respelled as flags. */
export function withFlags({ message, facts }: GameError): string {
  return (facts.options ?? []).reduce(
    (text, name) => text.replace(`\`${name}\``, flagOf(name)),
    message,
  );
}

/**
 * Returns the lines of a stack, with positions in the minified bundle mapped back to the sources.
 */
function stackOf({ stack = '' }: Error, { buildFolder }: Io): string[] {
  let readable = stack;
  ignoreSystemErrors(() => {
    const map = new SourceMap(
      JSON.parse(readFileSync(join(buildFolder, 'minesweeper.js.map'), 'utf8')),
    );
    readable = stack.replace(/ at .*minesweeper\.js:(\d+):(\d+)\)?/g, (frame, line, column) => {
      const place = map.findEntry(line - 1, column - 1);
      return 'originalSource' in place
        ? ` at ${place.originalSource.replace('../', '')}:${place.originalLine + 1}`
        : frame;
    });
  });
  return readable.split('\n');
}

/**
 * Replaces each flag in a message by the long alias that was typed, as `--mines` is for `--bombs`.
 */
function asTyped(message: string, { flags }: Arguments): string {
  return flags.reduce(
    (text, { flag, alias }) => (alias ? text.replace(flag, alias) : text),
    message,
  );
}

function wantsJson(args: Arguments): boolean {
  if (lastFlag(args, '--quiet')) return false;
  return (
    Boolean(lastFlag(args, '--json')) ||
    lastFlag(args, '--format')?.value?.trim().toLowerCase() === 'json'
  );
}

/** Prints an error, and returns its exit code. A failure to print does not change that code. */
export function reportFailure(error: unknown, args: Arguments, io: Io): number {
  const isExpected = error instanceof GameError;
  const isPiped = (lastFlag(args, '--save')?.value ?? io.env.MINESWEEPER_SAVE) === PIPE;
  const code = isExpected ? error.code : 'internal';
  const message = isExpected
    ? [asTyped(withFlags(error), args), adviceFor(error, isPiped)].filter(Boolean).join(' ')
    : `This is a bug in minesweeper, and the save is whole: ${error}`;
  const stack = !isExpected && error instanceof Error ? stackOf(error, io) : [];
  ignoreSystemErrors(() =>
    io.stderr.write(`minesweeper: ${[message, ...stack].map(printable).join('\n')}\n`),
  );
  if (wantsJson(args)) {
    ignoreSystemErrors(() =>
      io.stdout.write(`${jsonText({ ok: false, error: { code, message } })}\n`),
    );
  }
  return EXIT_CODES[code];
}
