import type { Game } from '../game/game.ts';
import { canUndo } from '../game/game.ts';
import { markdown } from '../render/markdown.ts';
import type { Report } from '../render/report.ts';
import { text } from '../render/text/layout.ts';
import { exampleCell, type MenuEntry } from '../render/text/menu.ts';
import { themeOf } from '../render/text/theme.ts';
import { explainLoss, gameReport, lookReport } from '../session/reports.ts';
import { isGuess } from '../solver/conclusions.ts';
import { isBoardFixed, type RunOptions } from './deals.ts';
import type { Turn } from './turn.ts';

// What a run shows in its log and its job summary.

const MAX_SUMMARY_BYTES = 1_040_000;
const NEXT = 'To play on, run the workflow again with moves such as:';

/** Returns the report with the board, followed by that of a closing look that has no board. */
function buildReports({ game, message, look }: Turn): Report[] {
  const board = gameReport(game, { message });
  const answer = look && { ...lookReport(game, look), hasNoShell: true };
  if (!answer || answer.kind === 'game') return [board];
  if (answer.kind === 'review' || answer.kind === 'cell-odds') return [board, answer];
  return [{ ...answer, headline: `${message} ${answer.headline}` }];
}

/** Returns scripts that suit the state of the game. */
function nextMoves(report: Report, game: Game, options: RunOptions): MenuEntry[] {
  const { view } = report;
  const reset: MenuEntry[] = isBoardFixed(options) ? [] : [['reset', 'a new board']];
  if (view.status !== 'playing') {
    const undo: MenuEntry[] = canUndo(game) ? [['undo', 'one move back']] : [];
    return [['review', 'grade every clear'], ...reset, ...undo];
  }
  if (view.safeCellsLeft === 0) return [['mark --rest; finish', 'mark the bombs, and win']];
  // A reader may paste any of these, so none of them can lose the game.
  return [
    report.kind === 'hint' && !isGuess(report.hint)
      ? [`${report.hint.move}; hint`, 'follow the hint, and ask for the next']
      : [`clear ${exampleCell(view)}; hint`, 'clear a cell, and ask for the best next move'],
    ['mark ROW COL', 'a bomb is here'],
    ['odds', "each cell's chance of a bomb"],
    ...reset,
  ];
}

/**
 * Renders a turn for the log and the job summary. With `hasForm`, both end with what can be typed
 * into the workflow's form next.
 */
export function renderTurn(
  turn: Turn,
  options: RunOptions,
  { hasForm, hasColour }: { hasForm: boolean; hasColour: boolean },
): { log: string; summary: string } {
  const { game, look } = turn;
  const theme = themeOf(hasColour);
  const reports = buildReports(turn);
  const log = reports.map((report) => text.render(report, { theme }));
  const summary = reports.map((report) => markdown.render(report, {}));
  // The board and the answer each fit a job summary. If they do not fit together, the answer is
  // kept.
  if (summary.length > 1 && Buffer.byteLength(summary.join('')) > MAX_SUMMARY_BYTES)
    summary.shift();
  if (game.status === 'lost' && look?.verb !== 'review') {
    const verdict = explainLoss(game);
    log.push(`${theme.strong(verdict)}\n`);
    summary.push(`${verdict}\n\n`);
  }
  if (hasForm) {
    const entries = nextMoves(reports[0], game, options);
    const width = Math.max(...entries.map(([words]) => words.length));
    const lines = entries.map(
      ([words, why]) => `  ${words.padEnd(width)}  ${theme.faint(`# ${why}`)}\n`,
    );
    const items = entries.map(([words, why]) => `- \`${words}\`: ${why}\n`);
    log.push(`${NEXT}\n${lines.join('')}`);
    summary.push(`${NEXT}\n\n${items.join('')}\n`);
  }
  return { log: log.join('\n'), summary: summary.join('') };
}
