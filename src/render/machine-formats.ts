import type { View } from '../engine/view.ts';
import { jsonText } from '../escape.ts';
import { wholeMessage } from './captions.ts';
import type { Renderer, Report } from './report.ts';
import { oddsIn } from './report.ts';

// The formats that programs read. Released scripts rely on every byte of their shape.

/**
 * Returns the rows with `0` for a blank, for readers that drop spaces. A lost game's `playerGrid` has
 * a space for a safe cell that was never cleared too, and that stays hidden here.
 */
function solidRows({ playerGrid, playedGrid }: View): string[] {
  return playerGrid.map((symbols, row) =>
    playedGrid
      ? symbols.replace(/ /g, (_, col: number) => (playedGrid[row][col] === 'o' ? 'o' : '0'))
      : symbols.replaceAll(' ', '0'),
  );
}

/** Prints a line for each row, and a character for each cell. */
export const grid: Renderer = {
  render: ({ view }) => `${solidRows(view).join('\n')}\n`,
  shows: {
    game: 'answer',
    hint: 'board',
    nudge: 'board',
    odds: 'board',
    'cell-odds': 'board',
    review: 'board',
  },
  gap: '\n',
};

/** Formats a chance with no exponent, which `sort -n` would misread. Never rounds to 0 or 1. */
function decimal(chance: number | null): string {
  if (chance === null) return '-';
  if (chance === 0 || chance === 1) return String(chance);
  return Math.min(Math.max(chance, 1e-9), 1 - 1e-9).toFixed(9);
}

/** Prints a line for each cell: row, column and symbol, and for odds the chance. */
export const cells: Renderer = {
  render(report) {
    const rows = solidRows(report.view);
    const odds = oddsIn(report)?.odds;
    const line = (row: number, col: number, symbol: string) => {
      const chance = odds ? `\t${decimal(odds[row][col])}` : '';
      return `${row}\t${col}\t${symbol}${chance}\n`;
    };
    if (report.kind === 'cell-odds')
      return report.cells.map(({ row, col }) => line(row, col, rows[row][col])).join('');
    return rows
      .map((symbols, row) => Array.from(symbols, (symbol, col) => line(row, col, symbol)).join(''))
      .join('');
  },
  shows: {
    game: 'answer',
    hint: 'board',
    nudge: 'board',
    odds: 'answer',
    'cell-odds': 'answer',
    review: 'board',
  },
};

function extraFields(report: Report): object {
  switch (report.kind) {
    case 'game':
      return {};
    case 'hint':
      return { hint: report.hint };
    case 'nudge':
      return { nudge: report.nudge };
    case 'odds':
      return report.odds;
    case 'cell-odds': {
      const { odds, exact } = report.odds;
      const cells = report.cells.map(({ row, col }) => ({ row, col, bombChance: odds[row][col] }));
      return { odds, exact, cells };
    }
    case 'review':
      return { review: report.reviewed.review };
  }
}

/** Returns the object that `--json` prints. */
export function jsonOf(report: Report): Record<string, unknown> {
  const { view } = report;
  const ifKnown = (count: number) => (report.openSides ? null : count);
  const stop = report.kind === 'game' ? report.stop : undefined;
  return {
    ok: !stop,
    error: stop && { code: stop.code, message: stop.message },
    status: view.status,
    turn: view.turn,
    rows: view.rows,
    cols: view.cols,
    bombs: ifKnown(view.bombs),
    remainingBombs: ifKnown(view.remainingBombs),
    cursor: view.cursor,
    playerGrid: view.playerGrid,
    message: wholeMessage(report),
    seed: view.seed,
    ...extraFields(report),
    firstClear: view.firstClear,
    exploded: view.exploded,
    playedGrid: view.playedGrid,
    safeCellsLeft: ifKnown(view.safeCellsLeft),
    lastMove: view.lastMove,
    lossesUndone: view.lossesUndone,
  };
}

export const json: Renderer = {
  render: (report) => `${jsonText(jsonOf(report))}\n`,
  shows: { game: 'all', hint: 'all', nudge: 'all', odds: 'all', 'cell-odds': 'all', review: 'all' },
};
