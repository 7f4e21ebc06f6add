import { cellAt, type Size } from '../../engine/grid.ts';
import { type Position, protectedCells, protectionOf } from '../../engine/position.ts';
import { Knowledge, UNKNOWN } from '../knowledge.ts';
import { logChoose } from '../odds/weights.ts';
import { MAX_SEARCH_SPOTS, searchGameTree } from './game-tree.ts';
import { type Layouts, listLayouts, SHOWS_BOMB } from './layouts.ts';

export interface Opening {
  readonly cell: number;
  /** Where the whole game was searched, the chance that the best play wins it. */
  readonly winChance?: number;
}

const INSET = 3;
const MAX_LAYOUTS = 5000;
/** Keeps a whole number of wins from being rounded down, after it was divided and multiplied. */
const WINS_MARGIN = 1e-6;
/** The work for all the first clears of a board, in the steps of a `Budget`. */
const SEARCH_WORK = 80_000_000;

/** A corner is the likeliest to open up. Where an opening is promised, one further in is larger. */
export function usualOpening(position: Position): Opening {
  const { rows, cols } = position;
  if (protectionOf(position) !== 'open') return { cell: 0 };
  const place = { row: Math.min(INSET, rows >> 2), col: Math.min(INSET, cols >> 2) };
  return { cell: cellAt(position, place) };
}

/** Returns one cell from each set that mirror each other: a quarter of a board, or an eighth of a square. */
function distinctCells({ rows, cols }: Size): number[] {
  const cells: number[] = [];
  for (let row = 0; 2 * row < rows; row++) {
    for (let col = rows === cols ? row : 0; 2 * col < cols; col++) cells.push(row * cols + col);
  }
  return cells;
}

function withoutBombsOn({ count, shown }: Layouts, cells: number[]): Layouts {
  const isKept = Array.from({ length: count }, (_, layout) =>
    cells.every((cell) => shown[cell][layout] !== SHOWS_BOMB),
  );
  const kept = shown.map((values) => values.filter((_, layout) => isKept[layout]));
  return { count: kept[0].length, shown: kept };
}

function searchOpening(position: Position): Opening | undefined {
  const { playerGrid, bombs } = position;
  if (playerGrid.length > MAX_SEARCH_SPOTS || bombs === playerGrid.length) return undefined;
  const layoutCount = Math.exp(logChoose(playerGrid.length, bombs));
  if (layoutCount > MAX_LAYOUTS) return undefined;
  const knowledge = new Knowledge(position, bombs);
  const budget = { left: SEARCH_WORK };
  const layouts = listLayouts(knowledge, knowledge.spotsIn(UNKNOWN), bombs, layoutCount, budget);
  if (!layouts) return undefined;
  let best = { cell: 0, winChance: 0 };
  for (const cell of new Set([usualOpening(position).cell, ...distinctCells(position)])) {
    // A protected clear can't lose, so its chance is out of only the layouts that spare its cells.
    const freed = protectedCells(position, cell);
    const left = withoutBombsOn(layouts, [cell, ...freed]);
    const layoutsInPlay = freed.length > 0 ? left.count : layouts.count;
    const toBeat = Math.floor(best.winChance * layoutsInPlay + WINS_MARGIN);
    const play = searchGameTree(left, budget, toBeat);
    if (!play) return undefined;
    if (play.wins > toBeat) best = { cell, winChance: play.wins / layoutsInPlay };
    if (best.winChance === 1) break;
  }
  return best;
}

/** Caches the last search, since every game of a series repeats it. */
let lastSearch: { question: string; answer: Opening } | undefined;

/** Returns the cell to clear first. On a board small enough to search, it is the best possible. */
export function bestOpening(position: Position): Opening {
  const question = [position.rows, position.cols, position.bombs, protectionOf(position)].join();
  if (lastSearch?.question !== question) {
    lastSearch = { question, answer: searchOpening(position) ?? usualOpening(position) };
  }
  return lastSearch.answer;
}
