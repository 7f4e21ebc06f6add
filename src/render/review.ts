import type { DetailedReview } from '../solver/conclusions.ts';
import { describeDoubt, describeTotals } from '../wording/review.ts';
import type { Span } from './text/spans.ts';
import { flow, span, wordsIn } from './text/spans.ts';
import type { Theme } from './text/theme.ts';

/** Renders the verdict if it is given, the clears that were not sure, and the totals. */
export function reviewLines(
  verdict: string | undefined,
  reviewed: DetailedReview,
  theme: Theme,
  width: number,
): Span[] {
  const wrapped = (sentence: string) => flow(wordsIn(sentence), width);
  const parts = [
    (verdict ? wrapped(verdict) : []).map(({ text }) => span(text, theme.strong)),
    reviewed.doubts.flatMap((doubt) => wrapped(describeDoubt(doubt))),
    describeTotals(reviewed).flatMap(wrapped),
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .flatMap((lines, at) => (at > 0 ? [span('')] : []).concat(lines));
}

/** Keeps a job summary within its limit of 1 MiB, most of which a board may take. */
const MAX_DOUBTS = { alone: 5000, withBoard: 100 };

/** Renders the clears that were not sure, and the totals. */
export function reviewMarkdown(reviewed: DetailedReview): string {
  const { doubts, missed } = reviewed;
  const list = doubts
    .slice(-MAX_DOUBTS[missed ? 'withBoard' : 'alone'])
    .map((doubt) => `- ${describeDoubt(doubt)}`);
  const cut =
    doubts.length > list.length &&
    `To stay within 1 MiB, this lists only the last ${list.length} risks.`;
  return `${[cut, list.join('\n'), ...describeTotals(reviewed)].filter(Boolean).join('\n\n')}\n\n`;
}
