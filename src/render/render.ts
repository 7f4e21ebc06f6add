import { numberedSteps, runTogether, wholeMessage } from './captions.ts';
import { cells, grid, json } from './machine-formats.ts';
import { emoji, type MarkdownOptions, markdown } from './markdown.ts';
import type { Renderer, Report } from './report.ts';
import { svg } from './svg.ts';
import { type TextOptions, text } from './text/layout.ts';

export type RenderOptions = TextOptions & MarkdownOptions;

const RENDERERS = { text, grid, cells, markdown, emoji, svg, json };

/** A way to print a board. */
export type Format = keyof typeof RENDERERS;
export const FORMATS = Object.keys(RENDERERS) as Format[];

export function rendererOf(format: Format): Renderer<RenderOptions> {
  return RENDERERS[format];
}

/** Returns the part of a report's message that a format has no place for, if any. */
export function leftOut(report: Report, format: Format): string | undefined {
  const parts = {
    all: undefined,
    answer: report.warning,
    board: [wholeMessage(report), ...numberedSteps(report).map(runTogether)].join('\n'),
  };
  return parts[RENDERERS[format].shows[report.kind]];
}
