import { GameError, systemReason } from '../errors.ts';
import type { Game } from '../game/game.ts';
import { strangePlaceholders } from '../render/markdown.ts';
import { render } from '../render/render.ts';
import type { Report } from '../render/report.ts';
import { type Theme, themeOf } from '../render/text/theme.ts';
import { listed } from '../words.ts';
import { wantsColour } from './colour.ts';
import type { Call } from './command.ts';
import { type Output, widthOf } from './io.ts';
import { flagOf } from './option-types.ts';
import type { SharedOptions } from './options.ts';

const LOST_EXIT_CODE = 4;

/** Writes a result. Returns false if the reader has gone, which is no error. */
export function writeOutput(output: Output, data: string | Uint8Array): boolean {
  try {
    return output.write(data);
  } catch (error) {
    throw new GameError(
      'output-failed',
      `Can't write the output: ${systemReason(error)}. Any move of this call is in the save.`,
    );
  }
}

/** The exit code of a command that was done. */
export function exitCodeOf({ shared }: Call, { status }: Game): number {
  return shared.failOnLoss && status === 'lost' ? LOST_EXIT_CODE : 0;
}

/** Says something on standard error, unless the call is quiet. */
export function note({ shared, io }: Call, message: string): void {
  if (!shared.quiet) writeOutput(io.stderr, `minesweeper: ${message}\n`);
}

/** Notes a message that must not be missed, where the output has no place for it. */
export function noteIfUnseen(call: Call, message: string, isBoardShown = true): void {
  const { format } = call.shared;
  if (!isBoardShown || format === 'grid' || format === 'cells') note(call, message);
}

/** For a command that uses no save: notes the options that are about one. */
export function noteSaveOptions(call: Call, user: string): void {
  const names: (keyof SharedOptions)[] = ['save', 'expectTurn', 'wait', 'failOnLoss'];
  for (const name of names.filter((name) => call.shared[name] !== undefined)) {
    note(call, `${flagOf(name)} has no effect here, since ${user} uses no save.`);
  }
}

/** The styles for text on an output. */
async function themeFor({ shared, io }: Call, output: Output): Promise<Theme> {
  if (shared.format !== 'text' || !wantsColour(shared.colour, io.env, output)) return themeOf();
  return themeOf(true);
}

export type Renderer = (report: Report, withMenu: boolean) => string;

/** Renders reports in the call's format, to suit an output. */
export async function rendererFor(call: Call, output: Output): Promise<Renderer> {
  const { format, link, menu, save } = call.shared;
  const strange = link === undefined ? [] : strangePlaceholders(link);
  if (strange.length > 0) {
    note(
      call,
      `--link fills in only {row}, {col} and {turn}, so every link holds ${listed(strange, 'and')} as it is.`,
    );
  }
  const options = {
    theme: await themeFor(call, output),
    width: widthOf(output, call.io.env),
    height: output.kind() === 'terminal' ? output.rows() || Number.POSITIVE_INFINITY : undefined,
    savePath: save,
    link,
  };
  return (report, withMenu) => render(report, format, { ...options, menu: withMenu && menu });
}

/** Prints a report on standard output, unless the call is quiet. */
export async function print(call: Call, report: () => Report): Promise<void> {
  if (call.shared.quiet) return;
  const renderer = await rendererFor(call, call.io.stdout);
  writeOutput(call.io.stdout, renderer(report(), true));
}
