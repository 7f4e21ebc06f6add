import { cellAt, isOnBoard, type Place } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { Group, WordedStep } from '../solver/conclusions.ts';
import { EXPLODED, HINTED, MEANINGS, RIGHT_MARK, WRONG_MARK } from '../symbols.ts';
import { GROUP_LETTERS, onBoard } from '../wording/cell-names.ts';
import { placeName } from '../words.ts';
import { hardestIn } from './captions.ts';
import type { Report } from './report.ts';
import { oddsIn } from './report.ts';

function drawOn(rows: string[], { row, col }: Place, symbol: string): void {
  rows[row] = rows[row].slice(0, col) + symbol + rows[row].slice(col + 1);
}

/** Returns the rows of a view, with the cause of a loss drawn in. */
export function displayView(view: View): readonly string[] {
  const { status, playerGrid, playedGrid = playerGrid, exploded = [] } = view;
  if (status !== 'lost') return playerGrid;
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

/** Returns the rows of a report, with a hint or the wrong marks drawn in. */
export function displayGrid(report: Report): string[] {
  const rows = [...displayView(report.view)];
  if (report.kind === 'hint' && report.hint.action !== 'finish') {
    // A mark stays in sight, so that the marks and the bombs that remain add up to all bombs.
    const { row, col, bombChance } = report.hint;
    if (rows[row][col] !== 'M') drawOn(rows, report.hint, HINTED);
    else if (bombChance === 0) drawOn(rows, report.hint, WRONG_MARK);
  }
  const odds = oddsIn(report)?.odds;
  if (!odds) return rows;
  return rows.map((line, row) =>
    line.replace(/M/g, (mark, col: number) => (odds[row][col] === 0 ? WRONG_MARK : mark)),
  );
}

/** The letter of each cell beyond an open side, by its name, such as `-1,2`. */
export type LettersBeyond = Map<string, string>;

/** Returns the steps of a hint as they are told beside its board. Any other report has none. */
export function stepsOnBoard(report: Report): WordedStep[] {
  return report.kind === 'hint' ? report.argument.map(onBoard) : [];
}

/**
 * Draws the letters of a hint's groups on the hidden cells of its rows, and in `beyond` if the format
 * has a place for those. Returns the groups that are drawn in full. Where the groups of two steps
 * overlap, the hardest step goes first.
 */
export function drawGroups(report: Report, rows: string[], beyond?: LettersBeyond): Group[] {
  const { view } = report;
  const argument = stepsOnBoard(report);
  const groups = [
    ...(argument[hardestIn(argument)]?.groups ?? []),
    ...argument.flatMap((step) => step.groups),
  ];
  const symbolAt = (place: Place) => {
    if (isOnBoard(view, place)) return rows[place.row][place.col];
    return beyond ? (beyond.get(placeName(place)) ?? 'o') : '';
  };
  return groups.filter(({ name, cells }) => {
    const symbols = cells.map(symbolAt);
    const overlaps = symbols.some((symbol) => symbol !== name && GROUP_LETTERS.includes(symbol));
    if (overlaps) return false;
    for (const place of cells.filter((_, at) => symbols[at] === 'o')) {
      if (isOnBoard(view, place)) drawOn(rows, place, name);
      else beyond?.set(placeName(place), name);
    }
    return symbols.every((symbol) => symbol === 'o' || symbol === name);
  });
}

/** Returns the symbols on a board that need explaining, each with its meaning. */
export function symbolsToExplain(symbols: readonly string[]): [symbol: string, meaning: string][] {
  return Object.entries(MEANINGS).filter(([symbol]) => symbols.some((row) => row.includes(symbol)));
}

/** Returns the chance to draw on a cell, or null if it shows its symbol. Marks stay in sight. */
export function shownChance(report: Report, row: number, col: number): number | null {
  const odds = oddsIn(report)?.odds;
  return odds && report.view.playerGrid[row][col] === 'o' ? odds[row][col] : null;
}

function circledIn(report: Report): readonly Place[] {
  if (report.kind === 'nudge') return report.nudge.numbers;
  return report.kind === 'hint' ? report.argument.flatMap((step) => step.numbers) : [];
}

/** Returns the cells of the numbers that a hint's proof uses, or that a nudge points to. */
export function clueCells(report: Report): Set<number> {
  return new Set(circledIn(report).map((place) => cellAt(report.view, place)));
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
