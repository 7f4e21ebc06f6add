import { gridLines, isCleared, PLAYER_SYMBOLS, placeOf, SOLID_SYMBOLS } from '../engine/grid.ts';
import { jsonText } from '../escape.ts';
import type { Report } from './report.ts';

// The formats that programs read. Released scripts rely on every byte of their shape.

/** A line a row, and a character a cell. */
export function renderGrid({ view }: Report): string {
  return `${gridLines(view, view.playerGrid, SOLID_SYMBOLS).join('\n')}\n`;
}

/** Without an exponent, which `sort -n` would misread, and with no rounding to 0 or 1. */
function decimal(chance: number): string {
  if (chance === 0 || chance === 1) return String(chance);
  return Math.min(Math.max(chance, 1e-9), 1 - 1e-9).toFixed(9);
}

/** A line a cell: row, column and symbol. Odds add the chance, or `-` for a cleared cell. */
export function renderCells({ view, odds }: Report): string {
  const { rows, cols, playerGrid } = view;
  return Array.from({ length: rows }, (_, row) => {
    const lines: string[] = [];
    for (let col = 0, cell = row * cols; col < cols; col++, cell++) {
      const value = playerGrid[cell];
      const chance = odds ? `\t${isCleared(value) ? '-' : decimal(odds.chances[cell])}` : '';
      lines.push(`${row}\t${col}\t${SOLID_SYMBOLS[value]}${chance}\n`);
    }
    return lines.join('');
  }).join('');
}

/** One object on one line. */
export function renderJson({ view, message, hint, odds }: Report): string {
  const { status, turn, rows, cols, bombs, remainingBombs, playerGrid, seed } = view;
  const oddsRow = (chances: Float64Array, start: number) =>
    Array.from({ length: cols }, (_, col) =>
      isCleared(playerGrid[start + col]) ? null : chances[start + col],
    );
  return `${jsonText({
    ok: true,
    status,
    turn,
    rows,
    cols,
    bombs,
    remainingBombs,
    cursor: placeOf(view, view.cursor),
    playerGrid: gridLines(view, playerGrid, PLAYER_SYMBOLS),
    message,
    seed,
    hint,
    odds: odds && Array.from({ length: rows }, (_, row) => oddsRow(odds.chances, row * cols)),
    exact: odds?.exact,
  })}\n`;
}
