import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { attempt, EXIT_CODES, GameError } from '../errors.ts';
import { jsonText, printable } from '../escape.ts';
import { advise } from './advice.ts';
import { type Arguments, lastOf, wantsJsonErrors } from './arguments.ts';
import type { Io } from './io.ts';
import { PIPE } from './options.ts';

/** The lines of a stack, with places in the minified bundle turned into places in the sources. */
function stackOf({ stack = '' }: Error, { buildFolder }: Io): string[] {
  let readable = stack;
  attempt(() => {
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

/** Reports an error, and returns its exit code, which it has even if it can't be printed. */
export function fail(error: unknown, args: Arguments, io: Io): number {
  const isExpected = error instanceof GameError;
  const isPiped = (lastOf(args, '--save')?.value ?? io.env.MINESWEEPER_SAVE) === PIPE;
  const code = isExpected ? error.code : 'internal';
  const message = isExpected
    ? advise(error, isPiped)
    : `This is a bug in minesweeper, and the save is whole: ${error}`;
  const stack = !isExpected && error instanceof Error ? stackOf(error, io) : [];
  attempt(() => io.stderr.write(`minesweeper: ${[message, ...stack].map(printable).join('\n')}\n`));
  if (wantsJsonErrors(args)) {
    attempt(() => io.stdout.write(`${jsonText({ ok: false, error: { code, message } })}\n`));
  }
  return EXIT_CODES[code];
}
