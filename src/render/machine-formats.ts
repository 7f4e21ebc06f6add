import { safeCellsLeft } from '../engine/view.ts';
import { jsonText } from '../escape.ts';
import type { Report } from './report.ts';

// The formats that programs read. Released scripts rely on every byte of their shape.

/** Writes blanks as `0`, for readers that drop spaces. */
function solid(symbols: string): string {
  return symbols.replaceAll(' ', '0');
}

/** Prints a line for each row, and a character for each cell. */
export function renderGrid({ view }: Report): string {
  return `${view.playerGrid.map(solid).join('\n')}\n`;
}

/**
 * Formats a chance without an exponent, which `sort -n` would misread. It never rounds to 0 or 1.
 */
function decimal(chance: number | null): string {
  if (chance === null) return '-';
  if (chance === 0 || chance === 1) return String(chance);
  return Math.min(Math.max(chance, 1e-9), 1 - 1e-9).toFixed(9);
}

/**
 * Prints a line for each cell: row, column and symbol. Odds add the chance, or `-` for a cleared
 * cell.
 */
export function renderCells({ view, odds, cells }: Report): string {
  const line = (row: number, col: number, symbol: string) =>
    `${row}\t${col}\t${symbol}${odds ? `\t${decimal(odds.odds[row][col])}` : ''}\n`;
  if (cells)
    return cells.map(({ row, col }) => line(row, col, solid(view.playerGrid[row][col]))).join('');
  return view.playerGrid
    .map((symbols, row) =>
      Array.from(solid(symbols), (symbol, col) => line(row, col, symbol)).join(''),
    )
    .join('');
}

/** Returns the object that `--json` prints. */
export function jsonOf({
  view,
  message,
  hint,
  odds,
  cells,
  reviewed,
}: Report): Record<string, unknown> {
  return {
    ok: true,
    status: view.status,
    turn: view.turn,
    rows: view.rows,
    cols: view.cols,
    bombs: view.bombs,
    remainingBombs: view.remainingBombs,
    cursor: view.cursor,
    playerGrid: view.playerGrid,
    message,
    seed: view.seed,
    hint,
    odds: odds?.odds,
    exact: odds?.exact,
    cells: cells?.map(({ row, col }) => ({ row, col, bombChance: odds?.odds[row][col] })),
    review: reviewed?.review,
    firstClear: view.firstClear,
    exploded: view.exploded,
    playedGrid: view.playedGrid,
    safeCellsLeft: safeCellsLeft(view),
  };
}

export function renderJson(report: Report): string {
  return `${jsonText(jsonOf(report))}\n`;
}
