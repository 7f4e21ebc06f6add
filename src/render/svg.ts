import { cellAt } from '../engine/grid.ts';
import type { Report } from './report.ts';
import { messageLine } from './report.ts';
import { FONT, flat, INK, lettering, picture, TILE_SIZE, type Tile, tileOf } from './svg-tiles.ts';
import { clueCells, displayGrid, heatStep, lossLegend, wholePercent } from './symbols.ts';
import { flow, wordsIn } from './text/spans.ts';

/** The room for the row and column numbers. */
const [LEFT, TOP] = [38, 30];
const MARGIN = 14;
const MIN_WIDTH = 300;
const LINE_HEIGHT = 19;
/** An upper estimate of the average width of a character in the caption. */
const CHARACTER_WIDTH = 7.2;
const HEAT_COLOURS = [
  '#5fd75f',
  '#afd7af',
  '#d7d7af',
  '#ffffaf',
  '#ffd787',
  '#ffaf87',
  '#ff875f',
  '#ff5f5f',
];
const RING =
  '<rect x="1.5" y="1.5" width="29" height="29" rx="5" fill="none" stroke="#7c3aed" stroke-width="3"/>';

/** Each tile is defined once, and then used by its name. */
class Tiles {
  private readonly used = new Map<string, string>();

  use({ name, shapes }: Pick<Tile, 'name' | 'shapes'>, attributes: string): string {
    this.used.set(name, shapes);
    return `<use href="#tile-${name}" ${attributes}/>`;
  }

  definitions(): string {
    return `<defs>\n${Array.from(this.used, ([name, shapes]) => `<g id="tile-${name}">${shapes}</g>\n`).join('')}</defs>`;
  }
}

function heatTiles(): Pick<Tile, 'name' | 'shapes'>[] {
  return Array.from({ length: 101 }, (_, percent) => ({
    name: `odds-${percent}`,
    shapes:
      flat(HEAT_COLOURS[heatStep(percent)]) +
      lettering(`${percent}%`, INK, percent === 100 ? 9 : 10),
  }));
}

function board(report: Report, symbols: readonly string[], tiles: Tiles): string[] {
  const { view, odds } = report;
  const clues = clueCells(report);
  const heat = odds ? heatTiles() : [];
  return symbols.map((line, row) => {
    const cells = Array.from(line, (symbol, col) => {
      const chance = odds?.odds[row][col] ?? null;
      const x = `x="${col * TILE_SIZE}"`;
      const ring = clues.has(cellAt(view, { row, col }))
        ? tiles.use({ name: 'proof', shapes: RING }, x)
        : '';
      return tiles.use(chance === null ? tileOf(symbol) : heat[wholePercent(chance)], x) + ring;
    });
    return `<g transform="translate(${LEFT} ${TOP + row * TILE_SIZE})">${cells.join('')}</g>`;
  });
}

function labels({ view: { rows, cols } }: Report): string {
  const label = (x: number, y: number, text: number) => `<text x="${x}" y="${y}">${text}</text>`;
  const middle = (at: number) => (at + 0.5) * TILE_SIZE;
  const above = Array.from({ length: cols }, (_, col) => label(LEFT + middle(col), TOP - 7, col));
  const beside = Array.from({ length: rows }, (_, row) =>
    label(LEFT - 15, TOP + middle(row) + 4, row),
  );
  return `<g font-size="11" text-anchor="middle" fill="#57606a">${above.join('')}${beside.join('')}</g>`;
}

/** Renders a self-contained picture. Its light background suits dark pages too. */
export function renderSvg(report: Report): string {
  const { view } = report;
  const symbols = displayGrid(report);
  const tiles = new Tiles();
  const width = Math.max(LEFT + view.cols * TILE_SIZE + MARGIN, MIN_WIDTH);
  const parts = [labels(report), ...board(report, symbols, tiles)];
  let y = TOP + view.rows * TILE_SIZE + 4;
  const addLine = (text: string, style = '', x = MARGIN) => {
    y += LINE_HEIGHT;
    parts.push(`<text x="${x}" y="${y}"${style}>${text}</text>`);
  };
  const headline =
    view.status === 'playing' ? `Bombs remaining: ${view.remainingBombs}` : `You ${view.status}`;
  addLine(headline, ' font-weight="bold"');
  for (const { text } of flow(wordsIn(messageLine(report)), (width - 2 * MARGIN) / CHARACTER_WIDTH))
    addLine(text);
  for (const [symbol, meaning] of lossLegend(view, symbols)) {
    addLine(meaning, '', MARGIN + 22);
    parts.push(tiles.use(tileOf(symbol), `transform="translate(${MARGIN} ${y - 13}) scale(.55)"`));
  }
  const height = y + MARGIN;
  const card = `<rect x=".5" y=".5" width="${width - 1}" height="${height - 1}" rx="10" fill="#fbfcfe" stroke="#c3cbd7"/>`;
  const title = `<title>Minesweeper, ${view.rows}x${view.cols}. ${headline}</title>`;
  const body = `<g ${FONT} font-size="12.5" fill="${INK}">\n${parts.join('\n')}\n</g>`;
  return picture(width, height, `\n${[title, tiles.definitions(), card, body].join('\n')}\n`);
}
