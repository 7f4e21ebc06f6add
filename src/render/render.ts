import { renderCells, renderGrid, renderJson } from './machine-formats.ts';
import { renderEmoji, renderMarkdown } from './markdown.ts';
import type { Format, Report } from './report.ts';
import { renderSvg } from './svg.ts';
import { renderText, type TextOptions } from './text/layout.ts';

export interface RenderOptions extends TextOptions {
  /** In Markdown, a template for the link on each hidden cell. */
  readonly link?: string;
}

const RENDERERS: Record<Format, (report: Report, options: RenderOptions) => string> = {
  text: renderText,
  grid: renderGrid,
  cells: renderCells,
  markdown: (report, { link }) => renderMarkdown(report, link),
  emoji: renderEmoji,
  svg: renderSvg,
  json: renderJson,
};

export function render(report: Report, format: Format, options: RenderOptions): string {
  return RENDERERS[format](report, options);
}
