import { shellWord } from '../../escape.ts';
import type { Drawn } from '../../wording/cell-names.ts';
import { countLine, messageLine, numberedSteps } from '../captions.ts';
import type { Report } from '../report.ts';
import type { Span } from './spans.ts';
import { flow, span, wordsIn } from './spans.ts';
import type { Theme } from './theme.ts';

/** The text below a board, in pieces that must not be broken across lines. */
export interface Footer {
  readonly report: Report;
  readonly legend: Span[];
  readonly drawn: Drawn;
  count: Span;
  words: Span[];
  /** Each of these takes a line of its own, where there is room. */
  readonly ending: Span[];
}

export function footerOf(report: Report, legend: Span[], drawn: Drawn, theme: Theme): Footer {
  const { status, seed } = report.view;
  const paint = status === 'won' ? theme.good : theme.bad;
  const ending = status === 'playing' ? [] : [span(`*** YOU ${status.toUpperCase()} ***`, paint)];
  if (seed !== undefined) ending.push(span(`Seed: ${shellWord(seed)}`, theme.faint));
  const words = wordsIn(messageLine(report, drawn));
  return { report, legend, drawn, count: span(countLine(report)), words, ending };
}

/**
 * Returns the message, the steps of a proof and the ending, each starting on its own line. To fit
 * `room` lines, it runs the steps together and then leaves out easy ones, with `advice` on those.
 */
export function messageLines(footer: Footer, width: number, room = Infinity, advice = ''): Span[] {
  const { words, ending, report, drawn } = footer;
  const wrapped = (parts: Span[][]) => [...parts.flatMap((part) => flow(part, width)), ...ending];
  let lines = wrapped([words, ...numberedSteps(report, drawn).map(wordsIn)]);
  const mostSteps = Math.min(report.steps?.length ?? 0, room + 1);
  for (let most = mostSteps; lines.length > room && most > 0; most--) {
    const steps = numberedSteps(report, drawn, most, advice);
    lines = wrapped([[...words, ...steps.flatMap(wordsIn)]]);
  }
  return lines;
}

/** Returns the whole footer in as few lines as the width allows. */
export function packedLines({ legend, count, words, ending }: Footer, width: number): Span[] {
  const spaced = ({ text, width }: Span) => ({ text: `${text} `, width: width + 1 });
  const lines = flow([...[count, ...legend].map(spaced), ...words, ...ending], width);
  return lines.map(({ text, width }) => ({ text: text.trimEnd(), width }));
}
