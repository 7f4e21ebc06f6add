import type { Place } from '../engine/grid.ts';

/** What an issue asks for: to clear a cell of a game, or with no cell to start that game. */
export interface Click {
  readonly game: number;
  readonly cell?: Place;
}

/** Only digits ever get from a visitor's title into the game. */
const TITLE = /^minesweeper: (?:start|clear (\d{1,4}),(\d{1,4}) in) game (\d{1,9})$/i;

export function parseTitle(title: string): Click | undefined {
  const [, row, col, game] = TITLE.exec(title.trim()) ?? [];
  if (game === undefined) return undefined;
  return {
    game: Number(game),
    cell: row === undefined ? undefined : { row: Number(row), col: Number(col) },
  };
}

/** The title that `parseTitle` reads. */
export function makeTitle({ game, cell }: Click): string {
  return `minesweeper: ${cell ? `clear ${cell.row},${cell.col} in` : 'start'} game ${game}`;
}
