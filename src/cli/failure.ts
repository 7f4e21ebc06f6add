import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { EXIT_CODES, GameError, ignoreSystemErrors, spellOptions } from '../errors.ts';
import { jsonText, printable } from '../escape.ts';
import { canUndo, type Game } from '../game/game.ts';
import { commandLine } from '../render/captions.ts';
import { canRestore } from '../session/saves.ts';
import type { SaveStore } from '../store/save-file.ts';
import { pathWord } from '../store/system.ts';
import { flagOf, placeName, sentences } from '../words.ts';
import { asNote, type Io, PIPE } from './io.ts';
import type { GivenOptions } from './options.ts';

// Reports an error at the shell: its cause, advice on what to do next, and an exit code.

/** How far a call had come when it failed. */
interface Progress {
  readonly game?: Game;
  readonly store?: SaveStore;
  readonly hasSaved?: boolean;
}

/** Returns advice whose commands work as they are printed, on the save of this call. */
function adviceFor(
  { code, facts }: GameError,
  { save }: GivenOptions,
  io: Io,
  { game, store }: Progress,
): string | undefined {
  const isPiped = (save ?? io.env.MINESWEEPER_SAVE) === PIPE;
  const command = (words: string) => `"${commandLine(words, save && pathWord(save))}"`;
  if (facts.file === 'full') return undefined;
  if (facts.file === 'kept' && code !== 'nothing-to-restore') {
    const remedy = code === 'save-too-new' ? 'Upgrade minesweeper' : 'Mend that file';
    return `${remedy} to restore it. The save itself is as it was, and you can play on.`;
  }
  switch (code) {
    case 'game-over': {
      // A script that ended the game itself has been rolled back.
      if (game?.status === 'playing') return undefined;
      const undo = game && canUndo(game) ? `, or ${command('undo')} to go back` : '';
      return `Run ${command('reset')} for another${undo}.`;
    }
    case 'cell-marked': {
      const unmark = facts.cell && command(`mark --unset ${placeName(facts.cell)}`);
      return unmark && `To clear it, first run ${unmark}.`;
    }
    case 'no-marks-left':
      return `Take one off with ${command('mark --unset ROW COL')}.`;
    case 'safe-cells-left':
      return `Try ${command('hint')}.`;
    case 'nothing-to-undo':
      return game?.turn === 0 && store && canRestore(store)
        ? `To get back the game that was last replaced, run ${command('restore')}.`
        : undefined;
    case 'wrong-turn':
      return `Look at it again with ${command('show')}.`;
    case 'no-guess-failed':
      if (facts.needsMoreLogic)
        return 'Try at least 5 rows and 5 columns, with a bomb in about one cell in six: "9x9 --bombs 13" suits every level. This board may still suit an easier --logic.';
      // A `reset` keeps the settings of its game.
      return game
        ? `Start a game with fewer bombs, by ${command('new')}.`
        : 'Try fewer bombs, or another --start.';
    case 'save-missing':
      return `If your game is in another folder, go there or name it with --save. Otherwise start one with ${command('new')}.`;
    case 'save-invalid':
    case 'save-too-new': {
      if (isPiped) return 'Pipe in a save, as from "minesweeper new -s -".';
      if (facts.file === 'empty') return `Start a game in it with ${command('new')}.`;
      if (facts.file === 'too large') return 'Use another --save path.';
      const remedy = code === 'save-too-new' ? 'Upgrade minesweeper' : 'Mend it';
      return `${remedy}, use another --save path, or replace it with ${command('new --force')}.`;
    }
    case 'save-unreadable':
    case 'save-unwritable':
      return isPiped ? undefined : 'Fix that, or use another --save path.';
    case 'save-busy':
      return 'Try again, or allow more time with --wait.';
    case 'key-wrong':
      return `Set the right one, or give the game up with ${command('new --force')}.`;
    default:
      return undefined;
  }
}

/** Returns an error's message, with `--no-guess` where it names the library's `noGuess`. */
export function withFlags({ message, facts }: GameError): string {
  return facts.naming ? spellOptions(facts.naming, flagOf) : message;
}

/** Returns the lines of a stack, with places in the minified bundle mapped to the sources. */
function readableStack({ stack = '' }: Error, { buildFolder }: Io): string[] {
  // Such as: at r (/usr/lib/minesweeper/dist/command-moves.cjs:12:3456)
  const inBundle = / at .*(command-\w+\.cjs):(\d+):(\d+)\)?/;
  const [, bundle] = inBundle.exec(stack) ?? [];
  let lines = stack.split('\n');
  ignoreSystemErrors(() => {
    const map = new SourceMap(JSON.parse(readFileSync(join(buildFolder, `${bundle}.map`), 'utf8')));
    const mapped = (frame: string, _: string, line: number, column: number) => {
      const place = map.findEntry(line - 1, column - 1);
      if (!('originalSource' in place)) return frame;
      return ` at ${place.originalSource.replace('../', '')}:${place.originalLine + 1}`;
    };
    lines = lines.map((line) => line.replace(inBundle, mapped));
  });
  return lines;
}

/** Prints an error, and returns its exit code. A failure to print does not change that code. */
export function reportFailure(
  error: unknown,
  given: GivenOptions,
  io: Io,
  progress: Progress = {},
): number {
  // Exit codes 1 to 3 promise an unchanged save, so a refusal after the write is a bug.
  const isExpected =
    error instanceof GameError && (!progress.hasSaved || error.code === 'output-failed');
  const code = isExpected ? error.code : 'internal';
  const message = isExpected
    ? sentences(withFlags(error), adviceFor(error, given, io, progress))
    : `This is a bug in minesweeper, and the save is whole: ${error}`;
  const stack = !isExpected && error instanceof Error ? readableStack(error, io) : [];
  ignoreSystemErrors(() =>
    io.stderr.write(asNote([message, ...stack].map(printable).join('\n'), io)),
  );
  if (!given.quiet && (given.json || given.format === 'json')) {
    ignoreSystemErrors(() =>
      io.stdout.write(`${jsonText({ ok: false, error: { code, message } })}\n`),
    );
  }
  return EXIT_CODES[code];
}
