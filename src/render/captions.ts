import type { ProofStep } from '../solver/conclusions.ts';
import { isMistake } from '../solver/conclusions.ts';
import type { Drawn } from '../wording/cell-names.ts';
import { spellOut } from '../wording/cell-names.ts';
import { counted } from '../words.ts';
import type { Report, ReviewReport } from './report.ts';

// The lines of text that several formats put below a board.

export function countLine({ view, openSides }: Report): string {
  return `Bombs remaining: ${openSides ? 'unknown' : view.remainingBombs}`;
}

/** Returns the line by which a board that is pasted back shows that none of it is missing. */
export function sizeLine({ view }: Report): string {
  return `Size: ${counted(view.rows, 'row')}, ${counted(view.cols, 'column')}`;
}

function proofIn(report: Report): readonly ProofStep[] {
  if (report.kind === 'review') return report.reviewed.review.proof ?? [];
  return report.kind === 'hint' ? report.argument : [];
}

/** Returns the message. The names in a proof of one step are spelled out, unless they are `drawn`. */
export function wholeMessage(report: Report, drawn?: Drawn): string {
  const [step] = report.steps ? [] : proofIn(report);
  if (!step) return report.message;
  return report.message.replace(
    step.reason,
    [step.reason, ...spellOut(report.view, step, drawn)].join(' '),
  );
}

/** Returns the whole message, prefixed with the turn unless the position was pasted. */
export function messageLine(report: Report, drawn?: Drawn): string {
  const message = wholeMessage(report, drawn);
  return report.isPasted ? message : `Turn ${report.view.turn}. ${message}`;
}

/** Returns the index of the step with the most numbers, or the last such. The count is worth three. */
export function hardestIn(proof: readonly ProofStep[]): number {
  const weights = proof.map(({ numbers, usesCount }) => numbers.length + (usesCount ? 3 : 0));
  return weights.lastIndexOf(weights.reduce((most, weight) => Math.max(most, weight), 0));
}

/**
 * Returns a report's steps with their numbers. Of more than `most`, it keeps a run that has the
 * hardest, and ends with a line on the rest, which has `advice`.
 */
export function numberedSteps(report: Report, drawn?: Drawn, most = 1000, advice = ''): string[] {
  const { steps = [], view } = report;
  const proof = proofIn(report);
  const first = Math.max(Math.min(steps.length - most, hardestIn(proof)), 0);
  const lines = steps.slice(first, first + most).map((step, at) => {
    const names = spellOut(view, proof[first + at], drawn);
    return [`Step ${first + at + 1}: ${step}`, ...names].join(' ');
  });
  if (lines.length === steps.length) return lines;
  return [...lines, `${counted(steps.length - lines.length, 'other step')} did not fit${advice}.`];
}

/** Returns a command line that can be pasted, with `-s` if `saveWord` is given. */
export function commandLine(words: string, saveWord?: string): string {
  const line = `minesweeper ${words}`;
  return saveWord === undefined ? line : `${line} -s ${saveWord}`;
}

/** Returns the command line that follows a report's hint, if the reader could run it. */
export function hintCommand(report: Report, saveWord?: string): string | undefined {
  if (report.kind !== 'hint' || report.isUnproved) return undefined;
  if (report.isPasted || report.isOfTurn || report.hasNoShell) return undefined;
  return commandLine(report.hint.move, saveWord);
}

/** A command line, with the words that lead to it. */
export interface Offer {
  readonly purpose: string;
  readonly command: string;
}

/** Returns how to look at the move that a review blames: the fatal one, or else the first mistake. */
export function lookBackOf(
  { view, reviewed, hasNoShell }: ReviewReport,
  saveWord?: string,
): Offer | undefined {
  const { doubts } = reviewed;
  const turn = view.status === 'lost' ? view.turn : doubts.find(isMistake)?.turn;
  if (!turn || hasNoShell) return undefined;
  const wasGuess = doubts.some((doubt) => doubt.turn === turn && doubt.grade === 'guess');
  const command = commandLine(`${wasGuess ? 'odds' : 'hint'} --turn ${turn - 1}`, saveWord);
  return { purpose: `To see the board as it was before turn ${turn}:`, command };
}
