import { isCleared, PLAYER_SYMBOLS } from '../engine/grid.ts';
import type { PlayerView } from '../engine/player-view.ts';
import type { Face } from './frame.ts';
import { plain, type Theme } from './theme.ts';

/** Up to here a heat map has room for percentages in 80 columns. */
const MAX_PERCENT_COLS = 18;

/** The steps of the heat map, each with the highest chance that it holds. */
const HEAT = [
  { symbol: '.', upTo: 0, label: 'safe' },
  { symbol: '-', upTo: 0.1, label: 'to 10%' },
  { symbol: '~', upTo: 0.2, label: 'to 20%' },
  { symbol: '=', upTo: 0.35, label: 'to 35%' },
  { symbol: '+', upTo: 0.5, label: 'to 50%' },
  { symbol: '*', upTo: 0.75, label: 'to 75%' },
  { symbol: '@', upTo: 1 - Number.EPSILON / 2, label: 'higher' },
  { symbol: 'x', upTo: 1, label: 'bomb' },
];

/** A chance as a whole percentage. Only a proof is 0% or 100%. */
export function wholePercent(chance: number): number {
  return chance === 0 || chance === 1
    ? chance * 100
    : Math.min(Math.max(Math.round(chance * 100), 1), 99);
}

/** The face of each cell of a board. */
export function boardFaces({ playerGrid }: PlayerView, theme: Theme): (cell: number) => Face {
  const paints = [plain, ...theme.digits, theme.faint, theme.mark, theme.bad];
  const faces = paints.map((paint, value) => ({ text: PLAYER_SYMBOLS[value], paint }));
  return (cell) => faces[playerGrid[cell]];
}

/** The face of each cell of a heat map: a percentage, or on a wide board a symbol. */
export function heatFaces(
  view: PlayerView,
  chances: Float64Array,
  theme: Theme,
): (cell: number) => Face {
  const boardFace = boardFaces(view, theme);
  const hasRoom = view.cols <= MAX_PERCENT_COLS;
  return (cell) => {
    if (isCleared(view.playerGrid[cell])) {
      const face = boardFace(cell);
      return hasRoom ? { text: ` ${face.text} `, paint: face.paint } : face;
    }
    const chance = chances[cell];
    // An even chance may come out a rounding error over a half.
    const step = HEAT.findIndex(({ upTo }) => chance <= upTo + (upTo > 0 && upTo < 0.9 ? 1e-9 : 0));
    const { symbol } = HEAT[step];
    const wide =
      chance === 0 || chance === 1 ? ` ${symbol} ` : `${wholePercent(chance)}%`.padStart(3);
    return { text: hasRoom ? wide : symbol, paint: theme.heat[step] };
  };
}

/** What the symbols of a heat map mean. */
export function heatLegend(view: PlayerView, theme: Theme): string {
  const entries = HEAT.map(({ symbol, label }, step) => `${theme.heat[step](symbol)} ${label}`);
  return (view.cols <= MAX_PERCENT_COLS ? [entries[0], entries.at(-1)] : entries).join('  ');
}
