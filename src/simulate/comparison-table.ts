import { markdownCode, printable, shellWord } from '../escape.ts';
import { wrapped } from '../render/text/spans.ts';
import { counted, sentences } from '../words.ts';
import type { Comparison, Player } from './compare.ts';
import { areSameBoards, asLead, describeBoards, inPoints, markdownTable } from './figures.ts';
import { type Interval, interval95 } from './statistics.ts';

// A comparison for people, as text or as a Markdown table.

/** A figure in the table, with its 95% interval if it has one. */
type Figure = readonly [value: string, range?: string];

const HEADINGS = ['Player', 'Won', 'Win rate', 'Cleared', 'Accuracy', 'Refused', 'Against best'];
const SOLVER = 'Built-in solver';
const NONE: Figure = ['-'];
const DECIMALS = 1;

function shareFigure(share: number | null, range: Interval | null): Figure {
  if (share === null || range === null) return NONE;
  const [low, high] = range.map((end) => inPoints(end, DECIMALS));
  return [`${inPoints(share, DECIMALS)}%`, `${low}-${high}`];
}

function leadFigure({ winRate, difference95 }: Player, best: Player): Figure {
  if (!difference95) return NONE;
  const [low, high] = difference95.map((end) => asLead(end, DECIMALS));
  return [asLead(winRate - best.winRate, DECIMALS), `${low} to ${high}`];
}

/** Returns a row for each player, and then one for the solver. `nameOf` escapes a file's name. */
function rowsOf(
  { players, solver, games }: Comparison,
  nameOf: (file: string) => string,
): Figure[][] {
  const rows = players.map((player): Figure[] => [
    [nameOf(player.file)],
    [String(player.wins)],
    shareFigure(player.winRate, player.interval95),
    shareFigure(player.cleared, player.cleared95),
    shareFigure(player.accuracy, player.accuracy95),
    [String(player.refused)],
    leadFigure(player, players[0]),
  ]);
  const solverRate = shareFigure(solver.winRate, interval95(solver.wins, games));
  return [...rows, [[SOLVER], [String(solver.wins)], solverRate, NONE, NONE, NONE, NONE]];
}

/** `code` escapes a text of the user's. */
function captionOf({ games, terms }: Comparison, code: (text: string) => string): string {
  const options = terms.options.map(code).join(' ');
  return sentences(
    `${counted(games, 'game')} of ${describeBoards(terms)}, seed ${code(terms.seed)}.`,
    areSameBoards(terms)
      ? 'All players had the same boards.'
      : 'Each player chose its first clear, which moved bombs, so their boards differ.',
    options && `Options: ${options}.`,
  );
}

function notesOn(
  { leftOut, players, mishaps }: Comparison,
  nameOf: (file: string) => string,
): string {
  const countsOf = (kind: 'forfeits' | 'failures') =>
    mishaps
      .filter((counts) => counts[kind] > 0)
      .map((counts) => `${counts[kind]} in ${nameOf(counts.file)}`)
      .join(', ');
  const [forfeits, failures] = [countsOf('forfeits'), countsOf('failures')];
  return sentences(
    'Ranges are 95% intervals.',
    players.length > 1 && '"Against best" is the win rate minus that of the first row, in points.',
    forfeits && `Forfeits: ${forfeits}.`,
    leftOut > 0 && `Left out ${counted(leftOut, 'game')} that not every file has finished.`,
    failures &&
      `Failed games: ${failures}. Play them with --resume, since long games fail more often.`,
  );
}

/** Each interval stands below its figure, so that the table fits a terminal. Only the sentences wrap. */
export function comparisonText(comparison: Comparison, width?: number): string {
  const lines = rowsOf(comparison, printable).flatMap((row) => [
    row.map(([value]) => value),
    row.map(([, range = '']) => range),
  ]);
  lines.unshift(HEADINGS);
  const widths = HEADINGS.map((_, col) => Math.max(...lines.map((cells) => cells[col].length)));
  const padded = (cell: string, col: number) =>
    col === 0 ? cell.padEnd(widths[col]) : cell.padStart(widths[col]);
  const table = lines.map((cells) => cells.map(padded).join('  ').trimEnd()).join('\n');
  const [caption, notes] = [captionOf(comparison, shellWord), notesOn(comparison, printable)];
  return `${wrapped(caption, width)}\n\n${table}\n\n${wrapped(notes, width)}\n`;
}

/** A plain name needs neither quotes nor escapes in a code span. */
function asCode(text: string): string {
  return /^[\w./@+=-]+$/.test(text) ? `\`${text}\`` : markdownCode(text);
}

export function comparisonMarkdown(comparison: Comparison): string {
  const rows = rowsOf(comparison, asCode).map((row) =>
    row.map(([value, range]) => (range ? `${value} (${range})` : value)),
  );
  const alignments = HEADINGS.map((_, col) => (col === 0 ? ':--' : '--:'));
  const table = markdownTable([HEADINGS, alignments, ...rows]);
  return `${captionOf(comparison, asCode)}\n\n${table}\n\n${notesOn(comparison, asCode)}\n\n`;
}
