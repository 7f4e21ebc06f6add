import type { WordedStep } from '../solver/conclusions.ts';
import { isMistake } from '../solver/conclusions.ts';
import type { Drawn } from '../wording/cell-names.ts';
import { onBoard, spellOut } from '../wording/cell-names.ts';
import { counted, sentences } from '../words.ts';
import type { Report, ReviewReport } from './report.ts';

// The lines of text that several formats put below a board.

export function countLine({ view, openSides }: Report): string {
  return `Bombs remaining: ${openSides ? 'unknown' : view.remainingBombs}`;
}

/** Returns the line by which a board that is pasted back shows that none of it is missing. */
export function sizeLine({ view }: Report): string {
  return `Size: ${counted(view.rows, 'row')}, ${counted(view.cols, 'column')}`;
}

function proofIn(report: Report): readonly WordedStep[] {
  if (report.kind === 'review') return report.missed?.argument ?? [];
  return report.kind === 'hint' ? report.argument : [];
}

/** Returns the steps that follow a report's message. */
export function listedSteps(report: Report): readonly WordedStep[] {
  const proof = proofIn(report);
  return proof.length > 1 ? proof : [];
}

/** Some text. Each of its `points` gets a line of its own where there is room. */
export interface Passage {
  readonly lead: string;
  readonly points: readonly string[];
}

/** A step of more sentences than this, as every supposition is, is hard to follow in one paragraph. */
const MAX_RUN_ON = 2;

export function runTogether({ lead, points }: Passage): string {
  return sentences(lead, ...points);
}

/** Returns a step's words after `lead`. The names in it are spelled out, unless they are `drawn`. */
function passageOf(lead: string, worded: WordedStep, drawn?: Drawn): Passage {
  const step = drawn ? onBoard(worded) : worded;
  const told = step.sentences;
  const passage = { lead, points: [...told, ...spellOut(step, drawn)] };
  return told.length > MAX_RUN_ON ? passage : { lead: runTogether(passage), points: [] };
}

/** Returns the message: `prefix`, the headline, the argument if that is one step, and the caveats. */
function passagesIn(report: Report, prefix: string, drawn?: Drawn): Passage[] {
  const headline = sentences(prefix, report.headline);
  const closing = sentences(...(report.caveats ?? []));
  const [step, another] = proofIn(report);
  if (!step || another) return [{ lead: sentences(headline, closing), points: [] }];
  const passage = passageOf(headline, step, drawn);
  if (passage.points.length === 0) return [{ lead: sentences(passage.lead, closing), points: [] }];
  return closing ? [passage, { lead: closing, points: [] }] : [passage];
}

/** Returns the message on one line, for a reader who sees no letters on the board. */
export function wholeMessage(report: Report): string {
  return passagesIn(report, '').map(runTogether).join(' ');
}

/** Returns the message, after the turn if the report has one. */
export function messagePassages(report: Report, drawn?: Drawn): Passage[] {
  return passagesIn(report, report.isGridOnly ? '' : `Turn ${report.view.turn}.`, drawn);
}

/**
 * Returns the index of the step with the most numbers, or of the last on a tie. The bomb count
 * weighs as three numbers.
 */
export function hardestIn(proof: readonly WordedStep[]): number {
  const weights = proof.map(({ numbers, usesCount }) => numbers.length + (usesCount ? 3 : 0));
  return weights.lastIndexOf(weights.reduce((most, weight) => Math.max(most, weight), 0));
}

/**
 * Returns a report's steps with their numbers. Of more than `most`, it keeps a run that has the
 * hardest, and ends with a line on the rest, which has `advice`.
 */
export function numberedSteps(report: Report, drawn?: Drawn, most = 1000, advice = ''): Passage[] {
  const proof = listedSteps(report);
  const first = Math.max(Math.min(proof.length - most, hardestIn(proof)), 0);
  const kept = proof
    .slice(first, first + most)
    .map((step, at) => passageOf(`Step ${first + at + 1}:`, step, drawn));
  if (kept.length === proof.length) return kept;
  const lead = `${counted(proof.length - kept.length, 'other step')} did not fit${advice}.`;
  return [...kept, { lead, points: [] }];
}

/** Returns a command line that can be pasted, with `-s` if `saveWord` is given. */
export function commandLine(words: string, saveWord?: string): string {
  const line = `minesweeper ${words}`;
  return saveWord === undefined ? line : `${line} -s ${saveWord}`;
}

/** Returns the command line that follows a report's hint, if the reader could run it. */
export function hintCommand(report: Report, saveWord?: string): string | undefined {
  if (report.kind !== 'hint' || report.isUnproved) return undefined;
  if (report.isGridOnly || report.isOfTurn || report.hasNoShell) return undefined;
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
