import { cellAt, neighboursOf, type Place } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import { displayView } from '../render/display.ts';
import { FONT, picture, TILE_SIZE, tileOf } from '../render/tiles.ts';

// Chooses the picture for each cell and label of the README's board.

/** With the labels and the frame, nine of them fit a phone. A wider board scrolls. */
const CELL_WIDTH = 28;
const LABEL_WIDTH = 18;
/** This grey has the same contrast on GitHub's light and dark pages. */
const LABEL_COLOUR = '#747d88';
const LAST_MOVE_RING =
  '<rect x="1.75" y="1.75" width="28.5" height="28.5" rx="5" fill="none" stroke="#f97316" stroke-width="3.5"/>';

/** A picture in the README's board. */
export interface BoardTile {
  /** The file's name. GitHub caches pictures by URL, so a new design needs a new name. */
  readonly file: string;
  readonly svg: string;
  readonly width: number;
  readonly alt: string;
  /** The cell that a click clears. Undefined if the tile has no link. */
  readonly target?: Place;
}

/** Returns the bombs that one number alone gives away: it has just as many hidden neighbours. */
function evidentBombs(view: View): Set<number> {
  const symbols = view.playerGrid.join('');
  const bombs = Array.from(symbols).flatMap((symbol, cell) => {
    if (!/[1-8]/.test(symbol)) return [];
    const hidden = neighboursOf(view, cell).filter((near) => /[oM]/.test(symbols[near]));
    return hidden.length === Number(symbol) ? hidden : [];
  });
  return new Set(bombs);
}

/** Returns a tile for each cell, in rows. */
export function cellTiles(view: View, lastMove: Place | undefined): BoardTile[][] {
  const isOn = view.status === 'playing';
  const flags = isOn ? evidentBombs(view) : new Set();
  return displayView(view).map((symbols, row) =>
    Array.from(symbols, (symbol, col) => {
      const isFlag = flags.has(cellAt(view, { row, col }));
      const isLast = row === lastMove?.row && col === lastMove.col;
      const { name, label, shapes } = tileOf(isFlag ? 'M' : symbol);
      const hasLink = isOn && !isFlag && /[oM]/.test(symbol);
      const content = isFlag ? 'flag' : label;
      const meaning = hasLink ? `clear ${row},${col}` : content;
      return {
        file: `${name}${isLast ? '-last' : ''}.svg`,
        svg: picture(TILE_SIZE, TILE_SIZE, isLast ? shapes + LAST_MOVE_RING : shapes),
        width: CELL_WIDTH,
        alt: isLast ? `${meaning}, the last move` : meaning,
        target: hasLink ? { row, col } : undefined,
      };
    }),
  );
}

function labelTile(name: string, text: string, width: number, height: number): BoardTile {
  const size = text.length > 2 ? 8 : 11;
  const place = `x="${width / 2}" y="${height / 2 + 4}" text-anchor="middle"`;
  const lettering = `<text ${place} ${FONT} font-size="${size}" fill="${LABEL_COLOUR}">${text}</text>`;
  return { file: `${name}.svg`, svg: picture(width, height, lettering), width, alt: text };
}

/** Adds the column numbers above rows of tiles, and the row numbers to their left. */
export function withLabels(rows: BoardTile[][]): BoardTile[][] {
  const columns = rows[0].map((_, col) =>
    labelTile(`col-${col}`, `${col}`, CELL_WIDTH, CELL_WIDTH),
  );
  return [
    [labelTile('corner', '', LABEL_WIDTH, CELL_WIDTH), ...columns],
    ...rows.map((tiles, row) => [
      labelTile(`row-${row}`, `${row}`, LABEL_WIDTH, CELL_WIDTH),
      ...tiles,
    ]),
  ];
}
