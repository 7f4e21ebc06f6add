import { BOMB, MARKED, PLAYER_SYMBOLS } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import type { Odds } from './report.ts';
import { type Paint, plain, type Theme } from './theme.ts';

/** How a cell is drawn. */
export interface Face {
  readonly text: string;
  readonly paint: Paint;
}

/** The face of each cell of a grid. All have one width. */
export type Faces = (cell: number) => Face;

/** A way to draw a grid, with a line on the symbols that need one. */
export interface Drawing {
  readonly faceAt: Faces;
  readonly legend: string[];
}

/** Up to here a heat map has room for percentages in 80 columns. */
const MAX_PERCENT_COLS = 18;

/** The steps of the heat map, each with the highest whole percentage that it holds. */
const HEAT = [
  { symbol: '.', upTo: 0, label: 'safe' },
  { symbol: '-', upTo: 10, label: 'to 10%' },
  { symbol: '~', upTo: 20, label: 'to 20%' },
  { symbol: '=', upTo: 35, label: 'to 35%' },
  { symbol: '+', upTo: 50, label: 'to 50%' },
  { symbol: '*', upTo: 75, label: 'to 75%' },
  { symbol: '@', upTo: 99, label: 'to 99%' },
  { symbol: 'x', upTo: 100, label: 'bomb' },
];

/** A chance as a whole percentage. Only a proof is 0% or 100%. */
export function wholePercent(chance: number): number {
  if (chance === 0 || chance === 1) return chance * 100;
  return Math.min(Math.max(Math.round(chance * 100), 1), 99);
}

function explained({ text, paint }: Face, meaning: string): string {
  return `${paint(text)} ${meaning}`;
}

/** The board as it is, but for a cell that a hint points at. */
export function boardDrawing(
  { playerGrid, status, cols }: View,
  theme: Theme,
  hinted?: number,
): Drawing {
  const paints = [plain, ...theme.digits, theme.faint, theme.mark, theme.bad];
  const faces = paints.map((paint, value) => ({ text: PLAYER_SYMBOLS[value], paint }));
  const pointer = { text: '?', paint: theme.pointer };
  const legend = hinted === undefined ? [] : [explained(pointer, 'the cell of the hint')];
  if (status === 'lost') {
    legend.push(explained(faces[BOMB], 'bomb'));
    if (playerGrid.some((row) => row.includes('M')))
      legend.push(explained(faces[MARKED], 'wrong mark: no bomb there'));
  }
  return {
    faceAt: (cell) =>
      cell === hinted
        ? pointer
        : faces[PLAYER_SYMBOLS.indexOf(playerGrid[Math.floor(cell / cols)][cell % cols])],
    legend,
  };
}

/** A heat map: a percentage for each hidden cell, or on a wide board a symbol. */
export function heatDrawing(view: View, theme: Theme, { odds }: Odds): Drawing {
  const board = boardDrawing(view, theme);
  const hasRoom = view.cols <= MAX_PERCENT_COLS;
  const steps = HEAT.map(({ symbol }, step) => ({ text: symbol, paint: theme.heat[step] }));
  const widened = (face: Face) => (hasRoom ? { ...face, text: ` ${face.text} ` } : face);
  const byPercent = Array.from({ length: 101 }, (_, percent) => {
    const face = steps[HEAT.findIndex(({ upTo }) => percent <= upTo)];
    return hasRoom && percent % 100 !== 0
      ? { ...face, text: `${percent}%`.padStart(3) }
      : widened(face);
  });
  const legend = HEAT.map(({ label }, step) => explained(steps[step], label));
  return {
    faceAt: (cell) => {
      const chance = odds[Math.floor(cell / view.cols)][cell % view.cols];
      return chance === null ? widened(board.faceAt(cell)) : byPercent[wholePercent(chance)];
    },
    legend: hasRoom ? [legend[0], legend[HEAT.length - 1]] : legend,
  };
}
