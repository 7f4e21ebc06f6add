import { cellAt, type Place } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { Report } from './report.ts';

// The symbol that each cell shows to a person, in any format: one of `playerGrid`'s, or one of
// these.

export const HINTED = '?';
export const EXPLODED = 'X';
export const RIGHT_MARK = 'R';
export const WRONG_MARK = '!';

const MEANINGS = {
  [EXPLODED]: 'went off',
  x: 'bomb',
  [RIGHT_MARK]: 'right mark',
  [WRONG_MARK]: 'wrong mark',
};

function drawOn(rows: string[], { row, col }: Place, symbol: string): void {
  rows[row] = rows[row].slice(0, col) + symbol + rows[row].slice(col + 1);
}

function displayOfLoss({ playerGrid, playedGrid = playerGrid, exploded = [] }: View): string[] {
  const rows = playedGrid.map((played, row) =>
    played.replace(/[oM]/g, (symbol, col: number) => {
      const isBomb = playerGrid[row][col] === 'x';
      if (symbol === 'M') return isBomb ? RIGHT_MARK : WRONG_MARK;
      return isBomb ? 'x' : symbol;
    }),
  );
  for (const place of exploded) drawOn(rows, place, EXPLODED);
  return rows;
}

/** Returns the rows to display, with the hint or the cause of a loss drawn in. */
export function displayGrid({ view, hint }: Pick<Report, 'view' | 'hint'>): readonly string[] {
  if (view.status === 'lost') return displayOfLoss(view);
  if (!hint || hint.action === 'finish') return view.playerGrid;
  const rows = [...view.playerGrid];
  drawOn(rows, hint, HINTED);
  return rows;
}

/** Returns the symbols that a lost game's board uses, each with its meaning. */
export function lossLegend(
  { status }: View,
  symbols: readonly string[],
): [symbol: string, meaning: string][] {
  if (status !== 'lost') return [];
  return Object.entries(MEANINGS).filter(([symbol]) => symbols.some((row) => row.includes(symbol)));
}

/** Returns the cells of the numbers that a hint's proof uses. */
export function clueCells({ view, hint }: Report): Set<number> {
  return new Set(hint?.because.map((place) => cellAt(view, place)));
}

/** Rounds a chance to a whole percentage. Only a proof is 0% or 100%. */
export function wholePercent(chance: number): number {
  if (chance === 0 || chance === 1) return chance * 100;
  return Math.min(Math.max(Math.round(chance * 100), 1), 99);
}

/** The steps of a heat map, each with the highest whole percentage that it holds. */
export const HEAT_LIMITS = [0, 10, 20, 35, 50, 75, 99, 100];

export function heatStep(percent: number): number {
  return HEAT_LIMITS.findIndex((limit) => percent <= limit);
}
