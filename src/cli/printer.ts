import type { Game } from '../engine/game.ts';
import { viewOf, withNextStep } from '../engine/view.ts';
import { GameError, systemReason } from '../errors.ts';
import { renderCells, renderGrid, renderJson } from '../render/data.ts';
import { renderMarkdown } from '../render/markdown.ts';
import type { Report } from '../render/report.ts';
import { renderText } from '../render/text.ts';
import { themeOf } from '../render/theme.ts';
import { wantsColour } from './colour.ts';
import type { Call } from './command.ts';
import { type Output, widthOf } from './io.ts';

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

/** The report on a game after something happened. */
export function reportOf(game: Game, message: string): Report {
  return { view: viewOf(game), message: withNextStep(game, message) };
}

/** The exit code of a command that was done. */
export function exitCodeOf({ shared }: Call, { status }: Game): number {
  return shared.failOnLoss && status === 'lost' ? LOST_EXIT_CODE : 0;
}

export type Renderer = (report: Report, withMenu: boolean) => string;

/** Renders reports in the call's format, to suit an output. */
export async function rendererFor({ shared, io }: Call, output: Output): Promise<Renderer> {
  if (shared.format === 'markdown') return (report) => renderMarkdown(report, shared.link);
  if (shared.format !== 'text')
    return { grid: renderGrid, cells: renderCells, json: renderJson }[shared.format];
  // 256 colours whatever the terminal claims: CI logs show them, and claim nothing.
  const chalk = wantsColour(shared.colour, io.env, output)
    ? new (await import('chalk')).Chalk({ level: 2 })
    : undefined;
  const options = {
    theme: themeOf(chalk),
    width: widthOf(output, io.env),
    panels: output.kind() === 'terminal',
    savePath: shared.isSaveNamed ? shared.savePath : undefined,
  };
  return (report, withMenu) => renderText(report, { ...options, menu: withMenu && shared.menu });
}

/** Prints a report on standard output, unless the call is quiet. */
export async function print(call: Call, report: () => Report): Promise<void> {
  if (call.shared.quiet) return;
  const render = await rendererFor(call, call.io.stdout);
  writeOutput(call.io.stdout, render(report(), true));
}

/**
 * Puts a message that must not be missed on standard error, where the output has no place for it.
 */
export function note({ shared, io }: Call, message: string, isBoardShown = true): void {
  const isInOutput = isBoardShown && shared.format !== 'grid' && shared.format !== 'cells';
  if (!shared.quiet && !isInOutput) writeOutput(io.stderr, `minesweeper: ${message}\n`);
}
