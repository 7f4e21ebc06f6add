import { shellWord } from '../escape.ts';
import type { Report } from './report.ts';
import { flow, type Span, span, wordsIn } from './text/spans.ts';
import type { Theme } from './text/theme.ts';

/** The message, after the turn where there is one. */
export function messageLine({ view, message, isPasted }: Report): string {
  return isPasted ? message : `Turn ${view.turn}. ${message}`;
}

/** What stands below a board in text, in pieces that must not be broken. */
export interface Footer {
  readonly legend: Span[];
  readonly count: Span;
  readonly words: Span[];
  /** Each takes a line of its own, where there is room. */
  readonly ending: Span[];
}

export function footerOf(report: Report, legend: Span[], theme: Theme): Footer {
  const { status, seed, remainingBombs } = report.view;
  const ending: Span[] = [];
  if (status !== 'playing') {
    ending.push(
      span(`*** YOU ${status.toUpperCase()} ***`, status === 'won' ? theme.good : theme.bad),
    );
  }
  if (seed !== undefined) ending.push(span(`Seed: ${shellWord(seed)}`, theme.faint));
  return {
    legend,
    count: span(`Bombs remaining: ${remainingBombs}`),
    words: wordsIn(messageLine(report)),
    ending,
  };
}

/** From the count on, with each part on lines of its own. */
export function statusLines({ count, words, ending }: Footer, width: number): Span[] {
  return [count, ...flow(words, width), ...ending];
}

/** All of it in as few lines as a width allows. */
export function packedLines({ legend, count, words, ending }: Footer, width: number): Span[] {
  const spaced = ({ text, width }: Span) => ({ text: `${text} `, width: width + 1 });
  const lines = flow([...[count, ...legend].map(spaced), ...words, ...ending], width);
  return lines.map(({ text, width }) => ({ text: text.trimEnd(), width }));
}
