import { shellWord } from '../../escape.ts';
import type { Drawn } from '../../wording/cell-names.ts';
import {
  countLine,
  listedSteps,
  messagePassages,
  numberedSteps,
  type Passage,
  runTogether,
} from '../captions.ts';
import type { Report } from '../report.ts';
import type { Span } from './spans.ts';
import { flow, joined, span, wordsIn } from './spans.ts';
import type { Theme } from './theme.ts';

/** The text below a board, in pieces that must not be broken across lines. */
export interface Footer {
  readonly report: Report;
  readonly legend: Span[];
  readonly drawn: Drawn;
  count: Span;
  readonly message: readonly Passage[];
  /** Words to show in place of the message. */
  alert?: Span[];
  /** Each of these takes a line of its own, where there is room. */
  readonly ending: Span[];
}

const BULLET = '  - ';

export function footerOf(report: Report, legend: Span[], drawn: Drawn, theme: Theme): Footer {
  const { status, seed } = report.view;
  const paint = status === 'won' ? theme.good : theme.bad;
  const ending = status === 'playing' ? [] : [span(`*** YOU ${status.toUpperCase()} ***`, paint)];
  if (seed !== undefined) ending.push(span(`Seed: ${shellWord(seed)}`, theme.faint));
  const message = messagePassages(report, drawn);
  return { report, legend, drawn, count: span(countLine(report)), message, ending };
}

function wordsOf(passages: readonly Passage[]): Span[] {
  return passages.map(runTogether).flatMap(wordsIn);
}

function pointLines(point: string, width: number): Span[] {
  return flow(wordsIn(point), width - BULLET.length).map((line, at) =>
    joined([span(at === 0 ? BULLET : ' '.repeat(BULLET.length)), line]),
  );
}

/** Returns the message, the steps of a proof and the ending, with a line for each point of a long step. */
export function spreadLines(footer: Footer, width: number): Span[] {
  const { message, alert, ending, report, drawn } = footer;
  const linesOf = ({ lead, points }: Passage) => [
    ...flow(wordsIn(lead), width),
    ...points.flatMap((point) => pointLines(point, width)),
  ];
  const head = alert ? flow(alert, width) : message.flatMap(linesOf);
  return [...head, ...numberedSteps(report, drawn).flatMap(linesOf), ...ending];
}

/**
 * Returns the message, the steps of a proof and the ending, each as one paragraph. To fit `room`
 * lines, it runs the steps together and then leaves out easy ones, with `advice` on those.
 */
export function messageLines(footer: Footer, width: number, room = Infinity, advice = ''): Span[] {
  const { message, alert, ending, report, drawn } = footer;
  const words = alert ?? wordsOf(message);
  const wrapped = (parts: Span[][]) => [...parts.flatMap((part) => flow(part, width)), ...ending];
  let lines = wrapped([words, ...numberedSteps(report, drawn).map((step) => wordsOf([step]))]);
  const mostSteps = Math.min(listedSteps(report).length, room + 1);
  for (let most = mostSteps; lines.length > room && most > 0; most--)
    lines = wrapped([[...words, ...wordsOf(numberedSteps(report, drawn, most, advice))]]);
  return lines;
}

/** Returns the whole footer in as few lines as the width allows. */
export function packedLines(footer: Footer, width: number): Span[] {
  const { legend, count, message, alert, ending } = footer;
  const words = alert ?? wordsOf(message);
  const spaced = ({ text, width }: Span) => ({ text: `${text} `, width: width + 1 });
  const lines = flow([...[count, ...legend].map(spaced), ...words, ...ending], width);
  return lines.map(({ text, width }) => ({ text: text.trimEnd(), width }));
}
